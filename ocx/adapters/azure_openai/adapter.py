"""The `azure-openai` adapter. Its key travels in `api-key`, and no `Authorization` header is ever sent."""

from collections.abc import Iterator, Mapping
from typing import Any

import httpx

from ocx.adapters.openai_responses.adapter import OpenAIResponsesAdapter
from ocx.contract.adapter import ConfigIssue
from ocx.contract.config import ProviderConfig
from ocx.runtime.addresses import origin_of
from ocx.runtime.turn import Access
from ocx.translate.openai.presets import OPENAI_MODELS

# Each resource has a host of its own, so the preset has no URL, and applies to any of these.
_ORIGINS = (".openai.azure.com:443", ".services.ai.azure.com:443", ".cognitiveservices.azure.com:443")
_AT_AZURE = ProviderConfig(preset="azure", api_key_env="AZURE_OPENAI_API_KEY")


class AzureOpenAIAdapter(OpenAIResponsesAdapter):
    kind = "azure-openai"
    config_keys = OpenAIResponsesAdapter.config_keys - {"keyOptional"}
    presets = {"azure": OPENAI_MODELS}
    default_preset = "azure"

    def __init__(self, config: ProviderConfig | Mapping[str, Any], *, client: httpx.AsyncClient | None = None) -> None:
        parsed = ProviderConfig.parse(config)
        origin = origin_of((parsed.base_url or "").strip())
        if origin.startswith("https:") and origin.endswith(_ORIGINS) and not parsed.credential:
            parsed = parsed.over(_AT_AZURE)
        super().__init__(parsed, client=client)

    def config_issues(self) -> Iterator[ConfigIssue]:
        yield from super().config_issues()
        if self.config.auth_mode not in (None, "key"):
            yield ConfigIssue("authMode", "must be key for Azure")

    def needs_key(self) -> bool:
        return not (self.config.headers or {}).get("api-key")

    def headers(self, access: Access) -> dict[str, str]:
        headers = {name: value for name, value in super().headers(access).items() if name != "authorization"}
        return headers | {"api-key": access.token} if access.token else headers
