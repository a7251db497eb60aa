"""The kit for Ollama's own API."""

import json
from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from ocx.contract.request import Request
from ocx.harness.kit import (
    Draft,
    Expect,
    Player,
    ProviderError,
    ReceivedRequest,
    Script,
    Wire,
    WireRequest,
    WireResponse,
    json_response,
    shipped,
)
from ocx.harness.wires.ollama_native import answers, requests
from ocx.harness.wires.ollama_native.dialects import DIALECTS
from ocx.harness.wires.ollama_native.failures import FAILURES

_GENERATION = ("/api/chat", "/api/generate")
_LISTINGS = {"/api/tags", "/v1/models"}


class OllamaPlayer(Player):
    """Ollama lists its models at two addresses, and a subject may ask either."""

    def answer(self, received: ReceivedRequest) -> WireResponse:
        response = super().answer(received)
        if received.exchange and received.route in _LISTINGS - {received.exchange.request.path}:
            with suppress(ValueError, KeyError, TypeError):
                body = answers.other_listing(json.loads(response.body))
                return replace(response, body=body, chunks=[], gaps_ms=[])
        return response


class OllamaNativeWire(Wire):
    name = "ollama-native"
    checked_against = ("Ollama's Python SDK", "third-party recordings", "a local Ollama server, but not Ollama Cloud")
    reached_live = True
    needs_call_ids = False
    key_format = "{32}.{24}"
    cassettes = shipped("cassettes") / name
    dialects = DIALECTS
    failures = FAILURES
    generation_route = "/api/(chat|generate)"
    player_class = OllamaPlayer
    carries = frozenset(
        {
            "highTemperature",
            "descriptions",
            "topP",
            "topK",
            "stop",
            "seed",
            "presencePenalty",
            "frequencyPenalty",
            "reasoning",
            "responseFormat",
            "jsonMode",
            "defaults",
            "systemRole",
            "unions",
        }
    )
    keep_alive = b"\n"
    arguments_marker = r'(?<!\\)"arguments":\s*'
    retry_config = {"retryOn429": {}}

    def same_address(self, received: ReceivedRequest, stored: WireRequest) -> bool:
        lists = received.method == stored.method and {received.route, stored.path} == _LISTINGS
        return lists or super().same_address(received, stored)

    def carries_key(self, received: ReceivedRequest, key: str) -> bool:
        # A local server looks for no key.
        return received.is_local or received.headers.get("authorization") == f"Bearer {key}"

    def problems(self, received: ReceivedRequest) -> Iterable[str]:
        return requests.problems(received.json) if received.route in _GENERATION else ()

    def read_request(self, received: ReceivedRequest) -> Request | None:
        return requests.read(received.json) if received.route in _GENERATION else None

    def standing_response(self, received: ReceivedRequest) -> WireResponse | None:
        if (received.method, received.route) != ("POST", "/api/show"):
            return None
        return json_response({"model_info": {}, "capabilities": ["completion", "tools", "thinking", "vision"]})

    def path(self, request: Request) -> str:
        return "/api/chat"

    def encode(self, script: Script, request: Request) -> WireResponse:
        return (answers.streamed if request.stream else answers.whole)(script, request.model)

    def completion_point(self, response: WireResponse) -> int | None:
        offset = 0
        for line in response.body.split(b"\n"):
            # Parsed, since a tool's arguments may have a `done` of their own.
            with suppress(ValueError, AttributeError):
                if b'"done"' in line and json.loads(line).get("done") is True:
                    return offset + len(line.rstrip())
            offset += len(line) + 1
        return None

    def refusal(self, status: int, message: str) -> WireResponse:
        return json_response({"error": message}, status)

    def stream_error(self, message: str) -> bytes:
        return answers.line({"error": message})

    def reply(self, script: Script, received: ReceivedRequest) -> WireResponse:
        draft = Draft(script, self.encode(script, requests.read(received.json)), Expect())
        if received.route.endswith("/generate"):
            if script.calls:
                raise ValueError("/api/generate has no calls")
            for record in draft.frames:
                message = record.pop("message")
                record.update(
                    response=message["content"], **{key: message[key] for key in message.keys() & {"thinking"}}
                )
        return draft.response()

    def error_response(self, error: ProviderError) -> WireResponse:
        # A busy server names no wait.
        return super().error_response(error if error.status == 429 else replace(error, retry_after=None))


WIRE = OllamaNativeWire()
