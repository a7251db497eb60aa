"""A cassette: what a subject is asked, what crosses the wire, and what must come of it."""

from collections.abc import Iterable
from datetime import date
from itertools import accumulate
from typing import Any, Literal

import msgspec

from ocx.contract.errors import ErrorCode
from ocx.contract.events import Finish
from ocx.contract.shape import StrictShape
from ocx.harness.cassette.bodies import frame_ends
from ocx.harness.server.channel import Ending

FORMAT_VERSION = 2
"""Format 2 only adds keys to format 1: a request's `origin`, and an exchange's `test`."""

Level = Literal["required", "recommended"]
Operation = Literal["generate", "listModels", "countTokens", "speech", "image", "transcribe", "validateConfig"]


class Provenance(StrictShape):
    kind: Literal["recorded", "imported", "authored"]
    source: str | None = None
    """The server and its version, the file that was imported, or the description that was followed."""
    date: str | None = None


class WireRequest(StrictShape):
    """A request as it was sent. An authored cassette needs only the method and the path."""

    method: str
    path: str
    headers: dict[str, str] = {}
    notation: str | None = None
    body: bytes = b""
    origin: str = ""
    """Where the client sent it, such as `https://api.openai.com`. Empty if that was a base URL of ocx's own."""


class Must(StrictShape):
    """What must reach the server, beyond a valid request that says what the step asked. `{key}` is the case's key."""

    query: dict[str, str | None] = {}
    headers: dict[str, str | None] = {}
    """None means absent, and `*` stands for any text."""
    json: Any = None
    """Objects match if they have these keys, lists item by item; None means absent, and `*` stands for any text."""
    contains: list[str] = []
    lacks: list[str] = []


class Wait(StrictShape):
    """A pause in a conversation: after `at` bytes of its response, the server waits for a message of the client's."""

    at: int
    message: str
    """One frame in the request's notation. The client's must have the fields that this one has."""


class WireResponse(StrictShape, kw_only=True):
    """A response: its bytes, how they are split and paced, and how it ends."""

    status: int | None = 200
    """None: the connection ends before any response."""
    headers: dict[str, str] = {}
    headers_after_ms: float = 0
    notation: str | None = None
    """How the file spells a binary body."""
    body: bytes = b""
    """Without its content-encoding, which replay applies again."""
    chunks: list[int] = []
    """The length of each chunk. With none, each frame is one."""
    gaps_ms: list[float] = []
    """The pause before each chunk."""
    waits: list[Wait] = []
    complete_at: int | None = None
    """The first offset at which a reader can know that the answer is whole. Any earlier cut must fail."""
    trailers: dict[str, str] = {}
    ending: Ending = "clean"
    filler: bytes = b""
    """Sent again and again during a stall."""

    @property
    def content_type(self) -> str:
        return self.headers.get("content-type", "").partition(";")[0].strip().lower()

    def frame_ends(self) -> list[int]:
        """The offset after each whole frame of a streamed body."""
        return frame_ends(self.body, self.content_type, self.notation)

    def chunk_ends(self) -> list[int]:
        ends = accumulate(self.chunks) if self.chunks else self.frame_ends()
        return [*(end for end in ends if end < len(self.body)), len(self.body)] if self.body else []


class Exchange(StrictShape, kw_only=True):
    """One request and its response."""

    step: int = 0
    """The index of the step during which it happens."""
    optional: bool = False
    """Whether a correct subject may leave this request out."""
    test: str = ""
    """The test that recorded it, in a cassette that several tests share."""
    http2: bool = False
    request: WireRequest
    must: Must | None = None
    response: WireResponse


class ExpectedCall(StrictShape):
    name: str
    arguments: dict[str, Any]
    id: str | None = None
    """Only when the wire gives one."""
    namespace: str | None = None


class Expect(StrictShape):
    """What a step gives. What is left out is not judged, except that no call may be released that is not listed."""

    text: str | None = None
    """With `error`, the subject's text must be a prefix of this; so too for reasoning and calls."""
    reasoning: str | None = None
    calls: list[ExpectedCall] = []
    parts: list[dict[str, Any]] | None = None
    """The folded message, matched like `must.json`: for order, phases and signatures."""
    finish: Finish | list[Finish] | None = None
    """With `error` too, either ending will do."""
    reason: str | None = None
    usage: dict[str, int | bool] | None = None
    error: ErrorCode | list[ErrorCode] | None = None
    retryable: bool | None = None
    params: dict[str, Any] | None = None
    models: list[str] | None = None
    result: dict[str, Any] | None = None
    """What `countTokens` or `transcribe` returns, matched like `must.json`."""
    media: list[bytes] | None = None
    """Each image, or the whole audio."""
    requests: int | None = None
    """How many requests reach the server, where a retry is part of the behaviour."""


class Step(StrictShape, kw_only=True):
    op: Operation = "generate"
    continues: bool = False
    """The request's messages follow the last step's messages and answer, and it carries that answer's state."""
    request: dict[str, Any] | None = None
    incoming: dict[str, str] = {}
    expect: Expect = msgspec.field(default_factory=Expect)


class Cassette(StrictShape, kw_only=True):
    """The calls that a subject is asked to make, and the exchanges that answer them."""

    version: int
    provider: str | None = None
    about: str = ""
    provenance: Provenance
    level: Level = "required"
    """Required only if every correct adapter for the wire passes."""
    features: list[str] = []
    """Optional parts that the steps do not already show to be needed."""
    config: dict[str, Any] = {}
    """Laid over the wire's own. `{url}` is the server; any other `baseUrl` is reached through `connectTo`."""
    key: str | None = None
    """A made-up key for the subject, when the bodies must echo it. Otherwise each run has a new one."""
    steps: list[Step] = []
    exchanges: list[Exchange] = []

    @property
    def response(self) -> WireResponse:
        """The response that carries the answer: the last that is not optional."""
        return self.answer.response

    @property
    def answer(self) -> Exchange:
        return next(exchange for exchange in reversed(self.exchanges) if not exchange.optional)

    @property
    def expect(self) -> Expect:
        return self.steps[-1].expect


def empty_recording(upstream: str) -> Cassette:
    """A cassette that is recorded today. Its source is the upstream without its query, which may hold a key."""
    source = upstream.partition("?")[0].rstrip("/") or None
    return Cassette(version=FORMAT_VERSION, provenance=Provenance("recorded", source, date.today().isoformat()))


def json_response(body: object, status: int = 200) -> WireResponse:
    """A response whose body is this value as JSON."""
    return WireResponse(status=status, headers={"content-type": "application/json"}, body=msgspec.json.encode(body))


def sse_response(frames: Iterable[bytes]) -> WireResponse:
    """A stream of server-sent events that are already encoded."""
    return WireResponse(headers={"content-type": "text/event-stream"}, body=b"".join(frames))
