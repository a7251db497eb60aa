"""Decoding a provider's JSON into structs. Whatever cannot be read is a `PROTOCOL_ERROR` that quotes none of it."""

import json
import math
import re
from typing import Any, TypeVar

import msgspec

from ocx.contract.errors import AppError

T = TypeVar("T")

UNREADABLE = (ValueError, RecursionError)
"""What msgspec raises for bad JSON, bad UTF-8, a wrong shape or endless nesting."""
_SURROGATE_ESCAPE = re.compile(rb"\\u[dD][89a-fA-F]")


class MalformedPayload(AppError):
    def __init__(self) -> None:
        super().__init__("PROTOCOL_ERROR", "The provider sent JSON that is malformed or has an unexpected shape.")


def decode_json(decoder: msgspec.json.Decoder[T], data: bytes) -> T:
    """Decode a whole body or frame. A lone surrogate escape, which msgspec refuses, becomes U+FFFD."""
    try:
        return decoder.decode(data)
    except UNREADABLE:
        return decode_with_surrogates(decoder, data, keep=False)


def decode_with_surrogates(decoder: msgspec.json.Decoder[T], data: bytes, *, keep: bool) -> T:
    try:
        if _SURROGATE_ESCAPE.search(data):
            value: Any = json.loads(data, parse_float=_finite, parse_constant=_finite)
            if not keep:
                return decoder.decode(rejoin(json.dumps(value, ensure_ascii=False)))
            converted: T = msgspec.convert(value, decoder.type)
            return converted
    except UNREADABLE:
        pass
    raise MalformedPayload from None


def _finite(number: str) -> float:
    """Python reads NaN and 1e999, which are not JSON and must not reach a tool's arguments."""
    if not math.isfinite(value := float(number)):
        raise ValueError(number)
    return value


def encode_json(value: object) -> bytes:
    """The JSON of what a provider sent. Half a surrogate pair becomes U+FFFD."""
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError:
        return rejoin(json.dumps(value, ensure_ascii=False, separators=(",", ":"))).encode()


def as_arguments(value: object) -> str:
    """The text of arguments that a provider sent as an object."""
    return encode_json(value).decode()


def rejoin(text: str) -> str:
    """Pair up adjacent surrogates, and replace any that stay alone."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


class SurrogateJoiner:
    """Holds back the first half of a pair that a provider split across two deltas."""

    def __init__(self) -> None:
        self.held = ""

    def feed(self, text: str) -> str:
        text = self.held + text
        self.held = text[-1:] if "\ud800" <= text[-1:] <= "\udbff" else ""
        return rejoin(text[:-1] if self.held else text)
