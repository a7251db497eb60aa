"""The parts of a Responses answer that we read, and how one ends. Only a terminal event or a whole body ends it."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Any, Generic, TypeVar

import msgspec

from ocx.contract.errors import AppError
from ocx.contract.events import Finish, Usage
from ocx.contract.shape import Json
from ocx.runtime.errors import Fault
from ocx.runtime.payloads import MalformedPayload, decode_json
from ocx.runtime.readers import SseReader
from ocx.runtime.turn import Turn

T = TypeVar("T")

WIRE = "openai-responses"
# About what an item takes in memory, beside its id.
_ITEM_CHARS = 256
# A terminal event's type, and the status that it implies. OpenRouter has sent `response.done`.
ENDINGS = {
    "response.completed": "completed",
    "response.done": "completed",
    "response.incomplete": "incomplete",
    "response.cancelled": "cancelled",
    "response.failed": "failed",
}
_FINISHES: dict[str, Finish] = {
    "completed": "stop",
    "max_output_tokens": "length",
    "max_tokens": "length",
    "content_filter": "content_filter",
}


class _Details(msgspec.Struct, gc=False):
    cached_tokens: int | None = None
    cache_write_tokens: int | None = None
    reasoning_tokens: int | None = None


class _Counts(msgspec.Struct, gc=False):
    input_tokens: int | None = None
    output_tokens: int | None = None
    total_tokens: int | None = None
    input_tokens_details: _Details | None = None
    output_tokens_details: _Details | None = None

    def usage(self) -> Usage:
        read, written = self.input_tokens or 0, self.output_tokens or 0
        inputs, reasoning = self.input_tokens_details or _Details(), self.output_tokens_details or _Details()
        # xAI has counted reasoning beside the output, not inside it, which its total shows.
        if reasoning.reasoning_tokens and self.total_tokens == read + written + reasoning.reasoning_tokens:
            written += reasoning.reasoning_tokens
        return Usage(read, written, inputs.cached_tokens, inputs.cache_write_tokens, reasoning.reasoning_tokens)


class _Incomplete(msgspec.Struct, gc=False):
    reason: str | None = None


class Snapshot(msgspec.Struct, gc=False):
    status: str | int | None = None
    output: list[Json] | None = None
    usage: _Counts | None = None
    error: Any = None
    incomplete_details: _Incomplete | None = None

    @property
    def reason(self) -> str:
        """The provider's word for how the answer ended."""
        cause = self.incomplete_details and self.incomplete_details.reason
        return cause or str(self.status or "completed")

    @property
    def finish(self) -> Finish:
        return _FINISHES.get(self.reason, "incomplete")


class Frame(msgspec.Struct, gc=False):
    type: str = ""
    delta: Any = None
    item_id: str | None = None
    output_index: int | None = None
    item: Json | None = None
    response: Snapshot | None = None
    error: Any = None


ANY = msgspec.json.Decoder()
_FRAME = msgspec.json.Decoder(Frame)
_SNAPSHOT = msgspec.json.Decoder(Snapshot)


class ResponsesReader(SseReader):
    """Turns every failure into an error, so that a subclass sees only a healthy answer."""

    def __init__(self, turn: Turn, classify: Callable[[Fault], AppError]) -> None:
        super().__init__(turn)
        self._classify = classify

    @abstractmethod
    def on_progress(self, frame: Frame, data: bytes) -> None:
        """An event before the terminal one."""

    @abstractmethod
    def on_snapshot(self, snapshot: Snapshot, data: bytes, *, streamed: bool) -> None:
        """End the turn. `data` is the terminal event if `streamed`, else the whole body."""

    def on_event(self, name: bytes | None, data: bytes) -> None:
        try:
            frame = self.turn.decode(_FRAME, data)
        except MalformedPayload:
            if name == b"error":
                raise self._classify(Fault()) from None
            if data.strip() == b"[DONE]":
                raise AppError("STREAM_TRUNCATED") from None
            raise
        if frame.item:
            _check(frame.item)
        kind = frame.type = frame.type or (name or b"").decode(errors="replace")
        if kind in ENDINGS:
            snapshot = frame.response or Snapshot()
            if ENDINGS[kind] != "completed" or snapshot.status in (None, "in_progress"):
                snapshot.status = ENDINGS[kind]
            snapshot.error = snapshot.error or frame.error
            self._end(snapshot, data, streamed=True)
        elif kind in ("error", "response.error") or (frame.error and not kind.startswith("response.")):
            raise self._classify(Fault.of_json(decode_json(ANY, data)))
        else:
            self.on_progress(frame, data)

    def read_body(self, data: bytes) -> None:
        snapshot = decode_json(_SNAPSHOT, data)
        if snapshot.output is None and not isinstance(snapshot.status, str):
            fault = Fault.of_json(decode_json(ANY, data))
            if snapshot.error or fault.message:
                raise self._classify(fault)
            raise AppError("PROTOCOL_ERROR", "The answer is not a Responses object.")
        self._end(snapshot, data, streamed=False)

    def _end(self, snapshot: Snapshot, data: bytes, *, streamed: bool) -> None:
        if snapshot.usage:
            self.turn.usage = snapshot.usage.usage()
        if snapshot.error or snapshot.status == "failed":
            raise self._classify(Fault.of_json({"error": snapshot.error}))
        for item in snapshot.output or ():
            _check(item)
        self.on_snapshot(snapshot, data, streamed=streamed)


def _check(item: Json) -> None:
    """An item stays a dict, so that it can go back unchanged, but what names it must be text."""
    if not all(isinstance(item.get(key), str | None) for key in ("type", "id", "call_id", "name", "namespace")):
        raise MalformedPayload


def id_of(item: Json) -> str | None:
    """What an item's events know it by. llama.cpp gives a call no id but its `call_id`."""
    return item.get("id") or item.get("call_id")


class Items(Generic[T]):
    """A stream's items, found by id or else by index: Copilot changes ids at each event, llama.cpp has no index."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._known: dict[str | int | None, T] = {}

    def add(self, item_id: str | None, index: int | None, value: T) -> T:
        self._turn.hold(_ITEM_CHARS + len(item_id or ""))
        self._known.update({key: value for key in (item_id, index) if key not in (None, "")})
        self._known[None] = value
        return value

    def find(self, item_id: str | None, index: int | None) -> T | None:
        """With neither an id nor an index, the latest."""
        if item_id and (found := self._known.get(item_id)) is not None:
            return found
        return None if item_id and index is None else self._known.get(index)
