"""The reassembly that length-prefixed wires share. A frame that is too large is refused from its prefix alone."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import ClassVar, Generic, TypeVar

from ocx.contract.errors import AppError

FrameT = TypeVar("FrameT")


class PrefixedParser(ABC, Generic[FrameT]):
    """Turns reads into whole frames. After an error it raises that error again: these wires cannot resynchronise."""

    PREFIX_BYTES: ClassVar[int]

    def __init__(self) -> None:
        self._buffer = bytearray()

    @staticmethod
    @abstractmethod
    def measure(prefix: bytes | bytearray) -> int:
        """The whole size of the frame that starts with these PREFIX_BYTES bytes (more may follow)."""

    @staticmethod
    @abstractmethod
    def decode(whole: bytes) -> FrameT:
        """The frame in exactly the bytes that `measure` asked for."""

    def feed(self, data: bytes) -> Iterator[FrameT]:
        """The frames that this read completes. Those before a bad one are delivered before it raises."""
        self._buffer += data
        return self._frames()

    def close(self) -> Iterable[FrameT]:
        """Any frames that were fed but not taken. Raises STREAM_TRUNCATED if the body stopped inside a frame."""
        frames = list(self._frames())
        if self._buffer:
            raise AppError("STREAM_TRUNCATED", "The answer ended in the middle of a frame.")
        return frames

    def _frames(self) -> Iterator[FrameT]:
        buffer, prefix_bytes, measure, decode = self._buffer, self.PREFIX_BYTES, self.measure, self.decode
        while len(buffer) >= prefix_bytes and len(buffer) >= (size := measure(buffer)):
            frame = decode(bytes(buffer[:size]))
            del buffer[:size]  # A bytearray drops its head without moving the rest, which keeps this linear.
            yield frame
