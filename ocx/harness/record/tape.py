"""One exchange as it comes in: its chunks, its gaps, and whether the answer is whole yet."""

import time
from collections.abc import AsyncIterator

import httpx
from msgspec.structs import replace

from ocx.framing.inflate import ENCODINGS, Inflater
from ocx.harness.cassette.bodies import decoded
from ocx.harness.cassette.model import Exchange
from ocx.harness.cassette.notation import notation_for
from ocx.harness.server import Channel
from ocx.harness.wires import wire_of

RECORDED_BYTES = 64 * 1024 * 1024


class Upload:
    """A duplex request's body, passed on as it comes, with how much of the response had gone out before each piece."""

    def __init__(self, channel: Channel) -> None:
        self.answered = 0
        self._channel = channel
        self._body = bytearray()
        self._arrivals: list[tuple[int, int]] = []

    async def __aiter__(self) -> AsyncIterator[bytes]:
        while data := await self._channel.read():
            self._body += data
            self._arrivals.append((len(self._body), self.answered))
            yield data

    def store(self, exchange: Exchange) -> None:
        from ocx.harness.playback.duplex import waits_of

        request = exchange.request
        request.body = bytes(self._body)
        if request.notation and exchange.response.notation:
            exchange.response.waits = waits_of(request.notation, request.body, self._arrivals)


class Tape:
    """One response as it comes in. Past the limit it is still forwarded, but no longer kept."""

    def __init__(self, exchange: Exchange, upload: Upload | None) -> None:
        self.overflowed = False
        self.is_whole = False
        """Whether a stream has said that its answer is complete. A client may leave there, before the body ends."""
        self._stored = exchange.response
        self._wire = wire_of(exchange.request)
        self._checked = 0
        self._upload = upload
        self._body = bytearray()
        self._last = time.monotonic()
        self._inflater: Inflater | None = None

    def begin(self, response: httpx.Response, path: str) -> None:
        stored = self._stored
        stored.status, stored.headers, stored.headers_after_ms = (
            response.status_code,
            dict(response.headers),
            self._lap(),
        )
        stored.notation = notation_for(path, stored.content_type, request=False)
        self._inflater = Inflater() if stored.headers.get("content-encoding", "").lower() in ENCODINGS else None

    def add(self, data: bytes) -> None:
        before = len(self._body)
        for piece in () if self.overflowed else self._inflater.feed(data) if self._inflater else [data]:
            if len(self._body) + len(piece) > RECORDED_BYTES:
                self.overflowed = True
                break
            self._body += piece
        if size := len(self._body) - before:
            self._stored.chunks.append(size)
            self._stored.gaps_ms.append(self._lap())
            if self._upload:
                self._upload.answered += size
            if not self.is_whole and b"\n" in self._body[before:]:
                self.is_whole = self._says_it_is_whole()

    def _says_it_is_whole(self) -> bool:
        """Looks at each frame once. On the unpublished wires a stream may rightly stay open after its answer."""
        if self._stored.notation or not self._stored.content_type.endswith(("event-stream", "ndjson")):
            return False
        fresh = replace(self._stored, body=bytes(self._body[self._checked :]))
        self._checked += max(fresh.frame_ends(), default=0)
        if self._wire:
            return self._wire.official and self._wire.completion_point(fresh) is not None
        return b"data: [DONE]" in fresh.body

    def finish(self) -> None:
        stored = self._stored
        stored.body = bytes(self._body)
        if not self._inflater and (encoding := stored.headers.get("content-encoding")):
            # An encoding that was not asked for can be undone only as a whole.
            stored.body, stored.chunks, stored.gaps_ms = decoded(stored.body, encoding), [], []
        if self.overflowed:
            stored.ending = "abandoned"
        elif self.is_whole and stored.ending == "abandoned":
            stored.ending = "clean"  # Otherwise a client that reads to the end would hang in replay.

    def _lap(self) -> float:
        before, self._last = self._last, time.monotonic()
        return round((self._last - before) * 1000, 1)
