"""The suite's faults by name, for testing an application against them: `cut`, `stall:120`, `status:429`."""

from collections.abc import Callable

from msgspec.structs import replace

from ocx.harness import faults
from ocx.harness.cassette import WireResponse
from ocx.harness.server import Ending
from ocx.harness.wire import json_response

Injection = Callable[[WireResponse], WireResponse]

_ENDINGS: dict[str, Ending] = {
    "truncate": "clean",
    "cut": "cut",
    "reset": "reset",
    "goaway": "goaway",
    "stall": "stall",
    "keep-alive": "stall",
}
_KNOWN = f"{', '.join(_ENDINGS)} (each with :BYTES, or else midway), silence, split:BYTES, status:CODE"


def injection(spelled: str) -> Injection:
    """Raises ValueError for a fault that does not exist."""
    name, colon, digits = spelled.partition(":")
    number = int(digits) if digits.isdecimal() else None
    if name in _ENDINGS and (number is not None or not colon):
        return lambda response: _ended(response, name, _midway(response) if number is None else number)
    if spelled == "silence":
        return lambda response: faults.silence("stall")
    if name == "split" and number:
        return lambda response: faults.split(response, range(0, len(response.body), number))
    if name == "status" and number and 400 <= number < 600:
        return lambda response: json_response({"error": {"type": "ocx_fault", "message": "Injected by ocx."}}, number)
    raise ValueError(f"There is no fault {spelled!r}. Known: {_KNOWN}.")


def _ended(response: WireResponse, name: str, offset: int) -> WireResponse:
    ended = faults.ended(response, offset, _ENDINGS[name])
    if name == "keep-alive":
        return replace(ended, filler=b": keep-alive\n\n" if response.content_type == "text/event-stream" else b"\n")
    return ended


def _midway(response: WireResponse) -> int:
    # A stream's last frames may all come after its completion: the finish, the usage and the sentinel.
    ends = response.frame_ends()
    early = [end for end in ends if end < response.complete_at] if response.complete_at else ends[:-3] or ends[:-1][:1]
    return early[len(early) // 2] if early else len(response.body) // 2
