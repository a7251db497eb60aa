"""What the environment says about reaching a URL: which proxy to use, and which certificates to trust."""

import ssl
from contextlib import suppress
from functools import cache

import httpx

# httpx has no public way to ask which proxy it would use, and aiohttp and pyqwest must be told the same one.
from httpx._utils import URLPattern, get_environment_proxies

from ocx.contract.errors import AppError
from ocx.runtime.addresses import is_loopback


def proxy_for(url: httpx.URL, schemes: tuple[str, ...] = ("http", "https", "socks5", "socks5h")) -> str | None:
    """The proxy that httpx would use for this URL, which must have one of `schemes`. Loopback never uses one."""
    if is_loopback(url.host):
        return None
    rules = {}
    for pattern, address in get_environment_proxies().items():
        with suppress(httpx.InvalidURL):  # An entry of NO_PROXY that httpx cannot read matches nothing.
            rules[URLPattern(pattern)] = address
    proxy = next((rules[pattern] for pattern in sorted(rules) if pattern.matches(url)), None)
    with suppress(httpx.InvalidURL):
        if proxy is None or httpx.URL(proxy).scheme in schemes:
            return proxy
    # The address is not quoted, since it may hold a password.
    variables = f"{url.scheme.upper()}_PROXY or ALL_PROXY"
    raise AppError(
        "CONFIG_INVALID", f"{variables} must be a URL with a scheme of this transport: {', '.join(schemes)}."
    )


def ssl_context_for(url: httpx.URL, proxy: str | None) -> ssl.SSLContext:
    """A context that all adapters share. Loading the trust store takes tens of milliseconds, so plain HTTP skips it."""
    return _trusting_context() if url.scheme == "https" or proxy else _empty_context()


@cache
def _trusting_context() -> ssl.SSLContext:
    return httpx.create_ssl_context()


@cache
def _empty_context() -> ssl.SSLContext:
    return ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
