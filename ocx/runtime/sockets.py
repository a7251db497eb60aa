"""One socket under an h11 client. Bytes that arrived are never lost to a later close, and few wait unread."""

import asyncio
from collections.abc import AsyncIterable
from typing import Any, cast

import h11
import httpcore

_READ_BYTES = 32 * 1024
_UNREAD_BYTES = 256 * 1024
_HEADER_BYTES = 100 * 1024


class Socket(asyncio.BufferedProtocol):
    def __init__(self) -> None:
        self.h11 = h11.Connection(h11.CLIENT, max_incomplete_event_size=_HEADER_BYTES)
        self.received = 0
        self._taken = 0
        self._buffer = memoryview(bytearray(_READ_BYTES))
        self._loop = asyncio.get_running_loop()
        self._waiter: asyncio.Future[None] | None = None
        self._congested = self._lost = False
        self._error: Exception | None = None

    @property
    def has_news(self) -> bool:
        return self._lost or self.received > self._taken

    async def send(self, request: httpcore.Request) -> None:
        try:
            # The head waits for the first piece of the body, so that a small request is one packet.
            unsent = self.h11.send(
                h11.Request(method=request.method, target=request.url.target, headers=request.headers)
            )
            async for piece in cast(AsyncIterable[bytes], request.stream):
                self._write(unsent + self.h11.send(h11.Data(piece)))
                unsent = b""
                # A server may answer, or hang up, before it has read the whole request.
                while self._congested and not self.has_news:
                    await self._wait()
                if self._lost:
                    return
            self._write(unsent + self.h11.send(h11.EndOfMessage()))
        except h11.LocalProtocolError as error:
            raise httpcore.LocalProtocolError(error) from None

    async def receive_head(self) -> h11.Response:
        while True:
            try:
                event = self.h11.next_event()
            except h11.RemoteProtocolError as error:
                raise httpcore.RemoteProtocolError(error) from None
            if isinstance(event, h11.Response):
                return event
            if not isinstance(event, h11.InformationalResponse):
                if self._lost or event is h11.PAUSED:
                    raise httpcore.ReadError("The server sent no response.") from self._error
                await self.read()

    async def read(self) -> None:
        """Wait until h11, which has used up its input, has more. A clean close may be the end of a body."""
        self._taken = self.received
        if not self._lost:
            self.transport.resume_reading()
            await self._wait()
        elif self._error:
            raise httpcore.ReadError from self._error
        else:
            self.h11.receive_data(b"")

    def start_next_exchange(self) -> bool:
        """Whether both sides have finished, with nothing left over."""
        finished = self.h11.our_state is h11.DONE and self.h11.their_state is h11.DONE
        if not finished or self._congested or self._lost or self.h11.trailing_data[0]:
            return False
        self.h11.start_next_cycle()
        self._taken = self.received
        self.transport.resume_reading()
        return True

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def get_buffer(self, sizehint: int) -> Any:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self.h11.receive_data(cast(bytes, self._buffer[:nbytes]))
        self.received += nbytes
        if self.received - self._taken > _UNREAD_BYTES:
            self.transport.pause_reading()
        self._wake()

    def connection_lost(self, exc: Exception | None) -> None:
        self._lost, self._error = True, exc
        self._wake()

    def pause_writing(self) -> None:
        self._congested = True

    def resume_writing(self) -> None:
        self._congested = False
        self._wake()

    def _write(self, data: bytes) -> None:
        if data and not self.transport.is_closing():
            self.transport.write(data)

    def _wait(self) -> asyncio.Future[None]:
        self._waiter = self._loop.create_future()
        return self._waiter

    def _wake(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)
