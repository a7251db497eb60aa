"""Undoing the `content-encoding` of a whole stored body, within a limit. What stays encoded cannot be scrubbed."""

import io
import zlib

from ocx.contract.errors import AppError
from ocx.contract.limits import BODY_BYTES
from ocx.framing.inflate import ENCODINGS, Inflater


def decoded(body: bytes, encoding: str) -> bytes:
    """Raises ValueError for an unknown encoding, a damaged body, or one that grows past the limit."""
    for layer in reversed([name.strip() for name in encoding.lower().split(",")]):
        if body and layer not in ("", "identity"):
            body = _undo(body, layer)
            if len(body) > BODY_BYTES:
                raise ValueError(f"a {layer} body inflates past the limit of {BODY_BYTES} bytes")
    return body


def _undo(body: bytes, encoding: str) -> bytes:
    import brotli
    import zstandard

    try:
        if encoding == "br":
            return bytes(brotli.Decompressor().process(body, output_buffer_limit=BODY_BYTES + 1))
        if encoding == "zstd":
            return (
                zstandard.ZstdDecompressor()
                .stream_reader(io.BytesIO(body), read_across_frames=True)
                .read(BODY_BYTES + 1)
            )
        if encoding not in ENCODINGS:
            raise ValueError(f"the content-encoding {encoding!r} is unknown")
        inflated = bytearray()
        for piece in Inflater().feed(body):
            inflated += piece
            if len(inflated) > BODY_BYTES:
                break
        return bytes(inflated)
    except (AppError, zlib.error, brotli.error, zstandard.ZstdError):
        raise ValueError(f"a {encoding} body is damaged") from None
