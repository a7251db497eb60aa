"""The default transport: stock httpx, with each exchange in a task of its own.

httpcore shields its clean-up from anyio's cancellation, but not from `Task.cancel()`, which can leave a socket open.
So the caller's task never enters httpcore. It waits for the exchange's task, and stops that through a cancel scope.
The task also reads a little ahead, so a reader gets all the HTTP chunks of one network read in one step.
"""

import asyncio
import ssl
from collections import deque
from contextlib import aclosing
from typing import Any, Self

import anyio
import httpx

from ocx.contract.errors import AppError
from ocx.runtime.http.environment import proxy_for, ssl_context_for
from ocx.runtime.http.pools import KEEP_ALIVE_SECONDS

# Idle connections are capped, active ones never: waiting for the pool would pass for a timeout.
_LIMITS = httpx.Limits(max_connections=None, max_keepalive_connections=20, keepalive_expiry=KEEP_ALIVE_SECONDS)
_READ_AHEAD_BYTES = 64 * 1024
_running: set[asyncio.Task[None]] = set()


class StockTransport(httpx.AsyncBaseTransport):
    """The connections to one origin. With `keep_chunks`, a body comes one HTTP chunk at a time."""

    def __init__(self, url: httpx.URL, *, keep_chunks: bool = False, tls: ssl.SSLContext | None = None) -> None:
        proxy = proxy_for(url)
        try:
            self._pool = httpx.AsyncHTTPTransport(tls or ssl_context_for(url, proxy), limits=_LIMITS, proxy=proxy)
        except ImportError:
            raise AppError("CONFIG_INVALID", "A SOCKS proxy needs a package: pip install 'httpx[socks]'.") from None
        self._keep_chunks = keep_chunks

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        return await _Exchange(self._pool, request, self._keep_chunks).response()

    async def aclose(self) -> None:
        await self._pool.aclose()


class _Exchange(httpx.AsyncByteStream):
    """One request, and the body of its response."""

    def __init__(self, pool: httpx.AsyncBaseTransport, request: httpx.Request, keep_chunks: bool) -> None:
        self._keep_chunks = keep_chunks
        self._head: httpx.Response | None = None
        self._chunks: deque[bytes] = deque()
        self._unread = 0
        self._failure: Exception | None = None
        self._ended = False
        self._arrived, self._taken = asyncio.Event(), asyncio.Event()
        self._scope = anyio.CancelScope()
        self._new_connection: Any = None
        self._from_socket = False
        request.extensions["trace"] = self._trace
        self._task = asyncio.create_task(self._run(pool, request))
        _running.add(self._task)
        self._task.add_done_callback(self._end)

    async def response(self) -> httpx.Response:
        try:
            await self._arrived.wait()
        except BaseException:
            await self.aclose()
            raise
        if self._head is None:
            assert self._failure
            raise self._failure
        return httpx.Response(
            self._head.status_code,
            headers=self._head.headers,
            stream=self,
            extensions={"from_socket": self._from_socket},
        )

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> bytes:
        while not self._chunks:
            if self._ended:
                raise self._failure or StopAsyncIteration
            self._arrived.clear()
            await self._arrived.wait()
        if self._keep_chunks:
            data = self._chunks.popleft()
        else:
            data = b"".join(self._chunks)
            self._chunks.clear()
        self._unread -= len(data)
        self._taken.set()
        return data

    async def aclose(self) -> None:
        if not self._task.done():
            self._scope.cancel()
            await asyncio.wait([self._task])

    async def _run(self, pool: httpx.AsyncBaseTransport, request: httpx.Request) -> None:
        try:
            with self._scope:
                self._head = await pool.handle_async_request(request)
                self._arrived.set()
                await self._read(self._head.stream)
        finally:
            del request.extensions["trace"]
            if self._head:
                await self._head.aclose()
            elif self._new_connection:
                # httpcore forgets a connection that is cancelled before its first request, as in a TLS handshake.
                await self._new_connection.aclose()

    async def _read(self, body: Any) -> None:
        async with aclosing(aiter(body)) as chunks:
            async for chunk in chunks:
                self._chunks.append(chunk)
                self._unread += len(chunk)
                self._arrived.set()
                while self._unread > _READ_AHEAD_BYTES:
                    self._taken.clear()
                    await self._taken.wait()

    async def _trace(self, event: str, details: dict[str, Any]) -> None:
        if event.endswith(".connect_tcp.complete"):
            self._new_connection = details["return_value"]
        self._from_socket = True

    def _end(self, task: asyncio.Task[None]) -> None:
        _running.discard(task)
        if task.cancelled() or self._scope.cancelled_caught:
            self._failure = httpx.ReadError("The exchange was stopped.")
        if not task.cancelled() and isinstance(error := task.exception(), Exception):
            self._failure = error
        self._ended = True
        self._arrived.set()
