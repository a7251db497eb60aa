"""The Devin kit. Any turn may ask for a JWT and the catalog first, so the server answers those unprompted."""

from collections.abc import Iterable

from msgspec.structs import replace

from ocx.contract.request import Request
from ocx.framing import connect
from ocx.harness.kit import (
    Cassette,
    ProviderError,
    ReceivedRequest,
    Script,
    Wire,
    WireRequest,
    WireResponse,
    shipped,
)
from ocx.harness.wires import connect_errors
from ocx.harness.wires.devin import answers, requests
from ocx.harness.wires.devin.failures import FAILURES
from ocx.harness.wires.devin.player import DevinPlayer
from ocx.harness.wires.devin.requests import CATALOG, CHAT, JWT, KEY_PREFIX
from ocx.protos.devin.rpcs import SCHEMA

_CODES = {400: "invalid_argument", 401: "unauthenticated", 403: "permission_denied", 429: "resource_exhausted"}


class DevinWire(Wire):
    name = "devin"
    checked_against = (
        "the connectrpc package, for the framing",
        "third-party clients' schemas and reports of their live probes",
    )
    # With the prefix, a client that adds it where it is missing and one that sends the key as given are both right.
    key_format = KEY_PREFIX + "eyJ{33}.eyJ{90}.{43}"
    cassettes = shipped("cassettes") / name
    generation_route = "/GetChatMessage"
    player_class = DevinPlayer
    failures = FAILURES
    schema = SCHEMA
    official = False
    model = answers.MODELS[0]
    finishes = ("stop", "length", "content_filter")
    unsent = frozenset({"stream"})
    # The server blocks some phrases, so a description may have to be reworded. It is strictest with field 2,
    # so some clients send the system text as the user's.
    carries = frozenset({"topP", "topK", "isError", "mediaType", "unions"})
    has_whole_bodies = False
    keep_alive = answers.framed(message_id=answers.MESSAGE_ID)
    arguments_marker = '"arguments_json": '
    retry_config = {"rateLimitWaitMs": 3_600_000}
    volatile = (r"[0-9a-f]{732}", r"(?<=request_id: )\d+", r"(?<=timestamp \{ )[^}]*(?= \})")

    def carries_key(self, received: ReceivedRequest, key: str) -> bool:
        return requests.key_of(received) in (key, KEY_PREFIX + key.removeprefix(KEY_PREFIX))

    def same_address(self, received: ReceivedRequest, stored: WireRequest) -> bool:
        both_list_models = requests.rpc_of(received.route) == requests.rpc_of(stored.path) == CATALOG
        return (both_list_models and received.method == stored.method) or super().same_address(received, stored)

    def problems(self, received: ReceivedRequest) -> Iterable[str]:
        return requests.problems(received)

    def read_request(self, received: ReceivedRequest) -> Request | None:
        return requests.read(received)

    def standing_response(self, received: ReceivedRequest) -> WireResponse | None:
        answer = {JWT: answers.jwt, CATALOG: answers.catalog}.get(requests.rpc_of(received.route))
        if answer is None:
            return None
        return answer() if requests.key_of(received) else self.refusal(401, "The metadata has no key.")

    def prepare(self, cassette: Cassette) -> Cassette:
        """A recording holds the side requests that its client made, which another need not make."""
        asked = [CATALOG if step.op == "listModels" else CHAT for step in cassette.steps]
        exchanges = [
            replace(each, optional=each.optional or asked[each.step : each.step + 1] != [rpc])
            if (rpc := requests.rpc_of(each.request.path)) in (JWT, CATALOG)
            else each
            for each in cassette.exchanges
        ]
        return replace(cassette, exchanges=exchanges)

    def path(self, request: Request) -> str:
        return CHAT

    def encode(self, script: Script, request: Request) -> WireResponse:
        return answers.encode(script)

    def completion_point(self, response: WireResponse) -> int | None:
        """After the end frame: Connect lets a stream fail until then, whatever it has said."""
        ends = response.frame_ends() if response.content_type == requests.STREAM_TYPE else []
        return next((end for start, end in zip([0, *ends], ends, strict=False) if response.body[start] & 2), None)

    def cut_must_fail(self, response: WireResponse, offset: int, *, clean: bool) -> bool:
        if response.content_type == requests.UNARY_TYPE:
            # A message that is cut between two fields is still a message.
            return offset < len(response.body) and not clean
        return super().cut_must_fail(response, offset, clean=clean)

    def refusal(self, status: int, message: str) -> WireResponse:
        body = connect.encode_error(connect.RpcError(_CODES.get(status, "unknown"), message))
        return WireResponse(status=status, headers={"content-type": "application/json"}, body=body)

    def stream_error(self, message: str) -> bytes:
        return connect.encode_end(connect.RpcError("internal", message))

    def error_response(self, error: ProviderError) -> WireResponse:
        return connect_errors.error_response(error)

    def error_frames(self, error: ProviderError, answer: WireResponse, offset: int) -> bytes:
        return connect_errors.error_frame(error)


WIRE = DevinWire()
