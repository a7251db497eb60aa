"""The narrowest settings under which a request would match a recorded one. Each is tried before it is offered."""

import json
import os
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from ocx.harness.replay.matching.ignored_fields import as_structure
from ocx.harness.replay.matching.request_key import RequestKey
from ocx.harness.replay.matching.settings import Matching
from ocx.harness.replay.matching.wildcards import ABSENT, MASKED, SECRET, Mismatch, Place, fits, mismatches

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*"
# Text that changes from run to run. Where one pattern holds another, the longer comes first.
_CHANGING = (
    r"/(?:private/)?var/folders/[\w./+-]+",
    *dict.fromkeys(
        rf"{re.escape(folder)}/[\w./-]+" for folder in (os.environ.get("TMPDIR", "").rstrip("/"), "/tmp") if folder
    ),
    r"[A-Z]:\\[\w.~\\-]*\\Temp\\[\w.\\-]+",
    r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}",
    r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d)?(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?",
    r"\d{4}-\d\d-\d\d",
    r"\b\d\d?[/.]\d\d?[/.]\d{4}\b",
    rf"{_MONTH} +\d\d?,? \d{{4}}",
    rf"\d\d? {_MONTH} \d{{4}}",
    r"\b(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day)?\b",
    r"\b\d\d?:\d\d(?::\d\d)?(?:\.\d+)?(?: ?[AP]M)?",
    r"\b1\d{9}(?:\d{3})?(?:\.\d+)?\b",
    r"(?:localhost|127\.0\.0\.1):\d+",
    r"[0-9a-f]{32}",
)
_CONTEXT = 300
_LONGEST_TRIED = 200_000
_MOST_MISMATCHES = 200
_MOST_IGNORED = 5
_ORIGIN = ("scheme", "host", "port")
_PARTS = ("method", *_ORIGIN, "path", "query", "body", "raw_body", "headers")


def differences(recorded: RequestKey, seen: RequestKey) -> list[Mismatch]:
    """Where two requests differ, up to a limit."""
    origins = recorded.origin(), seen.origin()
    hosts = [Mismatch(("origin",), *origins)] if all(origins) and not fits(*origins) else []
    selectors = recorded.selectors, seen.selectors
    headers = mismatches(*selectors, ("headers",)) if all(selectors) else ()
    return [*hosts, *headers, *islice(mismatches(recorded.meaning, seen.meaning), _MOST_MISMATCHES)]


def suggested(recorded: RequestKey, seen: RequestKey) -> Matching | None:
    """Settings that add to the present ones. None if the two requests have too little in common."""
    matching, found = seen.matching, differences(recorded, seen)
    if any(each.place == ("method",) for each in found):
        return None
    for widened in (_with_masks, _with_ignored, _with_fewer_parts, _with_fewer_parts):
        if found and (wider := widened(matching, found)) != matching:
            matching = wider
            found = differences(*(RequestKey(key.request, matching, key.source) for key in (recorded, seen)))
    is_unrelated = "path" in seen.matching.parts - matching.parts and (
        "body" not in matching.parts or matching.ignore != seen.matching.ignore or not seen.request.body
    )
    if found or is_unrelated:
        return None
    if "body" in seen.matching.parts - matching.parts:
        # What was added for the body is of no use once the body is left out.
        plain = Matching(seen.matching.ignore, seen.matching.mask, matching.match_on)
        if not differences(*(RequestKey(key.request, plain, key.source) for key in (recorded, seen))):
            return plain
    return matching


def as_arguments(matching: Matching, present: Matching) -> str:
    """The settings that differ from the present ones, as Python's keyword arguments."""
    spelled = {
        "ignore": [json.dumps(path, ensure_ascii=False) for path in matching.ignore],
        "mask": [_literal(pattern) for pattern in matching.mask],
        "match_on": [json.dumps(word) for word in matching.match_on],
    }
    changed = (name for name in spelled if getattr(matching, name) != getattr(present, name))
    return ", ".join(f"{name}=[{', '.join(spelled[name])}]" for name in changed)


def _literal(pattern: re.Pattern[str]) -> str:
    if pattern != re.compile(text := pattern.pattern):
        return repr(pattern)
    return f'r"{text}"' if '"' not in text and text.isprintable() else repr(text)


def _with_masks(matching: Matching, found: list[Mismatch]) -> Matching:
    needed = {pattern for each in _inside_json(found) for pattern in masks_for(each)}
    patterns = [*(each for each in _CHANGING if each in needed), *sorted(needed.difference(_CHANGING))]
    return Matching(matching.ignore, [*matching.mask, *patterns], matching.match_on)


