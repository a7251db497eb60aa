"""AWS event-stream frames, both ways. A frame is delivered only when both of its checksums hold."""

import struct
from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType
from zlib import crc32

import msgspec

from ocx.contract.errors import AppError
from ocx.contract.limits import FRAME_BYTES, MIB
from ocx.framing.prefixed import PrefixedParser

HeaderValue = bool | int | bytes | str
"""A timestamp is read as its milliseconds, a UUID as its 16 bytes."""

HEADER_BYTES = 128 * 1024

_PRELUDE = struct.Struct(">III")  # total length, headers length, CRC of those two
_CRC_BYTES = 4
_OVERHEAD = _PRELUDE.size + _CRC_BYTES

_TRUE, _FALSE, _INT8, _INT16, _INT32, _INT64, _BYTES, _STRING, _TIMESTAMP, _UUID = range(10)
_FIXED_WIDTHS = {_TRUE: 0, _FALSE: 0, _INT8: 1, _INT16: 2, _INT32: 4, _INT64: 8, _TIMESTAMP: 8, _UUID: 16}

KIND_HEADERS = {"event": ":event-type", "exception": ":exception-type", "error": ":error-code"}
"""For each `:message-type`, the header that says which event or failure it is."""


class Frame(msgspec.Struct, frozen=True, gc=False):
    headers: Mapping[str, HeaderValue]
    """In wire order, such as `:event-type`, `:content-type` and `:message-type`."""
    payload: bytes


class EventStreamParser(PrefixedParser[Frame]):
    """Reads an event stream. What the headers mean is for each wire to say."""

    PREFIX_BYTES = _PRELUDE.size

    @staticmethod
    def measure(prefix: bytes | bytearray) -> int:
        total, header_bytes, checksum = _PRELUDE.unpack_from(prefix)
        if crc32(prefix[:8]) != checksum:
            raise _malformed("has a wrong prelude checksum")
        if total > FRAME_BYTES:
            raise _malformed(f"is larger than {FRAME_BYTES // MIB} MiB")
        if header_bytes > HEADER_BYTES:
            raise _malformed(f"has more than {HEADER_BYTES // 1024} KiB of headers")
        if total < header_bytes + _OVERHEAD:
            raise _malformed("is too short for its headers")
        return int(total)

    @staticmethod
    def decode(whole: bytes) -> Frame:
        if crc32(whole[:-_CRC_BYTES]) != int.from_bytes(whole[-_CRC_BYTES:]):
            raise _malformed("has a wrong checksum")
        payload_start = _PRELUDE.size + int.from_bytes(whole[4:8])
        return Frame(_read_headers(whole[_PRELUDE.size : payload_start]), whole[payload_start:-_CRC_BYTES])


def encode(headers: Mapping[str, HeaderValue], payload: bytes) -> bytes:
    """One frame. It may pass the limits, so that a fake can send an oversized one."""
    block = b"".join(_encode_header(name, value) for name, value in headers.items())
    lengths = struct.pack(">II", _OVERHEAD + len(block) + len(payload), len(block))
    return _with_crc(_with_crc(lengths) + block + payload)


def usual_headers(kind: str, message_type: str = "event") -> dict[str, HeaderValue]:
    """The headers of a JSON frame, in the order in which AWS sends them."""
    return {KIND_HEADERS[message_type]: kind, ":content-type": "application/json", ":message-type": message_type}


def encode_event(event_type: str, payload: bytes) -> bytes:
    """An event frame around a JSON payload."""
    return encode(usual_headers(event_type), payload)


def encode_exception(exception_type: str, payload: bytes) -> bytes:
    """A frame that fails the stream, such as `ThrottlingException`, around a JSON payload."""
    return encode(usual_headers(exception_type, "exception"), payload)


# A stream repeats a few header blocks, so each is parsed once; the result is shared, hence read-only.
@lru_cache(maxsize=32)
def _read_headers(block: bytes) -> Mapping[str, HeaderValue]:
    headers: dict[str, HeaderValue] = {}
    offset = 0

    def take(count: int) -> bytes:
        nonlocal offset
        offset += count
        if offset > len(block):
            raise _malformed("has a header that is cut short")
        return block[offset - count : offset]

    try:
        while offset < len(block):
            name = take(take(1)[0]).decode()
            kind = take(1)[0]
            if kind > _UUID:
                raise _malformed(f"has a header of the unknown type {kind}")
            if name in headers:
                raise _malformed("has the same header twice")
            width = _FIXED_WIDTHS[kind] if kind in _FIXED_WIDTHS else int.from_bytes(take(2))
            headers[name] = _header_value(kind, take(width))
    except UnicodeDecodeError:
        raise _malformed("has a header that is not UTF-8") from None
    return MappingProxyType(headers)


def _header_value(kind: int, data: bytes) -> HeaderValue:
    if kind == _STRING:
        return data.decode()
    if kind in (_BYTES, _UUID):
        return data
    if kind in (_TRUE, _FALSE):
        return kind == _TRUE
    return int.from_bytes(data, signed=True)


def _encode_header(name: str, value: HeaderValue) -> bytes:
    try:
        if isinstance(value, bool):
            kind, data = _TRUE if value else _FALSE, b""
        elif isinstance(value, int):
            kind = _INT32 if -(2**31) <= value < 2**31 else _INT64
            data = value.to_bytes(_FIXED_WIDTHS[kind], signed=True)
        else:
            kind, data = (_STRING, value.encode()) if isinstance(value, str) else (_BYTES, value)
            data = len(data).to_bytes(2) + data
        label = name.encode()
        return len(label).to_bytes(1) + label + kind.to_bytes(1) + data
    except OverflowError:
        raise ValueError(f"the name or value of the event-stream header {name[:40]!r} is too large") from None


def _with_crc(data: bytes) -> bytes:
    return data + crc32(data).to_bytes(_CRC_BYTES)


def _malformed(problem: str) -> AppError:
    return AppError("PROTOCOL_ERROR", f"An event-stream frame {problem}.")
