"""The error table of the Messages API. The first row that holds wins; inside a stream, the type alone decides."""

from ocx.runtime.errors import Sign

_TOO_LONG = (
    "prompt is too long",
    "exceed context limit",
    "available context size",  # llama.cpp
    "prompt too long",  # Ollama
    "input is too long",  # Bedrock
)

ANTHROPIC_ERRORS = (
    # These come as 400 or 429, under the type of that status.
    Sign("QUOTA_EXCEEDED", (), ("billing_error",), ("credit balance is too low", "extra usage", "api usage limits")),
    Sign("CONTEXT_LENGTH_EXCEEDED", (400, 413), ("exceed_context_size_error",), _TOO_LONG),
    Sign("UNAUTHORIZED", (401, 403), ("authentication_error", "permission_error")),
    Sign("MODEL_NOT_FOUND", (404,), ("not_found_error",)),
    Sign("RATE_LIMITED", (429,), ("rate_limit_error",)),
    Sign("TIMEOUT", (408, 504), ("timeout_error",)),
    Sign("INVALID_REQUEST", (400, 413), ("invalid_request_error", "request_too_large")),
)

STALE_SIGNATURE = Sign(
    "INVALID_REQUEST",
    (400,),
    fragments=(
        "bound to a different conversation",
        "invalid `signature` in `thinking`",
        "`data` in `redacted_thinking`",
    ),
)
"""The history was edited, or another provider signed it. The request can succeed without its signed blocks."""
