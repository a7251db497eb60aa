"""Which hosts a test names: in its settings, in its cassette, or as its proxy. Only these are caught on loopback."""

import os
from collections.abc import Iterator
from urllib.parse import urlsplit

from ocx.harness.cassette.model import Cassette
from ocx.harness.intercept.sockets import PROXY_VARIABLES
from ocx.harness.replay.settings import Settings
from ocx.runtime.addresses import host_of, short_origin


def host_and_port(origin: str) -> tuple[str, int]:
    """The port is 0, which stands for any, if the origin has neither a port nor a scheme."""
    parts = urlsplit(origin)
    return host_of(origin), parts.port or {"http": 80, "https": 443}.get(parts.scheme, 0)


def named_hosts(settings: Settings, cassette: Cassette | None) -> set[tuple[str, int]]:
    """Each as its host and its port."""
    origins = {short_origin(each) for each in (settings.upstream or "", *(_urls_in(cassette) if cassette else ()))}
    return set(map(host_and_port, [*filter(None, origins), *(f"//{each}" for each in settings.hosts)]))


def _urls_in(cassette: Cassette) -> Iterator[str]:
    for request in (each.request for each in cassette.exchanges):
        if request.origin:
            yield request.origin
        elif cassette.provenance.kind == "imported":
            yield f"http://{request.headers.get('host', '')}"
        elif cassette.provenance.kind == "recorded":
            yield cassette.provenance.source or ""


def proxy_ports() -> set[int]:
    """The ports of the proxies that the environment names."""
    named = (each if "://" in each else f"http://{each}" for each in filter(None, map(os.environ.get, PROXY_VARIABLES)))
    return {host_and_port(origin)[1] for origin in map(short_origin, named) if origin}
