"""What stands in a secret's place. A mask keeps the form that a client may parse, and `MASKED` recognises it.

A mask has the length of what it hides wherever it can, so that chunk boundaries and length prefixes still hold.
"""

import base64
import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress

from ocx.harness.cassette.scrub import tree

MASK = "REDACTED"
DIGITS = "73322833"  # MASK on a telephone's keys.
_UUID_TAIL = "-0000-4000-8000-000000000000"
MASKED_DIGITS = re.compile(rf"{DIGITS}(?:{_UUID_TAIL}|0*)")
"""Matches the mask of a number or a UUID."""
MASKED = re.compile(rf"(?:{MASK}x*|{MASKED_DIGITS.pattern})")
Span = tuple[int, int]

_NUMBER = re.compile(rb"-?\d++(?:\.\d++)?(?:[eE][+-]?\d++)?")
_UUID = re.compile(rb"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
JWT = re.compile(rb"(eyJ[\w-]++)\.(e[wy][\w-]++)\.([\w-]*+)")
# They say who issued a token and what it allows, and clients check them.
_PUBLIC_CLAIMS = frozenset({"iss", "aud", "scope", "scp"})


def mask(length: int) -> bytes:
    """The plain mask of this length."""
    return MASK.ljust(length, "x").encode() if length >= len(MASK) else b"x" * length


def mask_like(value: bytes, *, is_read: bool) -> bytes:
    """A mask of the value's length and form, or longer if the value is shorter than `MASK`.

    `is_read` says that a client will read it in a response. Only then is a JWT's structure worth keeping.
    """
    if _NUMBER.fullmatch(value):
        return DIGITS.ljust(len(value), "0").encode()
    if _UUID.fullmatch(value):
        return (DIGITS + _UUID_TAIL).encode()
    if is_read and (token := JWT.fullmatch(value)):
        with suppress(ValueError):
            return _masked_jwt(*token.groups())
    return mask(max(len(value), len(MASK)))


def _masked_jwt(header: bytes, payload: bytes, signature: bytes) -> bytes:
    """A token that decodes to the same claims, with their times, but names nobody and is signed by nobody."""
    claims = bytearray(base64.urlsafe_b64decode(payload + b"=="))
    for node in _private_claims(tree.parse(bytes(claims), 0, len(claims))):
        value = bytes(claims[node.start : node.end])
        if len(value) >= len(MASK):
            claims[node.start : node.end] = mask_like(value, is_read=False)
        elif node.name.endswith(("name", "email")):
            claims[node.start : node.end] = mask(len(value))
    # A strict decoder wants the spare bits of the last character to be zero.
    unsigned = mask(len(signature))[:-1] + b"A" if signature else b""
    return b".".join([header, base64.urlsafe_b64encode(claims).rstrip(b"="), unsigned])


def _private_claims(parent: tree.Node) -> Iterator[tree.Node]:
    for node in parent.children:
        if node.name not in _PUBLIC_CLAIMS:
            yield from [node] if node.kind == "string" else _private_claims(node)


def moved(offset: int, before: list[int], after: list[int]) -> int:
    """An offset once the pieces that started at `before` start at `after`."""
    index = bisect_right(before, offset) - 1
    return min(after[index] + offset - before[index], after[min(index + 1, len(after) - 1)])
