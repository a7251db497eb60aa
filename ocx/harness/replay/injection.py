"""The faults that users can name, each as a function from an exchange to its broken response.

What is particular to a wire comes from its kit: where an answer is complete, where a call's arguments lie, and how an
error is worded. A request of no known wire gets the faults that need none of that.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ocx.harness.cassette.faults import ended, silence, split
from ocx.harness.cassette.model import Exchange, WireResponse, json_response
from ocx.harness.replay.generation import wire_of
from ocx.harness.server import Ending

if TYPE_CHECKING:
    from ocx.harness.kit import ProviderError, Wire

Injection = Callable[[Exchange], WireResponse]


class NotApplicable(Exception):
    """A fault cannot be put into this answer. The message says why."""


_ENDINGS: dict[str, Ending] = {
    "truncate": "clean",
    "cut": "cut",
    "reset": "reset",
    "goaway": "goaway",
    "stall": "stall",
    "keep-alive": "stall",
}
KNOWN = (
    f"{', '.join(_ENDINGS)} (each midway, or with :BYTES or :arguments), silence, drop, split:BYTES, "
    "error or error:STATUS, status:STATUS or status:STATUS:SECONDS (a status is from 400 to 599)"
)


def injection(text: str) -> Injection:
    """Raises ValueError for a fault that does not exist."""
    if found := re.fullmatch(rf"({'|'.join(_ENDINGS)})(?::([0-9]+|arguments))?", text):
        return partial(_ended, found[1], found[2])
    if text in ("silence", "drop"):
        return lambda exchange: silence("stall" if text == "silence" else "cut")
    if found := re.fullmatch(r"split:0*([1-9][0-9]*)", text):
        return partial(_split, int(found[1]))
    if found := re.fullmatch(r"error(?::([45][0-9][0-9]))?", text):
        return partial(_error_inside, int(found[1] or 500))
    if found := re.fullmatch(r"status:([45][0-9][0-9])(?::([0-9]+))?", text):
        return partial(_status, int(found[1]), int(found[2]) if found[2] else None)
    raise ValueError(f"There is no fault {text!r}. Known: {KNOWN}.")


def open_frame_ends(response: WireResponse, wire: "Wire | None") -> list[int]:
    """The ends of the frames after which the answer is not yet complete."""
    ends, complete = response.frame_ends(), _completion(response, wire)
    # A stream's last frames may all come after its completion: the finish, the usage and the sentinel.
    return [end for end in ends if end < complete] if complete else ends[:-3] or ends[:-1][:1]


def failed_at(offset: int, response: WireResponse, wire: "Wire", error: "ProviderError") -> WireResponse:
    """A stream in which the provider reports an error after `offset` bytes. Raises NotApplicable."""
    if not (frames := wire.error_frames(error, response, offset)):
        raise NotApplicable(f"the kit {wire.name} has no error inside a stream")
    return ended(response, offset, "clean", frames)


def _ended(name: str, place: str | None, exchange: Exchange) -> WireResponse:
    response, wire = exchange.response, wire_of(exchange.request)
    size = len(response.body)
    if response.status is None or not (size or place):
        raise NotApplicable("its answer has no body")
    offset = _in_arguments(response, wire) if place == "arguments" else int(place or _midway(response, wire))
    if offset > size or (offset == size and name == "truncate"):
        raise NotApplicable(f"its answer has only {size} bytes")
    short = ended(response, offset, _ENDINGS[name])
    return replace(short, filler=_keep_alive(response, wire)) if name == "keep-alive" else short


def _completion(response: WireResponse, wire: "Wire | None") -> int | None:
    return response.complete_at or (wire.completion_point(response) if wire else None)


def _midway(response: WireResponse, wire: "Wire | None") -> int:
    if ends := open_frame_ends(response, wire):
        return ends[(len(ends) - 1) // 2]
    return len(response.body[: _completion(response, wire)].rstrip()) // 2


def _in_arguments(response: WireResponse, wire: "Wire | None") -> int:
    if (offset := _known(wire).arguments_point(response)) is None:
        raise NotApplicable("its answer has no tool call with arguments")
    return offset


def _keep_alive(response: WireResponse, wire: "Wire | None") -> bytes:
    if wire and wire.keep_alive and response.frame_ends():
        return wire.keep_alive
    if response.notation:
        raise NotApplicable("its wire has no keep-alive")
    return b": keep-alive\n\n" if response.content_type == "text/event-stream" else b"\n"


def _split(size: int, exchange: Exchange) -> WireResponse:
    response = exchange.response
    if len(response.body) <= size:
        raise NotApplicable(f"its answer has only {len(response.body)} bytes")
    return split(response, range(0, len(response.body), size))


def _error_inside(status: int, exchange: Exchange) -> WireResponse:
    from ocx.harness.kit import ProviderError

    response, wire, error = exchange.response, _known(wire_of(exchange.request)), ProviderError.of(status)
    if response.status != 200:
        raise NotApplicable("its answer is not a 200")
    if not response.frame_ends():
        return wire.error_in_place_of(error, response)
    # An error never comes inside a frame.
    return failed_at(_midway(response, wire) if open_frame_ends(response, wire) else 0, response, wire, error)


def _status(status: int, seconds: int | None, exchange: Exchange) -> WireResponse:
    from ocx.harness.kit import ProviderError

    error = ProviderError.of(status, retry_after=seconds)
    if wire := wire_of(exchange.request):
        return wire.error_response(error)
    response = json_response({"error": {"type": "ocx_fault", "message": "Injected by ocx."}}, status)
    return replace(response, headers=response.headers | error.headers)


def _known(wire: "Wire | None") -> "Wire":
    if wire is None:
        raise NotApplicable("it is not a generation request of a wire that ocx knows")
    return wire
