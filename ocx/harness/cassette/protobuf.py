"""Protobuf messages by name: as plain data, and as one line of text format that keeps what an ordinary parse forgets.

Text is read through a copy of the schema in which every field has presence and every map is a list,
so that an explicit zero and the order of a map, both of which are on the wire, survive in the text.
"""

from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from importlib import import_module
from itertools import chain
from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory, text_format
from google.protobuf.message import DecodeError, Message

from ocx.contract.shape import Json
from ocx.harness import plugins
from ocx.protos.schema import FormerField, ProtoSchema

_Field = descriptor_pb2.FieldDescriptorProto
_FormerFields = tuple[tuple[str, FormerField], ...]
_JSON_WRAPPERS = ("google.protobuf.Struct", "google.protobuf.ListValue", "google.protobuf.Value")


@cache
def schema_of(name: str) -> ProtoSchema:
    """The schema that has this message, given by its name or in a notation. Raises ValueError."""
    name, problems = name.rpartition(":")[2], list[str]()
    for schema in plugins.schemas(problems):
        try:
            files = _files(import_module(schema.module).DESCRIPTOR)
        except Exception as error:
            problems.append(f"The schema {schema.module} cannot be loaded: {error!r}")
            continue
        with suppress(KeyError):
            if descriptor_pool.Default().FindMessageTypeByName(name).file.name in files:
                return schema
    raise ValueError(" ".join([f"ocx has no protobuf message named {name!r}. Is its kit installed?", *problems]))


@cache
def message_class(notation: str) -> type[Message]:
    """The class of a notation's messages. Raises ValueError."""
    schema_of(notation)
    return message_factory.GetMessageClass(descriptor_pool.Default().FindMessageTypeByName(notation.partition(":")[2]))


def as_json_value(field: Any, value: Any) -> Any:
    """An enum by its name, and bytes in base64."""
    if field.enum_type:
        known = field.enum_type.values_by_number.get(value)
        return known.name if known else f"number-{value}"
    return b64encode(value).decode() if isinstance(value, bytes) else value


def to_data(
    message: Message,
    convert: Callable[[Any, Any], Any] = as_json_value,
    implied: Callable[[Message], Json] = lambda message: {},
) -> Any:
    """The fields that are set, by their names in the .proto file.

    `convert` gets each scalar and each finished map, with its field. `implied` gives a message further keys.
    """

    def item(field: Any, value: Any) -> Any:
        return to_data(value, convert, implied) if field.message_type else convert(field, value)

    found = implied(message)
    for field, value in message.ListFields():
        if field.message_type and field.message_type.GetOptions().map_entry:
            inner = field.message_type.fields_by_name["value"]
            found[field.name] = convert(field, {str(key): item(inner, value[key]) for key in value})
        elif isinstance(value, Message | str | bytes | int | float):
            found[field.name] = item(field, value)
        else:
            found[field.name] = [item(field, each) for each in value]
    return next(iter(found.values()), found) if message.DESCRIPTOR.full_name in _JSON_WRAPPERS else found


class ProtoText:
    """The text form of one message type."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._readings = list(self._classes(()))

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
        errors = []
        former = tuple(schema_of(self._name).former_fields.items())
        for reading in chain(self._readings, self._classes(former)):
            try:
                message: Message = text_format.Parse(text, reading())
                return message.SerializeToString()
            except text_format.ParseError as error:
                errors.append(error)
        raise ValueError(str(errors[0]))

    def _classes(self, former: _FormerFields) -> Iterator[type[Message]]:
        """The message with its embedded messages spelled out, then with them as bytes."""
        schema = schema_of(self._name)
        for embedded in (tuple(schema.embedded.items()), ()):
            pool = _pool(schema.module, embedded, former)
            yield message_factory.GetMessageClass(pool.FindMessageTypeByName(self._name))


def _files(file: Any) -> dict[str, bytes]:
    """A .proto file and all that it imports, each after its own imports."""
    imported = {name: data for each in file.dependencies for name, data in _files(each).items()}
    return imported | {file.name: file.serialized_pb}


@cache
def _pool(module: str, embedded: tuple[tuple[str, str], ...], former: _FormerFields) -> descriptor_pool.DescriptorPool:
    pool = descriptor_pool.DescriptorPool()
    for data in _files(import_module(module).DESCRIPTOR).values():
        file = descriptor_pb2.FileDescriptorProto.FromString(data)
        for message in file.message_type:
            _make_literal(message, file.package, dict(embedded), dict(former))
        pool.AddSerializedFile(file.SerializeToString())
    return pool


def _make_literal(
    message: descriptor_pb2.DescriptorProto, scope: str, embedded: Mapping[str, str], former: Mapping[str, FormerField]
) -> None:
    name = f"{scope}.{message.name}".removeprefix(".")
    message.ClearField("options")  # Without map_entry, a map is a list of pairs.
    for full_name, declared in former.items():
        owner, _, field_name = full_name.rpartition(".")
        if owner == name:
            _restore(message, field_name, declared)
    for field in message.field:
        if type_name := embedded.get(f"{name}.{field.name}"):
            field.type, field.type_name = _Field.TYPE_MESSAGE, f".{type_name}"
        field.ClearField("proto3_optional")
        if field.label == _Field.LABEL_OPTIONAL and not field.HasField("oneof_index"):
            field.oneof_index = len(message.oneof_decl)  # A oneof of one member gives presence.
            message.oneof_decl.add(name=f"_{field.name}")
    for nested in message.nested_type:
        _make_literal(nested, name, embedded, former)


def _restore(message: descriptor_pb2.DescriptorProto, name: str, former: FormerField) -> None:
    """Declare a former field, in place of the one that has its number now."""
    field = next((each for each in message.field if each.number == former.number), None) or message.field.add()
    field.name, field.number = name, former.number
    field.label = _Field.LABEL_REPEATED if former.repeated else _Field.LABEL_OPTIONAL
    field.ClearField("type_name")
    if "." in former.type:
        field.type, field.type_name = _Field.TYPE_MESSAGE, f".{former.type}"
    else:
        field.type = getattr(_Field, f"TYPE_{former.type.upper()}")
