"""What a name says of its value: the name of a header, a query parameter, a form's field or a key of JSON.

Names are read as words, so `author` is not `auth` and `max_tokens` is not `token`.
"""

import re
from functools import lru_cache

_PAGING = r"page|paging|pagination|next|prev|previous|continuation|cursor|sync|resume|idempotency"
_CREDENTIAL = re.compile(
    r"[\w.-]*?(?:(?:api|access|secret|private|subscription|auth|account|master|admin|licen[cs]e|signing|encryption)"
    r"_?keys?(?:_?(?:string|value|\d+))?|access_?key_?id|(?:access|refresh|session|security|auth|authorization|bearer|api|sas)_?token"
    r"|secrets?|secret_?(?:string|value)|passw(?:or)?d|passphrase|credentials?(?:_?json)?|connection_?string"
    r"|authorization|jwt|client_?assertion|code_?verifier|device_?code)"
    r"|(?:firebase_)?id_?token|(?:set_)?cookie|pwd|bearer|service_?account_?(?:json|info)",
    re.IGNORECASE,
)
_AMBIGUOUS = re.compile(
    r".*(?:key|token)|(?:.*_)?auth(?:entication)?|(?:.*_)?(?:api_?key|secret|password)_.*|assertion|cookies"
    r"|(?:.*_)?(?:pass|pat)"
)
_AMBIGUOUS_PARAMETER = re.compile(r"code|(?:oauth_)?verifier|appid|(?:j|php)?sess(?:ion)?id|session_id")
_NOT_A_CREDENTIAL = re.compile(
    rf"(?:.*_)?(?:(?:{_PAGING}|client_request|eos|bos|pad|unk|stop|first|last|per|output|input)_?token"
    rf"|(?:{_PAGING}|cache|surrogate|websocket|sort|partition|row|range|hash|foreign|group|routing|public|publishable"
    r"|object|s3|file|blob|project|issue|lookup|dedupe?|metadata)_?key)"
)
_IN_A_HEADER = re.compile(
    r"(?:^|_)(?:o?auth|authentication|sig|hmac)(?:_|$)"
    r"|(?:authorization|key|token|secret|password|cookie|signature|credentials?"
    r"|attestation|jwt|assertion)(?:_|\d|$)"
)
_ACCOUNT = re.compile(
    r"organi[sz]ation|(?:^|_)org(?:_|id|$)|project|account|tenant|workspace|user_?id|_arn|subscription|email|installation"
)
_ABOUT_IT = re.compile(
    r".*rate_?limit.*|access_control_.*|.*(?:expir|tokens).*|(?:.*_)?(?:type|kind|version|status|state|method|mode|scheme"
    r"|algorithm|alg|count|limit|remaining|used|usage|spend|budget|cost|scopes?|ttl|time|timestamp|date|at|ms|seconds"
    r"|region|location|format|enabled|required)"
)
_LABEL = re.compile(
    r"(?:.*_)?(?:id|name|label|title|description|object|provider|url|uri|endpoint|host|domain|audience)"
)
_LONGEST = 128


@lru_cache(maxsize=4096)
def words(name: str) -> str:
    """The name in lower case, with `_` between its words. Of a very long name, only the end counts."""
    spaced = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|[^A-Za-z0-9]+", "_", name[-_LONGEST:])
    return spaced.strip("_").lower()


@lru_cache(maxsize=4096)
def is_credential(name: str) -> bool:
    """Whether a field of this name holds a credential, whatever its value looks like, unless it is content."""
    return bool(_CREDENTIAL.fullmatch(words(name)))


@lru_cache(maxsize=4096)
def may_be_credential(name: str) -> bool:
    """Whether it is a name such as `token` or `deploy_key`, which has harmless uses too."""
    return bool(_AMBIGUOUS.fullmatch(words(name))) and not (_NOT_A_CREDENTIAL.fullmatch(words(name)) or describes(name))


def describes(name: str) -> bool:
    """Whether a field beside a credential only says something about it, as `type` and `expires_at` do."""
    return bool(_ABOUT_IT.fullmatch(words(name)) or _LABEL.fullmatch(words(name))) and not is_credential(name)


@lru_cache(maxsize=4096)
def is_credential_header(name: str) -> bool:
    """Whether a header holds a credential or cookies."""
    name = words(name)
    is_harmless = _ABOUT_IT.fullmatch(name) or _NOT_A_CREDENTIAL.fullmatch(name)
    return is_credential(name) or bool(_IN_A_HEADER.search(name) and not is_harmless)


@lru_cache(maxsize=4096)
def is_private_header(name: str) -> bool:
    """Whether a header holds a credential, or says whose account it is."""
    return is_credential_header(name) or bool(_ACCOUNT.search(words(name)) and not _ABOUT_IT.fullmatch(words(name)))


def may_be_private_parameter(name: str) -> bool:
    """Whether a parameter of a query or a form may hold a credential, though its name does not settle it."""
    return may_be_credential(name) or bool(_AMBIGUOUS_PARAMETER.fullmatch(words(name)))
