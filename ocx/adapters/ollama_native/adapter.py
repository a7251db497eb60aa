"""The `ollama-native` adapter. No credential goes to a loopback server, nor anywhere in plain HTTP."""

from collections.abc import Iterator, Mapping
from typing import Any

import httpx
import msgspec

from ocx.adapters.ollama_native import discovery
from ocx.adapters.ollama_native.destination import Destination
from ocx.adapters.ollama_native.reader import OllamaReader
from ocx.adapters.ollama_native.request import build_body
from ocx.contract.adapter import Capabilities, ConfigIssue, ModelInfo
from ocx.contract.config import ProviderConfig, ProviderTimeouts
from ocx.contract.credential import Credential
from ocx.contract.request import Request
from ocx.runtime.adapter import Adapter
from ocx.runtime.call import Call
from ocx.runtime.errors import Sign
from ocx.runtime.http.request import HttpRequest
from ocx.runtime.settings import CREDENTIAL_NAME, EFFORT_KEYS, JSON_KEYS, LIMIT_KEYS, header_secrets
from ocx.runtime.turn import Access, Turn


class OllamaNativeAdapter(Adapter):
    kind = "ollama-native"
    config_keys = JSON_KEYS | LIMIT_KEYS | EFFORT_KEYS
    capabilities = Capabilities(assistant_prefill=True, text_completion=True)
    presets = {
        "ollama": ProviderConfig(base_url="http://localhost:11434"),
        "ollama-cloud": ProviderConfig(base_url="https://ollama.com/v1", api_key_env="OLLAMA_API_KEY"),
    }
    default_preset = "ollama"
    # Ollama sends no headers until the model is loaded and has read the prompt, and nothing while it writes a call.
    default_timeouts = ProviderTimeouts(connect=600, idle=600)
    streams_sse = False
    errors = (
        Sign("UNAUTHORIZED", (401,), fragments=("unauthorized",)),
        Sign("QUOTA_EXCEEDED", (429,), fragments=("usage limit",)),
        Sign("RATE_LIMITED", (429,), fragments=("too many requests", "too many concurrent requests", "rate limit")),
        Sign("CONTEXT_LENGTH_EXCEEDED", (400, 413), fragments=("context length", "context size", "prompt too long")),
    )

    def __init__(self, config: ProviderConfig | Mapping[str, Any], *, client: httpx.AsyncClient | None = None) -> None:
        super().__init__(config, client=client)
        self._destination = Destination.of(self.base_url)
        self._anonymous = self._destination.place == "local" or self.config.auth_mode == "local"

    def config_issues(self) -> Iterator[ConfigIssue]:
        yield from super().config_issues()
        config = self.config
        for problem in self._destination.problems(self.base_url):
            yield ConfigIssue("baseUrl", problem)
        if config.auth_mode == "forward":
            yield ConfigIssue("authMode", "cannot be forward: a caller's token is not meant for Ollama")
        secret = config.api_key or config.credential or header_secrets(config.headers or {})
        if self._destination.origin.startswith("http:") and not self._anonymous and (secret or self.needs_key()):
            yield ConfigIssue("baseUrl", "must be https to carry a credential; set authMode to local to send none")

    def needs_key(self) -> bool:
        if self._anonymous or "authorization" in (self.config.headers or {}):
            return False
        return self._destination.place == "cloud" or super().needs_key()

    async def authorize(self, call: Call, rejected: str | None = None) -> Credential | None:
        return None if self._anonymous else await super().authorize(call, rejected)

    def headers(self, access: Access) -> dict[str, str]:
        configured = self.config.headers or {}
        if self._anonymous:
            return {name: value for name, value in configured.items() if not CREDENTIAL_NAME.search(name)}
        return ({"authorization": f"Bearer {access.token}"} if access.token else {}) | configured

    def build_request(self, request: Request, access: Access) -> HttpRequest:
        place, origin, _ = self._destination
        body = build_body(self.config, request, enforces_format=place != "cloud")
        outgoing = self.json_request(origin + ("/api/chat" if request.prompt is None else "/api/generate"), body, {})
        # `json_request` adds every configured header, secret ones included.
        outgoing.headers = self._json_headers(access)
        return outgoing

    def parse_stream(self, turn: Turn) -> OllamaReader:
        return OllamaReader(turn, self.classify)

    def parse_response(self, body: bytes, turn: Turn) -> None:
        OllamaReader(turn, self.classify).read_body(body)

    async def fetch_models(self, call: Call) -> list[ModelInfo]:
        request = HttpRequest(self._destination.models_url, self.headers(call.access), method="GET")
        models = (await call.fetch_json(request, discovery.LISTING, discovery.LIST_BYTES)).infos()
        # A local server runs a model with a smaller window than the one that `/api/show` reports.
        if self._destination.place == "cloud":
            await discovery.add_details(models, self._show)
        return models

    async def _show(self, model: str) -> discovery.Details:
        async def ask(call: Call) -> discovery.Details:
            url, body = f"{self._destination.origin}/api/show", msgspec.json.encode({"model": model})
            request = HttpRequest(url, self._json_headers(call.access), body)
            return await call.fetch_json(request, discovery.DETAILS, discovery.SHOW_BYTES)

        # A call of its own, since lookups run side by side and a call has one deadline.
        return await self.perform(ask)

    def _json_headers(self, access: Access) -> dict[str, str]:
        return {"content-type": "application/json", **self.headers(access)}
