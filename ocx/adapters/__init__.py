"""The reference adapters, one folder a wire, and the registry that makes them. Each loads on first use."""

from collections.abc import Mapping
from typing import Any

from ocx.contract.adapter import ProviderAdapter
from ocx.contract.config import ProviderConfig
from ocx.contract.errors import AppError
from ocx.contract.registry import ALIASES, ProviderRegistry
from ocx.contract.tokenizers import TOKENIZERS

BUILT_IN = {
    "openai-chat": "ocx.adapters.openai_chat.adapter:OpenAIChatAdapter",
    "openai-responses": "ocx.adapters.openai_responses.adapter:OpenAIResponsesAdapter",
    "azure-openai": "ocx.adapters.azure_openai.adapter:AzureOpenAIAdapter",
    "anthropic": "ocx.adapters.anthropic.adapter:AnthropicAdapter",
    "anthropic-sdk": "ocx.adapters.anthropic.sdk:AnthropicSdkAdapter",
    "google": "ocx.adapters.google.adapter:GoogleAdapter",
    "ollama-native": "ocx.adapters.ollama_native.adapter:OllamaNativeAdapter",
    "kiro": "ocx.adapters.kiro.adapter:KiroAdapter",
    "cursor": "ocx.adapters.cursor.adapter:CursorAdapter",
    "devin": "ocx.adapters.devin.adapter:DevinAdapter",
}
# Presets that select their adapter, whatever the config says.
_FORCED = {"ollama-cloud": "ollama-native"}

registry = ProviderRegistry(BUILT_IN | {alias: BUILT_IN[kind] for alias, kind in ALIASES.items()}, TOKENIZERS)
"""The registry that `create` uses."""


def create(config: ProviderConfig | Mapping[str, Any], *, client: Any = None) -> ProviderAdapter:
    """Make the adapter that a config names. `client` is an `httpx.AsyncClient` of the caller's own."""
    parsed = ProviderConfig.parse(config)
    return registry.create(kind_of(parsed), parsed, client=client)


def kind_of(config: ProviderConfig) -> str:
    """The adapter that a config names, or else the first that has its preset."""
    if kind := _FORCED.get(config.preset or "") or config.adapter:
        return kind
    if config.preset:
        for kind in BUILT_IN:
            if config.preset in getattr(registry.factory(kind), "presets", ()):
                return kind
    raise AppError("CONFIG_INVALID", f"adapter is required, unless preset is a known one: {', '.join(BUILT_IN)}.")
