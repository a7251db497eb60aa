"""Where the Messages API is served, as data. A user's config overrides any of it."""

from ocx.contract.config import ProviderConfig, ProviderTimeouts
from ocx.runtime.addresses import host_of

_HOST = "api.anthropic.com"
# A local server may first load the model, and reads a long prompt slowly.
_LOADS_MODELS = ProviderTimeouts(connect=600, idle=600)

PRESETS = {
    "anthropic": ProviderConfig(base_url=f"https://{_HOST}", api_key_env="ANTHROPIC_API_KEY", cache_retention="short"),
    "anthropic-oauth": ProviderConfig(
        base_url=f"https://{_HOST}", api_key_env="ANTHROPIC_AUTH_TOKEN", auth_mode="oauth", cache_retention="short"
    ),
    "ollama-messages": ProviderConfig(base_url="http://localhost:11434", key_optional=True, timeouts=_LOADS_MODELS),
    "llama-cpp-messages": ProviderConfig(base_url="http://localhost:8080", key_optional=True, timeouts=_LOADS_MODELS),
}


def is_first_party(config: ProviderConfig) -> bool:
    """Whether requests go to Anthropic itself, which has features that gateways refuse."""
    return not config.base_url or host_of(config.base_url) == _HOST
