"""A body as a list of frames of plain data, whatever its framing. Keep-alives are left out."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from ocx.contract.errors import AppError
from ocx.framing.connect import ConnectParser
from ocx.framing.eventstream import KIND_HEADERS, EventStreamParser
from ocx.framing.sse import SseParser
from ocx.harness.cassette.bodies import as_data
from ocx.harness.cassette.model import WireRequest, WireResponse

STREAMS = ("sse", "ndjson", "array", "eventstream", "connect")
WORD = re.compile(r"[A-Za-z#][\w./#-]{0,79}")

_KEEP_ALIVE = re.compile(r"(?i)(?:.*[._-])?(?:ping|heartbeat|keep[_-]?alive)(?:Event)?")
_SSE = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:data:|event:|id:|retry:|:)")
# A chunk with one of these keys is of the stream's only kind, even if a server gives it a name.
_CHUNK_KEYS = frozenset({"choices", "candidates", "done"})
_BY_WIRE_TYPE = {2: "", 3: []}


class Frame(NamedTuple):
    """One event of a stream, or a whole body."""

    event: str
    """Its kind. Empty if the wire has only one."""
    data: Any
    name: str = ""
    """What SSE's `event:` line says, which a client may read in place of the `type` in the data."""


def framed(message: WireRequest | WireResponse) -> tuple[str, list[Frame]]:
    """The name of the body's framing, and its frames."""
    framing, frames = _split(message)
    if framing == "connect":  # Devin's keep-alive repeats its first frame.
        frames[1:] = [
            each for each in frames[1:] if not isinstance(each.data, dict) or set(each.data) != {"message_id"}
        ]
    return framing, [frame for frame in frames if not _KEEP_ALIVE.fullmatch(frame.event)]


def _split(message: WireRequest | WireResponse) -> tuple[str, list[Frame]]:
    body, notation = message.body, message.notation
    if not body.strip() and not (body and notation):
        return "empty", []
    if notation:
        frames: list[Frame] = []
        try:
            frames.extend(_binary(body, notation))
        except (AppError, ValueError):
            return f"damaged {notation.partition(':')[0]}", frames
        return notation.partition(":")[0], frames
    if _SSE.match(body):
        parser = SseParser(limit=len(body))
        events = [*parser.feed(body), *parser.close()]
        return "sse", [_event(_json(data), (name or b"").decode(errors="replace")) for name, data in events if data]
    content_type = message.headers.get("content-type", "")
    data = as_data(body, content_type, None)
    if isinstance(data, str) or "ndjson" in content_type:
        lines = [_json(line) for line in body.splitlines() if line.strip()]
        return ("ndjson", [_event(line) for line in lines]) if isinstance(lines[0], dict) else ("opaque", [])
    if isinstance(data, list) and any(isinstance(item, dict) and "candidates" in item for item in data):
        return "array", [Frame("", item) for item in data]  # Google streams so without `alt=sse`.
    return "whole", [Frame("", data)]


def _event(data: Any, name: str = "") -> Frame:
    name = "" if name == "message" else name
    if not isinstance(data, dict):
        text = data.strip() if isinstance(data, str) else ""
        return Frame(text if text == "[DONE]" or _KEEP_ALIVE.fullmatch(text) else name, data, name)
    tag = data.get("type")
    event = tag if isinstance(tag, str) and WORD.fullmatch(tag) else name
    if _CHUNK_KEYS & data.keys() and not _KEEP_ALIVE.fullmatch(event):
        event = ""
    return Frame(event, data, name)


def _json(data: bytes) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(data)
    return data.decode(errors="replace")


def _binary(body: bytes, notation: str) -> Iterator[Frame]:
    if notation == "eventstream":
        for event in EventStreamParser().feed(body):
            name = next((event.headers[key] for key in KIND_HEADERS.values() if key in event.headers), "")
            yield Frame(str(name), _json(event.payload))
    elif notation.startswith("connect:"):
        for frame in ConnectParser().feed(body):
            yield Frame("end", _json(frame.payload)) if frame.end else _protobuf(frame.payload, notation)
    else:
        yield _protobuf(body, notation)


def _protobuf(payload: bytes, notation: str) -> Frame:
    from google.protobuf.message import DecodeError
    from google.protobuf.unknown_fields import UnknownFieldSet

    from ocx.harness.cassette.protobuf import as_json_value, message_class, to_data

    def unknown_fields(message: Any) -> dict[str, Any]:
        fields: Any = UnknownFieldSet(message)
        return {f"#{each.field_number}": _BY_WIRE_TYPE.get(each.wire_type, 0) for each in fields}

    def without_data(field: Any, value: Any) -> Any:
        return {} if isinstance(value, dict) else "" if isinstance(value, bytes) else as_json_value(field, value)

    try:
        message: Any = message_class(notation).FromString(payload)
    except DecodeError as error:
        raise ValueError(str(error)) from None
    data, names, kind = to_data(message, without_data, unknown_fields), [], message.DESCRIPTOR
    # A message that is only a `oneof` is an envelope: the member that is set names the event.
    while kind and len(kind.oneofs) == 1 and len(kind.oneofs[0].fields) > 1 and isinstance(data, dict):
        members = {field.name: field.message_type for field in kind.oneofs[0].fields}
        member = next((key for key in data if key in members), None) or next((k for k in data if k[0] == "#"), None)
        if not member:
            break
        names.append(member)
        inner, kind = data.pop(member), members.get(member)
        data = data | inner if isinstance(inner, dict) else data
    return Frame(".".join(names), data)
