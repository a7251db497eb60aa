"""What a request means: all of it but credentials, key order, multipart boundaries and ids that each run mints."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import parse_qs, unquote

from ocx.harness.cassette.bodies import as_data, protobuf_messages
from ocx.harness.cassette.compare import difference
from ocx.harness.cassette.model import WireRequest
from ocx.harness.cassette.scrub import masks, slots

_UUID = re.compile(r"[\w-]{0,12}?[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE)
_ID_KEY = re.compile(r"id|uuid|.*(?:_id|Id)")
_CALL_ID_KEYS = frozenset({"id", "call_id", "tool_call_id", "tool_use_id", "toolUseId"})
_VOLATILE_KEYS = re.compile(
    r"(?:request|session|conversation|trace)_?id|prompt_cache_key|client_metadata", re.IGNORECASE
)
_ARGUMENT_KEYS = frozenset({"input", "args", "arguments", "parameters", "input_schema", "response"})


def request_key(request: WireRequest) -> dict[str, Any]:
    """Two scrubbed requests mean the same if their keys are equal."""
    path, _, query = request.path.partition("?")
    parameters = parse_qs(query, keep_blank_values=True)
    body = as_data(request.body, request.headers.get("content-type", ""), request.notation)
    form, _, message = (request.notation or "").partition(":")
    volatile: frozenset[str] = frozenset()
    if message:
        from ocx.harness.cassette.protobuf import schema_of

        schema = schema_of(message)
        volatile = schema.volatile_fields
        if form == "connect":
            body = body[:1]  # The rest answers what the server asks.
        elif message in schema.hex_wrappers and body and isinstance(body[0], dict):
            field, inner = schema.hex_wrappers[message]
            body = protobuf_messages(bytes.fromhex(body[0].get(field, "")), f"proto:{inner}")
    return {
        "method": request.method.upper(),
        "path": masks.MASKED.sub(masks.MASK, re.sub("/+", "/", unquote(path)).rstrip("/") or "/"),
        "query": {name: values for name, values in parameters.items() if not slots.is_private_parameter(name)},
        "body": _Normaliser(volatile).normalise(body, "", literal=False),
    }


class _Normaliser:
    def __init__(self, dropped: frozenset[str]) -> None:
        self._dropped = dropped
        self._ids: dict[str, int] = {}

    def normalise(self, value: Any, key: str, *, literal: bool) -> Any:
        """`literal` holds inside a tool's arguments, where an id is the user's own data."""
        if isinstance(value, dict):
            literal = literal or key in _ARGUMENT_KEYS
            kept = (
                name
                for name in sorted(value)
                if literal or not (name in self._dropped or _VOLATILE_KEYS.fullmatch(name))
            )
            return {name: self.normalise(value[name], name, literal=literal) for name in kept}
        if isinstance(value, list):
            return [self.normalise(item, key if key not in _ARGUMENT_KEYS else "", literal=literal) for item in value]
        if isinstance(value, bool):
            return "<true>" if value else "<false>"  # Python takes True for 1.
        if not isinstance(value, str):
            return value
        if slots.FIELD_NAME.fullmatch(key):
            return masks.MASK
        if not literal and (key in _CALL_ID_KEYS or (_ID_KEY.fullmatch(key) and _UUID.fullmatch(value))):
            # Numbered, so that which result answers which call still counts.
            return f"<id {self._ids.setdefault(value, len(self._ids) + 1)}>"
        return masks.MASKED.sub(masks.MASK, value)


def key_differences(recorded: Any, seen: Any, place: str = "") -> Iterator[str]:
    """Each place at which two keys differ."""
    if isinstance(recorded, dict) and isinstance(seen, dict):
        for key in recorded | seen:
            if (key in recorded) != (key in seen) and recorded.get(key, seen.get(key)) is None:
                yield f"{place}.{key}: null in one, and absent in the other".removeprefix(".")
            yield from key_differences(recorded.get(key), seen.get(key), f"{place}.{key}")
    elif isinstance(recorded, list) and isinstance(seen, list):
        for index in range(max(len(recorded), len(seen))):
            old, new = (items[index] if index < len(items) else None for items in (recorded, seen))
            yield from key_differences(old, new, f"{place}[{index}]")
    elif recorded != seen:
        yield difference(place.removeprefix("."), recorded, seen)
