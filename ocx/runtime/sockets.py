"""One socket under an h11 client. Bytes that arrived are never lost to a later close, and few wait unread."""

import asyncio
import re
from collections.abc import AsyncIterable
from typing import Any, cast

import h11
import httpcore

from ocx.framing.chunked import PlainChunks

_READ_BYTES = 32 * 1024
_UNREAD_BYTES = 256 * 1024
_HEADER_BYTES = 100 * 1024
_BLANK_LINE = re.compile(rb"\n\r?\n")


class Socket(asyncio.BufferedProtocol):
    def __init__(self) -> None:
        self.has_answered = False
        """Whether any byte has come since the last exchange ended."""
        self._h11 = h11.Connection(h11.CLIENT, max_incomplete_event_size=_HEADER_BYTES)
        self._chunks: PlainChunks | None = None
        self._buffer = memoryview(bytearray(_READ_BYTES))
        self._unread = bytearray()
        self._loop = asyncio.get_running_loop()
        self._waiter: asyncio.Future[None] | None = None
        self._congested = self._lost = False
        self._error: Exception | None = None

    @property
    def has_news(self) -> bool:
        return self._lost or bool(self._unread)

    async def send(self, request: httpcore.Request) -> None:
        try:
            head = h11.Request(method=request.method, target=request.url.target, headers=request.headers)
            # The head waits for the first piece of the body, so that a small request is one packet.
            unsent = self._h11.send(head)
            async for piece in cast(AsyncIterable[bytes], request.stream):
                self._write(unsent + self._h11.send(h11.Data(piece)))
                unsent = b""
                # A server may answer, or hang up, before it has read the whole request.
                while self._congested and not self.has_news:
                    await self._wait()
                if self._lost:
                    return
            self._write(unsent + self._h11.send(h11.EndOfMessage()))
        except h11.LocalProtocolError as error:
            raise httpcore.LocalProtocolError(error) from None

    async def receive_head(self, method: bytes) -> h11.Response:
        """h11 is given nothing past the head, so that the body can take the short cut."""
        while not isinstance(head := self._next_event(), h11.Response):
            if isinstance(head, h11.InformationalResponse):
                continue
            if blank_line := _BLANK_LINE.search(self._unread):
                self._h11.receive_data(self._take(blank_line.end()))
            elif len(self._unread) > 2:
                self._h11.receive_data(self._take(-2))  # The last two may begin the blank line.
            elif self._lost or head is h11.PAUSED:
                raise self._loss() from self._error
            else:
                await self._wait()
        has_body = method != b"HEAD" and head.status_code not in (204, 304)
        self._chunks = PlainChunks() if has_body and (b"transfer-encoding", b"chunked") in head.headers else None
        return head

    async def receive_body(self) -> list[bytes]:
        """The chunks that have arrived, and none at the end of the body."""
        while chunks := self._chunks:
            if not self.has_news:
                await self._wait()
            elif not self._unread:
                raise self._loss() from self._error
            pieces = chunks.feed(self._take())
            if chunks.rest is not None:
                self._chunks, self._unread = None, bytearray(chunks.rest)
            if pieces:
                return pieces
        while (event := self._next_event()) is h11.NEED_DATA:
            while not self.has_news:
                await self._wait()
            if self._error and not self._unread:
                raise self._loss() from self._error
            # No bytes means a clean close, which may be the end of a body.
            self._h11.receive_data(self._take())
        return [bytes(event.data)] if isinstance(event, h11.Data) else []

    def start_next_exchange(self) -> bool:
        """Whether both sides have finished, with nothing left over."""
        finished = self._h11.our_state is h11.DONE and self._h11.their_state is h11.DONE
        if not finished or self._congested or self.has_news or self._h11.trailing_data[0]:
            return False
        self._h11.start_next_cycle()
        self.has_answered = False
        return True

    def close(self) -> None:
        self._transport.abort()

    # What asyncio calls.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def get_buffer(self, sizehint: int) -> Any:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self._unread += self._buffer[:nbytes]
        self.has_answered = True
        if len(self._unread) > _UNREAD_BYTES:
            self._transport.pause_reading()
        self._wake()

    def connection_lost(self, exc: Exception | None) -> None:
        self._lost, self._error = True, exc
        self._wake()

    def pause_writing(self) -> None:
        self._congested = True

    def resume_writing(self) -> None:
        self._congested = False
        self._wake()

    def _next_event(self) -> object:
        try:
            return self._h11.next_event()
        except h11.RemoteProtocolError as error:
            raise httpcore.RemoteProtocolError(error) from None

    def _loss(self) -> Exception:
        """As in httpcore, which lets a recorder tell a reset from a close."""
        kind = httpcore.ReadError if self._error else httpcore.RemoteProtocolError
        return kind("The connection ended before the response did.")

    def _take(self, end: int | None = None) -> bytes:
        if len(self._unread) > _UNREAD_BYTES and not self._lost:
            self._transport.resume_reading()
        data = bytes(self._unread[:end])
        del self._unread[:end]
        return data

    def _write(self, data: bytes) -> None:
        if data and not self._transport.is_closing():
            self._transport.write(data)

    def _wait(self) -> asyncio.Future[None]:
        self._waiter = self._loop.create_future()
        return self._waiter

    def _wake(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)
