"""Preset rows that Chat Completions and Responses share."""

from ocx.contract.config import ProviderConfig, ProviderTimeouts

THINKS_SILENTLY = ProviderTimeouts(connect=200, idle=300)
"""A reasoning model may think in silence, before the headers or after them."""
LOCAL = ProviderConfig(key_optional=True, timeouts=ProviderTimeouts(connect=600, idle=600))
"""A local server may first load the model, and reads a long prompt slowly."""

REASONING_MODELS = ["o1*", "o3*", "o4*", "gpt-5*", "gpt-6*"]
OPENAI_MODELS = ProviderConfig(
    no_sampling_while_reasoning_models=REASONING_MODELS,
    no_reasoning_models=["gpt-3*", "gpt-4*", "chatgpt-4*"],
    model_reasoning_effort_map={"gpt-5.*": {"none": "none"}, "gpt-6*": {"none": "none"}},
    timeouts=THINKS_SILENTLY,
)
OPENAI = ProviderConfig(base_url="https://api.openai.com/v1", api_key_env="OPENAI_API_KEY").over(OPENAI_MODELS)