def masks_for(mismatch: Mismatch) -> list[str]:
    """The fewest patterns that make two texts equal, or none if no known pattern does."""
    place, old, new = mismatch
    if not (isinstance(old, str) and isinstance(new, str)) or place == ("origin",):
        return []
    if SECRET not in old:
        old, new = _around_difference(old, new)
    if len(old) + len(new) > _LONGEST_TRIED:
        return []

    def suffice(patterns: list[str]) -> bool:
        texts = [old, new]
        for pattern in patterns:
            texts = [re.sub(pattern, MASKED, text) for text in texts]
        return fits(*texts)

    patterns = [pattern for pattern in _CHANGING if re.search(pattern, old) or re.search(pattern, new)]
    if not suffice(patterns):
        return _segment_mask(mismatch.recorded, mismatch.seen) if place == ("path",) else []
    for pattern in patterns[::-1]:
        if suffice(fewer := [each for each in patterns if each != pattern]):
            patterns = fewer
    return patterns


def _around_difference(old: str, new: str) -> tuple[str, str]:
    sizes = range(1, min(len(old), len(new)) + 1)
    head = bisect_left(sizes, True, key=lambda size: old[:size] != new[:size])
    tail = bisect_left(sizes[: len(sizes) - head], True, key=lambda size: old[-size:] != new[-size:])
    start, cut = max(head - _CONTEXT, 0), max(tail - _CONTEXT, 0)
    return old[start : len(old) - cut], new[start : len(new) - cut]


def _segment_mask(old: str, new: str) -> list[str]:
    """For two paths that differ in one id, such as that of a file."""
    before, after = old.split("/"), new.split("/")
    changed = [at for at, pair in enumerate(zip(before, after, strict=False)) if not fits(*pair)]
    if len(before) != len(after) or len(changed) != 1 or changed[0] < 2:
        return []
    [at] = changed
    is_id = all(re.search(r"[\d_-]", steps[at]) for steps in (before, after))
    return [f"/{before[at - 1]}/[^/?]+"] if is_id and re.fullmatch(r"[\w-]+", before[at - 1]) else []


def _with_ignored(matching: Matching, found: list[Mismatch]) -> Matching:
    places = [each.place for each in _inside_json(found) if each.place[0] in ("body", "query", "headers")]
    # A header that `match_on` names is better taken out of that setting.
    places = [place for place in places if len(place) > 1 and f"{place[0]}.{place[1]}" not in matching.parts]
    # A field that differs in several items of a list is named once.
    counts = Counter(map(_in_any_item, places))
    named = (_in_any_item(place) if counts[_in_any_item(place)] > 1 else place for place in places)
    paths = dict.fromkeys(".".join(map(str, place if place[0] == "headers" else place[1:])) for place in named)
    if len(paths) > _MOST_IGNORED or any("" in path.split(".") or MASKED in path for path in paths):
        return matching
    return Matching([*matching.ignore, *paths], matching.mask, matching.match_on)


def _in_any_item(place: Place) -> Place:
    """Surplus items keep their numbers, since `*` in the last step would empty the whole list."""
    return (*("*" if isinstance(step, int) else step for step in place[:-1]), place[-1])


def _inside_json(found: list[Mismatch]) -> Iterator[Mismatch]:
    for each in found:
        old, new = as_structure(each.recorded), as_structure(each.seen)
        is_json = isinstance(each.recorded, str) and each.seen is not ABSENT and each.place[0] in ("body", "query")
        inner = list(islice(mismatches(old, new, each.place), _MOST_IGNORED + 1)) if is_json else []
        is_narrower = 0 < len(inner) <= _MOST_IGNORED and inner[0].place != each.place
        yield from _inside_json(inner) if is_narrower else [each]


def _with_fewer_parts(matching: Matching, found: list[Mismatch]) -> Matching:
    parts = set(matching.parts)
    for place, old, new in found:
        if place == ("origin",):
            pieces = (re.findall(r"(.*)://(.*?)(?::(\d+))?$", origin)[0] for origin in (old, new))
            parts -= {part for part, *pair in zip(_ORIGIN, *pieces, strict=True) if not fits(*pair)}
        elif place[0] == "raw_body":
            parts = parts - {"raw_body"} | {"body"}
        else:
            parts.discard(header if (header := ".".join(map(str, place[:2]))) in parts else str(place[0]))
    words = [*(part for part in _PARTS if part in parts), *sorted(parts.difference(_PARTS))]
    if parts.issuperset(address := (*_ORIGIN, "path", "query")):
        words = ["url" if word == "path" else word for word in words if word == "path" or word not in address]
    return Matching(matching.ignore, matching.mask, words) if words else matching
