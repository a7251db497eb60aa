"""The settings that tune which requests count as the same. They are checked when made, so a mistake is named early."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

_ADDRESS = ("scheme", "host", "port", "path", "query")
_WORDS = {word: (word,) for word in ("method", *_ADDRESS, "body", "raw_body", "headers")} | {
    "uri": _ADDRESS,
    "url": _ADDRESS,
}
_ONE_HEADER = re.compile(r"headers?[.:]([\w!#$%&'*+.^`|~-]+)", re.ASCII)
DEFAULT_MATCH_ON = ("method", "url", "body")


@dataclass(frozen=True, init=False)
class Matching:
    """What to leave out when a request is compared with a recorded one. Raises ValueError for a bad setting."""

    ignore: tuple[str, ...]
    """Dotted paths in the body, in which `*` stands for any key or index, and names of query parameters."""
    mask: tuple[re.Pattern[str], ...]
    """Text that these find counts as equal, in every string of both requests."""
    match_on: tuple[str, ...]
    """The parts of a request that are compared."""

    def __init__(
        self,
        ignore: str | Iterable[str] | None = (),
        mask: str | re.Pattern[str] | Iterable[str | re.Pattern[str]] | None = (),
        match_on: str | Iterable[str] | None = None,
    ) -> None:
        words = DEFAULT_MATCH_ON if match_on is None else _items("match_on", match_on)
        if not words:
            raise ValueError("match_on is empty. Name at least one part of a request, or leave the setting out.")
        object.__setattr__(self, "ignore", tuple(map(_path, _items("ignore", ignore))))
        object.__setattr__(self, "mask", tuple(map(_pattern, _items("mask", mask, re.Pattern))))
        object.__setattr__(self, "match_on", tuple(map(_word, words)))

    @cached_property
    def parts(self) -> frozenset[str]:
        """`match_on`, with `url` and `uri` spelled out."""
        return frozenset(part for word in self.match_on for part in _WORDS.get(word, (word,)))


def _items(setting: str, given: Any, other: type = str) -> tuple[Any, ...]:
    if given is None:
        return ()
    is_list = isinstance(given, Iterable) and not isinstance(given, str | bytes | dict)
    items = tuple(given) if is_list else (given,)
    for item in items:
        if not isinstance(item, (str, other)):
            raise ValueError(f"{setting} takes a list of strings, and {item!r} is not a string.")
    return items


def _path(path: str) -> str:
    if "" in path.split("."):
        raise ValueError(f"ignore has {path!r}, which is not a dotted path such as 'messages.*.name'.")
    return path


def _pattern(given: str | re.Pattern[Any]) -> re.Pattern[str]:
    try:
        pattern = re.compile(given)
    except (re.error, OverflowError) as error:
        raise ValueError(f"mask has {given!r}, which is not a regular expression: {error}.") from None
    if not isinstance(pattern.pattern, str) or not pattern.pattern:
        raise ValueError(f"mask has {pattern.pattern!r}, but needs a pattern of text that is not empty.")
    return pattern


def _word(word: str) -> str:
    if header := _ONE_HEADER.fullmatch(word):
        return f"headers.{header[1].lower()}"
    if word not in _WORDS:
        raise ValueError(f"match_on has {word!r}. Use {', '.join(_WORDS)}, or headers.NAME for one header.")
    return word
