"""Comparing a recorded value, in which secrets are masked, with a live one, in which they are not.

The scrubber may have learned a secret from any exchange, so scrubbing the live request alone cannot give the same
text. Instead, each masked run of a recorded string is a wildcard. It stands for one key-like word of any length, or
for any text that is no longer than the run. It does not swallow a sentence that was added after the secret.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ocx.harness.cassette.scrub.masks import DIGITS, MASK, MASKED_DIGITS
from ocx.harness.cassette.scrub.names import is_credential_header
from ocx.harness.replay.matching.ignored_fields import as_structure

# Two of Unicode's noncharacters, which no text holds and which a user's pattern does not mistake for a word.
SECRET = "\ufdd0"
"""Stands for one character of a masked run. A value that holds nothing else matches any value."""
MASKED = "\ufdd1"
"""Stands for the text that a `mask` pattern found."""
ABSENT: Any = type("Absent", (), {"__repr__": lambda self: "nothing"})()
"""Stands for a key or an item that only the other side has."""

# The mask as it is, in hex, and in base64 at each of its three alignments: its start, and what repeats after that.
_SPELLINGS = {
    MASK: "x",
    MASK.encode().hex(): "78",
    **dict.fromkeys(("UkVEQUNURUR4", "RURBQ1RFRHh4", "REFDVEVEeHh4"), "eHh4"),
}
# People write `[REDACTED]` in their own prompts.
_RUN = re.compile(
    rf"(?!(?<=\[){MASK}\])(?:{'|'.join(f'{start}(?:{more})*' for start, more in _SPELLINGS.items())})"
    rf"|{MASKED_DIGITS.pattern}"
)
_ONLY_A_CREDENTIAL = re.compile(rf"(?:\w+ )?{SECRET}+")
# An echoed mask does not say how long the text was that it hides.
_ECHOED = SECRET * 200
_RUNS = re.compile(f"({SECRET}+)")
_KEY_LIKE = re.compile(rf"[\w.~+/=:$%@|*{SECRET}{MASKED}-]*", re.ASCII)
_WORD = re.compile(rf"[\w{SECRET}]+")
_MOST_ENDS = 16

Place = tuple[str | int, ...]


class Mismatch(NamedTuple):
    """One place at which two values differ."""

    place: Place
    recorded: Any
    seen: Any


def masked_spans(text: str) -> list[tuple[int, int]]:
    """Where the scrubber has overwritten something."""
    is_masked = len(text) >= len(MASK) and any(start in text for start in (*_SPELLINGS, DIGITS))
    return [run.span() for run in _RUN.finditer(text)] if is_masked else []


def with_wildcards(text: str) -> str:
    """The text with `SECRET` in place of each masked character."""
    return _RUN.sub(lambda run: SECRET * len(run[0]), text) if masked_spans(text) else text


def readable(value: Any) -> Any:
    """The value as a message shows it."""
    if isinstance(value, dict):
        return {readable(name): readable(item) for name, item in value.items()}
    if isinstance(value, list):
        return [readable(item) for item in value]
    return _RUNS.sub(MASK, value).replace(MASKED, "<masked>") if isinstance(value, str) else value


def leaves(value: Any) -> Iterator[str]:
    """Each string and number in a value, as text."""
    waiting = [value]
    while waiting:
        item = waiting.pop()
        if isinstance(item, dict | list):
            waiting += item.values() if isinstance(item, dict) else item
        else:
            yield str(item)


def words(value: Any) -> set[str]:
    """The whole words of a value. Every value that fits it has them too."""
    texts = (text for text in leaves(value) if not _ONLY_A_CREDENTIAL.fullmatch(text))
    return {word for word in _WORD.findall(" ".join(texts)) if SECRET not in word}


def fits(recorded: Any, seen: Any) -> bool:
    """Whether the live value is the recorded one, but for its secrets."""
    return next(mismatches(recorded, seen), None) is None


def mismatches(recorded: Any, seen: Any, place: Place = ()) -> Iterator[Mismatch]:
    """Each place at which the live value does not fit the recorded one."""
    if isinstance(recorded, dict) and isinstance(seen, dict):
        for name in recorded | seen:
            yield from mismatches(recorded.get(name, ABSENT), seen.get(name, ABSENT), (*place, name))
    elif isinstance(recorded, list) and isinstance(seen, list):
        # The surplus comes first, since it is the cheapest difference to find.
        shared = min(len(recorded), len(seen))
        for index in (*range(shared, max(len(recorded), len(seen))), *range(shared)):
            old, new = (items[index] if index < len(items) else ABSENT for items in (recorded, seen))
            yield from mismatches(old, new, (*place, index))
    elif not (_leaf_fits(recorded, seen, optional=place[:1] == ("query",)) or _is_unset(place, recorded, seen)):
        yield Mismatch(place, recorded, seen)


def fits_as_echo(recorded: Any, seen: Any) -> bool:
    """Whether they differ only where the client sends back a mask that a replayed response gave it."""
    return all(
        old is not ABSENT and isinstance(new, str) and _leaf_fits(_RUNS.sub(_ECHOED, new), old, optional=False)
        for _, old, new in mismatches(recorded, seen)
    )


def _is_unset(place: Place, recorded: Any, seen: Any) -> bool:
    """With no key in its environment, a client may leave the field out, or send a scheme alone."""
    if not (isinstance(recorded, str) and _ONLY_A_CREDENTIAL.fullmatch(recorded) and place[:1] == ("body",)):
        return False
    return is_credential_header(str(place[-1])) and seen in (ABSENT, None, "", recorded.rstrip(SECRET).strip())


def _leaf_fits(recorded: Any, seen: Any, *, optional: bool) -> bool:
    if not (isinstance(recorded, str) and SECRET in recorded):
        return type(recorded) is type(seen) and bool(recorded == seen)  # Python takes True for 1.
    if not recorded.strip(SECRET):
        return optional or seen is not ABSENT
    return isinstance(seen, str) and (_text_fits(recorded, seen) or _json_fits(recorded, seen))


def _json_fits(recorded: str, seen: str) -> bool:
    """For settings that are JSON as text, in which a key that is not set is `null`."""
    old, new = as_structure(recorded), as_structure(seen)
    return not isinstance(old, str) and fits(old, new)


def _text_fits(recorded: str, seen: str) -> bool:
    """Follows every offset that the text so far can end at. A regular expression would backtrack without bound."""
    first, *rest = _RUNS.split(recorded)
    if not (seen.startswith(first) and seen.endswith(rest[-1])):
        return False
    ends = [len(first)]
    for run, literal in zip(rest[::2], rest[1::2], strict=True):
        starts, ends, searched, word_end = ends, [], 0, -1
        for start in starts:
            if start > word_end and (word := _KEY_LIKE.match(seen, start)):
                word_end = word.end()
            limit = min(max(start + len(run), word_end), len(seen))
            if not literal and limit == len(seen):
                return True
            at = max(start, searched)
            while literal and (at := seen.find(literal, at, limit + len(literal))) >= 0:
                ends.append(at + len(literal))
                at += 1
            searched = limit + 1
        del ends[_MOST_ENDS:-_MOST_ENDS]  # Only text that repeats itself has so many.
    return len(seen) in ends
