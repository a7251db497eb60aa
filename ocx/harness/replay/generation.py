"""Telling an application's requests to a model from its other requests. The kits load on first use."""

from contextlib import suppress
from typing import TYPE_CHECKING

from ocx.harness.cassette.bodies import decoded
from ocx.harness.cassette.model import WireRequest

if TYPE_CHECKING:
    from ocx.harness.kit import ReceivedRequest, Wire


def wire_of(request: WireRequest) -> "Wire | None":
    """The kit for a generation request, or None for any other request.

    The path is not enough, since a chat service or a mail service has a `/messages` too. So the kit must be able to
    read the body, or else the body must name a model. The request of an authored cassette has only its path.
    """
    from ocx.harness import wires
    from ocx.harness.kit.problem import MISSHAPEN

    wire = wires.wire_of(request)
    if wire is None or request.notation or not (request.body or "host" in request.headers):
        return wire
    received = as_received(request)
    with suppress(*MISSHAPEN):
        if wire.read_request(received):
            return wire
    return wire if isinstance(received.json, dict) and "model" in received.json else None


def as_received(request: WireRequest) -> "ReceivedRequest":
    """The request in the form that a kit reads."""
    from ocx.harness.kit import ReceivedRequest

    return ReceivedRequest(request.method, request.path, request.headers, plain_body(request))


def plain_body(request: WireRequest) -> bytes:
    """The body without its `content-encoding`. A stored body has none left, though its header remains."""
    try:
        return decoded(request.body, request.headers.get("content-encoding", ""))
    except ValueError:
        return request.body
