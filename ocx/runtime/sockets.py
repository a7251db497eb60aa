"""httpcore's sockets on plain asyncio. A cancelled read or write drops the connection at once, with no further await.

The stock backend goes through anyio, which costs a sixth of a short request's CPU, and which leaves the socket open
when a second cancellation lands during its clean-up.
"""

import asyncio
import ssl
from typing import Any, cast

import httpcore
import httpx

_BUFFERED_BYTES = 256 * 1024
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
        if self._error and not data:
            raise httpcore.ReadError from self._error
        return data

    async def write(self, buffer: bytes, timeout: float | None = None) -> None:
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
