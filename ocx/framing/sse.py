"""Server-sent events. Only CR, LF and CRLF end a line, and a block with no data dispatches nothing."""

import re
from collections.abc import AsyncIterable, AsyncIterator
from typing import NamedTuple

from ocx.contract.errors import AppError
from ocx.contract.limits import EVENT_BYTES

RawEvent = tuple[bytes | None, bytes]
"""An event's name and data, still as bytes, ready for a JSON decoder."""

KEEP_ALIVE: RawEvent = (None, b"")
"""What a block with only comments, other fields or empty data yields."""

_CR, _LF = b"\r\n"
# Nearly every event is one line of JSON, with or without a name.
_usual = re.compile(rb"(?:event: ([\w.-]+)\n)?data: (\{.*)").fullmatch


class SseParser:
    """Splits bytes into server-sent events, wherever the reads fall."""

    def __init__(self, limit: int = EVENT_BYTES) -> None:
        self._limit = limit
        self._tail = bytearray()
        self._after_cr = False
        self._started = False

    def feed(self, data: bytes) -> list[RawEvent]:
        """The events that this read completes."""
        if self._after_cr and data:
            self._after_cr = False
            data = data.removeprefix(b"\n")
        if _CR in data:
            self._after_cr = data.endswith(b"\r")
            data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        tail = self._tail
        may_pass_the_limit = len(tail) + len(data) > self._limit
        # Only the new bytes are searched, so that a huge event in small reads stays linear.
        if tail and tail[-1] == _LF and data.startswith(b"\n"):
            tail.pop()
            data = b"\n" + data
        blocks = data.split(b"\n\n") if _LF in data else [data]
        rest = blocks.pop()
        if blocks and tail:
            blocks[0] = b"".join((tail, blocks[0]))
            tail.clear()
        tail += rest
        if may_pass_the_limit and max(len(tail), *map(len, blocks), 0) > self._limit:
            raise AppError("PROTOCOL_ERROR", f"An SSE event is larger than the limit of {self._limit} bytes.")
        return self._events(blocks)

    def close(self) -> list[RawEvent]:
        """A last event with no blank line after it. It may be whole, or cut anywhere."""
        blocks = [bytes(self._tail)] if self._tail.strip() else []
        self._tail.clear()
        return self._events(blocks)

    def _events(self, blocks: list[bytes]) -> list[RawEvent]:
        if blocks and not self._started:
            self._started = True
            blocks[0] = blocks[0].removeprefix(b"\xef\xbb\xbf")
        return [(usual[1], usual[2]) if (usual := _usual(block)) else _read_block(block) for block in blocks]


def _read_block(block: bytes) -> RawEvent:
    name = None
    lines = []
    for line in block.split(b"\n"):
        field, _, value = line.partition(b":")
        if field == b"data":
            lines.append(value.removeprefix(b" "))
        elif field == b"event":
            name = value.strip()
    data = b"\n".join(lines)
    return (name, data) if data and not data.isspace() else KEEP_ALIVE


class SseEvent(NamedTuple):
    event: str | None
    data: str


async def parse_sse_stream(chunks: AsyncIterable[bytes]) -> AsyncIterator[SseEvent]:
    """The events of a byte stream as text, without its keep-alives."""
    parser = SseParser()

    def as_text(events: list[RawEvent]) -> list[SseEvent]:
        return [
            SseEvent(name.decode(errors="replace") if name else None, data.decode(errors="replace"))
            for name, data in events
            if data
        ]

    async for chunk in chunks:
        for event in as_text(parser.feed(chunk)):
            yield event
    for event in as_text(parser.close()):
        yield event


def encode_sse(data: bytes, name: str | None = None) -> bytes:
    """One event. `data` holds no CR; its LFs become further data lines."""
    head = b"event: %b\n" % name.encode() if name else b""
    return b"%bdata: %b\n\n" % (head, data.replace(b"\n", b"\ndata: "))
