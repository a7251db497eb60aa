"""Devin's methods, and how the harness reads their messages."""

from ocx.protos.schema import ProtoSchema, Rpc

_API, _AUTH = "exa.api_server_pb.ApiServerService", "exa.auth_pb.AuthService"

SCHEMA = ProtoSchema(
    "ocx.protos.devin.chat_pb2",
    {
        f"/{service}/{method}": Rpc(f"ocx.devin.{method}Request", f"ocx.devin.{method}Response")
        for service, method in ((_API, "GetChatMessage"), (_API, "GetCascadeModelConfigs"), (_AUTH, "GetUserJwt"))
    },
    volatile_fields=frozenset({"metadata", "trajectory_reference"}),
)
