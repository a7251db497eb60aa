"""Where a test's cassette lies. The pytest plugin imports this module, so it loads nothing heavy.

A test's own cassette is `cassettes/<module>/<name>.yaml`. vcrpy's plugins use other folders, and replace odd
characters in ways that cannot be undone. So an imported file keeps its name, and is found from the test's name.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from hashlib import md5, sha256
from itertools import islice
from pathlib import Path

FOLDER = re.compile(r"[\w-]*cassettes?|_*vcr", re.IGNORECASE)
"""The names of the folders in which imported cassettes are looked for."""

_LEVELS = 4
_PROJECT_FILES = ("pyproject.toml", "setup.py", ".git")
_ODD = r"[^\w.-]"
_LONG_STEM = 200
_OWN_FILE = re.compile(rb"^provenance:\s+(?:source:.*\s+)?kind: (?:recorded|authored)", re.MULTILINE)


def cassette_name(name: str) -> str:
    """The file stem for a test that is named like `TestClass.test_x[param]`."""
    safe = re.sub(r"[^\w.\[\]-]", "_", name)[:120]
    # Two tests must not share a file because their odd characters were replaced alike.
    return safe if safe == name else f"{safe}-{sha256(name.encode()).hexdigest()[:8]}"


def own_cassette(test_file: Path, name: str) -> Path:
    """Where ocx records the test `name` of `test_file`."""
    return test_file.parent / "cassettes" / test_file.stem / f"{cassette_name(name)}.yaml"


def find_cassette(test_file: Path, name: str) -> Path:
    """The test's own path, unless nothing is there and another recorder's file for this test is elsewhere."""
    own = own_cassette(test_file, name)
    if os.path.exists(own):
        return own
    folders = list(_folders(test_file))
    paths = (path for each in _names(test_file, name) for folder in folders for path in _files(folder, each))
    return next(filter(_is_foreign, paths), own)


def _folders(test_file: Path) -> Iterator[Path]:
    """The folders of cassettes beside the test and above it, each with and without a folder for the module."""
    for base in islice(test_file.parents, _LEVELS):
        module = test_file.relative_to(base).with_suffix("")
        for parent in (base, base / "fixtures"):
            for root in (parent / each for each in _listed(parent) if FOLDER.fullmatch(each)):
                yield from filter(os.path.isdir, dict.fromkeys([root / module, root / test_file.stem, root]))
        if any(os.path.exists(base / each) for each in _PROJECT_FILES):
            return


def _names(test_file: Path, name: str) -> Iterator[str]:
    """The plugins name only the innermost class, and some projects name none."""
    head, bracket, parameters = name.partition("[")
    *classes, function = head.split(".")
    yield ".".join([*classes[-1:], function]) + bracket + parameters
    if len(classes) > 1:
        yield name
    with suppress(OSError):
        # If another test has the same function name, a file without the class may be that one's.
        if classes and test_file.read_bytes().count(f"def {function}(".encode()) == 1:
            yield function + bracket + parameters


def _files(folder: Path, name: str) -> Iterator[Path]:
    """The files that may be named for the test, the surest first."""
    yield folder / f"{name.removesuffix('.yaml')}.yaml"  # pytest-vcr, where a `/` makes a folder.
    dashed = re.sub(r"""[<>?%*:|"'/\\]""", "-", name)  # pytest-recording
    yield folder / f"{dashed}.yaml"
    # A project's own rule replaces or drops each odd character, and may cut a long name.
    start = re.split(_ODD, name)[0]
    stems = [
        each.removesuffix(".yaml") for each in _listed(folder) if each.startswith(start) and each.endswith(".yaml")
    ]
    digest = md5(dashed.encode(), usedforsecurity=False).hexdigest()
    found = [stem for stem in stems if stem.endswith(f"...{digest}") or _is_spelling(stem, name)]
    if len(found) == 1:
        yield folder / f"{found[0]}.yaml"


def _is_spelling(stem: str, name: str) -> bool:
    ends = {0}
    for character in name:
        forms = (character, "-", "_", "") if re.match(_ODD, character) else (character,)
        ends = {end + len(form) for end in ends for form in forms if stem.startswith(form, end)}
        if not ends or (len(stem) >= _LONG_STEM and len(stem) in ends):
            break
    return len(stem) in ends


def _listed(folder: Path) -> list[str]:
    with suppress(OSError):
        return sorted(os.listdir(folder))
    return []


def _is_foreign(path: Path) -> bool:
    """Imported, or yet to be. A file that ocx recorded under this name belongs to another test."""
    with suppress(OSError, ValueError), open(path, "rb") as file:
        return not _OWN_FILE.search(file.read(4096))
    return False
