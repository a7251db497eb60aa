"""agent.proto against the descriptors in Cursor's SDK, which are read from the installed package at each run.

Both schemas are walked from the messages that cross the wire, field number by field number. Our messages have names of
their own, and one of ours may stand for several of Cursor's.
"""

import json
from pathlib import Path

import pytest
from google.protobuf import descriptor_pool
from google.protobuf.descriptor_pb2 import FieldDescriptorProto as Field
from google.protobuf.descriptor_pb2 import FileDescriptorProto

from ocx.harness.wires.cursor import WIRE
from ocx.protos.cursor import agent_pb2 as pb

# The messages of the methods, of an error's details, and of the blobs.
ROOTS = {
    "agent.v1": "AgentClientMessage AgentServerMessage GetUsableModelsResponse ConversationTurnStructure "
    "ConversationStep UserMessage",
    "aiserver.v1": "BidiAppendRequest ErrorDetails",
}
# Cursor ends the name of a oneof's case with the kind of its message, and we leave that out.
SUFFIXES = (
    "_args _exec_args _result _exec_result _request_query _request_response _interaction_query _interaction_response"
)
# The fields that we declare as another type with the same bytes.
SAME_BYTES = {
    ("UserMessage", Field.TYPE_INT32): "enum",
    ("McpArgs.Arg", Field.TYPE_BYTES): "message",
    ("ComputerUseAction", Field.TYPE_BYTES): "message",
}


@pytest.fixture(scope="module")
def theirs(isolated):
    done = isolated("node", str(Path(__file__).with_name("descriptors.mjs")))
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def compare(schema, theirs):
    """Each of our fields that was reached, with how it differs from Cursor's."""
    found, seen = {}, set()

    def walk(ours, fields):
        if (ours.full_name, id(fields)) in seen or not ours.full_name.startswith(schema.package):
            return
        seen.add((ours.full_name, id(fields)))
        owner = ours.full_name.removeprefix(f"{schema.package}.")
        for field in ours.fields:
            found.setdefault(f"{owner}.{field.name}", []).extend(
                differences(owner, field, fields.get(str(field.number)))
            )

    def differences(owner, field, other):
        if other is None:
            yield f"Cursor has no field {field.number}"
            return
        if other["name"] not in [field.name + suffix for suffix in ("", *SUFFIXES.split())]:
            yield f"Cursor's field {field.number} is {other['name']}"
        if field.is_repeated != bool(other.get("repeated")):
            yield "one of the two is repeated"
        if other["map"] and field.message_type:
            value = {**other, "name": "value", "repeated": False, "map": False}
            entries.append({"1": {"name": "key", "scalar": other["key"], "map": False}, "2": value})
            walk(field.message_type, entries[-1])
        elif field.message_type and "message" in other:
            if field.message_type.full_name.startswith("google.") and field.message_type.full_name != other["message"]:
                yield f"Cursor's type is {other['message']}"
            walk(field.message_type, theirs[other["message"]])
        elif field.enum_type and "enum" in other:
            for value in field.enum_type.values:
                if value.name not in other["enum"].get(str(value.number), ""):
                    yield f"Cursor's value {value.number} is not {value.name}"
        elif field.type != other.get("scalar") and SAME_BYTES.get((owner, field.type)) not in other:
            yield f"Cursor's type is not {Field.Type.Name(field.type)}"

    entries = []  # Kept, so that no two have the same `id`.
    for package, names in ROOTS.items():
        for name in names.split():
            walk(schema.message_types_by_name[name], theirs[f"{package}.{name}"])
    return found


def fields_in(messages):
    for message in messages:
        yield from (field.full_name.split(".", 2)[2] for field in message.fields)
        yield from fields_in(message.nested_types)


def test_reports_name_the_version_that_is_installed(sdk_folder):
    version = json.loads((sdk_folder / "node_modules/@cursor/sdk/package.json").read_text())["version"]
    assert f"@cursor/sdk {version}," in WIRE.checked_against[0]


def test_every_field_has_cursors_number_name_and_type(theirs):
    found = compare(pb.DESCRIPTOR, theirs)
    assert {field: wrong for field, wrong in found.items() if wrong} == {}
    assert set(found) == set(fields_in(pb.DESCRIPTOR.message_types_by_name.values()))


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"number": 30}, "Cursor has no field 30"),
        ({"number": 6}, "Cursor's field 6 is ended_at_ms"),
        ({"type": Field.TYPE_SINT64}, "Cursor's type is not TYPE_SINT64"),
    ],
)
def test_a_wrong_field_is_named(theirs, change, told):
    source = FileDescriptorProto.FromString(pb.DESCRIPTOR.serialized_pb)
    next(each for each in source.message_type if each.name == "TurnEnded").field[0].MergeFrom(Field(**change))
    pool = descriptor_pool.DescriptorPool()
    for file in (*(each.serialized_pb for each in pb.DESCRIPTOR.dependencies), source.SerializeToString()):
        pool.AddSerializedFile(file)
    assert told in compare(pool.FindFileByName(source.name), theirs)["TurnEnded.input_tokens"]
