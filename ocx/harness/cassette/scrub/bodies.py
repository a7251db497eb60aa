"""Scrubbing a body so that its frames stay valid: checksums are made anew, and compressed frames packed again."""

import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from ocx.contract.limits import BODY_BYTES
from ocx.framing import connect
from ocx.harness.cassette.bodies import frame_ends
from ocx.harness.cassette.model import WireRequest, WireResponse
from ocx.harness.cassette.scrub import fields, formats, masks, slots, strands
from ocx.harness.cassette.scrub.masks import Span
from ocx.harness.cassette.scrub.secrets import Secrets
from ocx.harness.cassette.scrub.values import Verdict

Message = WireRequest | WireResponse

_PREFIX = connect.ConnectParser.PREFIX_BYTES
_EVENT_PRELUDE, _EVENT_CHECKSUM = 12, 4
_ONE_OBJECT = re.compile(rb"\s*+\{(?!.*?\}\r?\n\{)", re.DOTALL)
_HEX = re.compile(rb"(?:[0-9a-f]{2}){20,}+")
_LONGER_THAN_A_DELTA = 20


class _Piece(NamedTuple):
    stored: bytes
    open: bytes
    """The same, uncompressed."""


class Body:
    """A message's body with no frame compressed. Raises ValueError if it inflates past the limit."""

    def __init__(self, message: Message) -> None:
        self._message = message
        self._is_request = isinstance(message, WireRequest)
        self._form = (message.notation or "").partition(":")[0]
        self._is_protobuf = self._form in ("connect", "proto")
        self._content_type = message.headers.get("content-type", "").partition(";")[0].strip().lower()
        self._pieces = list(_pieces(message))
        self._data = b"".join(piece.open for piece in self._pieces)
        self._edges = list(accumulate((len(piece.open) for piece in self._pieces), initial=0))

    def secrets(self) -> Iterator[tuple[Iterable[str], Verdict]]:
        """The values that are in a credential's place, or that look like one."""
        yield from ((slot.secrets, slot.verdict) for slot in self._slots())
        yield (value for _, value in self._protobuf_credentials()), "secret"
        yield formats.keys_in(b"\0".join(self._texts())), "secret"

    def scrubbed(self, secrets: Secrets, guesses: Secrets) -> tuple[bytes, Callable[[int], int]]:
        """The new body, and where each offset of the old one now lies."""
        overwritten = partial(secrets.overwritten, is_read=not self._is_request)
        data, before, after = self._without_slots()
        if not self._is_request:
            # These come first, since one delta may hold enough of a key to be masked as a shorter one.
            found = strands.in_protobuf(data, self._messages()) if self._is_protobuf else strands.in_json(data)
            data = strands.overwritten_across(data, found, overwritten)
        data = self._without_guesses(overwritten(data), guesses)
        if not self._form:
            return data, lambda offset: masks.moved(offset, before, after)
        spans = zip(self._pieces, pairwise(self._edges), strict=True)
        closed = [_closed(self._message.notation, piece, data[start:end]) for piece, (start, end) in spans]
        before = list(accumulate((len(piece.stored) for piece in self._pieces), initial=0))
        after = list(accumulate(map(len, closed), initial=0))
        body = b"".join(closed)
        if any(piece.open is not piece.stored for piece in self._pieces):
            # Inflating skips a gzip header's fields, and whatever follows its end.
            body = overwritten(body)
        return body, lambda offset: masks.moved(offset, before, after)

    def _slots(self) -> Iterator[slots.Slot]:
        documents = self._documents(self._data)
        return slots.text_slots(self._data, documents, self._content_type, is_request=self._is_request)

    def _protobuf_credentials(self) -> list[tuple[int, str]]:
        return slots.protobuf_credentials(self._message.body, self._message.notation or "") if self._is_protobuf else []

    def _without_slots(self) -> tuple[bytes, list[int], list[int]]:
        """The data, and where its parts started before and after. Only outside frames may a mask be longer."""
        parts, before = [], [0]
        for (start, end), mask in slots.masked(self._data, self._slots(), is_read=not self._is_request):
            fits = len(mask) == end - start or not self._form
            short = (b"1" if mask.isdigit() else b"x") * (end - start) if not fits else b""
            parts += [self._data[before[-1] : start], short or mask]
            before += [start, end]
        parts.append(self._data[before[-1] :])
        data = b"".join(parts)
        for number, value in self._protobuf_credentials():
            # With its tag and length in front, even a short value is found only as a whole field.
            if len(raw := value.encode()) < 128 and not masks.JWT.fullmatch(raw):
                lead = bytes([number << 3 | 2 if number < 16 else number >> 4 & 0x7F, len(raw)])
                mask = masks.mask_like(raw, is_read=False) if len(raw) >= len(masks.MASK) else masks.mask(len(raw))
                data = data.replace(lead + raw, lead + mask)
        return data, [*before, len(self._data)], list(accumulate(map(len, parts), initial=0))

    def _without_guesses(self, data: bytes, guesses: Secrets) -> bytes:
        """A model's content keeps them."""
        if (clean := guesses.overwritten(data)) == data:
            return data
        result = bytearray(data)
        for start, end in self._documents(data):
            if clean[start:end] != data[start:end]:
                content = fields.Survey(data, start, end, is_request=self._is_request).content
                for left, right in fields.outside(content, start, end):
                    result[left:right] = clean[left:right]
        return bytes(result)

    def _documents(self, data: bytes) -> Iterator[Span]:
        """The places that may hold JSON: each event of a stream, or else the whole body."""
        if not self._form:
            yield from pairwise(sorted({0, *frame_ends(data, self._content_type), len(data)}))
        for start, end in pairwise(self._edges) if self._form else ():
            if self._form == "eventstream":
                payload = start + _EVENT_PRELUDE + int.from_bytes(data[start + 4 : start + 8])
                is_whole = end - start == int.from_bytes(data[start : start + 4])
                yield min(payload, end), end - _EVENT_CHECKSUM * is_whole
            elif self._form == "connect" and data[start] & connect.END:
                yield min(start + _PREFIX, end), end

    def _messages(self) -> Iterator[Span]:
        return ((start + _PREFIX * (self._form == "connect"), end) for start, end in pairwise(self._edges))

    def _texts(self) -> Iterator[bytes]:
        """The text in which to look for keys: each value alone, and a stream's deltas joined."""
        data, is_stream = self._data, not self._is_request
        if self._is_protobuf:
            # A tag or a length may look like a letter, so the fields are taken out of their messages.
            found = list(strands.in_protobuf(data, self._messages(), leaves_only=True))
            values = [data[start:end] for spans in [*found, self._documents(data)] for start, end in spans]
            yield from values
            for inner in (bytes.fromhex(value.decode()) for value in values if _HEX.fullmatch(value)):  # Cursor
                for spans in strands.in_protobuf(inner, [(0, len(inner))], leaves_only=True):
                    yield from (inner[start:end] for start, end in spans)
        else:
            yield data
            found = list(strands.in_json(data)) if is_stream and not _ONE_OBJECT.match(data) else []
        for spans in found if is_stream else ():
            pieces = [data[start:end] for start, end in spans]
            # The closing events of a stream repeat its whole text, which does not continue itself.
            kept = (new for old, new in pairwise([b"", *pieces]) if new != old or len(new) < _LONGER_THAN_A_DELTA)
            if len(deltas := list(kept)) > 1:
                yield b"".join(deltas)


def _pieces(message: Message) -> Iterator[_Piece]:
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
