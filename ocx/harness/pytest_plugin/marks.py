"""A test's settings and its cassette, from the ini file, its marks and the command line, in that order."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any

import pytest

from ocx.harness.replay.naming import find_cassette, own_cassette

# A test adds to these lists, so that it need not repeat the project's.
_ADDED = ("ignore", "mask", "scrub_env", "hosts", "ignore_hosts")


def from_ini(given: dict[str, Any]) -> dict[str, Any]:
    """The settings that the ini file gives. A number that is none stays text, and is refused later by name."""
    found = {name: value for name, value in given.items() if value}
    if "fault_at" in found:
        found["fault_at"] = list(map(_number, found["fault_at"]))
    if "fault_times" in found:
        found["fault_times"] = _number(found["fault_times"])
    return found


def _number(text: object) -> object:
    return int(str(text)) if str(text).isdecimal() else text


def settings_of(node: Any, ini: dict[str, Any], more_marks: Iterable[pytest.Mark] = ()) -> dict[str, Any]:
    """A test's own mark is laid over its class's and its module's. Raises ValueError."""
    settings = dict(ini)
    own, outer = [*node.own_markers, *more_marks], list(node.parent.iter_markers())
    for mark in reversed([each for each in [*own, *outer] if each.name == "ocx"]):
        if mark.args:
            raise ValueError(f"The ocx mark takes only named settings, such as cassette={mark.args[0]!r}.")
        for name, value in mark.kwargs.items():
            adds = name in _ADDED and settings.get(name) and value
            settings[name] = [*_listed(settings[name]), *_listed(value)] if adds else value
    if mode := node.config.getoption("--ocx-record"):
        settings["record_mode"] = mode
    return settings


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple | set | frozenset) else [value]


def name_of(node: Any, own_name: str | None = None) -> str:
    """`TestClass.test_x[param]`."""
    classes = [each.name for each in node.listchain() if isinstance(each, pytest.Class)]
    return ".".join([*classes, own_name or node.name])


def tag_of(test_file: Path, name: str) -> str:
    """How a shared cassette names a test. It does not depend on where pytest was started."""
    return f"{test_file.stem}::{name}"


def cassette_of(test_file: Path, name: str, settings: dict[str, Any]) -> Path:
    """The cassette that the settings name, or else the test's own."""
    named = settings.get("cassette")
    if not isinstance(named, str | PathLike | None):
        raise ValueError(f"cassette must be one path, not {named!r}.")
    if named:
        return test_file.parent / named
    # Only an imported file is found under another recorder's name, so a new recording must take the test's own.
    return (own_cassette if settings.get("record_mode") == "all" else find_cassette)(test_file, name)
