"""An error that a test asks a provider to report, before a kit puts it into its wire's words."""

from http.client import responses
from typing import Self

import msgspec

from ocx.contract.errors import ErrorCode

STATUS_OF: dict[ErrorCode, int] = {
    "INVALID_REQUEST": 400,
    "CONTEXT_LENGTH_EXCEEDED": 400,
    "UNAUTHORIZED": 401,
    "QUOTA_EXCEEDED": 402,
    "MODEL_NOT_FOUND": 404,
    "TIMEOUT": 408,
    "RATE_LIMITED": 429,
    "SERVER_ERROR": 500,
}
"""The codes that a provider can report, each with its usual status. A kit may use another."""

_MESSAGES: dict[ErrorCode | int, str] = {
    "CONTEXT_LENGTH_EXCEEDED": "The prompt is too long: it exceeds the model's maximum context length.",
    400: "The request is invalid.",
    401: "The API key is invalid.",
    402: "Your credit balance is too low: you exceeded your current quota.",
    403: "You do not have permission to use this resource.",
    404: "The model was not found.",
    413: "The request is too large.",
    429: "Rate limit reached. Please try again shortly.",
    500: "The server had an error while processing your request.",
    503: "The server is overloaded. Please try again later.",
    529: "The server is overloaded. Please try again later.",
}


class ProviderError(msgspec.Struct, frozen=True):
    """An error to report. With no `code`, it is whatever the provider most often means by the status."""

    status: int
    message: str
    code: ErrorCode | None = None
    retry_after: int | None = None
    """The seconds that the provider asks its client to wait."""

    @classmethod
    def of(cls, kind: ErrorCode | int, message: str | None = None, retry_after: int | None = None) -> Self:
        """The usual error for a status or a code. A rate limit or an overload asks for a wait of one second."""
        status, code = (kind, None) if isinstance(kind, int) else (STATUS_OF[kind], kind)
        usual = _MESSAGES.get(kind) or _MESSAGES.get(status) or f"{responses.get(status, 'Error')}."
        wait = 1 if retry_after is None and status in (429, 503, 529) else retry_after
        return cls(status, message or usual, code, wait)

    @property
    def headers(self) -> dict[str, str]:
        """`Retry-After`, if there is a wait."""
        return {} if self.retry_after is None else {"retry-after": str(self.retry_after)}
