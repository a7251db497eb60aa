"""`transport: aiohttp`. It keeps the default transport's guarantees, which httpx-aiohttp does not.

That package calls a connection lost after sending one that was never made, so that work could be done twice; and
aiohttp drops the bytes that a slow consumer has not yet read when the connection breaks.
"""

from typing import Self, cast

import aiohttp
import httpx
from aiohttp.http import HttpProcessingError
from yarl import URL

from ocx.runtime.http.environment import proxy_for, ssl_context_for
from ocx.runtime.http.pools import KEEP_ALIVE_SECONDS

_HEADER_BYTES = 100 * 1024
# aiohttp stops reading when a consumer is twice this far behind. If a TLS server closes then, the end of the body is
# lost (in uvloop, or in aiohttp's parser), so the mark lies far above any real answer.
_BUFFER_BYTES = 16 * 1024 * 1024
_READ_BYTES = 256 * 1024
_FAILURES = (aiohttp.ClientError, HttpProcessingError)
_NEVER_SENT = (aiohttp.ClientConnectorError, aiohttp.ClientHttpProxyError)


class AiohttpTransport(httpx.AsyncBaseTransport):
    """The connections to one origin."""

    def __init__(self, url: httpx.URL) -> None:
        proxy = proxy_for(url, schemes=("http", "https"))
        tls = ssl_context_for(url, proxy)
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(ssl=tls, limit=0, keepalive_timeout=KEEP_ALIVE_SECONDS),
            proxy=proxy,
            middlewares=(_send_once,),
            timeout=aiohttp.ClientTimeout(),
            cookie_jar=aiohttp.DummyCookieJar(),
            auto_decompress=False,
            read_bufsize=_BUFFER_BYTES,
            max_field_size=_HEADER_BYTES,
        )

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        url = URL(str(request.url), encoded=True)
        headers = [(name, value) for name, value in request.headers.multi_items() if name != "transfer-encoding"]
        body = (request.content or None) if isinstance(request.stream, httpx.ByteStream) else request.stream
        response = await self._session.request(request.method, url, headers=headers, data=body, allow_redirects=False)
        return httpx.Response(response.status, headers=response.raw_headers, stream=_Body(response))

    async def aclose(self) -> None:
        await self._session.close()


async def _send_once(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
    """Raise httpx's errors from inside the session. On one of its own, aiohttp would send a GET again."""
    try:
        return await send(request)
    except _NEVER_SENT as error:
        raise httpx.ConnectError("No connection was made.") from error
    except _FAILURES as error:
        raise httpx.ReadError("The server sent no response.") from error


class _Body(httpx.AsyncByteStream):
    def __init__(self, response: aiohttp.ClientResponse) -> None:
        self._response = response
        self._content = response.content
        self._failure: BaseException | None = None
        ends_at_close = "content-length" not in response.headers and "transfer-encoding" not in response.headers
        self._protocol = response.connection.protocol if ends_at_close and response.connection else None

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> bytes:
        try:
            data = self._content.read_nowait(_READ_BYTES) if self._failure else await self._content.read(_READ_BYTES)
        except _FAILURES as error:
            self._failure = error
            # Without its error, the reader gives up what it still holds.
            self._content.set_exception(cast(Exception, None))
            data = self._content.read_nowait(_READ_BYTES)
        if data:
            return data
        # aiohttp takes a reset for the end of a body that has no length.
        if self._protocol is not None and isinstance(reset := self._protocol.exception(), aiohttp.ClientOSError):
            self._failure = reset
        if self._failure:
            raise httpx.ReadError("The body broke off.") from self._failure
        raise StopAsyncIteration

    async def aclose(self) -> None:
        # A body that was read to its end has already given its connection back.
        self._response.close()
