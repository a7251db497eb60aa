"""The stop reasons with which Devin reports a failure, or an answer that it ended early."""

from functools import partial

from ocx.contract.events import Finish
from ocx.framing import connect
from ocx.harness.kit import Dialect, Dialects, Draft

FAILURES = Dialects()


def _stop_frame(number: int) -> bytes:
    """Field 5 as bytes, so that these cases do not depend on the schema's numbers."""
    return connect.encode(bytes([0x28, number]))


def _stop_with(number: int, finish: Finish | None, draft: Draft) -> None:
    draft.frames = [_stop_frame(number) if frame == _stop_frame(2) else frame for frame in draft.frames]
    if finish:
        draft.expect.finish = finish
    else:
        draft.expect_error()


_REASONS: dict[str, tuple[int, Finish | None]] = {
    "incomplete": (1, "length"),
    "nonfinite": (7, None),
    "partial": (9, "incomplete"),
    "error": (13, None),
    "unknown": (99, "incomplete"),
}
for _name, (_number, _finish) in _REASONS.items():
    _change = partial(_stop_with, _number, _finish)
    _servers = "no server yet" if _name == "unknown" else "Devin's schema"
    FAILURES.append(Dialect(f"stop-{_name}", f"the stop reason is {_number}", _servers, _change, _name == "error"))
