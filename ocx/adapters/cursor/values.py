"""JSON to `google.protobuf.Value` and back, as schemas and tool arguments travel on this wire."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import msgspec
from google.protobuf.message import DecodeError
from google.protobuf.struct_pb2 import Struct, Value
from google.protobuf.unknown_fields import UnknownFieldSet

from ocx.protos.cursor import agent_pb2 as pb
from ocx.runtime.payloads import UNREADABLE

_JSON_TYPES = {dict: "object", list: "array", bool: "boolean", int: "integer", float: "number", type(None): "null"}


def to_value(data: Any) -> Value:
    holder = Struct()
    holder["value"] = data
    return holder.fields["value"]


def to_args(arguments: Mapping[str, Any]) -> list[pb.McpArgs.Arg]:
    return [
        pb.McpArgs.Arg(key=key, value=to_value(value).SerializeToString(deterministic=True))
        for key, value in arguments.items()
    ]


def from_args(args: Iterable[pb.McpArgs.Arg], schema: Mapping[str, Any]) -> dict[str, Any]:
    properties = schema.get("properties")
    shapes = properties if isinstance(properties, dict) else {}
    return {arg.key: _fitted(_argument(arg.value), shapes.get(arg.key)) for arg in args}


def _argument(raw: bytes) -> Any:
    """A Value, else JSON text, else a string: Cursor sends all three."""
    with suppress(DecodeError):
        value = Value.FromString(raw)
        if value.WhichOneof("kind") and not len(UnknownFieldSet(value)):
            return _from_value(value)
    try:
        return msgspec.json.decode(raw)
    except UNREADABLE:
        return raw.decode(errors="replace")


def _from_value(value: Value) -> Any:
    match value.WhichOneof("kind"):
        case "struct_value":
            fields = value.struct_value.fields
            return {key: _from_value(fields[key]) for key in sorted(fields)}
        case "list_value":
            return [_from_value(item) for item in value.list_value.values]
        case "number_value":  # The wire has doubles only, and a tool that wants an integer refuses `3.0`.
            number = value.number_value
            return int(number) if number.is_integer() and abs(number) <= 2**53 else number
        case "string_value" | "bool_value" as kind:
            return getattr(value, kind)
    return None


def _fitted(argument: Any, shape: Any) -> Any:
    """Read a string as JSON only where the schema takes no string and does take what the string spells."""
    if isinstance(argument, str) and (wanted := _types(shape)) and "string" not in wanted:
        with suppress(*UNREADABLE):
            parsed = msgspec.json.decode(argument)
            if _JSON_TYPES.get(type(parsed)) in wanted or (type(parsed) is int and "number" in wanted):
                return parsed
    return argument


def _types(shape: Any) -> list[Any]:
    match shape:
        case {"type": str(name)}:
            return [name]
        case {"type": list(names)}:
            return names
        case {"anyOf": list(branches)} | {"oneOf": list(branches)}:
            return [name for branch in branches for name in _types(branch) or ["string"]]
    return []
