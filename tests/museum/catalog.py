"""The museum: reference adapters that each have one bug which was reported and fixed in another project.

A test gets the lists with `runpy.run_path("tests/museum/catalog.py")`. `EXHIBITS` holds the reported bugs, and
`PLANTED` those with no report. Each one also runs alone:

    ocx certify --adapter tests/museum/google_bugs.py:ThoughtTokensLeftOut

An exhibit is our own model of a report, and none of the other project's code.
"""

import sys
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

_FOLDER = Path(__file__).parent
# `ocx certify --adapter` does the same, so that a file finds `seams`.
sys.path.insert(0, str(_FOLDER))


class Exhibit(NamedTuple):
    """A broken adapter. Its class has `kind`, `link`, `timed`, and a docstring that states the bug."""

    name: str
    adapter: type
    target: str
    """The value for `--adapter`."""


def _exhibits(pattern):
    return [
        Exhibit(name, value, f"{path}:{name}")
        for path in sorted(_FOLDER.glob(pattern))
        for name, value in vars(import_module(path.stem)).items()
        if isinstance(value, type) and "link" in vars(value)
    ]


EXHIBITS = _exhibits("*_bugs.py")
PLANTED = _exhibits("planted.py")
