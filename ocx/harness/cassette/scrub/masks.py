"""Overwriting secrets in bytes. The length never changes, so chunk boundaries and length prefixes still hold."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate

MASK = "REDACTED"
MASKED = re.compile(rf"{MASK}x*")
Span = tuple[int, int]

_JSON_STRING = re.compile(rb'"(\w+)"\s*:\s*"((?:[^"\\]+|\\.)++)"')
_PROTOBUF_DEPTH = 8


def mask(length: int) -> bytes:
    return MASK.ljust(length, "x").encode() if length >= len(MASK) else b"x" * length


def overwritten_across(data: bytes, strands: Iterable[list[Span]], overwritten: Callable[[bytes], bytes]) -> bytes:
    """Without the secrets that appear when a strand's pieces are joined, as a model's deltas are."""
    result = bytearray(data)
    for spans in strands:
        joined = b"".join(data[start:end] for start, end in spans) if len(spans) > 1 else b""
        if (clean := overwritten(joined)) != joined:
            for (start, end), at in zip(
                spans, accumulate((end - start for start, end in spans), initial=0), strict=False
            ):
                result[start:end] = clean[at : at + end - start]
    return bytes(result)


def json_strands(data: bytes) -> Iterable[list[Span]]:
    """For each key, where its string values lie."""
    strands: dict[bytes, list[Span]] = defaultdict(list)
    for found in _JSON_STRING.finditer(data):
        strands[found[1]].append(found.span(2))
    return strands.values()


def protobuf_strands(data: bytes, messages: Iterable[Span]) -> Iterable[list[Span]]:
    """For each path of field numbers, where its values lie. No schema is needed, so unknown fields count too."""
    strands: dict[tuple[int, ...], list[Span]] = defaultdict(list)

    def walk(path: tuple[int, ...], start: int, end: int) -> None:
        for number, span in _delimited_fields(data, start, end):
            strands[*path, number].append(span)
            if len(path) < _PROTOBUF_DEPTH:
                walk((*path, number), *span)

    for message in messages:
        walk((), *message)
    return strands.values()


def moved(offset: int, before: list[int], after: list[int]) -> int:
    """An offset once frames that started at `before` start at `after`."""
    index = bisect_right(before, offset) - 1
    return min(after[index] + offset - before[index], after[min(index + 1, len(after) - 1)])


def _delimited_fields(data: bytes, at: int, end: int) -> Iterator[tuple[int, Span]]:
    def varint() -> int:
        nonlocal at
        value = 0
        for shift in range(0, 70, 7):
            if at >= end:
                break
            value, at = value | (data[at] & 0x7F) << shift, at + 1
            if data[at - 1] < 0x80:
                break
        return value

    while at < end:
        number, kind = divmod(varint(), 8)
        if kind not in (0, 1, 2, 5):
            return
        size = {1: 8, 5: 4}.get(kind) or varint()
        if kind == 2 and at + size <= end:
            yield number, (at, at + size)
        at += size if kind else 0
