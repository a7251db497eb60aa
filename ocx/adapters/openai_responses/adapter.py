"""The `openai-responses` adapter. A typed turn and a relayed one share the edits, the resends and the turn loop."""

from collections.abc import Iterator, Mapping
from contextlib import aclosing
from functools import cached_property, partial

import httpx
import msgspec

from ocx.adapters.openai_responses import destination, recovery
from ocx.adapters.openai_responses.edits import edited
from ocx.adapters.openai_responses.frames import ResponsesReader
from ocx.adapters.openai_responses.lowering import Lowering
from ocx.adapters.openai_responses.presets import PRESETS
from ocx.adapters.openai_responses.reader import EventReader
from ocx.adapters.openai_responses.relay import Relayed, RelayReader
from ocx.adapters.openai_responses.request import build_body
from ocx.contract.adapter import ConfigIssue, Events, ModelInfo, Signal
from ocx.contract.credential import Credential
from ocx.contract.errors import AppError
from ocx.contract.request import Request
from ocx.contract.shape import Json
from ocx.runtime.call import Call, Refusal, Steps
from ocx.runtime.errors import Sign
from ocx.runtime.http.request import HttpRequest
from ocx.runtime.settings import EFFORT_KEYS, JSON_KEYS, LIMIT_KEYS, key_set
from ocx.runtime.turn import Access, Turn
from ocx.translate.openai.errors import OPENAI_ERRORS
from ocx.translate.openai.models import MODEL_PAGE, model_infos
from ocx.translate.openai_media import OpenAIMedia

_BAD_INPUT = (
    "invalid_encrypted_content",
    "invalid_image",
    "invalid_image_format",
    "invalid_image_url",
    "invalid_base64_image",
    "image_too_large",
    "image_parse_error",
    "image_content_policy_violation",
    "content_filter",
)


class OpenAIResponsesAdapter(OpenAIMedia):
    kind = "openai-responses"
    config_keys = key_set(
        "responsesPath statelessResponses preserveResponsesReasoningContent requiresAdjacentResponsesToolResults",
        "supportsResponsesCustomTools noSamplingModels noSamplingWhileReasoningModels",
        *JSON_KEYS,
        *LIMIT_KEYS,
        *EFFORT_KEYS,
    )
    passthrough = True
    presets = PRESETS
    default_preset = "openai"
    errors = (
        Sign("MODEL_NOT_FOUND", (400,), fragments=("model not found",)),  # xAI
        *OPENAI_ERRORS,
        Sign("QUOTA_EXCEEDED", (403, 429), ("usage_not_included",)),  # ChatGPT
        Sign("INVALID_REQUEST", (400,), _BAD_INPUT),
    )

    @cached_property
    def _canonical(self) -> bool:
        return destination.is_canonical(self.config)

    @cached_property
    def _refused_state(self) -> recovery.RefusedState:
        return recovery.RefusedState()

    def config_issues(self) -> Iterator[ConfigIssue]:
        yield from super().config_issues()
        yield from destination.path_issues(self.config)

    async def authorize(self, call: Call, rejected: str | None = None) -> Credential | None:
        return None if self.config.auth_mode == "forward" else await super().authorize(call, rejected)

    def url(self, path: str) -> str:
        return destination.endpoint(self.config, path)

    def headers(self, access: Access) -> dict[str, str]:
        incoming = access.incoming
        headers = {"user-agent": incoming["user-agent"]} if "user-agent" in incoming else {}
        if access.token:
            headers["authorization"] = f"Bearer {access.token}"
        headers |= self.config.headers or {}
        if self._canonical:
            headers |= {name: value for name, value in incoming.items() if name in destination.FORWARD_HEADERS}
        return headers

    def build_request(self, request: Request, access: Access) -> HttpRequest:
        return self._outgoing(self._edited(build_body(self.config, request)), access)

    def parse_stream(self, turn: Turn) -> ResponsesReader:
        if isinstance(turn.request, Relayed):
            return RelayReader(turn, self.classify, turn.request)
        return EventReader(turn, self.classify)

    def parse_response(self, body: bytes, turn: Turn) -> None:
        self.parse_stream(turn).read_body(body)

    async def fetch_models(self, call: Call) -> list[ModelInfo]:
        request = HttpRequest(self.url("/models"), self.headers(call.access), method="GET")
        return model_infos(await call.fetch_json(request, MODEL_PAGE))

    def run_turn(self, call: Call, turn: Turn) -> Steps:
        body = self._edited(build_body(self.config, turn.request))
        limit = body.get("max_output_tokens")
        turn.request = msgspec.structs.replace(turn.request, stream=body["stream"], max_tokens=limit)
        return self._exchange(call, turn, body)

    def relay(self, body: Json, incoming: Mapping[str, str] | None = None, signal: Signal | None = None) -> Events:
        """Pass a Responses request through, and yield its answer as `ProviderBlock`s, then one `Done` or `Error`.

        Each block's `data` is a `msgspec.Raw`: one event's JSON if the body asks for a stream, else the whole
        response. A failure is never a block. Heartbeats may come between the blocks.
        """
        streams = isinstance(body, dict) and body.get("stream") is True
        return self.stream(partial(self._relay, body, streams), signal, incoming, slow=not streams)

    def _relay(self, body: Json, streams: bool, call: Call, turn: Turn) -> Steps:
        if not isinstance(body, dict):
            raise AppError("INVALID_REQUEST", "A Responses request must be a JSON object.")
        keeps_patch = self.config.supports_responses_custom_tools is not False
        lowering = None if self._canonical else Lowering(body, keeps_patch=keeps_patch)
        body = self._edited(lowering.body if lowering else body)
        turn.request = Relayed("", stream=body.get("stream") is True, caller_streams=streams, lowering=lowering)
        return self._exchange(call, turn, body)

    def _edited(self, body: Json) -> Json:
        return edited(body, self.config, canonical=self._canonical)

    def _outgoing(self, body: Json, access: Access) -> HttpRequest:
        request = self.json_request(self.url(destination.RESPONSES), body, {})
        # `headers` has already put the configured ones in their place, which is not always on top.
        request.headers = {"content-type": "application/json"} | self.headers(access)
        return request

    async def _exchange(self, call: Call, turn: Turn, body: Json) -> Steps:
        async with aclosing(self.read_answer(call, turn, await self._send(call, body))) as steps:
            async for _ in steps:
                yield

    async def _send(self, call: Call, body: Json) -> httpx.Response:
        access = call.access
        body = self._refused_state.spare(body, access.incoming)
        try:
            return await self.fetch_response(call, self._outgoing(body, access))
        except Refusal as refusal:
            if not (recovery.refuses_state(refusal.fault) and recovery.fingerprints(body)):
                raise
        response = await self.fetch_response(call, self._outgoing(recovery.stripped(body), access))
        self._refused_state.remember(body, access.incoming)
        return response
