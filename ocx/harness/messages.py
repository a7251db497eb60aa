"""A stored body as plain data, whatever its form: JSON, a form, multipart, or protobuf frames."""

import json
from contextlib import suppress
from email import message_from_bytes
from hashlib import sha256
from typing import Any
from urllib.parse import parse_qsl

from ocx.contract.errors import AppError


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


def protobuf_messages(body: bytes, notation: str) -> list[Any]:
    """The messages that can be read, with the field names of the .proto file."""
    from google.protobuf.json_format import MessageToDict
    from google.protobuf.message import DecodeError

    from ocx.framing.connect import ConnectParser
    from ocx.harness.conversation import message_class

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
                messages.append(
                    MessageToDict(kind.FromString(payload), preserving_proto_field_name=True) or _opaque(payload)
                )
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
