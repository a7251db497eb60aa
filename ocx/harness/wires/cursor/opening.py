"""How the fake opens a run: it asks the client for its tools and for each blob that the request names.

The result is the run as JSON with every ref replaced by its content, which is what a cassette's `must` is held against.
"""

import json
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from itertools import count
from typing import Any, TypeVar

from google.protobuf import json_format
from google.protobuf.message import DecodeError, Message

from ocx.harness.kit import Channel, DuplexStream, Json, Problem
from ocx.harness.wires.cursor.protocol import framed
from ocx.protos.cursor import agent_pb2 as pb

M = TypeVar("M", bound=Message)

_FIRST_ID = 9001
"""Clear of the ids in cassettes."""


class BadRun(Exception):
    """The server would refuse the run."""

    def __init__(self, *problems: str) -> None:
        super().__init__("; ".join(problems))
        self.problems = list(problems)


class Opening:
    def __init__(self, channel: Channel, conversation: DuplexStream) -> None:
        self._channel = channel
        self._conversation = conversation
        self._ids = count(_FIRST_ID)
        self._blobs: dict[bytes, bytes] = {}

    async def read(self) -> Json:
        run: pb.AgentRunRequest = (await self._conversation.expect("run_request {}")).run_request
        state = run.conversation_state
        context = await self._context()
        await self._fetch([*state.root_prompt_messages_json, *state.turns])
        turns = [self._message(ref, pb.ConversationTurnStructure).agent_conversation_turn for ref in state.turns]
        await self._fetch(ref for turn in turns for ref in (turn.user_message, *turn.steps) if ref)
        action = run.action.WhichOneof("action")
        view = {
            "conversation": run.conversation_id or None,
            "modelDetails": _plain(run.model_details) if run.HasField("model_details") else None,
            "requestedModel": _plain(run.requested_model) if run.HasField("requested_model") else None,
            "usedTokens": state.token_details.used_tokens or None,
            "roots": [*map(self._root, state.root_prompt_messages_json)]
            if run.HasField("conversation_state")
            else None,
            "turns": [*map(self._turn, turns)],
            "action": action,
            "message": _said(run.action.user_message_action.user_message) if action == "user_message_action" else None,
            "tools": [*map(_plain, run.mcp_tools.mcp_tools)] if run.HasField("mcp_tools") else None,
            "contextTools": [
                *map(_plain, [*getattr(run.action, action or "resume_action").request_context.tools, *context])
            ],
        }
        return {name: value for name, value in view.items() if value is not None}

    async def _context(self) -> Iterable[pb.McpToolDefinition]:
        number = next(self._ids)
        await self._channel.write(framed(exec_server_message={"id": number, "exec_id": "ctx", "request_context": {}}))
        answer: pb.AgentClientMessage = await self._conversation.expect(
            f'exec_client_message {{ id: {number} exec_id: "ctx" request_context {{ success {{}} }} }}'
        )
        return answer.exec_client_message.request_context.success.request_context.tools

    async def _fetch(self, refs: Iterable[bytes]) -> None:
        asked = {next(self._ids): ref for ref in dict.fromkeys(refs) if ref not in self._blobs}
        gets = (framed(kv_server_message={"id": n, "get_blob_args": {"blob_id": ref}}) for n, ref in asked.items())
        await self._channel.write(b"".join(gets))
        for number, ref in asked.items():
            answer = await self._conversation.expect(f"kv_client_message {{ id: {number} get_blob_result {{}} }}")
            result = answer.kv_client_message.get_blob_result
            if not result.HasField("blob_data") and ref != sha256().digest():
                raise BadRun(Problem("the request names a blob which the client does not have", ref.hex()[:64]))
            self._blobs[ref] = _verified(ref, result.blob_data)

    def _message(self, ref: bytes, kind: type[M]) -> M:
        try:
            return kind.FromString(self._blobs.get(ref, b""))
        except DecodeError:
            raise BadRun(
                Problem(
                    "a blob does not hold the message that belongs there",
                    f"{ref.hex()} is not a {kind.DESCRIPTOR.name}",
                )
            ) from None

    def _root(self, ref: bytes) -> Any:
        try:
            return json.loads(self._blobs[ref].decode())
        except (ValueError, RecursionError):
            raise BadRun(Problem("a root blob is not JSON in UTF-8", ref.hex())) from None

    def _turn(self, turn: pb.AgentConversationTurn) -> Json:
        steps = [_plain(self._message(ref, pb.ConversationStep)) for ref in turn.steps]
        return {"message": _said(self._message(turn.user_message, pb.UserMessage)), "steps": steps}


def _verified(ref: bytes, data: bytes) -> bytes:
    if (digest := sha256(data).digest()) != ref:
        raise BadRun(Problem("a blob's name is not its digest", f"{ref.hex()[:64]} has the SHA-256 {digest.hex()}"))
    return data


def _said(message: pb.UserMessage) -> Json:
    said = _plain(message)
    for image, shown in zip(
        message.selected_context.selected_images,
        said.get("selectedContext", {}).get("selectedImages", ()),
        strict=True,
    ):
        if shown.pop("blobIdWithData", None):
            blob = image.blob_id_with_data
            shown["data"] = b64encode(_verified(blob.blob_id, blob.data)).decode()
    return said


def _plain(message: Message) -> Json:
    return json_format.MessageToDict(message)
