"""One protobuf message as one line of text format, keeping what an ordinary parse forgets.

Messages are read through a copy of our schemas in which every field has presence and every map is a list,
so that an explicit zero and the order of a map, both of which are on the wire, survive in the text.
"""

from functools import cache
from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory, struct_pb2, text_format
from google.protobuf.message import DecodeError, Message
from google.protobuf.unknown_fields import UnknownFieldSet

from ocx.protos.cursor import agent_pb2
from ocx.protos.devin import chat_pb2

_Field = descriptor_pb2.FieldDescriptorProto

# Fields declared as bytes that nearly always hold a message, and read far better as one.
_EMBEDDED = {"ocx.cursor.McpArgs.Arg.value": ".google.protobuf.Value"}


class ProtoText:
    """The text form of one message type."""

    def __init__(self, name: str) -> None:
        try:
            found = [_pool(embedded).FindMessageTypeByName(name) for embedded in (True, False)]
        except KeyError:
            raise ValueError(f"ocx has no protobuf message named {name!r}") from None
        self._readings = [message_factory.GetMessageClass(descriptor) for descriptor in found]

    def show(self, data: bytes) -> str | None:
        """The known fields of `data`, or None if it is not this message. Unknown fields are left out."""
        shown = None
        for reading in self._readings:
            try:
                message = reading.FromString(data)
            except (DecodeError, UnicodeDecodeError):
                continue
            message.DiscardUnknownFields()
            shown = text_format.MessageToString(message, as_one_line=True, as_utf8=True)
            if message.SerializeToString() == data:
                break
        return shown

    def parse(self, text: str) -> bytes:
        """The encoded message. Raises ValueError on bad text."""
        faults = []
        for reading in self._readings:
            try:
                message: Message = text_format.Parse(text, reading())
                return message.SerializeToString()
            except text_format.ParseError as fault:
                faults.append(fault)
        raise ValueError(str(faults[0]))


@cache
def _pool(embedded: bool) -> descriptor_pool.DescriptorPool:
    pool = descriptor_pool.DescriptorPool()
    for module in (struct_pb2, agent_pb2, chat_pb2):
        file = descriptor_pb2.FileDescriptorProto.FromString(module.DESCRIPTOR.serialized_pb)
        for message in file.message_type:
            _make_literal(message, file.package, _EMBEDDED if embedded else {})
        pool.AddSerializedFile(file.SerializeToString())
    return pool


def _make_literal(message: descriptor_pb2.DescriptorProto, scope: str, embedded: dict[str, str]) -> None:
    name = f"{scope}.{message.name}"
    message.ClearField("options")  # Without map_entry, a map is a list of pairs.
    for field in message.field:
        if type_name := embedded.get(f"{name}.{field.name}"):
            field.type, field.type_name = _Field.TYPE_MESSAGE, type_name
        field.ClearField("proto3_optional")
        if field.label != _Field.LABEL_REPEATED and not field.HasField("oneof_index"):
            field.oneof_index = len(message.oneof_decl)  # A oneof of one member gives presence.
            message.oneof_decl.add(name=f"_{field.name}")
    for nested in message.nested_type:
        _make_literal(nested, name, embedded)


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


@cache
def message_class(notation: str) -> type[Message]:
    name = notation.partition(":")[2]
    ProtoText(name)  # Names an unknown message, where the pool would raise a bare KeyError.
    return message_factory.GetMessageClass(descriptor_pool.Default().FindMessageTypeByName(name))
