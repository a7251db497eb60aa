"""The addresses, labels and frames that every part of the Cursor kit shares."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from google.protobuf.message import DecodeError

from ocx.contract.errors import AppError
from ocx.framing import connect
from ocx.harness.kit import WireResponse, frame_ends
from ocx.protos.cursor import agent_pb2 as pb

RUN = "/agent.v1.AgentService/Run"
RUN_SSE = "/agent.v1.AgentService/RunSSE"
APPEND = "/aiserver.v1.BidiService/BidiAppend"
MODELS = "/agent.v1.AgentService/GetUsableModels"

STREAM_TYPE = "application/connect+proto"
UNARY_TYPE = "application/proto"
CLIENT = "connect:ocx.cursor.AgentClientMessage"
SERVER = "connect:ocx.cursor.AgentServerMessage"

IDENTIFIER = "ocx-client"
"""How a cassette marks a call of the client's own tools. The fake puts in the name that the client chose."""


class ServerFrame(NamedTuple):
    start: int
    end: int
    frame: connect.Frame
    message: pb.AgentServerMessage
    """Empty in an end frame."""


def framed(**case: Any) -> bytes:
    return connect.encode(pb.AgentServerMessage(**case).SerializeToString())


def update(**case: Any) -> bytes:
    return framed(interaction_update=case)


def any_reply(exec_number: int) -> str:
    """A wait that any answer to an exec settles. A reply is matched by its `id` alone."""
    return (
        f"exec_client_message {{ id: {exec_number} }}\nexec_client_control_message {{ throw {{ id: {exec_number} }} }}"
    )


def stream_of(body: bytes) -> WireResponse:
    return WireResponse(headers={"content-type": STREAM_TYPE}, notation=SERVER, body=body)


def server_frames(body: bytes) -> Iterator[ServerFrame]:
    """The frames of a body, up to the first that cannot be read."""
    with suppress(AppError, DecodeError):
        for start, end in pairwise([0, *frame_ends(SERVER, body)]):
            frame = connect.ConnectParser.decode(body[start:end])
            yield ServerFrame(start, end, frame, pb.AgentServerMessage.FromString(b"" if frame.end else frame.payload))


def call_in(message: pb.AgentServerMessage) -> pb.McpArgs | None:
    """The tool call that a message announces, completes or asks the client to run."""
    if message.exec_server_message.HasField("mcp"):
        return message.exec_server_message.mcp
    case = getattr(message.interaction_update, message.interaction_update.WhichOneof("message") or "heartbeat")
    if isinstance(case, pb.ToolCallUpdate | pb.PartialToolCall) and case.tool_call.mcp_tool_call.HasField("args"):
        return case.tool_call.mcp_tool_call.args
    return None
