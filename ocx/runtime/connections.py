"""The connections of httpx's stock pool, as h11 on plain asyncio. Closing one never waits.

httpcore's own go through anyio and climb every layer for each HTTP chunk, which is most of a stream's CPU, and they
leave the socket open when a second cancellation lands during their clean-up.
"""

import asyncio
import ssl
from collections import deque
from time import monotonic
from typing import Self

import httpcore
import httpx

from ocx.runtime.sockets import Socket
from ocx.runtime.transport import STALE_SECONDS


class AsyncioTransport(httpx.AsyncHTTPTransport):
    """The stock transport and pool, so that respx and vcrpy still see the traffic. httpx's timeouts are ignored.

    A body comes a chunk at a time, or with the request extension `whole_reads`, as all the chunks that have arrived.
    """

    def __init__(self, verify: ssl.SSLContext, limits: httpx.Limits) -> None:
        self._pool = _Pool(verify, limits)


class _Pool(httpcore.AsyncConnectionPool):
    def __init__(self, verify: ssl.SSLContext, limits: httpx.Limits) -> None:
        super().__init__(
            max_connections=limits.max_connections, max_keepalive_connections=limits.max_keepalive_connections
        )
        self._verify = verify
        self._idle_seconds = limits.keepalive_expiry or 0

    def create_connection(self, origin: httpcore.Origin) -> httpcore.AsyncConnectionInterface:
        return _Connection(origin, self._verify if origin.scheme == b"https" else None, self._idle_seconds)


class _Connection(httpcore.AsyncConnectionInterface):
    """One exchange at a time. It is idle only between the whole of one answer and the next request."""

    def __init__(self, origin: httpcore.Origin, tls: ssl.SSLContext | None, idle_seconds: float) -> None:
        self._origin = origin
        self._tls = tls
        self._idle_seconds = idle_seconds
        self._idle_until: float | None = None
        self._closed = False
        self._socket: Socket | None = None

    async def handle_async_request(self, request: httpcore.Request) -> httpcore.Response:
        kept, began, self._idle_until = self._socket, monotonic(), None
        try:
            socket = self._socket = kept or await self._connect()
            await socket.send(request)
            head = await socket.receive_head(request.method)
        except BaseException as error:
            self.close()
            if kept and not kept.has_answered and isinstance(error, httpcore.ReadError | httpcore.RemoteProtocolError):
                if monotonic() - began < STALE_SECONDS and not request.extensions.get("at_most_once"):
                    # The pool tries another. Each round uses up an idle connection, and a new one is never stale.
                    raise httpcore.ConnectionNotAvailable from None
            raise
        return httpcore.Response(
            head.status_code,
            headers=head.headers.raw_items(),
            content=_Body(self, socket, whole_reads=request.extensions.get("whole_reads", False)),
            extensions={"http_version": b"HTTP/" + head.http_version, "reason_phrase": head.reason},
        )

    async def _connect(self) -> Socket:
        loop, host, port = asyncio.get_running_loop(), self._origin.host.decode(), self._origin.port
        try:
            _, socket = await loop.create_connection(Socket, host, port, ssl=self._tls, happy_eyeballs_delay=0.25)
        except OSError as error:
            raise httpcore.ConnectError from error
        return socket

    def release(self) -> None:
        if self._socket and self._socket.start_next_exchange():
            self._idle_until = monotonic() + self._idle_seconds
        else:
            self.close()

    def close(self) -> None:
        self._closed, self._idle_until = True, None
        if self._socket:
            self._socket.close()

    async def aclose(self) -> None:
        self.close()

    def can_handle_request(self, origin: httpcore.Origin) -> bool:
        return origin == self._origin

    def is_idle(self) -> bool:
        return self._idle_until is not None

    is_available = is_idle

    def has_expired(self) -> bool:
        if self._idle_until is None or self._socket is None:
            return False
        return monotonic() > self._idle_until or self._socket.has_news

    def is_closed(self) -> bool:
        return self._closed

    def info(self) -> str:
        return f"{self._origin}, HTTP/1.1"


class _Body:
    def __init__(self, connection: _Connection, socket: Socket, *, whole_reads: bool) -> None:
        self._connection: _Connection | None = connection
        self._socket = socket
        self._whole_reads = whole_reads
        self._chunks: deque[bytes] = deque()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> bytes:
        if not self._chunks:
            # Once released, the socket may be carrying another's answer.
            if not (self._connection and (arrived := await self._socket.receive_body())):
                raise StopAsyncIteration
            if self._whole_reads:
                return b"".join(arrived)
            self._chunks += arrived
        return self._chunks.popleft()

    async def aclose(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.release()
