"""What happened in one trial, in order: the evidence that a report shows for a failure."""

import json
import time
from typing import Literal

import msgspec

from ocx.contract.shape import Shape

Side = Literal["request", "wire", "subject", "harness"]
_MOMENTS = 400
_CHARS = 5000


class Moment(Shape):
    ms: float
    side: Side
    text: str


class Timeline:
    """The notes of one trial, each with its time."""

    def __init__(self) -> None:
        self._began = time.monotonic()
        self._notes: list[tuple[float, Side, object]] = []

    def note(self, side: Side, what: object) -> None:
        """Cheap enough for every chunk: nothing is spelled out until someone asks. A function is called then."""
        self._notes.append((time.monotonic(), side, what))

    def moments(self) -> list[Moment]:
        """The start and the end of a long trial, with each text cut short."""
        notes = self._notes
        if (hidden := len(notes) - _MOMENTS) > 0:
            half = _MOMENTS // 2
            notes = [*notes[:half], (notes[half][0], "harness", f"{hidden} moments are left out"), *notes[-half:]]
        return [Moment(round((at - self._began) * 1000, 1), side, _as_text(what)[:_CHARS]) for at, side, what in notes]


def _as_text(what: object) -> str:
    if callable(what):
        return str(what())
    if isinstance(what, bytes):
        return what[:_CHARS].decode(errors="backslashreplace")
    return what if isinstance(what, str) else json.dumps(msgspec.to_builtins(what, enc_hook=str), ensure_ascii=False)
