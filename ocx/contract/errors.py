"""The stable error codes, and the exception that carries one. A message is always our own sentence."""

from typing import Literal

from ocx.contract.shape import Shape

ErrorCode = Literal[
    "UNAUTHORIZED",
    "RATE_LIMITED",
    "QUOTA_EXCEEDED",
    "MODEL_NOT_FOUND",
    "CONTEXT_LENGTH_EXCEEDED",
    "INVALID_REQUEST",
    "SERVER_ERROR",
    "TIMEOUT",
    "CANCELLED",
    "CONNECTION_FAILED",
    "STREAM_TRUNCATED",
    "PROTOCOL_ERROR",
    "UNSUPPORTED",
    "CONFIG_INVALID",
    "PROVIDER_NOT_FOUND",
]
"""The kinds of failure that a caller can act on."""

# code: (the default message, whether the same request may succeed later)
_MEANINGS: dict[ErrorCode, tuple[str, bool]] = {
    "UNAUTHORIZED": ("The provider refused the credential. Check the key, or log in again.", False),
    "RATE_LIMITED": ("The provider is limiting requests. Try again later.", True),
    "QUOTA_EXCEEDED": ("The account's quota or credit is used up.", False),
    "MODEL_NOT_FOUND": ("The provider does not know this model. Check the model id and baseUrl.", False),
    "CONTEXT_LENGTH_EXCEEDED": ("The request does not fit the model's context window.", False),
    "INVALID_REQUEST": ("The provider refused the request as invalid.", False),
    "SERVER_ERROR": ("The provider failed or is overloaded.", True),
    "TIMEOUT": ("The provider did not answer in time.", True),
    "CANCELLED": ("The caller cancelled the request.", False),
    "CONNECTION_FAILED": ("The connection to the provider failed.", True),
    "STREAM_TRUNCATED": ("The answer ended before it was complete.", True),
    "PROTOCOL_ERROR": ("The provider's answer does not follow its protocol.", False),
    "UNSUPPORTED": ("This adapter cannot honour the request.", False),
    "CONFIG_INVALID": ("The provider's config is invalid.", False),
    "PROVIDER_NOT_FOUND": ("No adapter of this kind is registered.", False),
}


class ErrorParams(Shape):
    """What is known of a failure, beyond its code."""

    status: int | None = None
    retry_after: float | None = None
    """Seconds that the provider asked us to wait."""
    phase: str | None = None
    """The deadline that fired: connect, idle, read or progress."""
    detail: str | None = None
    """The provider's message field alone, redacted and cut. Never set for auth or quota errors."""


class AppError(Exception):
    """A normalised failure. Streams deliver it as an `error` event; other calls raise it."""

    def __init__(
        self,
        code: ErrorCode,
        message: str | None = None,
        *,
        retryable: bool | None = None,
        status: int | None = None,
        retry_after: float | None = None,
        phase: str | None = None,
        detail: str | None = None,
    ) -> None:
        sentence, transient = _MEANINGS[code]
        self.code = code
        self.message = message or sentence
        self.retryable = transient if retryable is None else retryable
        self.params = ErrorParams(status, retry_after, phase, detail)
        super().__init__(code, self.message)

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


def missing_extra(extra: str, purpose: str) -> AppError:
    """The error for an optional package that is not installed."""
    import shlex
    from importlib.metadata import distributions

    # The command names the extra's own packages: ocx is in no index, and a wheel's user has no checkout.
    declared = (line.partition(";") for found in distributions(name="ocx-conformance") for line in found.requires or ())
    packages = {package.strip(): None for package, _, marker in declared if shlex.split(marker)[-1:] == [extra]}
    command = shlex.join(["pip", "install", *(packages or [f".[{extra}]"])])
    return AppError("CONFIG_INVALID", f"{purpose} needs ocx's {extra} extra. Run: {command}")
