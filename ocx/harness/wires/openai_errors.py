"""HTTP errors of the servers that copy OpenAI's. Their Chat Completions and Responses endpoints word them alike."""

from ocx.harness.kit import Dialects, Json, ProviderError, WireResponse, json_response

TOO_LONG = "This model's maximum context length is 8192 tokens. However, you requested 9000 tokens."


def error(message: str, kind: str | None = "invalid_request_error", code: str | int | None = None) -> Json:
    """OpenAI's shape of an error."""
    return {"error": {"message": message, "type": kind, "param": None, "code": code}}


_INVALID = "invalid_request_error"
_OVERLOADED = ("service_unavailable_error", "server_is_overloaded")
_TYPES_AND_CODES: dict[str | int | None, tuple[str, str | None]] = {
    "CONTEXT_LENGTH_EXCEEDED": (_INVALID, "context_length_exceeded"),
    "QUOTA_EXCEEDED": ("insufficient_quota", "insufficient_quota"),
    401: (_INVALID, "invalid_api_key"),
    403: ("request_forbidden", "unsupported_country_region_territory"),
    404: (_INVALID, "model_not_found"),
    429: ("requests", "rate_limit_exceeded"),
    503: _OVERLOADED,
    529: _OVERLOADED,
}


def owners_error(wanted: ProviderError) -> Json:
    """An error with OpenAI's own type and code."""
    usual = _TYPES_AND_CODES.get(wanted.status, (_INVALID if wanted.status < 500 else "server_error", None))
    return error(wanted.message, *_TYPES_AND_CODES.get(wanted.code, usual))


def owners_response(wanted: ProviderError) -> WireResponse:
    """That error as a response."""
    response = json_response(owners_error(wanted), 429 if wanted.code == "QUOTA_EXCEEDED" else wanted.status)
    response.headers |= wanted.headers
    return response


def azure_refusals(*, by_owner: bool) -> Dialects:
    """Azure's rate limits, of which one speaks of a quota though waiting helps."""
    found = Dialects()
    said = "Requests have exceeded token rate limit. Please retry after 6 seconds, or ask for a quota increase."
    for name, code, message in (
        ("rate-limit-that-says-quota", "429", said),
        ("rate-limit-azure", "RateLimitReached", "Your requests to this deployment have exceeded rate limit."),
    ):
        body = {"error": {"code": code, "message": message}}
        found.add_refusal(name, "Azure", 429, body, "RATE_LIMITED", by_owner=by_owner)
    return found


REFUSALS = Dialects()

for _name, _servers, _body in (
    ("vllm", "vLLM", error(TOO_LONG, "BadRequestError", 400)),
    ("no-code", "DeepSeek and OpenRouter", {"error": {"message": TOO_LONG, "code": 400}}),
    ("xai", "xAI", {"code": "Client specified an invalid argument", "error": "The maximum prompt length is 8192."}),
    ("groq", "Groq", error("Please reduce the length of the messages or completion.")),
    ("kimi", "Kimi", error("Invalid request: Your request exceeded model token limit: 8192")),
    (
        "cerebras",
        "Cerebras",
        {"message": "Current length is 9000 while limit is 8192", "type": "invalid_request_error"},
    ),
    ("llama-cpp", "llama.cpp", error("request exceeds the available context size", "exceed_context_size_error", 400)),
    ("ollama", "Ollama Cloud", error("prompt too long; exceeded max context length by 808 tokens")),
    ("perplexity", "Perplexity", error("The messages are too long.", "too_many_prompt_tokens", 400)),
    ("lm-studio", "LM Studio", {"error": "The number of tokens to keep is greater than the context length."}),
    ("minimax", "MiniMax", error("invalid params, context window exceeds limit", "bad_request_error")),
    (
        "copilot",
        "GitHub Copilot",
        error("prompt token count of 9000 exceeds the limit of 8192", None, "model_max_prompt_tokens_exceeded"),
    ),
):
    REFUSALS.add_refusal(f"overflow-{_name}", _servers, 400, _body, "CONTEXT_LENGTH_EXCEEDED")

for _name, _servers, _status, _body in (
    ("balance", "OpenAI, for prepaid credit", 429, error("No credit is left.", None, "credit_balance_exhausted")),
    ("kimi", "Kimi", 429, error("Your account is suspended, please recharge.", "exceeded_current_quota_error")),
    ("glm", "GLM", 429, {"error": {"code": "1113", "message": "Insufficient balance. Please recharge."}}),
    (
        "xai",
        "xAI",
        403,
        {"code": "The caller does not have permission", "error": "Your team has no available credits."},
    ),
    ("deepseek", "DeepSeek", 402, error("Insufficient Balance", "unknown_error", "invalid_request_error")),
):
    REFUSALS.add_refusal(f"quota-{_name}", _servers, _status, _body, "QUOTA_EXCEEDED")

REFUSALS.add_refusal(
    "rate-limit-that-says-billing",
    "OpenAI",
    429,
    error(
        "Rate limit reached. Add a payment method on the billing page to raise it.", "requests", "rate_limit_exceeded"
    ),
    "RATE_LIMITED",
    by_owner=True,
)
REFUSALS.add_refusal(
    "rate-limit-upstream",
    "OpenRouter",
    429,
    {"error": {"code": 429, "message": "Provider returned error", "metadata": {"raw": "Busy.", "provider_name": "A"}}},
    "RATE_LIMITED",
)
REFUSALS.add_refusal("bad-key-in-detail", "Mistral", 401, {"detail": "Invalid API Key"}, "UNAUTHORIZED")
REFUSALS.add_refusal(
    "bad-key-as-invalid-request",
    "DeepSeek",
    401,
    error("Authentication Fails", "authentication_error", "invalid_request_error"),
    "UNAUTHORIZED",
)
REFUSALS.add_refusal(
    "model-mistral",
    "Mistral",
    400,
    {"object": "error", "message": "Invalid model: a", "type": "invalid_model", "param": None, "code": "1500"},
    "MODEL_NOT_FOUND",
)
REFUSALS.add_refusal("model-deepseek", "DeepSeek", 400, error("Model Not Exist"), "MODEL_NOT_FOUND")
REFUSALS.add_refusal(
    "model-openrouter", "OpenRouter", 400, error("a/b is not a valid model ID", None, 400), "MODEL_NOT_FOUND"
)
