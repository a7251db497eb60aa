"""The connections of httpx's stock pool, as h11 on plain asyncio. Closing one never waits.

httpcore's own go through anyio and climb every layer for each HTTP chunk, which is most of a stream's CPU, and they
leave the socket open when a second cancellation lands during their clean-up.
"""

import asyncio
import ssl
from collections import deque
from math import inf
from time import monotonic
from typing import Self

import httpcore
import httpx

from ocx.runtime.http.transport import STALE_SECONDS
from ocx.runtime.sockets import Socket


class AsyncioTransport(httpx.AsyncHTTPTransport):
    """The stock transport and pool, so that respx and vcrpy still see the traffic. httpx's timeouts are ignored.

    A body comes a chunk at a time, or with the request extension `whole_reads`, as all the chunks that have arrived.
    """

    def __init__(self, verify: ssl.SSLContext, limits: httpx.Limits) -> None:
        self._pool = _Pool(verify, limits)


class _Pool(httpcore.AsyncConnectionPool):
    def __init__(self, verify: ssl.SSLContext, limits: httpx.Limits) -> None:
        super().__init__(max_connections=None)
        self._verify = verify
        self._limits = limits

    def create_connection(self, origin: httpcore.Origin) -> httpcore.AsyncConnectionInterface:
        return _Origin(origin, self._verify if origin.scheme == b"https" else None, self._limits)


class _Origin(httpcore.AsyncConnectionInterface):
    """All the connections to one origin, shown to the pool as one that is always available.

    The pool walks all of its own at each request, which is quadratic, and keeps none alive while many are busy.
    """

    def __init__(self, origin: httpcore.Origin, tls: ssl.SSLContext | None, limits: httpx.Limits) -> None:
        self.origin = origin
        self.tls = tls
        self.open: set[_Connection] = set()
        self._most_idle = inf if limits.max_keepalive_connections is None else limits.max_keepalive_connections
        self._idle_seconds = limits.keepalive_expiry or 0
        self._idle: deque[tuple[_Connection, float]] = deque()

    async def handle_async_request(self, request: httpcore.Request) -> httpcore.Response:
        while self._idle:
            connection, until = self._idle.pop()
            if monotonic() < until and connection.is_quiet():
                return await connection.exchange(request)
            connection.close()
        return await _Connection(self).exchange(request)

    def keep(self, connection: "_Connection") -> None:
        idle, now = self._idle, monotonic()
        idle.append((connection, now + self._idle_seconds))
        while idle and (len(idle) > self._most_idle or idle[0][1] < now):
            idle.popleft()[0].close()

    async def aclose(self) -> None:
        self._idle.clear()
        for connection in list(self.open):
            connection.close()

    def can_handle_request(self, origin: httpcore.Origin) -> bool:
        return origin == self.origin

    def is_available(self) -> bool:
        return True

    def is_closed(self) -> bool:
        return False

    is_idle = has_expired = is_closed

    def info(self) -> str:
        return f"{self.origin}, HTTP/1.1, {len(self.open)} connections"


class _Connection:
    """One exchange at a time. It is idle only between the whole of one answer and the next request."""

    def __init__(self, home: _Origin) -> None:
        self._home = home
        self._socket: Socket | None = None
        home.open.add(self)

    async def exchange(self, request: httpcore.Request) -> httpcore.Response:
        kept, began = self._socket, monotonic()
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
        loop, home = asyncio.get_running_loop(), self._home
        host, port = home.origin.host.decode(), home.origin.port
        try:
            _, socket = await loop.create_connection(Socket, host, port, ssl=home.tls, happy_eyeballs_delay=0.25)
        except OSError as error:
            raise httpcore.ConnectError from error
        return socket

    def release(self) -> None:
        if self in self._home.open and self._socket and self._socket.start_next_exchange():
            self._home.keep(self)
        else:
            self.close()

    def close(self) -> None:
        self._home.open.discard(self)
        if self._socket:
            self._socket.close()

    def is_quiet(self) -> bool:
        return self._socket is not None and not self._socket.has_news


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
