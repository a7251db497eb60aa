"""An httpx transport for full-duplex HTTP/2. The stock one sends a whole request body before it reads."""

import httpx
from pyqwest import HTTPTransport, HTTPVersion, Proxy
from pyqwest.httpx import AsyncPyqwestTransport

from ocx.runtime import addresses
from ocx.runtime.http.environment import proxy_for


class DuplexTransport(AsyncPyqwestTransport):
    """Over plain HTTP it speaks HTTP/2 with prior knowledge. Deadlines and inflating stay with the runtime."""

    def __init__(self, url: httpx.URL) -> None:
        # Only an explicit proxy turns off pyqwest's reading of the environment, so "none" is one that skips this host.
        direct = Proxy(f"http://{url.netloc.decode()}", no_proxy=url.host)
        forced = addresses.forced_proxy(url.host, url.port or (443 if url.scheme == "https" else 80))
        self._connections = HTTPTransport(
            http_version=HTTPVersion.HTTP2,
            tls_include_system_certs=url.scheme == "https",
            proxy=forced or proxy_for(url) or direct,
            follow_redirects=False,
            connect_timeout=None,
            use_system_dns=True,
            enable_gzip=False,
            enable_brotli=False,
            enable_zstd=False,
            enable_otel=False,
        )
        super().__init__(self._connections)

    async def aclose(self) -> None:
        await self._connections.aclose()
