"""How the fake opens a run: it asks the client for its tools and for each blob that the request names.

The result is the run as JSON with every ref replaced by its content, which is what a cassette's `must` is held against.
"""

import json
import re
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
_PICTURE = re.compile(rb"(?P<png>\x89PNG)|(?P<jpeg>\xff\xd8\xff)|(?P<gif>GIF8)|(?P<webp>RIFF....WEBP)", re.DOTALL)


class BadRun(Exception):
    """The server would refuse the run."""

    def __init__(self, *problems: str) -> None:
        super().__init__("; ".join(problems))
        self.problems = list(problems)


class Opening:
    def __init__(self, channel: Channel, conversation: DuplexStream) -> None:
        self.request = pb.AgentRunRequest()
        """The run request, once it has been read."""
        self._channel = channel
        self._conversation = conversation
        self._ids = count(_FIRST_ID)
        self._blobs: dict[bytes, bytes] = {}

    async def read(self) -> Json:
        run = self.request = (await self._conversation.expect("run_request {}")).run_request
        state, action = run.conversation_state, run.action.WhichOneof("action")
        contexts = [getattr(run.action, action or "resume_action").request_context, await self._context()]
        said = run.action.user_message_action
        images = said.user_message.selected_context.selected_images
        await self._fetch([*state.root_prompt_messages_json, *state.turns])
        turns = [self._message(ref, pb.ConversationTurnStructure).agent_conversation_turn for ref in state.turns]
        await self._fetch(ref for turn in turns for ref in (turn.user_message, *turn.steps) if ref)
        await self._fetch(image.blob_id for image in images if image.blob_id)
        view = {
            "conversation": run.conversation_id or None,
            "modelDetails": _plain(run.model_details) if run.HasField("model_details") else None,
            "requestedModel": _plain(run.requested_model) if run.HasField("requested_model") else None,
            "usedTokens": state.token_details.used_tokens or None,
            "instructions": _instructions(run, contexts) or None,
            "roots": [*map(self._root, state.root_prompt_messages_json)]
            if run.HasField("conversation_state")
            else None,
            "turns": [*map(self._turn, turns)],
            "action": action,
            "earlierMessages": [*map(self._said, said.prepend_user_messages)] or None,
            "message": self._said(said.user_message) if action == "user_message_action" else None,
            "tools": [*map(_plain, run.mcp_tools.mcp_tools)] if run.HasField("mcp_tools") else None,
            "contextTools": [_plain(tool) for context in contexts for tool in context.tools],
        }
        return {name: value for name, value in view.items() if value is not None}

    async def store(self, blobs: Iterable[bytes]) -> list[bytes]:
        """Have the client keep these blobs, and give their ids."""
        refs = []
        for blob in blobs:
            number, ref = next(self._ids), sha256(blob).digest()
            kept = {"id": number, "set_blob_args": {"blob_id": ref, "blob_data": blob}}
            await self._channel.write(framed(kv_server_message=kept))
            await self._conversation.expect(f"kv_client_message {{ id: {number} set_blob_result {{}} }}")
            refs.append(ref)
        return refs

    async def _context(self) -> pb.RequestContext:
        number = next(self._ids)
        await self._channel.write(framed(exec_server_message={"id": number, "exec_id": "ctx", "request_context": {}}))
        answer: pb.AgentClientMessage = await self._conversation.expect(
            f"exec_client_message {{ id: {number} request_context {{ success {{}} }} }}"
        )
        return answer.exec_client_message.request_context.success.request_context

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
        return {"message": self._said(self._message(turn.user_message, pb.UserMessage)), "steps": steps}

    def _said(self, message: pb.UserMessage) -> Json:
        """An image has its bytes as `data`, however they came, and its `format` if they are those of a picture."""
        said = _plain(message)
        shown_images = said.get("selectedContext", {}).get("selectedImages", ())
        for image, shown in zip(message.selected_context.selected_images, shown_images, strict=True):
            data = image.data or self._blobs.get(image.blob_id)
            if shown.pop("blobIdWithData", None):
                data = _verified(image.blob_id_with_data.blob_id, image.blob_id_with_data.data)
            if data is not None:
                shown["data"] = b64encode(data).decode()
            if picture := _PICTURE.match(data or b""):
                shown["format"] = picture.lastgroup
        return said


def _verified(ref: bytes, data: bytes) -> bytes:
    if (digest := sha256(data).digest()) != ref:
        raise BadRun(Problem("a blob's name is not its digest", f"{ref.hex()[:64]} has the SHA-256 {digest.hex()}"))
    return data


def _instructions(run: pb.AgentRunRequest, contexts: list[pb.RequestContext]) -> list[str]:
    """System text that is in no root. A client may send the same in its action and again when it is asked."""
    texts = [run.custom_system_prompt, run.system_prompt_spec.replace, run.system_prompt_spec.append]
    for context in contexts:
        texts += [context.cloud_rule, *(rule.content for rule in (*context.rules, *context.non_file_rules))]
    return [*dict.fromkeys(filter(None, texts))]


def _plain(message: Message) -> Json:
    return json_format.MessageToDict(message)
