"""Newline-delimited JSON, as lines of bytes. Only LF ends a line."""

from ocx.contract.errors import AppError
from ocx.contract.limits import EVENT_BYTES


class NdjsonParser:
    def __init__(self, limit: int = EVENT_BYTES) -> None:
        self._limit = limit
        self._tail = bytearray()

    def feed(self, data: bytes) -> list[bytes]:
        """The lines that this read completes, stripped. A blank one is a keep-alive."""
        may_pass_the_limit = len(self._tail) + len(data) > self._limit
        lines = data.split(b"\n")
        rest = lines.pop()
        if lines and self._tail:
            lines[0] = b"".join((self._tail, lines[0]))
            self._tail.clear()
        self._tail += rest
        if may_pass_the_limit and max(len(self._tail), *map(len, lines), 0) > self._limit:
            raise AppError("PROTOCOL_ERROR", f"A line is larger than the limit of {self._limit} bytes.")
        return list(map(bytes.strip, lines))

    def close(self) -> list[bytes]:
        """A last line with no newline. It may be whole, or cut anywhere."""
        line = bytes(self._tail).strip()
        self._tail.clear()
        return [line] if line else []
