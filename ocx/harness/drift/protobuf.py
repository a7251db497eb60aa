"""A protobuf message as plain data. A field that the schema lacks, or of another wire type, shows by its number."""

from typing import Any

from google.protobuf.message import DecodeError
from google.protobuf.unknown_fields import UnknownFieldSet

from ocx.harness.conversation import message_class

_BY_WIRE_TYPE = {2: "", 3: []}


def fields(payload: bytes, notation: str) -> dict[str, Any]:
    """Raises ValueError."""
    try:
        return _fields(message_class(notation).FromString(payload))
    except DecodeError as error:
        raise ValueError(str(error)) from None


def _fields(message: Any) -> dict[str, Any]:
    unknown: Any = UnknownFieldSet(message)
    found: dict[str, Any] = {f"#{each.field_number}": _BY_WIRE_TYPE.get(each.wire_type, 0) for each in unknown}
    for field, value in message.ListFields():
        if field.message_type and field.message_type.GetOptions().map_entry:
            found[field.name] = {}
        elif hasattr(value, "append"):
            found[field.name] = [_value(field, each) for each in value]
        else:
            found[field.name] = _value(field, value)
    return found


def _value(field: Any, value: Any) -> Any:
    if field.message_type:
        return _fields(value)
    if field.enum_type:
        known = field.enum_type.values_by_number.get(value)
        return known.name if known else f"number-{value}"
    if isinstance(value, int) and field.name.endswith("reason"):
        return f"number-{value}"
    return "" if isinstance(value, bytes) else value
