"""`transport: aiohttp`. It keeps the default transport's guarantees, which httpx-aiohttp does not.

That package calls a connection lost after sending one that was never made, so that work could be done twice; and
aiohttp drops the bytes that a slow consumer has not yet read when the connection breaks.
"""

import ssl
from contextvars import ContextVar
from time import monotonic
from typing import Any, Self, cast
from weakref import WeakSet

import aiohttp
import httpx
from aiohttp.connector import Connection
from aiohttp.http import HttpProcessingError
from yarl import URL

from ocx.runtime.http.transport import STALE_SECONDS

_HEADER_BYTES = 100 * 1024
_FAULTS = (aiohttp.ClientError, HttpProcessingError)
_NEVER_SENT = (aiohttp.ClientConnectorError, aiohttp.ClientHttpProxyError)
_reused = ContextVar("reused", default=False)


class AiohttpTransport(httpx.AsyncBaseTransport):
    def __init__(self, verify: ssl.SSLContext, limits: httpx.Limits, proxy: str | None) -> None:
        self._session = aiohttp.ClientSession(
            connector=_Connector(ssl=verify, limit=0, keepalive_timeout=limits.keepalive_expiry),
            proxy=proxy,
            timeout=aiohttp.ClientTimeout(),
            cookie_jar=aiohttp.DummyCookieJar(),
            auto_decompress=False,
            max_field_size=_HEADER_BYTES,
        )

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        url = URL(str(request.url), encoded=True)
        headers = [(name, value) for name, value in request.headers.multi_items() if name != "transfer-encoding"]
        body = (request.content or None) if isinstance(request.stream, httpx.ByteStream) else request.stream
        while True:
            began = monotonic()
            try:
                response = await self._session.request(
                    request.method, url, headers=headers, data=body, allow_redirects=False
                )
            except _NEVER_SENT as error:
                raise httpx.ConnectError("No connection was made.") from error
            except _FAULTS as error:
                stale = _reused.get() and _is_silent_close(error) and monotonic() - began < STALE_SECONDS
                if not stale or request.extensions.get("at_most_once"):
                    raise httpx.ReadError("The server sent no response.") from error
            else:
                return httpx.Response(response.status, headers=response.raw_headers, stream=_Body(response))

    async def aclose(self) -> None:
        await self._session.close()


def _is_silent_close(error: Exception) -> bool:
    if isinstance(error, aiohttp.ServerDisconnectedError):
        return isinstance(error.message, str)  # Otherwise it is the part of a response that came.
    return isinstance(error, aiohttp.ClientConnectionError)


class _Connector(aiohttp.TCPConnector):
    """Tells the task that connects whether it got a kept-alive connection."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self._used: WeakSet[Any] = WeakSet()

    async def connect(self, *args: Any, **kwargs: Any) -> Connection:
        _reused.set(False)
        connection = await super().connect(*args, **kwargs)
        _reused.set(connection.protocol in self._used)
        self._used.add(connection.protocol)
        return connection


class _Body(httpx.AsyncByteStream):
    def __init__(self, response: aiohttp.ClientResponse) -> None:
        self._response = response
        self._content = response.content
        self._fault: Exception | None = None

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> bytes:
        if self._fault is None:
            try:
                data = await self._content.readany()
            except _FAULTS as error:
                self._fault = error
                # Without its error, the reader gives up what it still holds.
                self._content.set_exception(cast(Exception, None))
                data = self._content.read_nowait()
            if data:
                return data
        if self._fault:
            raise httpx.ReadError("The body broke off.") from self._fault
        raise StopAsyncIteration

    async def aclose(self) -> None:
        # A body that was read to its end has already given its connection back.
        self._response.close()
