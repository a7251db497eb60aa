"""Injected faults: ways to break a healthy cassette or response."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from ocx.contract.errors import ErrorCode
from ocx.harness.cassette.model import Cassette, Expect, Provenance, WireResponse
from ocx.harness.server import Ending

SPLIT_GAP_MS = 2
"""Chunks written back to back reach a client as one read."""


def answered_with(cassette: Cassette, response: WireResponse, expect: Expect | None = None) -> Cassette:
    answer = cassette.answer
    exchanges = [replace(each, response=response) if each is answer else each for each in cassette.exchanges]
    steps = [*cassette.steps[:-1], replace(cassette.steps[-1], expect=expect)] if expect else cassette.steps
    made = Provenance("authored", "a fault put into another cassette")
    return replace(cassette, exchanges=exchanges, steps=steps, provenance=made)


def failing(cassette: Cassette, *codes: ErrorCode) -> Expect:
    """One of these errors, or with none any error, after at most the healthy answer's output."""
    healthy = cassette.expect
    return Expect(healthy.text, healthy.reasoning, healthy.calls, error=list(codes))


def ended(response: WireResponse, offset: int, ending: Ending, tail: bytes = b"") -> WireResponse:
    """The first `offset` bytes, then `tail`, then the ending."""
    waits = [wait for wait in response.waits if wait.at < offset]
    body = response.body[:offset] + tail
    return replace(unpaced(response), body=body, ending=ending, waits=waits, complete_at=None, trailers={})


def unpaced(response: WireResponse) -> WireResponse:
    return replace(response, chunks=[], gaps_ms=[], headers_after_ms=0)


def split(response: WireResponse, offsets: Iterable[int], gap_ms: float = SPLIT_GAP_MS) -> WireResponse:
    size = len(response.body)
    edges = sorted({0, size, *(offset for offset in offsets if 0 < offset < size)})
    chunks = [end - start for start, end in pairwise(edges)]
    return replace(unpaced(response), chunks=chunks, gaps_ms=[0, *[gap_ms] * (len(chunks) - 1)])


def silence(ending: Ending) -> WireResponse:
    """The request is read, and no response begins."""
    return WireResponse(status=None, ending=ending)


def configured(cassette: Cassette, **config: Any) -> Cassette:
    return replace(cassette, config={**cassette.config, **config})


def slowed(cassette: Cassette, factor: float) -> Cassette:
    """The same case on a slower clock: every deadline and every gap is longer by `factor`."""
    exchanges = [
        replace(each, response=replace(each.response, gaps_ms=[gap * factor for gap in each.response.gaps_ms]))
        for each in cassette.exchanges
    ]
    timeouts = {phase: seconds * factor for phase, seconds in cassette.config.get("timeouts", {}).items()}
    return configured(replace(cassette, exchanges=exchanges), timeouts=timeouts)
