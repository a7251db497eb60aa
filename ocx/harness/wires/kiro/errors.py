"""The exception with which Kiro reports an error that a test asked for."""

import msgspec

from ocx.framing.eventstream import encode_exception
from ocx.harness.kit import ProviderError, WireResponse

_INVALID, _DENIED, _THROTTLED = "ValidationException", "AccessDeniedException", "ThrottlingException"
_BY_STATUS = {401: _DENIED, 403: _DENIED, 404: "ResourceNotFoundException", 429: _THROTTLED}
_BY_CODE: dict[str | None, tuple[int, str]] = {
    "CONTEXT_LENGTH_EXCEEDED": (400, "CONTENT_LENGTH_EXCEEDS_THRESHOLD"),
    "MODEL_NOT_FOUND": (400, "INVALID_MODEL_ID"),
    "QUOTA_EXCEEDED": (429, "MONTHLY_REQUEST_COUNT"),
}


def error_response(error: ProviderError) -> WireResponse:
    status, kind, fields = _exception(error)
    body = msgspec.json.encode({"__type": f"com.amazon.aws.codewhisperer#{kind}", **fields})
    return WireResponse(
        status=status, headers={"content-type": "application/x-amz-json-1.0"} | error.headers, body=body
    )


def error_frame(error: ProviderError) -> bytes:
    _, kind, fields = _exception(error)
    return encode_exception(kind, msgspec.json.encode(fields))


def _exception(error: ProviderError) -> tuple[int, str, dict[str, str]]:
    status, reason = _BY_CODE.get(error.code, (error.status, ""))
    kind = _BY_STATUS.get(status, _INVALID if status < 500 else "InternalServerException")
    return status, kind, {"message": error.message, **({"reason": reason} if reason else {})}
