"""A library's exception as the protocol's error. The message is the exception's own."""

import asyncio
from typing import Any

from .answer import dig
from .driver import Json, Unsupported

_BY_STATUS = {
    401: "UNAUTHORIZED",
    402: "QUOTA_EXCEEDED",
    403: "UNAUTHORIZED",
    404: "MODEL_NOT_FOUND",
    408: "TIMEOUT",
    429: "RATE_LIMITED",
}
# These are looked for in all that the exception says, so a library is credited for whatever it keeps of the cause.
_BY_WORD = {
    "QUOTA_EXCEEDED": ("insufficient_quota", "billing_error", "QuotaExceeded"),
    "RATE_LIMITED": ("rate_limit_e", "RateLimitError"),
    "CONTEXT_LENGTH_EXCEEDED": (
        *("context_length_exceeded", "ContextWindowExceeded", "ContextOverflow", "prompt is too long"),
        "exceeds the maximum number of tokens",
    ),
    "UNAUTHORIZED": ("API_KEY_INVALID", "authentication_error"),
    "MODEL_NOT_FOUND": ("model_not_found",),
    "STREAM_TRUNCATED": (
        "Stream ended before",
        "Didn't receive a `response.completed`",
        "ModelEmptyResponseError",
        "closed the response",
    ),
}
# Classes go by name, anywhere in the chain of causes, since the libraries use different HTTP clients.
_BY_CLASS = {
    "TIMEOUT": ("TimeoutException", "TimeoutError", "Timeout"),
    "CONNECTION_FAILED": ("TransportError", "ClientConnectionError", "ClientPayloadError", "ConnectionError"),
}
_FROM_PROVIDER = {"APIError", "APIStatusError", "ModelAPIError", "ResponseError", "Reported"}
_RETRYABLE = {"RATE_LIMITED", "SERVER_ERROR", "TIMEOUT", "CONNECTION_FAILED", "STREAM_TRUNCATED"}


def error_of(error: BaseException, *, sent: bool) -> Json:
    """The `error` event for what a call raised. A library that has not `sent` anything has refused the request."""
    if isinstance(error, asyncio.CancelledError):
        return refusal("CANCELLED", "The call was cancelled.")
    if isinstance(error, Unsupported):
        return refusal("UNSUPPORTED", f"The library has no way to say {error}.")
    chain = _causes(error)
    status = next(filter(None, map(_status, chain)), None)
    code = _code(chain, status)
    code = code if sent or code in ("TIMEOUT", "CONNECTION_FAILED") else "UNSUPPORTED"
    waits = [headers.get("retry-after", "") for each in chain if (headers := dig(each, "response", "headers"))]
    params = {
        "status": status,
        "retryAfter": next((int(wait) for wait in waits if wait.isdecimal()), None),
        "phase": "idle" if code == "TIMEOUT" else None,
    }
    return {**refusal(code, f"{type(error).__name__}: {error}"), "retryable": code in _RETRYABLE, "params": params}


def refusal(code: str, message: str) -> Json:
    """An `error` event that a retry would not help."""
    return {"type": "error", "code": code, "message": message, "retryable": False}


def _causes(error: BaseException | None) -> list[BaseException]:
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return chain


def _status(error: Any) -> int | None:
    found = (dig(error, "status_code"), dig(error, "code"), dig(error, "response", "status_code"))
    return next((each for each in found if isinstance(each, int) and 400 <= each < 600), None)


def _code(chain: list[BaseException], status: int | None) -> str:
    classes = {kind.__name__ for each in chain for kind in type(each).__mro__}
    said = " ".join(f"{type(each).__name__} {each} {dig(each, 'body')}" for each in chain)
    for code, names in _BY_CLASS.items():
        if classes.intersection(names):
            return code
    for code, words in _BY_WORD.items():
        if any(word in said for word in words):
            return code
    if "JSONDecodeError" in classes and "HTTPStatusError" not in classes and status in (None, 500):
        return "PROTOCOL_ERROR"
    if status:
        return _BY_STATUS.get(status, "INVALID_REQUEST" if status < 500 else "SERVER_ERROR")
    return "SERVER_ERROR" if classes & _FROM_PROVIDER else "PROTOCOL_ERROR"
