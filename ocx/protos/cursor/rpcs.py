"""Cursor's methods, and how the harness reads their messages."""

from ocx.protos.schema import ProtoSchema, Rpc

_CLIENT, _SERVER = "ocx.cursor.AgentClientMessage", "ocx.cursor.AgentServerMessage"
_APPEND, _EMPTY = "ocx.cursor.BidiAppendRequest", "ocx.cursor.Empty"

SCHEMA = ProtoSchema(
    "ocx.protos.cursor.agent_pb2",
    {
        "/agent.v1.AgentService/Run": Rpc(_CLIENT, _SERVER),
        "/agent.v1.AgentService/RunSSE": Rpc("ocx.cursor.BidiRequestId", _SERVER, labelled_as="text/event-stream"),
        "/aiserver.v1.BidiService/BidiAppend": Rpc(_APPEND, _EMPTY),
        "/agent.v1.AgentService/GetUsableModels": Rpc(_EMPTY, "ocx.cursor.GetUsableModelsResponse"),
    },
    # `turns` holds the hashes of blobs, which cover fresh UUIDs.
    volatile_fields=frozenset({"turns", "append_seqno", "time_zone"}),
    embedded={"ocx.cursor.McpArgs.Arg.value": "google.protobuf.Value"},
    hex_wrappers={_APPEND: ("data", _CLIENT)},
)
