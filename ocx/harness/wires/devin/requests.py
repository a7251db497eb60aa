"""Devin's requests as its server reads them. Only what that server is known to refuse is a problem."""

import json
import re
from collections.abc import Iterator

from google.protobuf.json_format import MessageToJson
from google.protobuf.message import DecodeError

from ocx.contract.errors import AppError
from ocx.contract.request import (
    ImagePart,
    Message,
    Part,
    Request,
    TextPart,
    ThinkingPart,
    Tool,
    ToolCallPart,
    ToolResultPart,
)
from ocx.framing.connect import ConnectParser
from ocx.framing.inflate import Inflater
from ocx.harness.kit import Must, Problem, ReceivedRequest
from ocx.protos.devin import chat_pb2 as pb

CHAT = "/exa.api_server_pb.ApiServerService/GetChatMessage"
CATALOG = "/exa.api_server_pb.ApiServerService/GetCascadeModelConfigs"
JWT = "/exa.auth_pb.AuthService/GetUserJwt"
STREAM_TYPE = "application/connect+proto"
UNARY_TYPE = "application/proto"

_Prompt = pb.ChatMessagePrompt
_REFUSED_DESCRIPTION_CHARS = 7000
_FINGERPRINT_CHARS = 732
_BLOCKED_EXACTLY = "Takes a task_id parameter identifying the task"
_BLOCKED_LOOSELY = (
    "runs a command in a pty returning output or a session id for ongoing interaction",
    "writes characters to an existing unified exec session and returns recent output",
)


def rpc_of(route: str) -> str:
    """Without the prefix that a regional server has."""
    return "/" + "/".join(route.split("/")[-2:])


class ChatRequest(ReceivedRequest):
    """Holds a cassette's `must` against the message as JSON, with the field names of the .proto file."""

    def shortfalls(self, must: Must | None, key: str) -> Iterator[str]:
        message = _chat(self) if must else None
        body = MessageToJson(message, preserving_proto_field_name=True).encode() if message else self.body
        return ReceivedRequest(self.method, self.path, self.headers, body).shortfalls(must, key)


def key_of(received: ReceivedRequest) -> str | None:
    """The key in the request's metadata."""
    if rpc_of(received.route) == CHAT:
        message = _chat(received)
        return message.metadata.api_key if message else None
    try:
        packed = received.headers.get("content-encoding") == "gzip"
        body = next(iter(Inflater().feed(received.body)), b"") if packed else received.body
        return pb.GetUserJwtRequest.FromString(body).metadata.api_key
    except (AppError, DecodeError):
        return None


def problems(received: ReceivedRequest) -> Iterator[Problem]:
    is_chat = rpc_of(received.route) == CHAT
    wanted = STREAM_TYPE if is_chat else UNARY_TYPE
    if received.headers.get("content-type", "").partition(";")[0].strip() != wanted:
        yield Problem("the content-type is not that of the method", f"it must be {wanted}")
    if not is_chat:
        return
    message = _chat(received)
    if message is None:
        yield Problem("the body must be one Connect frame that holds a GetChatMessageRequest")
        return
    key, basic = message.metadata.api_key, received.headers.get("authorization", "")
    yield from Problem.among(
        {
            "metadata.api_key is missing": not key,
            "a Basic authorization must be the key twice, joined by a hyphen": (
                basic.startswith("Basic ") and basic != f"Basic {key}-{key}"
            ),
            "metadata.fingerprint is too short": 0 < len(message.metadata.fingerprint) < _FINGERPRINT_CHARS,
            "chat_model_uid is missing": not message.chat_model_uid,
            "there is no prompt to answer": not message.chat_message_prompts,
            "temperature must be above 0": message.HasField("configuration") and message.configuration.temperature <= 0,
            "a Claude model takes tools only with system text": (
                "claude" in message.chat_model_uid and message.tools and not message.prompt
            ),
        }
    )
    for index, prompt in enumerate(message.chat_message_prompts):
        if prompt.source not in (_Prompt.USER, _Prompt.ASSISTANT, _Prompt.TOOL):
            yield Problem(
                "a prompt has an unknown source: system text goes in field 2 or in user text", f"prompt {index}"
            )
        if prompt.source == _Prompt.TOOL and not prompt.tool_call_id:
            yield Problem("a tool result has no tool_call_id", f"prompt {index}")
        if not all(_is_object(call.arguments_json) for call in prompt.tool_calls):
            yield Problem("a call's arguments are not a JSON object", f"prompt {index}")
    for tool in message.tools:
        yield from _tool_problems(tool)


def read(received: ReceivedRequest) -> Request | None:
    message = _chat(received) if rpc_of(received.route) == CHAT else None
    if message is None:
        return None
    return Request(
        message.chat_model_uid,
        [Message("system", message.prompt), *map(_message, message.chat_message_prompts)],
        max_tokens=message.configuration.max_tokens,
        temperature=message.configuration.temperature,
        top_p=message.configuration.top_p,
        top_k=message.configuration.top_k,
        tools=[Tool(tool.name, tool.description, _object(tool.json_schema_string)) for tool in message.tools],
    )


def _chat(received: ReceivedRequest) -> pb.GetChatMessageRequest | None:
    parser = ConnectParser()
    try:
        (frame,) = [frame for frame in (*parser.feed(received.body), *parser.close()) if not frame.end]
        return pb.GetChatMessageRequest.FromString(frame.payload)
    except (AppError, DecodeError, ValueError):
        return None


def _tool_problems(tool: pb.ChatToolDefinition) -> Iterator[Problem]:
    words = " ".join(re.split(r"[\s,]+", tool.description.lower()))
    if len(tool.description) >= _REFUSED_DESCRIPTION_CHARS:
        yield Problem("a tool has a description of 7000 characters or more", tool.name)
    if _BLOCKED_EXACTLY in tool.description or any(phrase in words for phrase in _BLOCKED_LOOSELY):
        yield Problem("a tool has a blocked phrase in its description", tool.name)
    if not _is_object(tool.json_schema_string):
        yield Problem("a tool has a schema that is not a JSON object", tool.name)


def _message(prompt: _Prompt) -> Message:
    images = [ImagePart(f"data:{image.mime_type};base64,{image.base64_data}") for image in prompt.images]
    if prompt.source == _Prompt.TOOL:
        result = ToolResultPart(prompt.tool_call_id, [TextPart(prompt.prompt), *images], prompt.tool_result_is_error)
        return Message("tool", [result])
    parts: list[Part] = [ThinkingPart(prompt.thinking, prompt.signature or None), TextPart(prompt.prompt), *images]
    parts += [ToolCallPart(call.id, call.name, _object(call.arguments_json)) for call in prompt.tool_calls]
    return Message("assistant" if prompt.source == _Prompt.ASSISTANT else "user", parts)


def _is_object(text: str) -> bool:
    try:
        return isinstance(json.loads(text or "{}"), dict)
    except ValueError:
        return False


def _object(text: str) -> dict[str, object]:
    return dict(json.loads(text or "{}")) if _is_object(text) else {}
