"""Connect streaming frames and their end-of-stream JSON, both ways. No payload passes FRAME_BYTES, even inflated."""

import base64
import struct
import zlib
from typing import Any

import msgspec

from ocx.contract.errors import AppError
from ocx.contract.limits import FRAME_BYTES, MIB
from ocx.framing.prefixed import PrefixedParser

COMPRESSED = 0x01
END = 0x02

_PREFIX = struct.Struct(">BI")
_GZIP = 16 + zlib.MAX_WBITS
# zlib would stamp the operating system here; a fixed header gives the same frame on every machine.
_GZIP_HEADER = bytes.fromhex("1f8b08000000000000ff")
_TOO_LARGE = f"A Connect frame is larger than {FRAME_BYTES // MIB} MiB."


class Frame(msgspec.Struct, frozen=True, gc=False):
    payload: bytes
    """Already inflated: a protobuf message or, if `end`, the JSON for `read_end`."""
    end: bool = False
    compressed: bool = False


class ConnectParser(PrefixedParser[Frame]):
    """Reads a Connect stream. Whether an end frame must come, or may be followed, is for each wire to say."""

    PREFIX_BYTES = _PREFIX.size

    @staticmethod
    def measure(prefix: bytes | bytearray) -> int:
        flags, length = _PREFIX.unpack_from(prefix)
        if flags > COMPRESSED | END:
            raise AppError("PROTOCOL_ERROR", f"The body is not a Connect stream: a frame has the flags {flags:#04x}.")
        if length > FRAME_BYTES:
            raise AppError("PROTOCOL_ERROR", _TOO_LARGE)
        return _PREFIX.size + int(length)

    @staticmethod
    def decode(whole: bytes) -> Frame:
        flags, payload = whole[0], whole[_PREFIX.size :]
        if flags & COMPRESSED:
            return Frame(_inflate(payload), flags >= END, True)
        return Frame(payload, flags >= END)


def encode(payload: bytes, *, end: bool = False, compressed: bool = False) -> bytes:
    """One frame. It may pass the limit, so that a fake can send an oversized one."""
    if compressed:
        trailer = struct.pack("<II", zlib.crc32(payload), len(payload))
        payload = _GZIP_HEADER + zlib.compress(payload, wbits=-zlib.MAX_WBITS) + trailer
    return _PREFIX.pack(END * end | COMPRESSED * compressed, len(payload)) + payload


def _inflate(packed: bytes) -> bytes:
    if not packed:  # Connect forbids inflating an empty message, whatever its flag says.
        return b""
    inflater = zlib.decompressobj(_GZIP)
    try:
        payload = inflater.decompress(packed, FRAME_BYTES + 1)
    except zlib.error:
        raise AppError("PROTOCOL_ERROR", "A compressed Connect frame is not valid gzip.") from None
    if len(payload) > FRAME_BYTES:
        raise AppError("PROTOCOL_ERROR", _TOO_LARGE)
    if not inflater.eof or inflater.unused_data:
        raise AppError("PROTOCOL_ERROR", "A compressed Connect frame does not end where its gzip data does.")
    return payload


class Detail(msgspec.Struct, frozen=True):
    type: str
    """The full name of a protobuf message."""
    value: bytes


class RpcError(msgspec.Struct, frozen=True):
    """A failure in the provider's own words, which may echo a key: classify it, never forward it."""

    code: str = "unknown"
    message: str = ""
    details: tuple[Detail, ...] = ()


def read_end(payload: bytes) -> RpcError | None:
    """The failure in an end frame, or None if the stream ended well. Raises PROTOCOL_ERROR unless it is an object."""
    end = _json_object(payload)
    if end is None:
        raise AppError("PROTOCOL_ERROR", "The end frame of a Connect stream is not a JSON object.")
    error = end.get("error")
    return None if error is None else _rpc_error(error if isinstance(error, dict) else {"message": error})


def read_error(body: bytes) -> RpcError | None:
    """The failure in the body of a non-200 reply, or None if it is not Connect's, such as a proxy's page."""
    error = _json_object(body)
    return _rpc_error(error) if error and isinstance(error.get("code"), str) else None


def encode_end(error: RpcError | None = None, *, compressed: bool = False) -> bytes:
    """The whole frame that ends a stream."""
    payload = b"{}" if error is None else b'{"error":%b}' % encode_error(error)
    return encode(payload, end=True, compressed=compressed)


def encode_error(error: RpcError) -> bytes:
    """The body of a non-200 reply."""
    fields: dict[str, object] = {"code": error.code, "message": error.message}
    if error.details:
        fields["details"] = [
            {"type": detail.type, "value": base64.b64encode(detail.value).rstrip(b"=").decode()}
            for detail in error.details
        ]
    return msgspec.json.encode(fields)


def _json_object(data: bytes) -> dict[str, Any] | None:
    try:
        return msgspec.json.decode(data, type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None


def _rpc_error(fields: dict[str, Any]) -> RpcError:
    # A malformed part is dropped alone, so that it cannot hide the code of the failure.
    texts = {name: text for name in ("code", "message") if isinstance(text := fields.get(name), str) and text}
    entries = fields.get("details")
    details = map(_detail, entries) if isinstance(entries, list) else ()
    return RpcError(**texts, details=tuple(filter(None, details)))


def _detail(entry: object) -> Detail | None:
    match entry:
        case {"type": str(name), "value": str(value)}:
            try:  # Connect leaves the padding out; this decoder ignores any excess.
                return Detail(name, base64.urlsafe_b64decode(value + "=="))
            except ValueError:
                return None
    return None
