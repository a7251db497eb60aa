"""Sending recorded requests again. Credentials go into the masked slots, and only to the upstream that was named."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from urllib.parse import quote

import httpx
from msgspec.structs import replace

from ocx.harness.cassette.model import FORMAT_VERSION, Cassette, Exchange, Provenance, WireRequest
from ocx.harness.cassette.scrub import masks, scrubbed
from ocx.harness.playback.response import HOP_HEADERS
from ocx.harness.record.proxy import Recorder
from ocx.harness.server import Server
from ocx.harness.tools.record_live import record_case
from ocx.harness.wires import usable_wires, wire_for, wire_names

SILENCE_SECONDS = 300
_KEY_HEADERS = {"authorization": "Bearer {}", "x-api-key": "{}", "api-key": "{}", "x-goog-api-key": "{}"}
_QUERY_SLOT = re.compile(rf"(?<=[?&])((?:api[_-]?)?key=){masks.MASKED.pattern}")
_BODY_SLOT = re.compile(rf'("api_?[kK]ey"\s*:\s*")(?:{masks.MASKED.pattern}|x*)(?=")'.encode())


async def resent(cassette: Cassette, upstream: str, key: str | None, headers: Mapping[str, str]) -> Cassette:
    """The same requests with today's answers, scrubbed. Raises ValueError if one cannot be sent."""
    source = upstream.partition("?")[0]
    if cassette.provenance.kind == "authored":
        raise ValueError("is authored, so it has no recorded request to send")
    if any(exchange.request.notation for exchange in cassette.exchanges):
        # A protobuf turn is a conversation with tokens of its own: only an adapter can hold it again.
        if not (cassette.steps and cassette.provider in wire_names() and key):
            raise ValueError("a protobuf recording needs `ocx promote` first, and --key-env")
        wire = wire_for(cassette.provider or "")
        return await record_case(wire, cassette.steps, upstream=upstream, key=key, source=source, about=cassette.about)
    kept: list[Exchange] = []
    problems: list[str] = []

    async def keep(exchange: Exchange) -> None:
        kept.append(exchange)

    recorder = Recorder(upstream, keep, problems.append)
    try:
        async with httpx.AsyncClient(trust_env=False, timeout=SILENCE_SECONDS) as client:
            for exchange in cassette.exchanges:
                request = _filled(exchange.request, key, headers)
                async with Server(recorder.handle) as server:
                    # The recorder keeps how a broken answer ended.
                    with suppress(httpx.TransportError):
                        url = f"{server.url}/{request.path.removeprefix('/')}"
                        raw = [(name.encode(), value.encode()) for name, value in request.headers.items()]
                        await client.request(request.method, url, headers=raw, content=request.body)
                if problems:
                    raise ValueError(problems[0])
    finally:
        await recorder.aclose()
    for exchange in kept:
        exchange.request.headers.update((name, masks.MASK) for name in headers)
    provenance = Provenance("recorded", source, date.today().isoformat())
    fresh = Cassette(version=FORMAT_VERSION, provider=cassette.provider, provenance=provenance, exchanges=kept)
    return scrubbed(fresh, [key or "", *headers.values()])


def _filled(request: WireRequest, key: str | None, given: Mapping[str, str]) -> WireRequest:
    dropped = {*HOP_HEADERS, "host", "content-length"}
    dropped |= {name for name, value in request.headers.items() if masks.MASKED.search(value)}
    headers = {name: value for name, value in request.headers.items() if name not in dropped}
    if not key:
        return replace(request, headers=headers | dict(given))
    path = _QUERY_SLOT.sub(lambda slot: slot[1] + quote(key, safe=""), request.path)
    body = _BODY_SLOT.sub(lambda slot: slot[1] + key.encode(), request.body)
    own = next(filter(None, (wire.key_header(request) for wire in usable_wires())), "authorization")
    slots = [name for name in (*_KEY_HEADERS, own) if name in request.headers]
    if not slots and path == request.path:  # Other recorders drop the header altogether.
        slots = [own]
    headers |= {name: _KEY_HEADERS.get(name, "{}").format(key) for name in slots}
    return replace(request, path=path, headers=headers | dict(given), body=body)
