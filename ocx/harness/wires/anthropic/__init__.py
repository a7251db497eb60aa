"""The Anthropic Messages kit."""

import json
from collections.abc import Iterable

from msgspec.structs import replace

from ocx.contract.request import Request
from ocx.harness.kit import (
    Draft,
    Expect,
    ProviderError,
    ReceivedRequest,
    Script,
    Wire,
    WireRequest,
    WireResponse,
    json_response,
    payload_end,
    shipped,
)
from ocx.harness.wires.anthropic import answers, requests, validator
from ocx.harness.wires.anthropic.dialects import DIALECTS, usage_repeated_at_the_end
from ocx.harness.wires.anthropic.failures import FAILURES

_RIVALS = {"temperature": "topP", "top_p": "temperature"}
_ERROR_TYPES = {
    401: "authentication_error",
    402: "billing_error",
    403: "permission_error",
    404: "not_found_error",
    408: "timeout_error",
    413: "request_too_large",
    429: "rate_limit_error",
    504: "timeout_error",
    529: "overloaded_error",
}


class AnthropicWire(Wire):
    name = "anthropic"
    checked_against = ("Anthropic's Python SDK", "third-party recordings", "local Ollama and llama.cpp servers")
    key_format = "sk-ant-api03-{93}AA"
    cassettes = shipped("cassettes") / name
    dialects = DIALECTS
    failures = FAILURES
    generation_route = "/messages"
    # It takes every setting, and its thinking has a budget.
    model = "claude-haiku-4-5"
    finishes = ("stop", "length", "content_filter")
    carries = frozenset(
        {
            "descriptions",
            "topP",
            "topK",
            "stop",
            "parallelToolCalls",
            "reasoning",
            "responseFormat",
            "defaults",
            "systemRole",
            "isError",
            "mediaType",
            "imageUrls",
            "strict",
            "unions",
        }
    )
    keep_alive = answers.event("ping")
    arguments_marker = r'(?<!\\)"partial_json":\s*|(?<!\\)"input":\s*(?=\{)'
    retry_config = {"retryOn429": {}}

    def carries_key(self, received: ReceivedRequest, key: str) -> bool:
        # The official SDK sends a key as a bearer token.
        return key == received.headers.get("x-api-key") or received.headers.get("authorization") == f"Bearer {key}"

    def problems(self, received: ReceivedRequest) -> Iterable[str]:
        return validator.problems(received.json, received.headers) if received.route.endswith("/messages") else ()

    def read_request(self, received: ReceivedRequest) -> Request | None:
        return requests.read(received.json) if received.route.endswith("/messages") else None

    def unsent_in(self, received: ReceivedRequest) -> frozenset[str]:
        # From this API version on, every model refuses sampling settings.
        refuses = received.headers.get("anthropic-version", "") >= "2026-10-21"
        if refuses:
            return self.unsent | {"temperature", "topP", "topK"}
        # Newer models take only one of these two, so either may give way to the other.
        return self.unsent | {other for sent, other in _RIVALS.items() if sent in received.json}

    def key_header(self, request: WireRequest) -> str | None:
        return "x-api-key" if "anthropic-version" in request.headers else None

    def path(self, request: Request) -> str:
        return "/v1/messages"

    def encode(self, script: Script, request: Request) -> WireResponse:
        return (answers.streamed if request.stream else answers.whole)(script, request.model)

    def completion_point(self, response: WireResponse) -> int | None:
        return payload_end(response.body, rb'(?<!\\)"stop_reason": ?"[^"]|(?<!\\)"type": ?"message_stop"')

    def refusal(self, status: int, message: str) -> WireResponse:
        kind = _ERROR_TYPES.get(status, "invalid_request_error" if status < 500 else "api_error")
        return json_response({"type": "error", "error": {"type": kind, "message": message}}, status)

    def stream_error(self, message: str) -> bytes:
        return answers.event("error", error={"type": "api_error", "message": message})

    def reply(self, script: Script, received: ReceivedRequest) -> WireResponse:
        draft = Draft(script, super().reply(script, received), Expect())
        if draft.streamed:
            usage_repeated_at_the_end(draft)
        return draft.response()

    def error_response(self, error: ProviderError) -> WireResponse:
        # Used-up credit is a 400, which only its words tell from any other.
        return super().error_response(replace(error, status=400) if error.code == "QUOTA_EXCEEDED" else error)

    def error_frames(self, error: ProviderError, answer: WireResponse, offset: int) -> bytes:
        return answers.event("error", error=json.loads(self.error_response(error).body)["error"])


WIRE = AnthropicWire()
