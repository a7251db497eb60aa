"""Sending one HTTP request. No redirect is followed, no cookie is kept, and httpx's own timeouts are off."""

import asyncio
import ssl
from collections.abc import AsyncIterable, Callable, Mapping
from functools import cache, lru_cache

import httpx
import msgspec

from ocx.contract.config import ProviderConfig
from ocx.contract.errors import missing_extra
from ocx.runtime.addresses import is_loopback, origin_of

# Idle connections are capped, active ones never: waiting for the pool would pass for a timeout.
_LIMITS = httpx.Limits(max_connections=None, max_keepalive_connections=20, keepalive_expiry=30)
STALE_SECONDS = 2
"""A server may close a kept-alive connection just as it is used again, as llama.cpp does after each stream. Such a
close arrives within a round trip, and the request goes again. A later one may follow work that was done."""
_NO_TIMEOUTS = dict.fromkeys(("connect", "read", "write", "pool"))
_BASE_HEADERS = {"user-agent": "ocx", "accept": "*/*", "accept-encoding": "gzip"}

TransportFactory = Callable[[httpx.URL], httpx.AsyncBaseTransport]


class HttpRequest(msgspec.Struct):
    url: str
    headers: Mapping[str, str] = {}
    """With lower-case names."""
    body: bytes | AsyncIterable[bytes] | None = None
    method: str = "POST"
    at_most_once: bool = False
    """Not even sent again when a kept-alive connection turns out to be closed."""

    def __repr__(self) -> str:
        return f"HttpRequest({self.method} {self.url.partition('?')[0]})"


class Transport:
    """One adapter's connections, made on first use."""

    def __init__(
        self, config: ProviderConfig, client: httpx.AsyncClient | None = None, factory: TransportFactory | None = None
    ) -> None:
        self._config = config
        self._client = client
        self._factory = factory or (_aiohttp_transport if config.transport == "aiohttp" else stock_transport)
        self._pools: dict[tuple[str, str], httpx.AsyncBaseTransport] = {}
        self._loop: asyncio.AbstractEventLoop | None = None

    async def send(self, outgoing: HttpRequest) -> httpx.Response:
        """Return once the headers are in. The body is raw, and the caller closes it."""
        url, host = _destination(outgoing.url, self._config.base_url, self._config.connect_to)
        headers = {"host": host, **_BASE_HEADERS, **outgoing.headers}
        body = outgoing.body
        once = outgoing.at_most_once or not isinstance(body, bytes | None)
        extensions = {"timeout": _NO_TIMEOUTS, "at_most_once": once, "whole_reads": True}
        if self._client is None and isinstance(body, bytes):
            headers["content-length"] = str(len(body))
            stream = httpx.ByteStream(body)
            request = httpx.Request(outgoing.method, url, headers=headers, stream=stream, extensions=extensions)
            request.read()
        else:
            request = httpx.Request(outgoing.method, url, headers=headers, content=body, extensions=extensions)
        if self._client is None:
            return await self._pool(url).handle_async_request(request)
        for name, value in self._client.headers.items():
            request.headers.setdefault(name, value)
        return await self._client.send(request, stream=True, follow_redirects=False)

    async def aclose(self) -> None:
        """Close our own connections. A caller's client stays open."""
        pools, self._pools = self._pools, {}
        if self._loop is asyncio.get_running_loop():
            for pool in pools.values():
                await pool.aclose()

    def _pool(self, url: httpx.URL) -> httpx.AsyncBaseTransport:
        loop = asyncio.get_running_loop()
        if loop is not self._loop:
            # Connections belong to the loop that opened them.
            self._loop, self._pools = loop, {}
        key = (url.scheme, url.host)
        if key not in self._pools:
            self._pools[key] = self._factory(url)
        return self._pools[key]


def stock_transport(url: httpx.URL) -> httpx.AsyncBaseTransport:
    from ocx.runtime.connections import AsyncioTransport

    if proxy := proxy_for(url):
        return httpx.AsyncHTTPTransport(_verification(url), limits=_LIMITS, proxy=proxy)
    return AsyncioTransport(_verification(url), _LIMITS)


def _aiohttp_transport(url: httpx.URL) -> httpx.AsyncBaseTransport:
    try:
        from ocx.runtime.http.aiohttp import AiohttpTransport
    except ImportError:
        raise missing_extra("aiohttp", "The aiohttp transport") from None
    return AiohttpTransport(_verification(url), _LIMITS, proxy_for(url))


def _verification(url: httpx.URL) -> ssl.SSLContext:
    # Loading the trust store takes tens of milliseconds, which plain HTTP can skip.
    return shared_ssl_context() if url.scheme == "https" else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


@cache
def shared_ssl_context() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def proxy_for(url: httpx.URL) -> str | None:
    """The environment's proxy for this URL. Loopback never goes through one."""
    if is_loopback(url.host):
        return None
    from urllib.request import getproxies, proxy_bypass

    proxies = {} if proxy_bypass(url.host) else getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    return proxy and (proxy if "://" in proxy else f"http://{proxy}")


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
    return connect_to if "://" in connect_to else f"http://{connect_to}"
