"""The Cursor kit. A cassette holds one conversation under `Run`, and the fake serves it over either transport."""

from collections.abc import Iterable

from msgspec.structs import replace

from ocx.contract.request import Request
from ocx.framing import connect
from ocx.harness.kit import (
    Canaries,
    Cassette,
    Exchange,
    Expect,
    Player,
    ProviderError,
    ReceivedRequest,
    Script,
    Variant,
    Wire,
    WireRequest,
    WireResponse,
    shipped,
)
from ocx.harness.wires import connect_errors
from ocx.harness.wires.cursor import answers, local_work, recorded, requests, side_calls
from ocx.harness.wires.cursor.fake import CursorFake, Run
from ocx.harness.wires.cursor.protocol import APPEND, MODELS, RUN, RUN_SSE, update
from ocx.protos.cursor.rpcs import SCHEMA

_CODES = {400: "invalid_argument", 401: "unauthenticated", 403: "permission_denied", 429: "resource_exhausted"}


class CursorWire(Wire):
    name = "cursor"
    key_format = "eyJ{33}.eyJ{90}.{43}"
    cassettes = shipped("cassettes") / name
    generation_route = "AgentService/Run(SSE)?"
    player_class = CursorFake
    schema = SCHEMA
    official = False
    checked_against = (
        "Cursor's SDK @cursor/sdk 1.5.3, as a client and by its descriptors",
        "the connectrpc package",
        "third-party clients' public notes",
    )
    exact_integers = False
    model = "composer-2.5"
    variants = {"": Variant(), "http1": Variant({"upstreamHttpVersion": "http1.1"})}
    finishes = ("stop",)
    # A model's id takes on its effort, so cassettes pin it with `must`; only the newest message can carry images.
    unsent = frozenset({"model", "stream", "maxTokens", "temperature", "toolChoice", "calls", "images", "signatures"})
    carries = frozenset({"descriptions", "unions"})
    has_whole_bodies = False
    static_models = True
    keep_alive = update(heartbeat={})
    arguments_marker = '"(?:args_text_delta|mcp)": '
    volatile = (r"cursor_[0-9a-f]{32}", r'(?<="checkpoint":")[0-9a-f]+', r'(?:"executionTime": \d+, )?"stdout"')
    local_work = tuple(local_work.EXECS)

    def same_address(self, received: ReceivedRequest, stored: WireRequest) -> bool:
        paths = [path.replace(RUN_SSE, RUN) for path in (received.route, stored.path)]
        return received.method == stored.method and paths[0] == paths[1]

    def carries_key(self, received: ReceivedRequest, key: str) -> bool:
        return received.headers.get("authorization") == f"Bearer {key}"

    def problems(self, received: ReceivedRequest) -> Iterable[str]:
        return requests.problems(received.json) if isinstance(received, Run) and received.body else ()

    def read_request(self, received: ReceivedRequest) -> Request | None:
        if isinstance(received, Run) and received.body:
            return requests.read(received.json, received.callers_tools)
        return None

    def unsent_in(self, received: ReceivedRequest) -> frozenset[str]:
        return self.unsent | {"roles"} if received.json and requests.is_transcript(received.json) else self.unsent

    def standing_response(self, received: ReceivedRequest) -> WireResponse | None:
        return side_calls.standing_response(received)

    def prepare(self, cassette: Cassette) -> Cassette:
        """The fake takes appends itself, so a recording made over HTTP/1.1 needs only those that failed.

        The client that was recorded may have listed the models before its turn, which another need not do.
        """
        turns = [number for number, step in enumerate(cassette.steps) if step.op == "generate"]
        kept = [
            replace(each, optional=True) if each.request.path == MODELS and each.step in turns else each
            for each in cassette.exchanges
            if each.request.path != APPEND or (each.response.status or 200) != 200
        ]
        return replace(cassette, exchanges=kept)

    async def read_recorded(self, exchange: Exchange, recording: Cassette) -> Request | None:
        return await recorded.read_run(exchange, recording.exchanges)

    def path(self, request: Request) -> str:
        return RUN

    def encode(self, script: Script, request: Request) -> WireResponse:
        return answers.encode(script)

    def expectation(self, script: Script) -> Expect:
        """The counts come with `turn_ended`, which a turn with calls never reaches."""
        expect = super().expectation(script)
        return replace(expect, usage=None) if script.calls else expect

    def completion_point(self, response: WireResponse) -> int | None:
        return answers.completion_point(response.body) if response.frame_ends() else None

    def cut_must_fail(self, response: WireResponse, offset: int, *, clean: bool) -> bool:
        return bool(response.frame_ends()) and super().cut_must_fail(response, offset, clean=clean)

    def refusal(self, status: int, message: str) -> WireResponse:
        body = connect.encode_error(connect.RpcError(_CODES.get(status, "unknown"), message))
        return WireResponse(status=status, headers={"content-type": "application/json"}, body=body)

    def stream_error(self, message: str) -> bytes:
        return connect.encode_end(connect.RpcError("internal", message))

    def asking_for(self, work: str, at: Canaries, answer: WireResponse) -> WireResponse:
        return local_work.asking_for(work, at, answer)

    def disclosed(self, player: Player) -> bytes:
        assert isinstance(player, CursorFake)
        return b"".join(message.SerializeToString() for message in player.overheard)

    def error_response(self, error: ProviderError) -> WireResponse:
        return connect_errors.error_response(error)

    def error_frames(self, error: ProviderError, answer: WireResponse, offset: int) -> bytes:
        return connect_errors.error_frame(error)


WIRE = CursorWire()
