"""A short cut past an HTTP parser for a chunked body's plain chunks. It stops, between two chunks, at any other.

Providers send a chunk for each event, and h11 takes longer over one than all the rest of its handling does. Leaving
out whole chunks leaves a valid body, so the last chunk, extensions, trailers and faults stay the parser's business.
"""

import re

# A chunk's size, with the line break that ends the chunk before it.
_size = re.compile(rb"\r\n([1-9a-fA-F][0-9a-fA-F]{0,7})\r\n").match
_may_become_a_size = re.compile(rb"\r?|\r\n(?:[1-9a-fA-F][0-9a-fA-F]{0,7}\r?)?").fullmatch


class PlainChunks:
    def __init__(self) -> None:
        self._held = b"\r\n"
        self._left = 0
        self.rest: bytes | None = None
        """Once it has stopped: the body that the parser is to read in place of all that was fed."""

    def feed(self, data: bytes) -> list[bytes]:
        """The data of each chunk in this read. A chunk that spans reads comes in parts."""
        at = self._left
        pieces = [data[:at]] if at and data else []
        data, self._held = self._held + data, b""
        while size := _size(data, at):
            start = size.end()
            at = start + int(size[1], 16)
            if piece := data[start:at]:
                pieces.append(piece)
        self._left = max(at - len(data), 0)
        if _may_become_a_size(tail := data[at:]):
            self._held = tail
        else:
            # A chunk that does not end in a line break is replaced by a size that no parser accepts.
            self.rest = tail[2:] if tail.startswith(b"\r\n") else b"?\r\n"
        return pieces
