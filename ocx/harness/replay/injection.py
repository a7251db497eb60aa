"""The faults that users can name, each as a function from an exchange to its broken response."""

from collections.abc import Callable

from msgspec.structs import replace

from ocx.harness.cassette.faults import ended, silence, split
from ocx.harness.cassette.model import Exchange, WireResponse, json_response
from ocx.harness.server import Ending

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
KNOWN = f"{', '.join(_ENDINGS)} (each with :BYTES, or else midway), silence, split:BYTES, status:CODE"


def injection(text: str) -> Injection:
    """Raises ValueError for a fault that does not exist."""
    name, colon, digits = text.partition(":")
    number = int(digits) if digits.isdecimal() else None
    if name in _ENDINGS and (number is not None or not colon):
        return lambda each: _ended(each.response, name, _midway(each.response) if number is None else number)
    if text == "silence":
        return lambda each: silence("stall")
    if name == "split" and number:
        return lambda each: split(each.response, range(0, len(each.response.body), number))
    if name == "status" and number and 400 <= number < 600:
        return lambda each: json_response({"error": {"type": "ocx_fault", "message": "Injected by ocx."}}, number)
    raise ValueError(f"There is no fault {text!r}. Known: {KNOWN}.")


def _ended(response: WireResponse, name: str, offset: int) -> WireResponse:
    if offset >= len(response.body):
        raise NotApplicable(f"its answer has only {len(response.body)} bytes")
    short = ended(response, offset, _ENDINGS[name])
    if name == "keep-alive":
        return replace(short, filler=b": keep-alive\n\n" if response.content_type == "text/event-stream" else b"\n")
    return short


def _midway(response: WireResponse) -> int:
    # A stream's last frames may all come after its completion: the finish, the usage and the sentinel.
    ends = response.frame_ends()
    early = [end for end in ends if end < response.complete_at] if response.complete_at else ends[:-3] or ends[:-1][:1]
    return early[len(early) // 2] if early else len(response.body) // 2
