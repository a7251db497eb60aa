"""The Gemini kit. It encodes for AI Studio, and judges the requests of all three modes."""

from collections.abc import Iterable

from ocx.contract.request import Request
from ocx.harness.kit import (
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
from ocx.harness.wires.google import answers, replies, requests, validator
from ocx.harness.wires.google.dialects import DIALECTS
from ocx.harness.wires.google.failures import FAILURES
from ocx.harness.wires.google.player import GooglePlayer

_STATUSES = {
    400: "INVALID_ARGUMENT",
    401: "UNAUTHENTICATED",
    403: "PERMISSION_DENIED",
    404: "NOT_FOUND",
    429: "RESOURCE_EXHAUSTED",
    500: "INTERNAL",
    503: "UNAVAILABLE",
}


class GoogleWire(Wire):
    name = "google"
    checked_against = (
        "Google's Python SDK",
        "third-party recordings of AI Studio and Vertex",
        "three answers that a third party captured from Cloud Code Assist",
    )
    needs_call_ids = False
    key_format = "AIzaSy{33}"
    cassettes = shipped("cassettes") / name
    dialects = DIALECTS
    failures = FAILURES
    generation_route = ":(streamG|g)enerateContent"
    model = "gemini-2.5-flash"
    finishes = ("stop", "length", "content_filter")
    exact_integers = False
    keeps_call_ids = False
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
            "mediaType",
            "imageUrls",
        }
    )
    player_class = GooglePlayer
    keep_alive = b"\r\n"  # Gemini sends no comments, and Google's own SDK raises on one.
    arguments_marker = r'(?<!\\)"(?:args|partialArgs)":\s*'
    retry_config = {"retryOn429": {}}

    def carries_key(self, received: ReceivedRequest, key: str) -> bool:
        return key in (received.headers.get("x-goog-api-key"), received.query.get("key"))

    def problems(self, received: ReceivedRequest) -> Iterable[str]:
        opened = requests.opened(received)
        return validator.problems(*opened) if opened else ()

    def read_request(self, received: ReceivedRequest) -> Request | None:
        opened = requests.opened(received)
        return opened and requests.read(*opened, stream=received.route.endswith(":streamGenerateContent"))

    def key_header(self, request: WireRequest) -> str | None:
        return "x-goog-api-key" if self.is_generation(request) else None

    def path(self, request: Request) -> str:
        verb = "streamGenerateContent?alt=sse" if request.stream else "generateContent"
        return f"/v1beta/models/{request.model}:{verb}"

    def encode(self, script: Script, request: Request) -> WireResponse:
        return (answers.streamed if request.stream else answers.whole)(script, request.model)

    def completion_point(self, response: WireResponse) -> int | None:
        return payload_end(response.body, rb'(?<!\\)"(?:finish|block)Reason": ?"[^"]')

    def refusal(self, status: int, message: str) -> WireResponse:
        error = {"code": status, "message": message, "status": _STATUSES.get(status, "UNKNOWN")}
        return json_response({"error": error}, status)

    def stream_error(self, message: str) -> bytes:
        return answers.frame({"error": {"code": 500, "message": message, "status": "INTERNAL"}})

    def reply(self, script: Script, received: ReceivedRequest) -> WireResponse:
        return replies.reply(script, self.read_request(received) or Request(self.model), received)

    def error_response(self, error: ProviderError) -> WireResponse:
        body = replies.error_body(error)
        return json_response(body, body["error"]["code"])

    def error_frames(self, error: ProviderError, answer: WireResponse, offset: int) -> bytes:
        return answers.frame(replies.error_body(error))


WIRE = GoogleWire()
