"""Removing the fields that the `ignore` setting names from a parsed part of a request."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import Any

_Path = tuple[str, ...]


def without(value: Any, ignore: tuple[str, ...], part: str) -> Any:
    """The body, query or headers without the ignored fields. `part` says which of them it is."""
    return _pruned(value, _paths(ignore, part))


def as_structure(value: Any) -> Any:
    """The object or list that a JSON text spells. Any other value stays as it is."""
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            return json.loads(value, strict=False)
    return value


@cache
def _paths(ignore: tuple[str, ...], part: str) -> frozenset[_Path]:
    """A path may also be written as a miss shows it, such as `body.messages[0].name`."""
    spellings = {each for path in ignore for each in (path, re.sub(r"\[(\d+|\*)\]", r".\1", path))}
    below = {path.removeprefix(f"{part}.") for path in spellings if path.startswith(f"{part}.")}
    if part == "headers":
        return frozenset((path.lower(),) for path in below)
    return frozenset(tuple(path.split(".")) for path in spellings | below)


def _pruned(value: Any, paths: frozenset[_Path]) -> Any:
    if not paths:
        return value
    value = as_structure(value)
    if not isinstance(value, dict | list):
        return value
    items: Iterable[tuple[Any, Any]] = value.items() if isinstance(value, dict) else enumerate(value)
    kept = {name: _pruned(item, rest) for name, item in items if () not in (rest := _below(str(name), paths))}
    return kept if isinstance(value, dict) else list(kept.values())


def _below(name: str, paths: frozenset[_Path]) -> frozenset[_Path]:
    """What is left of each path that starts with this name. A name may hold dots of its own."""
    steps = tuple(name.split("."))
    return frozenset(
        path[len(steps) :] if path[: len(steps)] == steps else path[1:]
        for path in paths
        if path[: len(steps)] == steps or _step(path[0]).fullmatch(name)
    )


@cache
def _step(step: str) -> re.Pattern[str]:
    return re.compile(".*".join(map(re.escape, re.split(r"\*+", step))), re.DOTALL)
