"""Turning what people wrote into our types, with an error that names the place and suggests the nearest key."""

import re
from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")


def convert(data: Any, into: type[T]) -> T:
    """Like `msgspec.convert`. Raises ValueError, and never repeats a free-form value, which may be a key."""
    try:
        return msgspec.convert(data, into)
    except msgspec.ValidationError as error:
        problem = str(error)
    if unknown := re.search(r"unknown field `([^`]*)`", problem):
        from difflib import get_close_matches

        known = {key.lower(): key for key in _keys(msgspec.inspect.type_info(into), set()) if key != unknown[1]}
        if nearest := get_close_matches(unknown[1].lower(), known, n=1):
            problem += f"; did you mean `{known[nearest[0]]}`?"
    raise ValueError(problem.replace("Object contains unknown field", "Unknown key"))


def _keys(info: Any, seen: set[type]) -> Iterator[str]:
    inner = [*getattr(info, "types", ()), getattr(info, "item_type", None), getattr(info, "value_type", None)]
    if isinstance(info, msgspec.inspect.StructType) and info.cls not in seen:
        seen.add(info.cls)
        yield from (field.encode_name for field in info.fields)
        inner += [field.type for field in info.fields]
    for child in filter(None, inner):
        yield from _keys(child, seen)
