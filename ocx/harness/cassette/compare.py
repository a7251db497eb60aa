"""Comparing a value with a pattern from a cassette, and saying where they differ."""

import json
import re
from collections.abc import Iterator
from typing import Any, Self

_SHOWN = 200
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Difference(str):
    """The sentence "place: expected ..., seen ...", which keeps its three parts."""

    place: str
    expected: str
    seen: str

    def __new__(cls, place: str, expected: str, seen: str) -> Self:
        sentence = super().__new__(cls, f"{place}: expected {expected}, seen {seen}")
        sentence.place, sentence.expected, sentence.seen = place, expected, seen
        return sentence


def differences(pattern: Any, value: Any, place: str) -> Iterator[Difference]:
    """An object needs the pattern's keys, a list its very items; None means absent, and `*` stands for any text."""
    if isinstance(pattern, dict) and isinstance(value, dict):
        for key, inner in pattern.items():
            yield from differences(inner, value.get(key), f"{place}.{key}")
    elif isinstance(pattern, list) and isinstance(value, list) and len(pattern) == len(value):
        for index, (inner, item) in enumerate(zip(pattern, value, strict=True)):
            yield from differences(inner, item, f"{place}[{index}]")
    elif not _fits(pattern, value):
        yield difference(place, pattern, value)


def difference(place: str, expected: Any, seen: Any) -> Difference:
    if isinstance(expected, str) and isinstance(seen, str) and max(len(expected), len(seen)) > _SHOWN:
        same = next((i for i, pair in enumerate(zip(expected, seen, strict=False)) if pair[0] != pair[1]), None)
        start = max(0, (min(len(expected), len(seen)) if same is None else same) - 40)
        place, expected, seen = f"{place} from character {start}" if start else place, expected[start:], seen[start:]
    return Difference(place, shown(expected), shown(seen))


def shown(value: Any) -> str:
    """A value on one line of plain ASCII, so that a terminal takes none of it for a command."""
    text = "nothing" if value is None else json.dumps(value, default=repr)
    return text if len(text) <= _SHOWN else f"{text[:_SHOWN]}..."


def terminal_safe(text: str) -> str:
    """Text that cannot move a terminal's cursor or reorder a line."""
    return _CONTROLS.sub(lambda odd: ascii(odd[0])[1:-1], text)


def _fits(pattern: Any, value: Any) -> bool:
    if pattern == "*":
        return value is not None
    if isinstance(pattern, str) and isinstance(value, str) and "*" in pattern:
        return re.fullmatch(".*".join(map(re.escape, pattern.split("*"))), value, re.DOTALL) is not None
    return bool(pattern == value) and isinstance(pattern, bool) == isinstance(value, bool)
