"""From a provider's complaint to a stable code: the wire's own table first, then the status."""

import math
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from ocx.contract.errors import AppError, ErrorCode

_BY_STATUS: dict[int, ErrorCode] = {
    401: "UNAUTHORIZED",
    402: "QUOTA_EXCEEDED",
    403: "UNAUTHORIZED",
    404: "MODEL_NOT_FOUND",
    408: "TIMEOUT",
    429: "RATE_LIMITED",
}
_BY_CLASS: dict[int, ErrorCode] = {4: "INVALID_REQUEST", 5: "SERVER_ERROR"}
_CODE_KEYS = ("code", "type", "status", "reason", "__type")
_STATUS_KEYS = ("status_code", "status", "code")


class Fault(msgspec.Struct):
    """A complaint as the provider made it. `status` is None inside a 200, unless the complaint names one."""

    status: int | None = None
    codes: list[str] = []
    message: str | None = None
    retry_after: float | None = None
    body: Any = None
    """The decoded JSON, for a wire that must look deeper. It is never forwarded."""

    @classmethod
    def of_json(cls, body: Any, status: int | None = None) -> "Fault":
        """Find the code and message fields wherever the common error shapes keep them."""
        outer = body[0] if isinstance(body, list) and body else body
        if not isinstance(outer, dict):
            return cls(status, body=body)
        error = outer.get("error")
        places = [error, outer] if isinstance(error, dict) else [outer]
        codes = [str(place[key]) for place in places for key in _CODE_KEYS if isinstance(place.get(key), str | int)]
        messages = [error, *(place.get(key) for place in places for key in ("message", "Message", "detail"))]
        if isinstance(details := outer.get("detail"), list):
            messages += [item.get("msg") for item in details if isinstance(item, dict)]
        if status is None:
            named = (place.get(key) for place in places for key in _STATUS_KEYS)
            status = next((value for value in named if isinstance(value, int) and 400 <= value < 600), None)
        return cls(status, codes, next((text for text in messages if text and isinstance(text, str)), None), body=outer)

    @classmethod
    def of_response(cls, status: int, headers: Mapping[str, str], body: bytes) -> "Fault":
        fault = cls(status)
        with suppress(ValueError, RecursionError):
            fault = cls.of_json(msgspec.json.decode(body), status)
        fault.retry_after = _retry_after(headers)
        return fault


class Sign(msgspec.Struct, frozen=True):
    """A row of an error table. It holds if a status fits, and so does a code or a fragment, where any are given."""

    means: ErrorCode
    statuses: tuple[int, ...] = ()
    """Ignored for a fault that has no status."""
    codes: tuple[str, ...] = ()
    """Lower case. A leading `*` matches any start."""
    fragments: tuple[str, ...] = ()
    """Lower case, looked for in the message."""
    retryable: bool | None = None

    def holds(self, status: int | None, codes: Sequence[str], message: str) -> bool:
        if not (self.codes or self.fragments):
            return status in self.statuses
        if self.statuses and status is not None and status not in self.statuses:
            return False
        return any(fragment in message for fragment in self.fragments) or any(
            code.endswith(wanted[1:]) if wanted[0] == "*" else code == wanted for wanted in self.codes for code in codes
        )


def classify(fault: Fault, table: Sequence[Sign] = ()) -> AppError:
    codes, message = [code.lower() for code in fault.codes], (fault.message or "").lower()
    sign = next((sign for sign in table if sign.holds(fault.status, codes, message)), None)
    if sign is None:
        status = fault.status or 500
        if status < 400:
            advice = "Redirects are not followed: check baseUrl."
            return AppError("PROTOCOL_ERROR", f"The provider answered HTTP {status}. {advice}", status=status)
        sign = Sign(_BY_STATUS.get(status) or _BY_CLASS.get(status // 100, "PROTOCOL_ERROR"))
    return AppError(
        sign.means, retryable=sign.retryable, status=fault.status, retry_after=fault.retry_after, detail=fault.message
    )


def _retry_after(headers: Mapping[str, str]) -> float | None:
    from email.utils import parsedate_to_datetime

    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(ValueError):
            seconds = float(headers.get(name, "")) * unit
            if math.isfinite(seconds) and seconds >= 0:
                return seconds
    with suppress(ValueError, OverflowError):
        return max(0.0, parsedate_to_datetime(headers.get("retry-after", "")).timestamp() - time.time())
    return None
