"""What each Responses provider needs, as data. A user's config overrides any of it."""

from ocx.contract.config import ProviderConfig, ProviderTimeouts

CHATGPT_URL = "https://chatgpt.com/backend-api/codex"

# A reasoning model may think in silence, before the headers or after them.
_THINKS_SILENTLY = ProviderTimeouts(connect=200, idle=300)
# A local server may first load the model, and reads a long prompt slowly.
_LOCAL = ProviderConfig(key_optional=True, timeouts=ProviderTimeouts(connect=600, idle=600))

OPENAI_MODELS = ProviderConfig(
    no_sampling_while_reasoning_models=["o1*", "o3*", "o4*", "gpt-5*", "gpt-6*"],
    no_reasoning_models=["gpt-3*", "gpt-4*", "chatgpt-4*"],
    model_reasoning_effort_map={"gpt-5.*": {"none": "none"}, "gpt-6*": {"none": "none"}},
    timeouts=_THINKS_SILENTLY,
)

PRESETS = {
    "openai": ProviderConfig(base_url="https://api.openai.com/v1", api_key_env="OPENAI_API_KEY").over(OPENAI_MODELS),
    "chatgpt": ProviderConfig(base_url=CHATGPT_URL, auth_mode="forward").over(OPENAI_MODELS),
    "xai": ProviderConfig(base_url="https://api.x.ai/v1", api_key_env="XAI_API_KEY", timeouts=_THINKS_SILENTLY),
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
    "ollama": ProviderConfig(base_url="http://localhost:11434/v1", supports_responses_custom_tools=False).over(_LOCAL),
    "llama.cpp": ProviderConfig(
        base_url="http://localhost:8080/v1", api_key_env="LLAMA_API_KEY", supports_responses_custom_tools=False
    ).over(_LOCAL),
}

LEAST_OUTPUT_TOKENS: dict[str | None, int] = {"openai": 16, "azure": 16}
"""By preset: the smallest `max_output_tokens` that the provider takes."""
