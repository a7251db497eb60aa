"""What each Responses provider needs, as data. A user's config overrides any of it."""

from ocx.contract.config import ProviderConfig
from ocx.translate.openai.presets import LOCAL, OPENAI, OPENAI_MODELS, THINKS_SILENTLY

CHATGPT_URL = "https://chatgpt.com/backend-api/codex"

PRESETS = {
    "openai": OPENAI,
    "chatgpt": ProviderConfig(base_url=CHATGPT_URL, auth_mode="forward").over(OPENAI_MODELS),
    "xai": ProviderConfig(base_url="https://api.x.ai/v1", api_key_env="XAI_API_KEY", timeouts=THINKS_SILENTLY),
    "deepseek": ProviderConfig(
        base_url="https://api.deepseek.com",
        api_key_env="DEEPSEEK_API_KEY",
        responses_path="/responses",
        stateless_responses=True,
        preserve_responses_reasoning_content=True,
        requires_adjacent_responses_tool_results=True,
    ),
    "ark-agent-plan": ProviderConfig(
        base_url="https://ark.cn-beijing.volces.com/api/plan/v3", api_key_env="ARK_API_KEY", responses_path="/responses"
    ),
    "openrouter": ProviderConfig(base_url="https://openrouter.ai/api/v1", api_key_env="OPENROUTER_API_KEY"),
    "ollama": ProviderConfig(base_url="http://localhost:11434/v1", supports_responses_custom_tools=False).over(LOCAL),
    "llama.cpp": ProviderConfig(
        base_url="http://localhost:8080/v1", api_key_env="LLAMA_API_KEY", supports_responses_custom_tools=False
    ).over(LOCAL),
}

LEAST_OUTPUT_TOKENS: dict[str | None, int] = {"openai": 16, "azure": 16}
"""By preset: the smallest `max_output_tokens` that the provider takes."""
