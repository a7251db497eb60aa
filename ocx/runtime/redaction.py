"""Making an error fit to show: a fresh exception with no chain, no secret, and at most a short, plain detail."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from ocx.contract.errors import AppError
from ocx.contract.limits import DETAIL_CHARS

MASK = "[redacted]"
# These echo keys and account names, whole or in part.
_NO_DETAIL = frozenset({"UNAUTHORIZED", "QUOTA_EXCEEDED"})
_LOOKS_SECRET = r"(?i:bearer) +[\w.~+/=$-]{8,}|\b(?:sk-|xai-|gsk_|ksk_|AIza|ya29\.|eyJ)[\w.*-]{8,}"
_HOME_FOLDER = r"(?:/home/|/Users/|[A-Z]:\\Users\\)[^/\\\s]+"
_UNPRINTABLE = r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]+"
_SHORT = 8


def redact(text: str, secrets: Iterable[str]) -> str:
    for secret in sorted(filter(None, secrets), key=len, reverse=True):
        if len(secret) >= _SHORT:
            text = text.replace(secret, MASK).replace(quote(secret, safe=""), MASK)
        else:
            # People use keys such as `k`, which must not be cut out of other words.
            text = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", MASK, text)
    return re.sub(_LOOKS_SECRET, MASK, text)


def publishable(error: AppError, secrets: Iterable[str]) -> AppError:
    secrets = list(secrets)
    params = error.params
    detail = None
    if params.detail and error.code not in _NO_DETAIL:
        # Redact before cutting: a key that straddles the cut would no longer match.
        detail = re.sub(_HOME_FOLDER, "~", redact(params.detail, secrets))
        detail = re.sub(_UNPRINTABLE, " ", detail).strip()[:DETAIL_CHARS] or None
    message = redact(error.message, (secret for secret in secrets if len(secret) >= _SHORT))
    return AppError(
        error.code,
        re.sub(_UNPRINTABLE, " ", message),
        retryable=error.retryable,
        status=params.status,
        retry_after=params.retry_after,
        phase=params.phase,
        detail=detail,
    )
