"""A cassette's timeline as text: each frame decoded, at the time when its last byte arrived."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate, pairwise

import msgspec

from ocx.harness.cassette.compare import terminal_safe
from ocx.harness.cassette.model import Cassette, WireResponse
from ocx.harness.cassette.notation import to_text


def timeline(cassette: Cassette) -> str:
    """Safe to print in a terminal."""
    return terminal_safe("\n".join(_lines(cassette)))


def _lines(cassette: Cassette) -> Iterator[str]:
    origin = cassette.provenance
    yield ", ".join(filter(None, (cassette.provider, origin.kind, origin.source, origin.date, cassette.about)))
    for number, exchange in enumerate(cassette.exchanges, 1):
        request = exchange.request
        yield f"\n#{number} {request.method} {request.path}"
        yield from _labelled("sent", _decoded(request.body, request.notation))
        yield from _response(exchange.response)
    for number, step in enumerate(cassette.steps, 1):
        yield f"\nstep {number} ({step.op}) expects {msgspec.json.encode(step.expect).decode()}"


def _response(response: WireResponse) -> Iterator[str]:
    start = response.headers_after_ms
    head = "no response" if response.status is None else f"HTTP {response.status} {response.content_type}"
    yield from _labelled(f"{start:.1f} ms" if start else "", head)
    chunk_ends, times = response.chunk_ends(), list(accumulate(response.gaps_ms, initial=start))[1:]
    waits = list(response.waits)
    for begin, end in pairwise(sorted({0, *response.frame_ends(), len(response.body)})):
        while waits and waits[0].at <= begin:
            yield from _labelled("client", waits.pop(0).message)
        chunk = bisect_left(chunk_ends, end)
        when = f"{times[chunk]:.1f} ms" if chunk < len(times) else ""
        yield from _labelled(when, _decoded(response.body[begin:end], response.notation))
    for wait in waits:
        yield from _labelled("client", wait.message)
    for name, value in response.trailers.items():
        yield from _labelled("trailer", f"{name}: {value}")
    yield from _labelled("ending", f"{response.ending}, {len(response.body)} bytes in {len(chunk_ends)} chunks")


def _decoded(data: bytes, notation: str | None) -> str:
    if notation and data:
        return to_text(notation, data)
    return f"({len(data)} bytes of binary data)" if b"\0" in data else data.decode(errors="backslashreplace")


def _labelled(label: str, text: str) -> Iterator[str]:
    for index, line in enumerate(filter(None, text.splitlines())):
        yield f"{'' if index else label:>12}  {line}"
