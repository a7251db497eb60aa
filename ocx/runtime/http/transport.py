"""Sending one HTTP request, once. No redirect is followed, no cookie is kept, and httpx's own timeouts are off."""

from functools import lru_cache

import httpx

from ocx.contract.config import ProviderConfig
from ocx.contract.errors import missing_extra
from ocx.runtime.addresses import is_loopback, origin_of
from ocx.runtime.http.pools import Pools, TransportFactory
from ocx.runtime.http.request import HttpRequest

_NO_TIMEOUTS = dict.fromkeys(("connect", "read", "write", "pool"))
_BASE_HEADERS = {"user-agent": "ocx", "accept": "*/*", "accept-encoding": "gzip"}


class Transport:
    """One adapter's connections, made on first use."""

    def __init__(
        self, config: ProviderConfig, client: httpx.AsyncClient | None = None, factory: TransportFactory | None = None
    ) -> None:
        self._config = config
        self._client = client
        self._pools = Pools(factory or (_aiohttp_transport if config.transport == "aiohttp" else _stock_transport))

    async def send(self, outgoing: HttpRequest) -> httpx.Response:
        """Return once the headers are in. The body is raw, and the caller closes it."""
        url, host = _destination(outgoing.url, self._config.base_url, self._config.connect_to)
        headers = {"host": host, **_BASE_HEADERS, **outgoing.headers}
        body = outgoing.body
        extensions = {"timeout": _NO_TIMEOUTS}
        if self._client is None and isinstance(body, bytes):
            headers["content-length"] = str(len(body))
            stream = httpx.ByteStream(body)
            request = httpx.Request(outgoing.method, url, headers=headers, stream=stream, extensions=extensions)
            request.read()
        else:
            request = httpx.Request(outgoing.method, url, headers=headers, content=body, extensions=extensions)
        if self._client is None:
            return await self._pools.handle_async_request(request)
        for name, value in self._client.headers.items():
            request.headers.setdefault(name, value)
        return await self._client.send(request, stream=True, follow_redirects=False)

    async def aclose(self) -> None:
        """Close our own connections. A caller's client stays open."""
        await self._pools.aclose()


def _stock_transport(url: httpx.URL) -> httpx.AsyncBaseTransport:
    from ocx.runtime.http.stock import StockTransport

    return StockTransport(url)


def _aiohttp_transport(url: httpx.URL) -> httpx.AsyncBaseTransport:
    try:
        from ocx.runtime.http.aiohttp import AiohttpTransport
    except ImportError:
        raise missing_extra("aiohttp", "The aiohttp transport") from None
    return AiohttpTransport(url)


def duplex_transport(url: httpx.URL) -> httpx.AsyncBaseTransport:
    """The factory for full-duplex HTTP/2. Like the others, it imports its library on first use."""
    from ocx.runtime.http.duplex import DuplexTransport

    return DuplexTransport(url)


@lru_cache(maxsize=256)
def _destination(address: str, base_url: str | None, connect_to: str | None) -> tuple[httpx.URL, str]:
    """Where the socket goes, and the Host header. With `connectTo`, nothing leaves this machine."""
    url = httpx.URL(address)
    host = url.netloc.decode()
    if connect_to and (origin_of(address) == origin_of(base_url or "") or not is_loopback(url.host)):
        target = httpx.URL(connect_url(connect_to))
        url = url.copy_with(scheme="http", host=target.host, port=target.port)
    return url, host


def connect_url(connect_to: str) -> str:
    """The config's `connectTo` as a URL."""
    return connect_to if "://" in connect_to else f"http://{connect_to}"
