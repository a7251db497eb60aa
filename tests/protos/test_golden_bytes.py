"""An adapter and its kit share a .proto file, so a wrong number in it would pass every cassette in text notation.

So each wire has a file `<wire>.golden`, whose bytes come from a description of the protocol and not from our schema:

    [Message, Another.Nested]
    0a 01 61 | name: "a"
    10 02 | source: ASSISTANT
    1a 03 0a 01 61 | tools: [{ name: "a" }]

A line holds the bytes of one field, then the same field in protobuf's text format. A repeated field or a map is written
as a list. Every field needs a line, and so does every value of an enum. A default that is not written has no bytes.
"""

import re
from collections import defaultdict
from itertools import combinations
from pathlib import Path

import pytest
from google.protobuf import descriptor_pool, message_factory, text_format
from google.protobuf.descriptor_pb2 import FieldDescriptorProto as Field
from google.protobuf.descriptor_pb2 import FileDescriptorProto

from ocx.protos.cursor import agent_pb2
from ocx.protos.devin import chat_pb2

SCHEMAS = {"cursor": agent_pb2.DESCRIPTOR, "devin": chat_pb2.DESCRIPTOR}
# The types of each wire type: varint, 64 bits, 32 bits and length-delimited.
WIRE_TYPES = [
    [getattr(Field, f"TYPE_{name}") for name in names.split()]
    for names in (
        "INT64 INT32 UINT64 UINT32 SINT64 SINT32 BOOL ENUM",
        "DOUBLE FIXED64 SFIXED64",
        "FLOAT FIXED32 SFIXED32",
        "STRING BYTES MESSAGE",
    )
]
each_wire = pytest.mark.parametrize("wire", SCHEMAS)


def golden(wire):
    """The bytes and the text of each line, by the full name of its message."""
    samples, messages = defaultdict(list), []
    for line in Path(__file__).with_name(f"{wire}.golden").read_text().splitlines():
        if line.startswith("["):
            messages = [f"{SCHEMAS[wire].package}.{name.strip()}" for name in line.strip("[]").split(",")]
        elif line and not line.startswith("#"):
            data, text = line.split("|", 1)
            for message in messages:
                samples[message].append((bytes.fromhex(data), text.strip()))
    return dict(samples)


def source_of(schema):
    return FileDescriptorProto.FromString(schema.serialized_pb)


def messages_in(messages, scope):
    for message in messages:
        if not message.options.map_entry:
            yield f"{scope}.{message.name}", message
            yield from messages_in(message.nested_type, f"{scope}.{message.name}")


def enums_in(source):
    for scope, parent in [(source.package, source), *messages_in(source.message_type, source.package)]:
        yield from ((f"{scope}.{enum.name}", enum) for enum in parent.enum_type)


def mismatches(pool, samples):
    """The lines that the schema in `pool` writes as other bytes."""
    for name, lines in samples.items():
        new = message_factory.GetMessageClass(pool.FindMessageTypeByName(name))
        for data, text in lines:
            try:
                written = text_format.Parse(text, new()).SerializeToString()
            except text_format.ParseError as error:
                yield f"{name}: {error}"
            else:
                if written != data:
                    yield f"{name}: {text} is {written.hex(' ')}, not {data.hex(' ')}"


def wrong_numbers(owner, members):
    """Moves each field or enum value to a free number, then swaps each pair. The change is undone after its yield."""
    free = max((member.number for member in members), default=0) + 1
    for member in members:
        if number := member.number:  # An enum must have a zero.
            member.number = free
            yield f"{owner}.{member.name} renumbered"
            member.number = number
    for one, other in combinations(members, 2):
        # The zero must come first, so it is the names that change places.
        swapped = "number" if one.number else "name"
        first, second = getattr(one, swapped), getattr(other, swapped)
        setattr(one, swapped, second), setattr(other, swapped, first)
        yield f"{owner}.{one.name} swapped with {other.name}"
        setattr(one, swapped, first), setattr(other, swapped, second)


def wrong_types(owner, fields):
    """Gives each field each of the other wire types."""
    for field in fields:
        original = field.SerializeToString()
        for kind in [kinds[0] for kinds in WIRE_TYPES if field.type not in kinds]:
            field.type = kind
            field.ClearField("type_name")
            yield f"{owner}.{field.name} as {Field.Type.Name(kind)}"
        field.ParseFromString(original)


def pool_of(source, schema):
    pool = descriptor_pool.DescriptorPool()
    for dependency in schema.dependencies:
        pool.AddSerializedFile(dependency.serialized_pb)
    pool.AddSerializedFile(source.SerializeToString())
    return pool


def mutants(wire):
    """Each wrong schema, really built, and whether the golden bytes tell it from the right one."""
    schema, samples = SCHEMAS[wire], golden(wire)
    source = source_of(schema)
    messages = dict(messages_in(source.message_type, source.package))
    trials = [
        (wrong(name, messages[name].field), [name]) for name in messages for wrong in (wrong_numbers, wrong_types)
    ]
    trials += [(wrong_numbers(name, enum.value), samples) for name, enum in enums_in(source)]
    for changes, judges in trials:
        lines = {name: samples.get(name, []) for name in judges}
        assert not any(mismatches(pool_of(source, schema), lines)), "the schema is wrong before any change"
        for change in changes:
            yield change, any(mismatches(pool_of(source, schema), lines))


@each_wire
def test_the_schema_writes_the_golden_bytes(wire):
    assert list(mismatches(SCHEMAS[wire].pool, golden(wire))) == []


@each_wire
def test_every_field_and_enum_value_has_golden_bytes(wire):
    source, samples = source_of(SCHEMAS[wire]), golden(wire)
    missing = {f"{name}.{value.name}" for name, enum in enums_in(source) for value in enum.value}
    for name, message in messages_in(source.message_type, source.package):
        lines = [re.match(r"(\w+):? *(\[?) *(\w*)", text).groups() for _, text in samples.get(name, [])]
        for field in message.field:
            shape = (field.name, "[" if field.label == Field.LABEL_REPEATED else "")
            values = [line[2] for line in lines if line[:2] == shape]
            missing -= {f"{field.type_name[1:]}.{value}" for value in values}
            if not values:
                missing.add(f"{name}.{field.name}")
    assert sorted(missing) == []


@each_wire
def test_any_wrong_number_or_wire_type_is_caught(wire):
    caught = dict(mutants(wire))
    assert caught
    assert [change for change in caught if not caught[change]] == []
