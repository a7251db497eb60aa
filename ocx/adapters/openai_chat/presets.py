"""What each Chat Completions provider needs, as data. A user's config overrides any of it."""

from ocx.contract.config import ProviderConfig
from ocx.translate.openai.presets import LOCAL, OPENAI, REASONING_MODELS, THINKS_SILENTLY

_ALL = ["*"]


def _kimi(base_url: str) -> ProviderConfig:
    return ProviderConfig(
        base_url=base_url,
        api_key_env="MOONSHOT_API_KEY",
        no_sampling_models=_ALL,
        preserve_reasoning_content_models=_ALL,
        model_reasoning_efforts={"*k3.1*": ["low", "high", "max"]},
        model_reasoning_effort_map={"*k3.1*": {"medium": "high", "xhigh": "max"}},
        no_reasoning_models=["*k2.6*", "*k2.7*"],
        auto_tool_choice_models=["*k2.7-code*"],
        prefill_style="partial",
    )


def _glm(base_url: str, own: ProviderConfig) -> ProviderConfig:
    shared = ProviderConfig(api_key_env="ZAI_API_KEY", model_id_suffix="[1m]", preserve_reasoning_content_models=_ALL)
    return ProviderConfig(base_url=base_url).over(own).over(shared)


def _local(base_url: str, own: ProviderConfig) -> ProviderConfig:
    # Many chat templates reject a system message that does not come first.
    return ProviderConfig(base_url=base_url, single_leading_system_message=True).over(own).over(LOCAL)


PRESETS = {
    "openai": ProviderConfig(
        max_completion_tokens_models=REASONING_MODELS,
        parallel_tool_calls=True,
        prompt_cache_key=True,
        exclude_body=["top_k"],
    ).over(OPENAI),
    "xai": ProviderConfig(
        base_url="https://api.x.ai/v1",
        api_key_env="XAI_API_KEY",
        no_stop_or_penalty_models=["grok-4*", "grok-3-mini*", "grok-code*"],
        model_reasoning_efforts={
            "grok-4.5*": ["low", "medium", "high"],
            "grok-4.6*": ["low", "medium", "high", "xhigh"],
            "grok-4.7*": ["low", "medium", "high", "xhigh"],
        },
        timeouts=THINKS_SILENTLY,
    ),
    "kimi": _kimi("https://api.moonshot.ai/v1"),
    "kimi-cn": _kimi("https://api.moonshot.cn/v1"),
    "kimi-plan": _kimi("https://api.kimi.com/coding/v1"),
    "deepseek": ProviderConfig(
        base_url="https://api.deepseek.com",
        api_key_env="DEEPSEEK_API_KEY",
        reasoning_efforts=["low", "high", "max"],
        reasoning_effort_map={"medium": "high", "xhigh": "high"},
        preserve_reasoning_content_models=_ALL,
        reasoning_content_required=True,
    ),
    "glm": _glm(
        "https://api.z.ai/api/coding/paas/v4",
        ProviderConfig(model_reasoning_efforts={"glm-5.3*": ["low", "high", "max"]}),
    ),
    "glm-bigmodel": _glm("https://open.bigmodel.cn/api/paas/v4", ProviderConfig(thinking_toggle_models=_ALL)),
    "groq": ProviderConfig(
        base_url="https://api.groq.com/openai/v1", api_key_env="GROQ_API_KEY", max_tools=128, prefill_style="trailing"
    ),
    "openrouter": ProviderConfig(
        base_url="https://openrouter.ai/api/v1", api_key_env="OPENROUTER_API_KEY", prefill_style="trailing"
    ),
    "clinepass": ProviderConfig(
        base_url="https://api.cline.bot/api/v1", api_key_env="CLINE_API_KEY", reasoning_wire_format="gateway-object"
    ),
    "mistral": ProviderConfig(
        base_url="https://api.mistral.ai/v1",
        api_key_env="MISTRAL_API_KEY",
        exclude_body=["user", "store", "reasoning", "thinking", "top_k", "seed"],
        short_call_ids=True,
        assistant_after_tool=True,
    ),
    "cerebras": ProviderConfig(base_url="https://api.cerebras.ai/v1", api_key_env="CEREBRAS_API_KEY"),
    "together": ProviderConfig(base_url="https://api.together.xyz/v1", api_key_env="TOGETHER_API_KEY"),
    "ollama": _local("http://localhost:11434/v1", ProviderConfig(prefill_style="trailing")),
    "vllm": _local("http://localhost:8000/v1", ProviderConfig(api_key_env="VLLM_API_KEY", prefill_style="continue")),
    "llama.cpp": _local("http://localhost:8080/v1", ProviderConfig(api_key_env="LLAMA_API_KEY")),
}
