"""The Kiro kit. Its stream has no end marker, so a clean end between frames is an answer like any other."""

from collections.abc import Iterable

import msgspec

from ocx.contract.request import Request
from ocx.framing.eventstream import encode_exception
from ocx.harness.kit import Cassette, ProviderError, ReceivedRequest, Script, Wire, WireRequest, WireResponse, shipped
from ocx.harness.wires.kiro import errors, requests
from ocx.harness.wires.kiro.dialects import DIALECTS
from ocx.harness.wires.kiro.failures import FAILURES
from ocx.harness.wires.kiro.frames import event, tool_use
from ocx.harness.wires.kiro.player import KiroPlayer, tailored

_STOP_REASONS = {
    "stop": "END_TURN",
    "tool_calls": "TOOL_USE",
    "length": "MAX_TOKENS",
    "content_filter": "CONTENT_FILTERED",
}
_EXCEPTIONS = {400: "ValidationException", 403: "AccessDeniedException", 429: "ThrottlingException"}
_BY_PATH = {
    ("POST", requests.ROUTE),
    *((method, route) for method in ("GET", "POST") for route in ("/ListAvailableModels", "/List-Available-Models")),
}
_LENGTH_BYTES = 4
_OUTPUT = (b"assistantResponseEvent", b"reasoningContentEvent", b"toolUseEvent")


def _address(method: str, route: str) -> tuple[str, str]:
    root, _, last = route.rpartition("/")
    if (method, f"/{last}") in _BY_PATH:
        return "POST", root
    return method, route.removesuffix("/")


class KiroWire(Wire):
    name = "kiro"
    checked_against = (
        "AWS's client @aws/codewhisperer-streaming-client 1.0.45",
        "botocore's event-stream reader",
        "one third-party capture",
    )
    key_format = "aoaAAAAA{90}:{96}"
    cassettes = shipped("cassettes") / name
    player_class = KiroPlayer
    dialects = DIALECTS
    failures = FAILURES
    generation_route = requests.ROUTE
    official = False
    model = "claude-sonnet-4.5"
    finishes = ("stop", "length", "content_filter")
    unsent = frozenset({"stream", "maxTokens", "temperature"})
    carries = frozenset({"descriptions", "isError", "mediaType", "unions"})
    exact_usage = False
    has_whole_bodies = False
    static_models = True
    arguments_marker = r'(?<!\\)"input":\s*'

    def same_address(self, received: ReceivedRequest, stored: WireRequest) -> bool:
        """An operation is named by `x-amz-target` at the root, or by its path. A cassette of either form takes both."""
        return _address(received.method, received.route) == _address(stored.method, stored.path.partition("?")[0])

    def carries_key(self, received: ReceivedRequest, key: str) -> bool:
        return received.headers.get("authorization") == f"Bearer {key}"

    def problems(self, received: ReceivedRequest) -> Iterable[str]:
        return requests.problems(received)

    def read_request(self, received: ReceivedRequest) -> Request | None:
        return requests.read(received.json) if "conversationState" in (received.json or ()) else None

    def is_generation(self, request: WireRequest) -> bool:
        # An authored cassette has no request body.
        at_root = request.path.partition("?")[0] == "/" and (not request.body or b'"conversationState"' in request.body)
        named = request.headers.get("x-amz-target", "").endswith("GenerateAssistantResponse")
        return named or at_root or super().is_generation(request)

    def path(self, request: Request) -> str:
        return "/"

    def encode(self, script: Script, request: Request) -> WireResponse:
        frames = [event("initial-response", conversationId="")]
        frames += (event("reasoningContentEvent", text=text) for text in script.thinking)
        frames += (event("assistantResponseEvent", content=text) for text in script.text)
        frames += (frame for call in script.calls for frame in tool_use(call.id, call.name, call.fragments))
        frames.append(event("metadataEvent", stopReason=_STOP_REASONS[script.finish]))
        frames.append(event("meteringEvent", unit="credit", usage=0.01))
        headers = {"content-type": "application/vnd.amazon.eventstream"}
        return WireResponse(headers=headers, notation="eventstream", body=b"".join(frames))

    def reply(self, script: Script, received: ReceivedRequest) -> WireResponse:
        return tailored(super().reply(script, received), received)

    def completion_point(self, response: WireResponse) -> int | None:
        """After the stop reason, or else at the end of the body."""
        reason = response.body.find(b'"stopReason"')
        return next((end for end in response.frame_ends() if 0 <= reason < end), len(response.body))

    def cut_must_fail(self, response: WireResponse, offset: int, *, clean: bool) -> bool:
        # AWS's client takes an end inside a frame's length for an end between frames, which nobody can tell anyway.
        if clean and any(0 <= offset - end < _LENGTH_BYTES for end in response.frame_ends()):
            return not any(kind in response.body[:offset] for kind in _OUTPUT)
        return super().cut_must_fail(response, offset, clean=clean)

    def cut_is_judged(self, cassette: Cassette, offset: int) -> bool:
        """With tools on, text that ends tidily may make an adapter ask for the answer."""
        return not (cassette.steps[0].request or {}).get("tools")

    def refusal(self, status: int, message: str) -> WireResponse:
        body = {"message": message, **({"__type": _EXCEPTIONS[status]} if status in _EXCEPTIONS else {})}
        headers = {"content-type": "application/x-amz-json-1.0"}
        return WireResponse(status=status, headers=headers, body=msgspec.json.encode(body))

    def stream_error(self, message: str) -> bytes:
        # An exception is named after its member of the stream's union, which is `error` in AWS's model.
        return encode_exception("error", msgspec.json.encode({"message": message}))

    def error_response(self, error: ProviderError) -> WireResponse:
        return errors.error_response(error)

    def error_frames(self, error: ProviderError, answer: WireResponse, offset: int) -> bytes:
        return errors.error_frame(error)


WIRE = KiroWire()
