"""Devin's methods, and how the harness reads their messages."""

from ocx.protos.schema import ProtoSchema, Rpc

_API, _AUTH = "exa.api_server_pb.ApiServerService", "exa.auth_pb.AuthService"


def _rpc(name: str) -> Rpc:
    return Rpc(f"ocx.devin.{name}Request", f"ocx.devin.{name}Response")


SCHEMA = ProtoSchema(
    "ocx.protos.devin.chat_pb2",
    {
        f"/{_API}/GetChatMessage": _rpc("GetChatMessage"),
        f"/{_API}/GetCascadeModelConfigs": _rpc("GetCascadeModelConfigs"),
        f"/{_API}/GetCliModelConfigs": _rpc("GetCascadeModelConfigs"),  # The Devin CLI's name for the catalog.
        f"/{_AUTH}/GetUserJwt": _rpc("GetUserJwt"),
    },
    volatile_fields=frozenset({"metadata", "trajectory_reference"}),
)
