"""The `anthropic` adapter: its URLs and headers, joined to the codec."""

from collections.abc import Iterator, Mapping
from contextlib import aclosing
from typing import Any
from urllib.parse import urlencode

import httpx
import msgspec

from ocx.adapters.anthropic.errors import ANTHROPIC_ERRORS, STALE_SIGNATURE
from ocx.adapters.anthropic.frames import InputCount, Model, ModelCapabilities, ModelPage
from ocx.adapters.anthropic.messages import without_signatures
from ocx.adapters.anthropic.presets import PRESETS, is_first_party
from ocx.adapters.anthropic.reader import MessagesReader
from ocx.adapters.anthropic.request import build_body
from ocx.adapters.anthropic.thinking import plan_thinking
from ocx.contract.adapter import Capabilities, ConfigIssue, ModelInfo
from ocx.contract.config import ProviderConfig
from ocx.contract.errors import AppError
from ocx.contract.request import Request
from ocx.contract.tokenizers import TokenCount
from ocx.runtime.adapter import Adapter
from ocx.runtime.addresses import join_url
from ocx.runtime.call import Call, Refusal, Steps
from ocx.runtime.http.request import HttpRequest
from ocx.runtime.settings import EFFORT_KEYS, JSON_KEYS, LIMIT_KEYS, key_set
from ocx.runtime.turn import Access, Turn

_VERSION = "2023-06-01"
_OAUTH_BETA = "oauth-2025-04-20"
_UPDATES_BETA = "thinking-display-updates-2026-08-18"
_COUNTED = ("model", "messages", "system", "tools", "tool_choice", "thinking", "output_config", "mcp_servers")
_PAGE_SIZE = 1000
_PAGES = 100
_FIELDS = msgspec.json.Decoder(dict[str, msgspec.Raw])
_COUNT = msgspec.json.Decoder(InputCount)
_PAGE = msgspec.json.Decoder(ModelPage)


class AnthropicAdapter(Adapter):
    kind = "anthropic"
    config_keys = key_set("apiKeyTransport cacheRetention", *JSON_KEYS, *LIMIT_KEYS, *EFFORT_KEYS)
    # Whether a prefill is possible depends on the model and the request, so `build_request` may still refuse one.
    capabilities = Capabilities(assistant_prefill=True)
    presets = PRESETS
    default_preset = "anthropic"
    errors = ANTHROPIC_ERRORS

    def __init__(self, config: ProviderConfig | Mapping[str, Any], *, client: httpx.AsyncClient | None = None) -> None:
        config = ProviderConfig.parse(config)
        if config.auth_mode == "oauth" and config.preset in (None, "anthropic") and is_first_party(config):
            # The API key in the environment is not an OAuth token.
            config = msgspec.structs.replace(config, preset="anthropic-oauth")
        super().__init__(config, client=client)

    def config_issues(self) -> Iterator[ConfigIssue]:
        yield from super().config_issues()
        if self.config.auth_mode == "forward":
            yield ConfigIssue("authMode", "must be key, oauth or local")

    def url(self, path: str) -> str:
        return join_url(self.base_url, path, strip=("/v1/messages", "/v1"))

    def headers(self, access: Access, *, updates: bool = False) -> dict[str, str]:
        config = self.config
        headers = {"anthropic-version": _VERSION}
        oauth = config.auth_mode == "oauth"
        if access.token:
            bearer = oauth or config.api_key_transport == "bearer"
            headers |= {"authorization": f"Bearer {access.token}"} if bearer else {"x-api-key": access.token}
        headers |= config.headers or {}
        betas = [beta.strip() for beta in headers.pop("anthropic-beta", "").split(",")]
        betas += [beta for beta, needed in ((_OAUTH_BETA, oauth), (_UPDATES_BETA, updates)) if needed]
        if merged := ",".join(dict.fromkeys(filter(None, betas))):
            headers["anthropic-beta"] = merged
        return headers

    def build_request(self, request: Request, access: Access) -> HttpRequest:
        outgoing = self.json_request(self.url("/v1/messages"), build_body(self.config, request), {})
        outgoing.headers = {"content-type": "application/json", **self.headers(access, updates=self._updates(request))}
        return outgoing

    def parse_stream(self, turn: Turn) -> MessagesReader:
        return MessagesReader(turn, self.classify, updates=self._updates(turn.request))

    def parse_response(self, body: bytes, turn: Turn) -> None:
        self.parse_stream(turn).read_body(body)

    def _updates(self, request: Request) -> bool:
        """Whether the body that is sent asks for progress notes."""
        config = self.config
        planned, included = plan_thinking(config, request).field or {}, (config.include_body or {}).get("thinking", {})
        sent = isinstance(included, dict) and "thinking" not in (config.exclude_body or ())
        return sent and (planned | included).get("display") == "updates"

    async def run_turn(self, call: Call, turn: Turn) -> Steps:
        outgoing = self.build_request(turn.request, call.access)
        try:
            response = await self.fetch_response(call, outgoing)
        except Refusal as refusal:
            if not STALE_SIGNATURE.holds(refusal.fault.status, (), (refusal.fault.message or "").lower()):
                raise
            unsigned = self.build_request(without_signatures(turn.request), call.access)
            if unsigned.body == outgoing.body:
                raise
            response = await self.fetch_response(call, unsigned)
        async with aclosing(self.read_answer(call, turn, response)) as steps:
            async for _ in steps:
                yield

    async def fetch_token_count(self, call: Call, request: Request) -> TokenCount:
        if request.prompt is not None:
            raise self._lacks("text completion")
        generation = self.build_request(request, call.access)
        assert isinstance(generation.body, bytes)
        fields = {key: value for key, value in _FIELDS.decode(generation.body).items() if key in _COUNTED}
        outgoing = HttpRequest(self.url("/v1/messages/count_tokens"), generation.headers, msgspec.json.encode(fields))
        try:
            return TokenCount((await call.fetch_json(outgoing, _COUNT)).input_tokens, approximate=False)
        except Refusal as refusal:
            # Ollama and many gateways lack the endpoint. A 404 that speaks of the model is another matter.
            if refusal.fault.status not in (404, 405, 501) or "model" in (refusal.fault.message or "").lower():
                raise
        return await super().fetch_token_count(call, request)

    async def fetch_models(self, call: Call) -> list[ModelInfo]:
        models: dict[str, ModelInfo] = {}
        query: dict[str, object] = {"limit": _PAGE_SIZE}
        for _ in range(_PAGES):
            outgoing = HttpRequest(self.url(f"/v1/models?{urlencode(query)}"), self.headers(call.access), method="GET")
            page = await call.fetch_json(outgoing, _PAGE)
            new = [model for model in page.data or () if model.id not in models]
            models |= {model.id: _model_info(model) for model in new}
            # A gateway that ignores the cursor sends the same page for ever.
            if not (page.has_more and new):
                return list(models.values())
            query["after_id"] = page.last_id or new[-1].id
        raise AppError("PROTOCOL_ERROR", f"The model list has more than the limit of {_PAGES} pages.")


def _model_info(model: Model) -> ModelInfo:
    images = model.capabilities.image_input if isinstance(model.capabilities, ModelCapabilities) else None
    return ModelInfo(model.id, model.display_name, model.max_input_tokens or None, images.supported if images else None)
