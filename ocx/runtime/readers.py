"""From reads to frames to a codec's handler. Nothing is read past the end of the turn."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Generic, Protocol, TypeVar

from ocx.contract.errors import AppError
from ocx.contract.limits import EVENT_BYTES
from ocx.framing.sse import RawEvent, SseParser
from ocx.runtime.payloads import MalformedPayload
from ocx.runtime.turn import Turn

F = TypeVar("F")
F_co = TypeVar("F_co", covariant=True)


class Reader(Protocol):
    """What `parse_stream` returns."""

    def feed(self, data: bytes) -> None: ...

    def close(self) -> None:
        """The body has ended. Ending the turn here is up to the reader; if it does not, the turn is truncated."""

    def is_complete(self) -> bool:
        """Whether the provider has said that the answer is whole, so that losing the connection loses none of it."""


class Framer(Protocol[F_co]):
    def feed(self, data: bytes) -> Iterable[F_co]: ...

    def close(self) -> Iterable[F_co]: ...


class FrameReader(ABC, Generic[F]):
    """The base of a stream's reader: a framer splits the bytes, and `on_frame` writes events to the turn."""

    def __init__(self, turn: Turn, framer: Framer[F]) -> None:
        self.turn = turn
        self._framer = framer

    @abstractmethod
    def on_frame(self, frame: F) -> None:
        """Write the frame's events to `self.turn`, or raise `AppError`."""

    def on_end(self) -> None:
        """The body ended before the turn did. Call `self.turn.done` if the wire counts that as complete."""

    def is_complete(self) -> bool:
        return False

    def feed(self, data: bytes) -> None:
        turn, on_frame = self.turn, self.on_frame
        for frame in self._framer.feed(data):
            on_frame(frame)
            if turn.terminal:
                return

    def close(self) -> None:
        try:
            for frame in self._framer.close():
                self.on_frame(frame)
        except MalformedPayload:
            # An unterminated last frame that does not parse was cut, not malformed.
            if not self.is_complete():
                raise AppError("STREAM_TRUNCATED") from None
        if not self.turn.terminal:
            self.on_end()


class SseReader(FrameReader[RawEvent]):
    """The base of a reader of server-sent events. Write `on_event`."""

    def __init__(self, turn: Turn) -> None:
        super().__init__(turn, SseParser())

    @abstractmethod
    def on_event(self, name: bytes | None, data: bytes) -> None:
        """Handle an event that has data."""

    def on_frame(self, frame: RawEvent) -> None:
        name, data = frame
        if data:
            self.on_event(name, data)
        else:
            self.turn.heartbeat()


class WholeOrStream:
    """Reads a body where SSE was asked for: a stream, or one JSON value such as an error, under either label."""

    def __init__(self, stream: Reader, parse_whole: Callable[[bytes], None]) -> None:
        self._stream = stream
        self._parse_whole = parse_whole
        self._body = bytearray()
        self._is_stream = False

    def feed(self, data: bytes) -> None:
        if not (self._body or self._is_stream) and (data := data.lstrip()):
            self._is_stream = data[:1] not in b"{["
        if self._is_stream:
            return self._stream.feed(data)
        self._body += data
        if len(self._body) > EVENT_BYTES:
            raise AppError("PROTOCOL_ERROR", f"The body is larger than the limit of {EVENT_BYTES} bytes.")
        return None

    def close(self) -> None:
        if self._body:
            self._parse_whole(bytes(self._body))
        else:
            self._stream.close()

    def is_complete(self) -> bool:
        return self._stream.is_complete()
