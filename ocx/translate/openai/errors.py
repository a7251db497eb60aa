"""The error table of OpenAI's API and of the providers that copy it. The first row that holds wins."""

from ocx.runtime.errors import Sign

_TOO_LONG = (
    "maximum context length",
    "maximum prompt length",  # xAI
    "reduce the length of the messages",  # Groq
    "model token limit",  # Kimi
    "current length is",  # Cerebras
    "available context size",  # llama.cpp
    "prompt too long",  # Ollama
    "greater than the context length",  # LM Studio
    "context window exceeds limit",  # MiniMax
    "exceeds the context window",
)

OPENAI_ERRORS = (
    Sign("UNAUTHORIZED", (401,)),
    Sign("QUOTA_EXCEEDED", (402,)),
    Sign("UNAUTHORIZED", (400,), ("invalid_api_key", "authentication_error"), ("incorrect api key",)),  # xAI
    Sign(
        "QUOTA_EXCEEDED",
        (400, 403, 429),
        ("insufficient_quota", "credit_balance_exhausted", "*_spend_limit_exceeded", "usage_limit_reached"),
    ),
    Sign("QUOTA_EXCEEDED", (429,), ("exceeded_current_quota_error", "1113")),  # Kimi, GLM
    Sign("QUOTA_EXCEEDED", (403, 429), fragments=("available credits", "any credits", "more credits", "of credits")),
    Sign("SERVER_ERROR", (429,), ("engine_overloaded_error",)),  # Kimi
    Sign("RATE_LIMITED", (429,), ("rate_limit_exceeded", "rate_limit_error")),
    # Groq counts max_tokens against a minute's budget, so the same request fails again.
    Sign("RATE_LIMITED", (413,), ("rate_limit_exceeded",), retryable=False),
    # Ahead of the context rows: a limit on tokens a minute reads much like an overflow.
    Sign("RATE_LIMITED", (429,)),
    Sign(
        "MODEL_NOT_FOUND",
        (400, 404, 422),
        ("model_not_found", "invalid_model", "1211"),
        ("model not exist", "not a valid model id"),
    ),
    Sign(
        "CONTEXT_LENGTH_EXCEEDED",
        (400, 413, 422),
        (
            "context_length_exceeded",
            "exceed_context_size_error",
            "too_many_prompt_tokens",
            "model_max_prompt_tokens_exceeded",
        ),
        _TOO_LONG,
    ),
    Sign("INVALID_REQUEST", (400,), ("invalid_request_error", "invalid_prompt")),
)
