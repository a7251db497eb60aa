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
)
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
_OPAQUE = re.compile(r"[\w.~+/=$%:|!*@#-]{12,}", re.ASCII)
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


def is_private_parameter(name: str, value: str = "") -> bool:
    """Whether a parameter of a query or a form is a credential. `code=US` is not, but a long `code` is."""
    name = words(name)
    if is_credential(name) or name in ("key", "auth", "sig") or name.endswith("signature"):
        return True
    is_ambiguous = may_be_credential(name) or name in ("code", "verifier", "appid")
    return is_ambiguous and (name.endswith("token") or is_opaque(value))


def is_opaque(value: str) -> bool:
    """Whether a value looks minted by a machine, and not like a word, a number or a sentence."""
    if not _OPAQUE.fullmatch(value) or not re.search("[A-Za-z]", value):
        return False
    return bool(re.search(r"\d", value)) or (len(value) >= 20 and not re.fullmatch("[A-Za-z][a-z]+", value))


def is_identifier(value: str) -> bool:
    """Whether an account's value is an id such as `org-Zx81…` or an e-mail address, and not a name like `acme`."""
    runs = re.findall(r"[A-Za-z0-9]{10,}", value)
    is_minted = any(re.search(r"\d[A-Za-z]|\d{6}", run) or len(re.findall("[a-z][A-Z]", run)) > 3 for run in runs)
    return " " not in value and bool(
        is_minted or "@" in value or re.fullmatch(r"(?:org-|proj_)[A-Za-z0-9]{20,}", value)
    )
