"""An adapter and its kit share a .proto file, so a wrong field number in it would pass the whole suite.

Each line of cursor.txt names messages, then each field's number and name. A field is a string, unless it
ends in `:b` (bytes), `:v` (a varint), `:d` (a double), `:m` (a message) or `:map`. A `*` means repeated.
The bytes for each field are put together here, with no help from protobuf.
"""

import struct
from functools import reduce
from pathlib import Path

import pytest

from ocx.protos.cursor import agent_pb2

# kind: (the wire type, the bytes after the tag, the value that they hold)
SAMPLES = {
    "": (2, b"\x01a", "a"),
    "b": (2, b"\x01\xff", b"\xff"),
    "v": (0, b"\x01", 1),
    "d": (1, struct.pack("<d", 0.5), 0.5),
    "m": (2, b"\x00", {}),
    "map": (2, b"\x05\x0a\x01a\x12\x00", {"a": {}}),
}


def transcribed(wire):
    for line in Path(__file__).with_name(f"{wire}.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            messages, *words = line.split()
            for message in messages.split(","):
                for number, field in zip(words[::2], words[1::2], strict=True):
                    name, _, kind = field.rstrip("*").partition(":")
                    wire_type, payload, value = SAMPLES[kind]
                    tag = int(number) << 3 | wire_type
                    head = bytes([tag] if tag < 128 else [tag & 127 | 128, tag >> 7])
                    yield (message, name), (head + payload, [value] if field.endswith("*") else value)


def declared(messages):
    for message in messages:
        if not message.GetOptions().map_entry:
            yield from ((message.full_name.split(".", 2)[2], field.name) for field in message.fields)
            yield from declared(message.nested_types)


@pytest.mark.parametrize(("wire", "module"), [("cursor", agent_pb2)])
def test_every_field_has_the_bytes_that_the_protocol_gives_it(wire, module):
    golden = dict(transcribed(wire))
    assert set(golden) == set(declared(module.DESCRIPTOR.message_types_by_name.values()))
    for (message, name), (data, value) in golden.items():
        made = reduce(getattr, message.split("."), module)(**{name: value})
        assert made.SerializeToString() == data, f"{message}.{name}"
