"""Scrubbing a body so that its frames stay valid: checksums are made anew, and compressed frames packed again."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import accumulate, pairwise
from typing import NamedTuple

from ocx.contract.limits import BODY_BYTES
from ocx.framing import connect
from ocx.harness.cassette.bodies import frame_ends
from ocx.harness.cassette.model import WireRequest, WireResponse
from ocx.harness.cassette.scrub import masks, slots
from ocx.harness.cassette.scrub.secrets import Secrets

_PREFIX = connect.ConnectParser.PREFIX_BYTES


class _Piece(NamedTuple):
    stored: bytes
    open: bytes
    """The same, uncompressed."""


def opened(message: WireRequest | WireResponse) -> bytes:
    return b"".join(piece.open for piece in _pieces(message))


def scrubbed_body(message: WireRequest | WireResponse, secrets: Secrets) -> tuple[bytes, Callable[[int], int]]:
    """The new body, and where each offset of the old one now lies."""
    pieces = list(_pieces(message))
    edges = list(accumulate((len(piece.open) for piece in pieces), initial=0))
    data = _overwritten(message, b"".join(piece.open for piece in pieces), edges, secrets)
    closed = [
        _closed(message.notation, piece, data[a:b]) for piece, (a, b) in zip(pieces, pairwise(edges), strict=True)
    ]
    before = list(accumulate((len(piece.stored) for piece in pieces), initial=0))
    after = list(accumulate(map(len, closed), initial=0))
    body = b"".join(closed)
    if any(piece.open is not piece.stored for piece in pieces):
        # Inflating skips a gzip header's fields, and whatever follows its end.
        body = secrets.overwritten(body)
    return body, lambda offset: masks.moved(offset, before, after)


def _overwritten(message: WireRequest | WireResponse, data: bytes, edges: list[int], secrets: Secrets) -> bytes:
    for slot in slots.body_slots(message):
        data = slot.sub(
            lambda m: m.string[m.start() : m.start(1)] + masks.mask(len(m[1])) + m.string[m.end(1) : m.end()], data
        )
    for value in slots.in_protobuf(message):
        # With its length in front, even a short value is found only as a whole field.
        if len(raw := value.encode()) < 128:
            data = data.replace(bytes([len(raw)]) + raw, bytes([len(raw)]) + masks.mask(len(raw)))
    data = secrets.overwritten(data)
    if isinstance(message, WireRequest):
        return data
    if (message.notation or "").startswith("connect:"):
        payloads = ((start + _PREFIX, end) for start, end in pairwise(edges))
        return masks.overwritten_across(data, masks.protobuf_strands(data, payloads), secrets.overwritten)
    return masks.overwritten_across(data, masks.json_strands(data), secrets.overwritten)


def _pieces(message: WireRequest | WireResponse) -> Iterator[_Piece]:
    body, notation, inflated = message.body, message.notation or "", 0
    for start, end in pairwise(sorted({0, *frame_ends(body, "", message.notation), len(body)})):
        stored = unpacked = body[start:end]
        if notation.startswith("connect:") and stored[0] & connect.COMPRESSED:
            if payload := _salvaged(stored[_PREFIX:], BODY_BYTES - inflated)[0]:
                unpacked = connect.encode(payload, end=bool(stored[0] & connect.END))
                inflated += len(payload)
            if inflated > BODY_BYTES:
                raise ValueError(f"a body's frames inflate past the limit of {BODY_BYTES} bytes")
        yield _Piece(stored, unpacked)


def _salvaged(packed: bytes, limit: int) -> tuple[bytes, bool]:
    """All that can be inflated, even from a cut or damaged frame, and whether it was sound."""
    inflater, payload = zlib.decompressobj(31), bytearray()
    with suppress(zlib.error):
        return inflater.decompress(packed, limit + 1), inflater.eof
    # A byte at a time, since an error takes with it the output of the same call.
    inflater = zlib.decompressobj(31)
    with suppress(zlib.error):
        for at in range(len(packed)):
            payload += inflater.decompress(packed[at : at + 1])
    return bytes(payload), False


def _closed(notation: str | None, piece: _Piece, clean: bytes) -> bytes:
    stored = piece.stored
    if clean == piece.open:
        return stored
    if piece.open is not stored:
        packed = connect.encode(clean[_PREFIX:], end=bool(stored[0] & connect.END), compressed=True)
        is_whole = len(stored) == _PREFIX + int.from_bytes(stored[1:_PREFIX])
        if not is_whole:
            return packed[:-1]
        # A damaged frame stays damaged.
        return packed if _salvaged(stored[_PREFIX:], BODY_BYTES)[1] else packed[:-1] + bytes([packed[-1] ^ 1])
    if notation == "eventstream" and zlib.crc32(stored[:-4]).to_bytes(4) == stored[-4:]:
        return clean[:-4] + zlib.crc32(clean[:-4]).to_bytes(4)
    return clean
