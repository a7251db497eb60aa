"""The `anthropic-sdk` adapter: the same codec, with every request made by the official SDK."""

from collections.abc import Mapping
from typing import Any

import httpx

from ocx.adapters.anthropic.adapter import AnthropicAdapter
from ocx.contract.config import ProviderConfig
from ocx.contract.errors import missing_extra


class AnthropicSdkAdapter(AnthropicAdapter):
    kind = "anthropic-sdk"
    config_keys = AnthropicAdapter.config_keys

    def __init__(self, config: ProviderConfig | Mapping[str, Any], *, client: httpx.AsyncClient | None = None) -> None:
        super().__init__(config, client=client)
        try:
            from ocx.adapters.anthropic.sdk_transport import SdkTransport
        except ImportError:
            raise missing_extra("anthropic", "The anthropic-sdk adapter") from None
        self.transport = SdkTransport(self.config, client)
