"""What the harness must know of one provider's wire. A kit shares no code with the adapter that it judges."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from ocx.contract.events import Finish
from ocx.contract.request import Request
from ocx.harness.cassette.model import (
    Cassette,
    Exchange,
    Expect,
    ExpectedCall,
    WireRequest,
    WireResponse,
    json_response,
)
from ocx.harness.kit.arguments import arguments_point
from ocx.harness.kit.dialect import Dialect
from ocx.harness.kit.player import Player
from ocx.harness.kit.provider_error import ProviderError
from ocx.harness.kit.request import ReceivedRequest
from ocx.harness.kit.script import Script
from ocx.harness.kit.timeline import Timeline
from ocx.protos.schema import ProtoSchema


class Variant(msgspec.Struct):
    """Another way to reach the same wire, such as a second transport. Every case runs on each."""

    config: dict[str, Any] = {}
    features: list[str] = []


class Wire:
    """The base of a kit. Every member but `name` has a default, and a rule runs only if the kit has what it needs."""

    name: str = ""
    """What `--provider` and a cassette's `provider` call it."""
    cassettes: Path | None = None
    """The folder of its cassettes."""
    schema: ProtoSchema | None = None
    """Its protobuf messages, if it has any."""
    player_class: type[Player] = Player
    """Plays the server's part. A wire whose server asks questions during a turn needs a subclass."""
    generation_route: str | None = None
    """A pattern for the end of a generation request's path, by which a recording is known to be of this wire."""
    extra: str | None = None
    """A module that the reference adapter needs and a plain install lacks."""
    official = True
    """False for a protocol that its owner does not publish."""
    checked_against: tuple[str, ...] = ()
    """What its fake and cassettes were compared with, such as a vendor's client or real traffic. Each is a noun
    phrase, and every report lists them."""
    reached_live = False
    """Whether the provider's own service was called to check the kit. Reports say it beside `checked_against`."""
    model = "test-model"
    """The model that generated cases ask for."""
    key_format = "{40}"
    """How the provider's keys look, since a redactor may know them by that. `{n}` stands for n letters and digits."""
    base_path = ""
    """What follows the server's origin in `baseUrl`."""
    variants: Mapping[str, Variant] = {"": Variant()}
    """By the suffix that each adds to a case's id."""
    finishes: tuple[Finish, ...] = ("stop", "length")
    """How a scripted turn without calls may end."""
    unsent: frozenset[str] = frozenset()
    """What a correct request need not carry, from: model, stream, maxTokens, temperature, roles, toolChoice, calls,
    images, signatures."""
    carries: frozenset[str] = frozenset()
    """What else the wire has a place for and `read_request` gives, so that it must arrive: a setting by its name in a
    request, or systemRole, isError, mediaType, imageUrls, imageDetail, descriptions, strict, unions, jsonMode,
    strictFormat, highTemperature (above 1). With `defaults`, the server has its own, and no setting may be invented."""
    exact_usage = True
    """False if the wire has no token counts."""
    exact_integers = True
    """False if the wire carries the numbers in a call's arguments as floats."""
    keeps_call_ids = True
    """False if the wire gives its calls no ids."""
    needs_call_ids = True
    """False if the provider pairs a result with its call by name or by order, so that any id will do."""
    has_reasoning = True
    """False if the wire cannot carry reasoning."""
    owner_sends_reasoning = True
    """False if only other vendors' servers send reasoning on this wire."""
    has_whole_bodies = True
    """False if the answer is a stream even when the request says `stream: false`."""
    static_models = False
    """Whether an adapter may answer a failed listing with a built-in list."""
    keep_alive = b""
    """A frame that only says that the server is there."""
    arguments_marker: str | None = None
    """A pattern for what stands right before a call's arguments, or a piece of them, in the JSON of an answer. A
    protobuf message counts as JSON with the field names of its .proto file."""
    retry_config: Mapping[str, Any] | None = None
    """Config that makes the reference adapter send again after a 429."""
    dialects: Sequence[Dialect] = ()
    """How real servers say the same answer in other ways."""
    failures: Sequence[Dialect] = ()
    """How real servers report an error, or an answer that they ended early."""
    volatile: tuple[str, ...] = ()
    """Patterns for what differs from run to run in a request or an event, beside UUIDs and minted call ids."""

    def __init__(self, name: str | None = None) -> None:
        self.name = name or self.name

    def applies_to(self, cassette: Cassette) -> bool:
        """Whether a cassette of the folder that it shares with another wire applies to this one."""
        return True

    def prepare(self, cassette: Cassette) -> Cassette:
        """That cassette, as this wire's server would have it."""
        return cassette

    # Requests.

    def config(self, url: str, key: str) -> dict[str, Any]:
        """The config that points an adapter at the server at `url`."""
        return {"adapter": self.name, "baseUrl": url + self.base_path, "apiKey": key}

    def same_address(self, received: ReceivedRequest, stored: WireRequest) -> bool:
        """Whether a request goes where a cassette's request went."""
        return (received.method, received.route) == (stored.method, ReceivedRequest(stored.method, stored.path).route)

    def carries_key(self, received: ReceivedRequest, key: str) -> bool:
        """Whether the key is where the provider looks for it."""
        return any(key in text for text in (received.path, *received.headers.values())) or key.encode() in received.body

    def problems(self, received: ReceivedRequest) -> Iterable[str]:
        """Why the real provider would answer a generation request with 400. Never stricter than that."""
        return ()

    def read_request(self, received: ReceivedRequest) -> Request | None:
        """What a generation request says, in the contract's terms. None if this is not such a request."""
        return None

    def unsent_in(self, received: ReceivedRequest) -> frozenset[str]:
        """`unsent`, for a wire on which it depends on the request. It overrides `carries` too."""
        return self.unsent

    def standing_response(self, received: ReceivedRequest) -> WireResponse | None:
        """The answer to a side request that any turn may make, such as for a catalog, if the cassette has none."""
        return None

    def player(self, cassette: Cassette, key: str, timeline: Timeline) -> Player:
        """The server's part in one trial."""
        return self.player_class(self, cassette, key, timeline)

    # Recordings.

    def is_generation(self, request: WireRequest) -> bool:
        """Whether a recorded POST is a generation request of this wire."""
        route = request.path.partition("?")[0].rstrip("/")
        return bool(self.generation_route and re.search(f"(?:{self.generation_route})$", route))

    async def read_recorded(self, exchange: Exchange, recording: Cassette) -> Request | None:
        """`read_request` for one exchange of a recording."""
        sent = exchange.request
        request = self.read_request(ReceivedRequest(sent.method, sent.path, sent.headers, sent.body))
        if request is None and sent.body:  # A gateway has a path of its own.
            return self.read_request(
                ReceivedRequest(sent.method, self.path(Request(self.model)), sent.headers, sent.body)
            )
        return request

    def key_header(self, request: WireRequest) -> str | None:
        """The header for the key, if a recorded request is this wire's and the key is no bearer token."""
        return None

    # Responses.

    def path(self, request: Request) -> str:
        """Where a generation request goes."""
        raise NotImplementedError

    def encode(self, script: Script, request: Request) -> WireResponse:
        """The script as the provider would send it, streamed or whole as the request asks."""
        raise NotImplementedError

    @property
    def can_encode(self) -> bool:
        """Whether the kit has an `encode`, which generated cases need."""
        return type(self).encode is not Wire.encode

    def exchanges(self, script: Script, request: Request) -> list[Exchange]:
        """All that crosses the wire in a scripted turn."""
        response = self.encode(script, request)
        response.complete_at = self.completion_point(response)
        return [Exchange(request=WireRequest("POST", self.path(request)), response=response)]

    def expectation(self, script: Script) -> Expect:
        """What a correct adapter makes of a scripted turn."""
        calls = [
            ExpectedCall(call.name, call.arguments, call.id if self.keeps_call_ids else None) for call in script.calls
        ]
        usage: dict[str, int | bool] = {"inputTokens": script.input_tokens, "outputTokens": script.output_tokens}
        return Expect(
            "".join(script.text),
            "".join(script.thinking) or None,
            calls,
            finish=script.finish,
            usage=usage if self.exact_usage else None,
        )

    def completion_point(self, response: WireResponse) -> int | None:
        """The first offset of a streamed body at which a reader can know that the answer is whole."""
        return None

    def cut_must_fail(self, response: WireResponse, offset: int, *, clean: bool) -> bool:
        """Whether ending the body at `offset`, cleanly or by breaking the connection, must give an error."""
        if not response.frame_ends():
            return offset < len(response.body.rstrip()) and (not clean or "json" in response.content_type)
        point = self.completion_point(response) if response.complete_at is None else response.complete_at
        return point is not None and offset < point

    def cut_is_judged(self, cassette: Cassette, offset: int) -> bool:
        """False where a clean end at `offset` rightly makes the adapter ask again, so that the text is no prefix."""
        return True

    def refusal(self, status: int, message: str) -> WireResponse:
        """An error response whose code fields say no more than the status does."""
        return json_response({"error": {"message": message}}, status)

    def stream_error(self, message: str) -> bytes | None:
        """A frame that reports a failure of the server's inside a 200."""
        return None

    # Scripted replies and faults, for the tests of an application.

    def reply_problems(self, received: ReceivedRequest) -> Iterable[str]:
        """`problems` for a request whose earlier turns were not seen, so that what they stored is unknown."""
        return self.problems(received)

    def reply(self, script: Script, received: ReceivedRequest) -> WireResponse:
        """`encode` for one request, with what depends on more than the contract's terms. Raises ValueError."""
        return self.encode(script, self.read_request(received) or Request(self.model))

    def error_response(self, error: ProviderError) -> WireResponse:
        """An error response with the provider's own codes, and its way of asking for a wait."""
        refused = self.refusal(error.status, error.message)
        return replace(refused, headers=refused.headers | error.headers)

    def error_frames(self, error: ProviderError, answer: WireResponse, offset: int) -> bytes | None:
        """How the provider reports that error in a stream, after `offset` bytes of the answer."""
        return self.stream_error(error.message)

    def error_in_place_of(self, error: ProviderError, answer: WireResponse) -> WireResponse:
        """A 200 that reports the error in place of an unstreamed answer."""
        return replace(self.error_response(error), status=200)

    def arguments_point(self, response: WireResponse) -> int | None:
        """An offset at which the arguments of a call have begun and are not whole. None if there are none."""
        return arguments_point(response, self.arguments_marker) if self.arguments_marker else None
