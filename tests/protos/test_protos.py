"""The committed protobuf code says what the .proto files say, and loads beside anyone else's."""

import subprocess
import sys
from pathlib import Path

import pytest
from google.protobuf import descriptor_pb2

from ocx.protos.cursor import agent_pb2
from ocx.protos.devin import chat_pb2

ROOT = Path(__file__).parents[2]
# Code from later versions of protoc refuses to load on a protobuf runtime older than itself.
REGENERATE = (
    "uvx --python 3.11 --from grpcio-tools==1.62.3 --with 'setuptools<80' python -m grpc_tools.protoc "
    "-I. --python_out=. --pyi_out=. ocx/protos/cursor/agent.proto ocx/protos/devin/chat.proto"
)
each_module = pytest.mark.parametrize("module", [agent_pb2, chat_pb2], ids=["cursor", "devin"])


def drop_json_names(messages):
    """protoc derives these for a descriptor set but leaves them out of generated code."""
    for message in messages:
        for field in message.field:
            field.ClearField("json_name")
        drop_json_names(message.nested_type)


@each_module
def test_generated_code_matches_its_proto_file(module, tmp_path):
    out = tmp_path / "set.pb"
    protoc = [sys.executable, "-m", "grpc_tools.protoc", "-I.", f"--descriptor_set_out={out}", module.DESCRIPTOR.name]
    subprocess.run(protoc, cwd=ROOT, check=True)
    [source] = descriptor_pb2.FileDescriptorSet.FromString(out.read_bytes()).file
    drop_json_names(source.message_type)
    generated = descriptor_pb2.FileDescriptorProto.FromString(module.DESCRIPTOR.serialized_pb)
    assert generated == source, f"Regenerate with: {REGENERATE}"


@each_module
def test_generated_code_has_private_names_and_pins_no_runtime(module):
    assert module.DESCRIPTOR.package.startswith("ocx.")
    assert module.DESCRIPTOR.name.startswith("ocx/")
    assert "runtime_version" not in Path(module.__file__).read_text(), f"Regenerate with: {REGENERATE}"


@pytest.mark.parametrize(
    ("message", "wire"),
    [
        (agent_pb2.AgentClientMessage(client_heartbeat={}), "3a00"),
        (agent_pb2.AgentServerMessage(interaction_update={"text_delta": {"text": "hi"}}), "0a060a040a026869"),
        (agent_pb2.AgentServerMessage(interaction_update={"turn_ended": {}}), "0a027200"),
        (chat_pb2.GetChatMessageRequest(prompt=""), "1200"),
    ],
)
def test_known_bytes_match(message, wire):
    assert message.SerializeToString().hex() == wire


@pytest.mark.parametrize(
    ("asked", "answered"),
    [
        (agent_pb2.ExecServerMessage, agent_pb2.ExecClientMessage),
        (agent_pb2.InteractionQuery, agent_pb2.InteractionResponse),
    ],
)
def test_a_reply_has_the_case_names_and_numbers_of_its_request(asked, answered):
    assert {field.name: field.number for field in asked.DESCRIPTOR.fields} == {
        field.name: field.number for field in answered.DESCRIPTOR.fields
    }
