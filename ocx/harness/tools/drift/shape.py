"""What is left of a message once ids, times, prose, counts and tool arguments are taken away."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from ocx.contract.errors import AppError
from ocx.framing.connect import ConnectParser
from ocx.framing.eventstream import KIND_HEADERS, EventStreamParser
from ocx.framing.sse import SseParser
from ocx.harness.cassette.bodies import as_data
from ocx.harness.cassette.model import WireRequest, WireResponse

_ENUM_KEY = re.compile(
    r"(?i)(?:.*_)?(?:type|object|role|status|phase|code)|(?:finish|stop|done|block)_?reason|reason|modality|tool_choice"
)
_WORD = re.compile(r"[A-Za-z][\w./-]{0,79}")
# The caller's own data, and maps whose keys are data.
_OPAQUE = re.compile(
    r"args|arguments|partialArgs|input_?[sS]chema|parameters(JsonSchema)?|schema|response_?(Json)?[sS]chema|logit_bias|model_info"
)
_OPAQUE_OBJECT = re.compile(r"(?:^|\.)(?:input|functionResponse\.response|function_response\.response)$")
_KEEP_ALIVE = re.compile(r"(?i).*(?:ping|heartbeat|keep-?alive)")
_MILESTONE = re.compile(r"(?:^|\.)(?:finish_reason|usage|delta\.(?:content|tool_calls))$")
# Whether the prose ran into the limit is not the wire's shape.
_SAME = {"length": "stop", "max_tokens": "end_turn", "MAX_TOKENS": "STOP"}
_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", int: "number", float: "number"}
_BY_WIRE_TYPE = {2: "", 3: []}

Place = tuple[str, str]
"""An event's kind, and a path within it."""


class Frame(NamedTuple):
    name: str
    """What the framing calls it, if anything."""
    data: Any

    @property
    def kind(self) -> str:
        inner = self.data.get("type") if isinstance(self.data, dict) else None
        return self.name or (inner if isinstance(inner, str) else "")


class MessageShape:
    def __init__(self, message: WireRequest | WireResponse) -> None:
        self.framing, self.frames = _framed(message)
        self.types: dict[Place, set[str]] = defaultdict(set)
        self.values: dict[Place, set[str]] = defaultdict(set)
        self.parents: dict[Place, Place] = {}
        self.firsts: dict[str, int] = {}
        """The frame in which each kind of event, and each part of an answer, first comes."""
        self.kinds: set[str] = set()
        for index, frame in enumerate(self.frames):
            if not _KEEP_ALIVE.fullmatch(frame.kind):
                self._add(index, frame)

    def _add(self, index: int, frame: Frame) -> None:
        kind = frame.kind
        self.kinds.add(kind)
        if kind:
            self.firsts.setdefault(kind, index)
        for path, parent, holder, key in walk([frame.data], ""):
            value, place = holder[key], (kind, path)
            self.types[place].add(_TYPES.get(type(value), "null"))
            self.parents[place] = (kind, parent)
            if isinstance(value, str) and _ENUM_KEY.fullmatch(str(key)) and _WORD.fullmatch(value):
                self.values[place].add(_SAME.get(value, value))
            elif key == "done" and isinstance(value, bool):
                self.values[place].add(json.dumps(value))
            if value and not kind and _MILESTONE.search(path):
                self.firsts.setdefault(path, index)


def walk(holder: Any, path: str, *, top: bool = True) -> Iterator[tuple[str, str, Any, Any]]:
    """Each value's path, its parent's path, its container and its key. A list's items are told apart by `type`."""
    for key, value in list(holder.items() if isinstance(holder, dict) else enumerate(holder)):
        tag = value.get("type") if isinstance(value, dict) else None
        step = f".{key}" if isinstance(key, str) else f"[{tag if isinstance(tag, str) else ''}]"
        inner = "" if top else (path + step).removeprefix(".")
        yield inner, path, holder, key
        opaque = _OPAQUE.fullmatch(str(key)) or (isinstance(value, dict) and _OPAQUE_OBJECT.search(inner))
        if isinstance(value, dict | list) and not opaque:
            yield from walk(value, inner, top=False)


def _framed(message: WireRequest | WireResponse) -> tuple[str, list[Frame]]:
    body, notation = message.body, message.notation
    if not body.strip():
        return "empty", []
    if notation:
        frames: list[Frame] = []
        try:
            frames.extend(_binary(body, notation))
        except (AppError, ValueError):
            return f"damaged {notation.partition(':')[0]}", frames
        return notation.partition(":")[0], frames
    if re.match(rb"(?:\xef\xbb\xbf)?\s*(?:data:|event:|id:|retry:|:)", body):
        parser = SseParser()
        events = [*parser.feed(body), *parser.close()]
        return "sse", [_event((name or b"").decode(errors="replace"), data) for name, data in events if data]
    content_type = message.headers.get("content-type", "")
    data = as_data(body, content_type, None)
    if isinstance(data, str) or "ndjson" in content_type:
        lines = [_json(line) for line in body.splitlines() if line.strip()]
        return ("ndjson", [Frame("", line) for line in lines]) if isinstance(lines[0], dict) else ("opaque", [])
    return "whole", [Frame("", data)]


def _event(name: str, data: bytes) -> Frame:
    return Frame("[DONE]" if data.strip() == b"[DONE]" else "" if name == "message" else name, _json(data))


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
        if isinstance(value, int) and field.name.endswith("reason") and not field.enum_type:
            return f"number-{value}"
        return {} if isinstance(value, dict) else "" if isinstance(value, bytes) else as_json_value(field, value)

    try:
        return Frame("", to_data(message_class(notation).FromString(payload), without_data, unknown_fields))
    except DecodeError as error:
        raise ValueError(str(error)) from None
