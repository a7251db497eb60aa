"""The Responses kit."""

import json
from collections.abc import Iterable, Sequence

from ocx.contract.request import Request
from ocx.harness.kit import (
    Cassette,
    Dialect,
    ProviderError,
    ReceivedRequest,
    Script,
    Wire,
    WireResponse,
    json_response,
    payload_end,
    shipped,
)
from ocx.harness.wires.openai_errors import owners_response
from ocx.harness.wires.openai_responses import answers, replies, requests, validator
from ocx.harness.wires.openai_responses.dialects import DIALECTS
from ocx.harness.wires.openai_responses.failures import FAILURES
from ocx.harness.wires.openai_responses.player import StoringPlayer


class OpenAIResponsesWire(Wire):
    name = "openai-responses"
    checked_against: tuple[str, ...] = (
        "OpenAI's Python SDK",
        "third-party recordings",
        "local Ollama and llama.cpp servers",
    )
    key_format = "sk-proj-{74}T3BlbkFJ{74}"
    cassettes = shipped("cassettes") / name
    player_class = StoringPlayer
    dialects = DIALECTS
    failures: Sequence[Dialect] = FAILURES
    generation_route = "/responses"
    base_path = "/v1"
    finishes = ("stop", "length", "content_filter")
    carries = frozenset(
        {
            "highTemperature",
            "descriptions",
            "topP",
            "parallelToolCalls",
            "serviceTier",
            "promptCacheKey",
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
    arguments_marker = (
        r'(?m)^data:(?=.*"response\.function_call_arguments\.delta").*?"delta":\s*|(?<!\\)"arguments":\s*(?=")'
    )
    retry_config = {"retryOn429": {}}

    def applies_to(self, cassette: Cassette) -> bool:
        # The folder also holds the few that are Azure's alone.
        return cassette.provider != "azure-openai"

    def carries_key(self, received: ReceivedRequest, key: str) -> bool:
        return received.headers.get("authorization") == f"Bearer {key}"

    def problems(self, received: ReceivedRequest) -> Iterable[str]:
        return validator.problems(received.json) if received.route.endswith("/responses") else ()

    def reply_problems(self, received: ReceivedRequest) -> Iterable[str]:
        body = received.json
        if body.get("store") is not False and any(item["type"] == "item_reference" for item in requests.items_of(body)):
            # A stored item may be the call that an output answers, as in a response that is continued.
            body = json.dumps(body | {"previous_response_id": "resp_stored"}).encode()
            received = ReceivedRequest(received.method, received.path, received.headers, body)
        return self.problems(received)

    def read_request(self, received: ReceivedRequest) -> Request | None:
        return requests.read(received.json) if received.route.endswith("/responses") else None

    def path(self, request: Request) -> str:
        return f"{self.base_path}/responses"

    def encode(self, script: Script, request: Request) -> WireResponse:
        return (answers.streamed if request.stream else answers.whole)(script, request.model)

    def completion_point(self, response: WireResponse) -> int | None:
        return payload_end(response.body, rb'(?<!\\)"type": ?"response\.(?:completed|incomplete|done)"')

    def refusal(self, status: int, message: str) -> WireResponse:
        return json_response({"error": {"message": message, "type": "error", "param": None, "code": None}}, status)

    def stream_error(self, message: str) -> bytes:
        return answers.frame(
            {"type": "error", "code": "server_error", "message": message, "param": None, "sequence_number": 0}
        )

    def reply(self, script: Script, received: ReceivedRequest) -> WireResponse:
        # The history is not read, since it may rightly hold a call whose arguments are no JSON.
        return self.encode(script, Request(received.json["model"], stream=bool(received.json.get("stream"))))

    def error_response(self, error: ProviderError) -> WireResponse:
        return owners_response(error)

    def error_frames(self, error: ProviderError, answer: WireResponse, offset: int) -> bytes:
        return replies.error_frames(error, answer, offset)

    def error_in_place_of(self, error: ProviderError, answer: WireResponse) -> WireResponse:
        return json_response(replies.failed(error, answer))


WIRE = OpenAIResponsesWire()
