"""Undoing a body's `content-encoding` in bounded pieces, so that a small bomb never becomes one huge allocation."""

import zlib
from collections.abc import Iterator

from ocx.contract.errors import AppError

_PIECE = 256 * 1024
# zlib copies whatever input a call leaves over, so a large input in one call would take quadratic time.
_INPUT = 16 * 1024
ENCODINGS = frozenset({"gzip", "x-gzip", "deflate"})


class Inflater:
    def __init__(self) -> None:
        self._zlib = zlib.decompressobj(zlib.MAX_WBITS | 32)

    def feed(self, data: bytes) -> Iterator[bytes]:
        for start in range(0, len(data), _INPUT):
            yield from self._inflate(data[start : start + _INPUT])

    def _inflate(self, data: bytes) -> Iterator[bytes]:
        while True:
            if self._zlib.eof:
                # A gzip body may hold several members.
                self._zlib = zlib.decompressobj(zlib.MAX_WBITS | 32)
            try:
                piece = self._zlib.decompress(data, _PIECE)
            except zlib.error:
                raise AppError("PROTOCOL_ERROR", "The compressed body is damaged.") from None
            if piece:
                yield piece
            data = self._zlib.unused_data if self._zlib.eof else self._zlib.unconsumed_tail
            if not data and (len(piece) < _PIECE or self._zlib.eof):
                return
