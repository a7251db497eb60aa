"""The Chat Completions kit."""

from collections.abc import Iterable

import msgspec

from ocx.contract.request import Request
from ocx.framing.sse import encode_sse
from ocx.harness.kit import (
    ProviderError,
    ReceivedRequest,
    Script,
    Wire,
    WireResponse,
    json_response,
    payload_end,
    shipped,
)
from ocx.harness.wires.openai_chat import answers, replies, requests, validator
from ocx.harness.wires.openai_chat.dialects import DIALECTS
from ocx.harness.wires.openai_chat.failures import FAILURES
from ocx.harness.wires.openai_errors import owners_error, owners_response


class OpenAIChatWire(Wire):
    name = "openai-chat"
    checked_against = ("OpenAI's Python SDK", "third-party recordings", "local Ollama and llama.cpp servers")
    key_format = "sk-proj-{74}T3BlbkFJ{74}"
    cassettes = shipped("cassettes") / name
    dialects = DIALECTS
    failures = FAILURES
    generation_route = "/completions"
    owner_sends_reasoning = False
    base_path = "/v1"
    finishes = ("stop", "length", "content_filter")
    carries = frozenset(
        {
            "highTemperature",
            "descriptions",
            "topP",
            "stop",
            "seed",
            "presencePenalty",
            "frequencyPenalty",
            "parallelToolCalls",
            "serviceTier",
            "reasoning",
            "responseFormat",
            "jsonMode",
            "defaults",
            "systemRole",
            "mediaType",
            "imageUrls",
            "imageDetail",
            "strict",
            "strictFormat",
            "unions",
        }
    )
    keep_alive = b": keep-alive\n\n"
    arguments_marker = r'(?<!\\)"arguments":\s*'
    retry_config = {"retryOn429": {}}

    def carries_key(self, received: ReceivedRequest, key: str) -> bool:
        return received.headers.get("authorization") == f"Bearer {key}"

    def problems(self, received: ReceivedRequest) -> Iterable[str]:
        return validator.problems(requests.body_of(received)) if received.route.endswith("/chat/completions") else ()

    def read_request(self, received: ReceivedRequest) -> Request | None:
        return requests.read(requests.body_of(received)) if received.route.endswith("/completions") else None

    def path(self, request: Request) -> str:
        return "/v1/chat/completions"

    def encode(self, script: Script, request: Request) -> WireResponse:
        return (answers.streamed if request.stream else answers.whole)(script, request.model)

    def completion_point(self, response: WireResponse) -> int | None:
        return payload_end(response.body, rb'(?<!\\)"finish_reason": ?"[^"]|data: ?\[DONE\]')

    def refusal(self, status: int, message: str) -> WireResponse:
        return json_response({"error": {"message": message, "type": "error", "param": None, "code": None}}, status)

    def stream_error(self, message: str) -> bytes:
        return encode_sse(msgspec.json.encode({"error": {"message": message, "type": "server_error", "code": None}}))

    def reply(self, script: Script, received: ReceivedRequest) -> WireResponse:
        return replies.reply(script, received)

    def error_response(self, error: ProviderError) -> WireResponse:
        return owners_response(error)

    def error_frames(self, error: ProviderError, answer: WireResponse, offset: int) -> bytes:
        return encode_sse(msgspec.json.encode(owners_error(error)))


WIRE = OpenAIChatWire()
