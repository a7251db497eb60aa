"""Converting another recorder's file where it lies.

An original is replaced or removed only when all of it is in a cassette that has been read back and is on the disk.
Each step is atomic, and a run that was interrupted is finished by the next.
"""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from ocx.harness.cassette import storage
from ocx.harness.cassette.model import Cassette
from ocx.harness.cassette.yaml import dump_yaml, load_yaml
from ocx.harness.tools.interop import NotACassette, converted
from ocx.harness.tools.interop.documents import content
from ocx.runtime.private_files import write_atomically

ENDING = re.compile(r"(?:\.(?:ya?ml|json|har))(?:\.gz)?\Z")
_KEPT = ".orig"
_SKIPPED_FOLDERS = ("node_modules", "site-packages", "__pycache__")
_OURS = re.compile(rb"^provenance:", re.MULTILINE)
# A file with these keys is meant as a cassette, so it is an error if it cannot be read.
_THEIRS = re.compile(
    rb'^(?:(?:http_)?interactions|when|requests):|^- request:|"(?:(?:http_)?interactions|entries|request|when)"\s*:',
    re.MULTILINE,
)


class Outcome(NamedTuple):
    """What became of one file."""

    kind: Literal["converted", "already", "other"]
    target: Path | None = None
    note: str = ""


def candidates(given: Path) -> Iterator[Path]:
    """The file itself, or the files below a folder that may be cassettes."""
    if not given.is_dir():
        yield given
    for folder, folders, files in os.walk(given):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name not in _SKIPPED_FOLDERS)
        paths = (Path(folder, name) for name in sorted(files))
        yield from (path for path in paths if ENDING.search(path.name) or _is_unnamed_cassette(path))


def convert_in_place(path: Path) -> Outcome:
    """Raises CassetteError, ValueError or OSError, and then the original is as it was."""
    data = content(path)
    if _OURS.search(data):
        return Outcome("already" if b"exchanges:" in data or b"version:" in data else "other")
    try:
        if not _THEIRS.search(data):
            return Outcome("other")
        cassette, left_out = converted(path)
    except NotACassette:
        return Outcome("other")
    if path.is_symlink():
        raise ValueError("is a link; convert the file that it points to")
    target = path.with_name(f"{ENDING.sub('', path.name)}.yaml")
    original = path.with_name(path.name + _KEPT) if target == path else path
    note = f"The original is kept as {original}, since these were left out: {'; '.join(left_out)}." if left_out else ""
    if target != path and os.path.lexists(target):
        if not _holds(target, cassette):
            raise ValueError(f"would become {target.name}, which is another file; rename one of the two")
        if left_out:
            return Outcome("already")
    else:
        text = dump_yaml(storage.to_document(cassette)).encode()
        if storage.from_document(load_yaml(text)) != cassette:
            raise ValueError("cannot be stored without a change")
        if left_out and original != path:
            _keep(path, original)
        write_atomically(target, text, private=False)
    if target != path and not left_out:
        path.unlink()
    return Outcome("converted", target, note)


def _is_unnamed_cassette(path: Path) -> bool:
    """vcrpy adds no ending to the name that it is given."""
    with suppress(OSError):
        if path.is_file() and path.suffix not in (_KEPT, ".bak", ".txt", ".md") and not path.name.endswith("~"):
            with path.open("rb") as file:
                return file.read(32).replace(b"\r", b"").startswith(b"interactions:\n- request:")
    return False


def _holds(target: Path, cassette: Cassette) -> bool:
    with suppress(storage.CassetteError):
        return storage.load(target) == cassette
    return False


def _keep(path: Path, copy: Path) -> None:
    data = path.read_bytes()
    if os.path.lexists(copy) and copy.read_bytes() != data:
        raise ValueError(f"converts only in part, and {copy.name} is in the way of a copy")
    write_atomically(copy, data, private=False)
    shutil.copymode(path, copy)
