"""The JSON Lines that the harness and a subject exchange."""

from typing import Any, Literal

from ocx.contract.errors import ErrorCode, ErrorParams
from ocx.contract.events import Event
from ocx.contract.shape import Shape
from ocx.harness.cassette.model import Operation

PROTOCOL_VERSION = 1
LINE_BYTES = 64 * 1024 * 1024
STREAMING: frozenset[Operation] = frozenset({"generate", "speech", "image"})


class Command(Shape):
    id: int
    op: Operation | Literal["hello", "cancel"]
    config: dict[str, Any] | None = None
    request: dict[str, Any] | None = None
    incoming: dict[str, str] | None = None


class Failure(Shape):
    """What a call that does not stream answers in place of a result: an `error` event, with or without its type."""

    code: ErrorCode
    message: str
    retryable: bool
    params: ErrorParams | None = None
    type: Literal["error"] | None = None


class Reply(Shape):
    """A streaming call gets `event`s and then `end`. Any other gets one `result` or one `error`."""

    id: int
    event: Event | None = None
    end: bool = False
    result: dict[str, Any] | None = None
    error: Failure | None = None


class Hello(Shape, omit_defaults=False):
    protocol: int
    name: str
    version: str = ""
    providers: list[str] = []
    features: list[str] = []
    lacks: list[str] = []
    """The behaviours of the contract that it does not offer."""
