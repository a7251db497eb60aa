"""httpcore's sockets on plain asyncio. A cancelled read or write drops the connection at once, with no further await.

The stock backend goes through anyio, which costs a sixth of a short request's CPU, and which leaves the socket open
when a second cancellation lands during its clean-up.
"""

import asyncio
import ssl
from time import monotonic
from typing import Any, cast

import httpcore
import httpx

_BUFFERED_BYTES = 256 * 1024
# A close that crossed our request arrives within a round trip. A later one may follow work that was done.
_STALE_SECONDS = 2
_EXTRA_INFO = {"client_addr": "sockname", "server_addr": "peername"}


class AsyncioTransport(httpx.AsyncHTTPTransport):
    """The stock transport and pool, so that respx and vcrpy still see the traffic."""

    def __init__(self, verify: ssl.SSLContext, limits: httpx.Limits) -> None:
        self._pool = httpcore.AsyncConnectionPool(
            ssl_context=verify,
            max_connections=limits.max_connections,
            max_keepalive_connections=limits.max_keepalive_connections,
            keepalive_expiry=limits.keepalive_expiry,
            network_backend=_Backend(),
        )

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        while True:
            try:
                return await super().handle_async_request(request)
            except httpx.ReadError as error:
                # Each round uses up one idle connection, and a new one is never stale.
                if not isinstance(error.__cause__, _Stale) or request.extensions.get("at_most_once"):
                    raise


class _Stale(httpcore.ReadError):
    """The server closed a kept-alive connection just as it was used again, as llama.cpp does after each stream."""


class _Backend(httpcore.AsyncNetworkBackend):
    async def connect_tcp(self, host: str, port: int, *args: Any, **kwargs: Any) -> httpcore.AsyncNetworkStream:
        try:
            _, socket = await asyncio.get_running_loop().create_connection(
                _Socket, host, port, happy_eyeballs_delay=0.25
            )
        except OSError as error:
            raise httpcore.ConnectError from error
        return socket


class _Socket(asyncio.Protocol, httpcore.AsyncNetworkStream):
    """httpcore's timeouts are ignored: the runtime has deadlines of its own."""

    def __init__(self) -> None:
        self._received = bytearray()
        self._waiter: asyncio.Future[None] | None = None
        self._congested = self._lost = False
        self._error: Exception | None = None
        self._has_answered = False
        self._reused_at: float | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        self._received += data
        if len(self._received) > _BUFFERED_BYTES:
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

    async def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        while not (self._received or self._lost):
            self._transport.resume_reading()
            await self._wait()
        data = bytes(self._received[:max_bytes])
        del self._received[:max_bytes]
        if data:
            self._has_answered, self._reused_at = True, None
        elif self._reused_at and monotonic() - self._reused_at < _STALE_SECONDS:
            raise _Stale
        elif self._error:
            raise httpcore.ReadError from self._error
        return data

    async def write(self, buffer: bytes, timeout: float | None = None) -> None:
        if self._has_answered:
            self._reused_at = monotonic()
        if self._lost:
            raise httpcore.WriteError
        self._transport.write(buffer)
        # A server may answer before it has read the whole request.
        while self._congested and not (self._lost or self._received):
            await self._wait()

    async def aclose(self) -> None:
        self._transport.abort()

    async def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore.AsyncNetworkStream:
        loop = asyncio.get_running_loop()
        try:
            secured = await loop.start_tls(self._transport, self, ssl_context, server_hostname=server_hostname)
        except OSError as error:
            raise httpcore.ConnectError from error
        self._transport = cast(asyncio.Transport, secured)
        return self

    def get_extra_info(self, info: str) -> Any:
        if info == "is_readable":
            return bool(self._received or self._lost)
        return self._transport.get_extra_info(_EXTRA_INFO.get(info, info))

    async def _wait(self) -> None:
        self._waiter = asyncio.get_running_loop().create_future()
        try:
            await self._waiter
        except asyncio.CancelledError:
            self._transport.abort()
            raise

    def _wake(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)
