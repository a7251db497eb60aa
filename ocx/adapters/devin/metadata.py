"""How each call names its client and carries the key. The server hides a wrong value behind an internal error."""

import os
import re
import time
from collections.abc import Mapping
from uuid import uuid4

from ocx.protos.devin import chat_pb2 as pb

VERSIONS = {"chat": "2026.8.18", "catalog": "3.9.19"}
"""`clientVersions` overrides these."""
SESSION_PREFIX = "devin-session-token$"
_JWT = re.compile(r"eyJ[\w=-]*\.[\w=-]+\.[\w=-]*")
_FINGERPRINT_BYTES = 366


def wire_key(key: str) -> str:
    """A bare JWT gets the prefix of a session token. Any other key, such as `sk-ws-…`, goes as it is."""
    return SESSION_PREFIX + key if _JWT.fullmatch(key) else key


def for_chat(key: str, versions: Mapping[str, str]) -> pb.Metadata:
    metadata = _client("chisel", versions["chat"], key)
    metadata.fingerprint = os.urandom(_FINGERPRINT_BYTES).hex()
    return metadata


def for_unary(key: str, versions: Mapping[str, str], user_jwt: str = "") -> pb.Metadata:
    now = time.time_ns()
    metadata = _client("windsurf", versions["catalog"], key)
    metadata.ide_type, metadata.plan_name, metadata.user_jwt = "windsurf", "Unset", user_jwt
    metadata.session_id, metadata.trigger_id, metadata.request_id = str(uuid4()), str(uuid4()), now // 10**6
    metadata.timestamp.seconds, metadata.timestamp.nanos = divmod(now, 10**9)
    return metadata


def _client(name: str, version: str, key: str) -> pb.Metadata:
    return pb.Metadata(
        ide_name=name,
        extension_name=name,
        ide_version=version,
        extension_version=version,
        api_key=key,
        locale="en",
        os="windows",
    )
