"""A cassette as vcrpy's YAML. What vcrpy cannot replay as it happened is refused, never turned into a success."""

from contextlib import suppress
from http.client import responses
from typing import Any
from urllib.parse import urlsplit

import yaml

from ocx.harness.cassette.model import Cassette, Exchange
from ocx.harness.cassette.scrub import scrubbed
from ocx.harness.playback.response import HOP_HEADERS
from ocx.harness.wires import wire_of
from ocx.runtime.addresses import is_loopback, join_url


def as_vcrpy(cassette: Cassette, origin: str | None = None) -> str:
    """Raises ValueError."""
    cassette = scrubbed(cassette)
    interactions = []
    for number, exchange in enumerate(cassette.exchanges, 1):
        response = exchange.response
        if response.status is None or response.waits or not _is_whole(exchange):
            how = "is a conversation" if response.waits else f"has the ending `{response.ending}`"
            raise ValueError(f"exchange {number} {how}, which vcrpy cannot replay; use `ocx replay`")
        interactions.append(_interaction(exchange, origin or _origin(cassette, exchange)))
    return yaml.dump({"interactions": interactions, "version": 1}, Dumper=yaml.CSafeDumper)


def _is_whole(exchange: Exchange) -> bool:
    """SDKs hang up at a stream's last event. A client that left before it saw no whole answer."""
    response = exchange.response
    if response.ending == "abandoned" and (wire := wire_of(exchange.request)):
        return wire.completion_point(response) is not None
    return response.ending == "clean"


def _origin(cassette: Cassette, exchange: Exchange) -> str:
    source, host = cassette.provenance.source or "", exchange.request.headers.get("host")
    if exchange.request.origin:
        return exchange.request.origin
    if cassette.provenance.kind == "recorded" and source.startswith(("http://", "https://")):
        return source
    if cassette.provenance.kind == "imported" and host:
        return f"{'http' if is_loopback(urlsplit(f'//{host}').hostname or '') else 'https'}://{host}"
    raise ValueError("does not say which server it is from; give --origin")


def _interaction(exchange: Exchange, origin: str) -> dict[str, Any]:
    request, response = exchange.request, exchange.response
    return {
        "request": {
            "method": request.method,
            "uri": str(join_url(origin, request.path)),
            "headers": _headers(request.headers),
            "body": _body(request.body) or None,
        },
        "response": {
            "status": {"code": response.status, "message": responses.get(response.status or 0, "")},
            "headers": _headers(response.headers),
            "body": {"string": _body(response.body)},
        },
    }


def _headers(headers: dict[str, str]) -> dict[str, list[str]]:
    dropped = {*HOP_HEADERS, "host", "content-length", "content-encoding"}
    return {name: [value] for name, value in headers.items() if name not in dropped}


def _body(body: bytes) -> str | bytes:
    with suppress(UnicodeDecodeError):
        return body.decode()
    return body
