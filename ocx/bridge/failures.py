"""An error as a Responses client must hear it, so that the client sends again only what can succeed."""

from collections.abc import Mapping
from math import ceil
from typing import NamedTuple

from ocx.contract.errors import ErrorCode
from ocx.contract.events import Error
from ocx.contract.shape import Json

_INVALID = "invalid_request_error"
# code: (HTTP status, type, code)
_CLASSES: dict[ErrorCode, tuple[int, str, str]] = {
    "UNAUTHORIZED": (401, "authentication_error", "invalid_api_key"),
    "RATE_LIMITED": (429, "rate_limit_error", "rate_limit_exceeded"),
    "QUOTA_EXCEEDED": (429, "insufficient_quota", "insufficient_quota"),
    "MODEL_NOT_FOUND": (404, _INVALID, "model_not_found"),
    "CONTEXT_LENGTH_EXCEEDED": (400, _INVALID, "context_length_exceeded"),
    "INVALID_REQUEST": (400, _INVALID, "invalid_request"),
    "UNSUPPORTED": (400, _INVALID, "unsupported_parameter"),
    "CONFIG_INVALID": (400, _INVALID, "provider_config_invalid"),
    "PROVIDER_NOT_FOUND": (400, _INVALID, "provider_config_invalid"),
    "TIMEOUT": (504, "server_error", "upstream_timeout"),
}
_OVERLOADED = (503, "server_error", "server_is_overloaded")
_OTHER = (502, "server_error", "upstream_server_error")
# Codex retries a failed stream with any code but these and `server_is_overloaded`.
_FINAL_FOR_CODEX = ("context_length_exceeded", "insufficient_quota", "invalid_prompt")
# Only in a stream does Codex wait out the first, and learn from the second that its context is full.
_STREAMED_FOR_CODEX = ("rate_limit_exceeded", "context_length_exceeded")


class Failure(NamedTuple):
    status: int
    type: str
    code: str
    message: str
    retryable: bool = False
    retry_after: float | None = None
    prefers_stream: bool = False
    """Whether it goes out as `response.failed` even before any output."""

    @property
    def error(self) -> Json:
        return {"message": self.message, "type": self.type, "param": None, "code": self.code}

    @property
    def headers(self) -> dict[str, str]:
        # OpenAI's SDKs obey this over the status.
        headers = {"x-should-retry": "true" if self.retryable else "false"}
        return headers if self.retry_after is None else headers | {"retry-after": str(ceil(self.retry_after))}


def is_codex(headers: Mapping[str, str]) -> bool:
    return any(headers.get(name, "").lower().startswith("codex") for name in ("originator", "user-agent"))


def failure_of(error: Error, *, codex: bool, streaming: bool = False) -> Failure:
    """`streaming` says that the status has gone out, so that the code alone decides on a retry."""
    params = error.params
    overloaded = params.status in (503, 529) and not codex
    status, kind, code = _CLASSES.get(error.code, _OVERLOADED if overloaded else _OTHER)
    message = f"{error.message} The provider said: {params.detail}" if params.detail else error.message
    if error.retryable and params.retry_after is not None:
        # Codex reads the first such phrase, so ours stands ahead of any that the provider wrote.
        message = f"Please try again in {params.retry_after:g}s. {message}"
    if codex and not error.retryable and code not in _FINAL_FOR_CODEX:
        # Codex repeats a 401, a 404 and a 5xx many times over.
        status, code = 400, "invalid_prompt" if streaming else code
    prefers_stream = codex and code in _STREAMED_FOR_CODEX
    return Failure(status, kind, code, message, error.retryable, params.retry_after, prefers_stream)
