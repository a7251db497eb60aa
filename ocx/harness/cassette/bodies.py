"""Reading a stored body: undoing its `content-encoding`, finding its frames, and turning it into plain data."""

import io
import json
import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from email import message_from_bytes
from hashlib import sha256
from typing import Any
from urllib.parse import parse_qsl

from ocx.contract.errors import AppError
from ocx.contract.limits import BODY_BYTES
from ocx.framing.connect import ConnectParser
from ocx.framing.inflate import ENCODINGS, Inflater
from ocx.harness.cassette import notation as notations


def decoded(body: bytes, encoding: str) -> bytes:
    """The body without its encoding, since what stays encoded cannot be scrubbed.

    Raises ValueError for an unknown encoding, a damaged body, or one that grows past the limit.
    """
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


_SSE_END = re.compile(rb"\r\n\r\n|\n\n|\r\r")
_LINE_END = re.compile(rb"\n")
_ENDS = {"text/event-stream": _SSE_END, "application/x-ndjson": _LINE_END, "application/jsonl": _LINE_END}


def frame_ends(body: bytes, content_type: str, notation: str | None = None) -> list[int]:
    """Empty for a body that is not a stream."""
    if notation:
        return [] if notation.startswith("proto:") else notations.frame_ends(notation, body)
    pattern = _ENDS.get(content_type)
    return [match.end() for match in pattern.finditer(body)] if pattern else []


def payload_end(body: bytes, marker: bytes) -> int | None:
    """The end of the first line that matches a pattern: where a reader of a text wire can first act on it."""
    match = re.search(rb"(?:%b)[^\r\n]*" % marker, body)
    return match and match.end()


def as_data(body: bytes, content_type: str, notation: str | None) -> Any:
    """Text, or else a digest, if it has no structure that we know."""
    label = content_type.lower()
    if notation and notation != "eventstream":
        return protobuf_messages(body, notation)
    if label.startswith("multipart/"):
        return _multipart(body, content_type)
    with suppress(ValueError, RecursionError):
        return json.loads(body)
    if label.startswith("application/x-www-form-urlencoded") and b"=" in body:
        return dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))
    return _opaque(body)


def protobuf_messages(body: bytes, notation: str, convert: Callable[[Any, Any], Any] | None = None) -> list[Any]:
    """The messages that can be read, with the field names of the .proto file. `convert` is that of `to_data`."""
    from google.protobuf.message import DecodeError

    from ocx.harness.cassette.protobuf import as_json_value, message_class, to_data

    kind, messages = message_class(notation), []
    frames = (
        (frame.payload for frame in ConnectParser().feed(body) if not frame.end)
        if notation.startswith("connect:")
        else [body]
    )
    with suppress(AppError):
        for payload in frames:
            with suppress(DecodeError, ValueError):
                # A message of a type that we lack has no field that we know, so its bytes stand for it.
                messages.append(to_data(kind.FromString(payload), convert or as_json_value) or _opaque(payload))
    return messages


def _multipart(body: bytes, content_type: str) -> dict[str, list[Any]]:
    fields: dict[str, list[Any]] = {}
    for part in message_from_bytes(f"content-type: {content_type}\r\n\r\n".encode() + body).walk():
        if isinstance(payload := part.get_payload(decode=True), bytes):
            name = str(part.get_param("name", header="content-disposition"))
            fields.setdefault(name, []).append(_opaque(payload))
    return fields


def _opaque(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return f"{len(data)} bytes, SHA-256 {sha256(data).hexdigest()[:16]}"
