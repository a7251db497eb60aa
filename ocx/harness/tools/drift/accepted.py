"""The file of accepted changes: one change a line, which a person can read, delete and comment on.

A line names a change and no exchange, so it holds for any later recording. It accepts nothing but that change: a field
that is accepted as added is still reported when it is removed or retyped.
"""

from collections.abc import Iterable
from pathlib import Path

from ocx.harness.cassette.compare import terminal_safe
from ocx.harness.tools.drift.changes import Change, Drift
from ocx.runtime.private_files import write_atomically

_HEAD = "# Changes that `ocx diff` and `ocx resend` accept with --accepted.\n"
_HEAD += "# severity | whose | endpoint | change | where | detail\n"
_CELLS = 6


def line_of(change: Change) -> str:
    """The line that accepts this change. An addition is accepted in whichever event it comes."""
    side, endpoint, kind, _, _, detail = change.identity
    where = change.where if change.breaking else change.field or change.event
    cells = (change.severity.lower(), "client" if side == "request" else "provider", endpoint, kind, where, detail)
    return _joined(terminal_safe(cell).replace("|", "/") for cell in cells)


def read(path: Path) -> set[str]:
    """The file's changes. Raises ValueError, which names the file."""
    try:
        text = path.read_text("utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise ValueError(f"{path}: {error.strerror if isinstance(error, OSError) else 'is not UTF-8 text'}") from None
    found = set()
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            if len(cells := line.split("|")) != _CELLS:
                raise ValueError(f"{path}:{number}: needs {_CELLS} cells between `|`, as --write-accepted writes them")
            found.add(_joined(cells))
    return found


def write(path: Path, changes: Iterable[Change]) -> int:
    """Adds the changes that the file lacks, and says how many. Its lines and comments stay. Raises ValueError."""
    known, text = (read(path), path.read_text("utf-8-sig")) if path.exists() else (set(), _HEAD)
    lines = sorted(set(map(line_of, changes)) - known, key=lambda line: (not line.startswith("breaking"), line))
    try:
        write_atomically(path, "\n".join([text.rstrip("\n"), *lines, ""]).lstrip("\n").encode(), private=False)
    except OSError as error:
        raise ValueError(f"{path}: {error.strerror}") from None
    return len(lines)


def apply(drift: Drift, lines: set[str]) -> None:
    """Takes the accepted changes out of the report."""
    drift.accepted = len(lines.intersection(map(line_of, drift.changes)))
    drift.changes = [change for change in drift.changes if line_of(change) not in lines]


def _joined(cells: Iterable[str]) -> str:
    return " | ".join(" ".join(cell.split()) for cell in cells).rstrip()
