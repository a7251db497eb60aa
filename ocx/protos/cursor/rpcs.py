"""Cursor's methods, and how the harness reads their messages."""

from ocx.protos.schema import FormerField, ProtoSchema, Rpc

_CLIENT, _SERVER = "ocx.cursor.AgentClientMessage", "ocx.cursor.AgentServerMessage"
_APPEND, _EMPTY = "ocx.cursor.BidiAppendRequest", "ocx.cursor.Empty"
_STATE = "ocx.cursor.ConversationStateStructure"
_FORMER = {
    **{f"{_STATE}.refs_{number}": FormerField(number, "bytes", repeated=True) for number in (2, 3, 6, 7, 11, 13)},
    **{f"{_STATE}.map_{number}": FormerField(number, f"{_STATE}.MapEntry", repeated=True) for number in (12, 15, 16)},
    "ocx.cursor.InteractionQuery.exa_search": FormerField(5, _EMPTY),
    "ocx.cursor.InteractionQuery.exa_fetch": FormerField(6, _EMPTY),
    "ocx.cursor.InteractionResponse.exa_search": FormerField(5, "ocx.cursor.Approval"),
    "ocx.cursor.InteractionResponse.exa_fetch": FormerField(6, "ocx.cursor.Approval"),
    "ocx.cursor.McpToolResult.tool_not_found": FormerField(5, "ocx.cursor.McpResult.ToolNotFound"),
    "ocx.cursor.ShellSuccess.aborted": FormerField(11, "bool"),
}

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
    former_fields=_FORMER,
)
