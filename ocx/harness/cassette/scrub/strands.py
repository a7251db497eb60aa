"""A model's text comes in deltas, and a secret may lie across them. A strand is the places of one field's values."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import accumulate

from ocx.harness.cassette.scrub.masks import Span

_JSON_STRING = re.compile(rb'"(\w++)"\s*+:\s*+"((?:[^"\\]++|\\.)++)"')
_PROTOBUF_DEPTH = 8


def overwritten_across(data: bytes, strands: Iterable[list[Span]], overwritten: Callable[[bytes], bytes]) -> bytes:
    """Without the secrets that appear when a strand's pieces are joined."""
    result = bytearray(data)
    for spans in (spans for spans in strands if len(spans) > 1):
        joined = b"".join(data[start:end] for start, end in spans)
        if (clean := overwritten(joined)) != joined:
            offsets = accumulate((end - start for start, end in spans), initial=0)
            for (start, end), at in zip(spans, offsets, strict=False):
                if clean[at : at + end - start] != data[start:end]:
                    result[start:end] = clean[at : at + end - start]
    return bytes(result)


def in_json(data: bytes) -> Iterable[list[Span]]:
    """For each key, where its string values lie."""
    strands: dict[bytes, list[Span]] = defaultdict(list)
    for found in _JSON_STRING.finditer(data):
        strands[found[1]].append(found.span(2))
    return strands.values()


def in_protobuf(data: bytes, messages: Iterable[Span], *, leaves_only: bool = False) -> Iterable[list[Span]]:
    """For each path of field numbers, where its values lie. No schema is needed, so unknown fields count too.

    With `leaves_only`, a value that starts like a message and can be read as one gives way to its fields.
    """
    strands: dict[tuple[int, ...], list[Span]] = defaultdict(list)

    def walk(path: tuple[int, ...], fields: list[tuple[int, Span]]) -> None:
        for number, (start, end) in fields:
            inner, is_whole = _delimited_fields(data, start, end) if len(path) < _PROTOBUF_DEPTH else ([], False)
            # Text may happen to parse as a message too, but it seldom starts with a control character.
            if not (leaves_only and is_whole and inner and data[start] < 0x20):
                strands[*path, number].append((start, end))
            if is_whole:
                walk((*path, number), inner)

    for message in messages:
        walk((), _delimited_fields(data, *message)[0])
    return strands.values()


def _delimited_fields(data: bytes, at: int, end: int) -> tuple[list[tuple[int, Span]], bool]:
    """The fields that have a length, and whether all the bytes were fields."""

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

    fields: list[tuple[int, Span]] = []
    while at < end:
        number, kind = divmod(varint(), 8)
        if kind not in (0, 1, 2, 5):
            return fields, False
        size = {1: 8, 5: 4}.get(kind) or varint()
        if kind == 2 and at + size <= end:
            fields.append((number, (at, at + size)))
        at += size if kind else 0
    return fields, at == end
