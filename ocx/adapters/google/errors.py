"""What Google's errors mean. A 429 is a used-up quota only when its details say that waiting will not help."""

import re
from typing import Any

from msgspec.structs import replace

from ocx.contract.errors import AppError
from ocx.runtime.errors import Fault, Sign, classify

_ERRORS = (
    Sign("UNAUTHORIZED", (400,), ("api_key_invalid", "invalid_grant", "invalid_client"), ("api key not valid",)),
    Sign("QUOTA_EXCEEDED", (429,), ("quota_exhausted",), ("credits are depleted", "spending cap")),
    Sign("CONTEXT_LENGTH_EXCEEDED", (400,), fragments=("input token count", "prompt is too long")),
    Sign("UNAUTHORIZED", (401, 403), ("unauthenticated", "permission_denied")),
    Sign("RATE_LIMITED", (429,), ("resource_exhausted",)),
    Sign("MODEL_NOT_FOUND", (404,), ("not_found",)),
    Sign("INVALID_REQUEST", (400,), ("invalid_argument", "failed_precondition")),
)
_DELAY = re.compile(r"(\d{1,9}(?:\.\d+)?)s")
_DAILY = re.compile(r"PerDay|Daily")
_NO_ALLOWANCE = re.compile(r"limit: 0(?!\.?\d)")
_LONGEST_RATE_LIMIT = 300


def classify_fault(fault: Fault) -> AppError:
    error = fault.body.get("error") if isinstance(fault.body, dict) else None
    details = _objects(error, "details")
    # The token endpoint's error is a bare code.
    codes = [*fault.codes, *(str(each.get("reason")) for each in details), *([error] if isinstance(error, str) else [])]
    delays = (_DELAY.fullmatch(str(each.get("retryDelay"))) for each in details)
    delay = next((float(found[1]) for found in delays if found), None)
    quotas = " ".join(str(violation.get("quotaId")) for each in details for violation in _objects(each, "violations"))
    if _DAILY.search(quotas) or _NO_ALLOWANCE.search(fault.message or "") or (delay or 0) > _LONGEST_RATE_LIMIT:
        codes.append("quota_exhausted")
    retry_after = delay if fault.retry_after is None else fault.retry_after
    return classify(replace(fault, codes=codes, retry_after=retry_after), _ERRORS)


def _objects(owner: Any, key: str) -> list[dict[str, Any]]:
    items = owner.get(key) if isinstance(owner, dict) else None
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []
