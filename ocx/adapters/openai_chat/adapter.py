"""The `openai-chat` adapter: its URLs and headers, joined to the codec."""

from functools import cached_property

from ocx.adapters.openai_chat.presets import PRESETS
from ocx.adapters.openai_chat.reader import ChatReader
from ocx.adapters.openai_chat.request import build_body
from ocx.contract.adapter import Capabilities, ModelInfo
from ocx.contract.request import Request
from ocx.runtime.addresses import join_url
from ocx.runtime.call import Call
from ocx.runtime.http.request import HttpRequest
from ocx.runtime.settings import EFFORT_KEYS, JSON_KEYS, LIMIT_KEYS, key_set
from ocx.runtime.turn import Access, Turn
from ocx.translate.openai.errors import OPENAI_ERRORS
from ocx.translate.openai.models import MODEL_PAGE, model_infos
from ocx.translate.openai_media import OpenAIMedia


class OpenAIChatAdapter(OpenAIMedia):
    kind = "openai-chat"
    config_keys = key_set(
        "reasoningWireFormat thinkingToggleModels preserveReasoningContentModels reasoningContentRequired",
        "singleLeadingSystemMessage parallelToolCalls promptCacheKey maxCompletionTokensModels noSamplingModels",
        "noSamplingWhileReasoningModels noStopOrPenaltyModels autoToolChoiceModels modelIdSuffix maxTools",
        "shortCallIds assistantAfterTool prefillStyle",
        *JSON_KEYS,
        *LIMIT_KEYS,
        *EFFORT_KEYS,
    )
    presets = PRESETS
    default_preset = "openai"
    errors = OPENAI_ERRORS

    @cached_property
    def capabilities(self) -> Capabilities:  # type: ignore[override]
        return Capabilities(assistant_prefill=self.config.prefill_style is not None, text_completion=True)

    def url(self, path: str) -> str:
        return join_url(self.base_url, path, strip=("/chat/completions",))

    def headers(self, access: Access) -> dict[str, str]:
        bearer = {"authorization": f"Bearer {access.token}"} if access.token else {}
        return bearer | (self.config.headers or {})

    def build_request(self, request: Request, access: Access) -> HttpRequest:
        url = self.url("/chat/completions" if request.prompt is None else "/completions")
        return self.json_request(url, build_body(self.config, request), self.headers(access))

    def parse_stream(self, turn: Turn) -> ChatReader:
        return ChatReader(turn, self.classify)

    def parse_response(self, body: bytes, turn: Turn) -> None:
        ChatReader(turn, self.classify).read_body(body)

    async def fetch_models(self, call: Call) -> list[ModelInfo]:
        request = HttpRequest(self.url("/models"), self.headers(call.access), method="GET")
        return model_infos(await call.fetch_json(request, MODEL_PAGE))
