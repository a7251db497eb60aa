"""Devin's requests as its server reads them. Only what that server is known to refuse is a problem."""

import json
import re
from collections.abc import Iterator, Sequence

from google.protobuf.json_format import MessageToJson
from google.protobuf.message import DecodeError

from ocx.contract.errors import AppError
from ocx.contract.request import (
    ImagePart,
    Message,
    NamedTool,
    Part,
    Request,
    TextPart,
    ThinkingPart,
    Tool,
    ToolCallPart,
    ToolChoice,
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
KEY_PREFIX = "devin-session-token$"

_Prompt = pb.ChatMessagePrompt
_SAME_RPC = {"/exa.api_server_pb.ApiServerService/GetCliModelConfigs": CATALOG}
_OPTIONS: dict[str, ToolChoice] = {"none": "none", "auto": "auto", "required": "required"}
_BARE_JWT = re.compile(r"eyJ[^.]*\.[^.]+\.[^.]*")
_TOOL_NAME = re.compile(r"[A-Za-z0-9_-]+")
_FINGERPRINT_CHARS = 732
_BLOCKED_EXACTLY = "Takes a task_id parameter identifying the task"
_BLOCKED_LOOSELY = (
    "runs a command in a pty returning output or a session id for ongoing interaction",
    "writes characters to an existing unified exec session and returns recent output",
)


def rpc_of(route: str) -> str:
    """Without the prefix that a regional server has, and under one name for the catalog's two methods."""
    rpc = "/" + "/".join(route.split("/")[-2:])
    return _SAME_RPC.get(rpc, rpc)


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
            "a JWT serves as a key only after the prefix devin-session-token$": _BARE_JWT.fullmatch(key),
            "a Basic authorization must be the key twice, joined by a hyphen": (
                basic.startswith("Basic ") and basic != f"Basic {key}-{key}"
            ),
            "metadata.fingerprint is too short": 0 < len(message.metadata.fingerprint) < _FINGERPRINT_CHARS,
            "chat_model_uid is missing": not message.chat_model_uid,
            "the system text has a blocked phrase": _is_blocked(message.prompt),
            "tool_choice must be none, auto, required or the name of a declared tool": not _is_choosable(message),
            "temperature must be above 0": message.HasField("configuration") and message.configuration.temperature <= 0,
            "a Claude model takes tools only with system text": (
                "claude" in message.chat_model_uid and message.tools and not message.prompt
            ),
        }
    )
    yield from _history_problems(message.chat_message_prompts)
    for tool in message.tools:
        yield from _tool_problems(tool)


def read(received: ReceivedRequest) -> Request | None:
    message = _chat(received) if rpc_of(received.route) == CHAT else None
    if message is None:
        return None
    choice = message.tool_choice
    return Request(
        message.chat_model_uid,
        [Message("system", message.prompt), *map(_message, message.chat_message_prompts)],
        max_tokens=message.configuration.max_tokens,
        temperature=message.configuration.temperature,
        top_p=message.configuration.top_p,
        top_k=message.configuration.top_k,
        tools=[Tool(tool.name, tool.description, _object(tool.json_schema_string)) for tool in message.tools],
        tool_choice=NamedTool(choice.tool_name) if choice.tool_name else _OPTIONS.get(choice.option_name),
    )


def _chat(received: ReceivedRequest) -> pb.GetChatMessageRequest | None:
    parser = ConnectParser()
    try:
        (frame,) = [frame for frame in (*parser.feed(received.body), *parser.close()) if not frame.end]
        return pb.GetChatMessageRequest.FromString(frame.payload)
    except (AppError, DecodeError, ValueError):
        return None


def _is_choosable(message: pb.GetChatMessageRequest) -> bool:
    if name := message.tool_choice.tool_name:
        return any(tool.name == name for tool in message.tools)
    return message.tool_choice.option_name in ("", *_OPTIONS)


def _is_blocked(text: str) -> bool:
    words = " ".join(re.split(r"[\s,]+", text.lower()))
    return _BLOCKED_EXACTLY in text or any(phrase in words for phrase in _BLOCKED_LOOSELY)


def _history_problems(prompts: Sequence[_Prompt]) -> Iterator[Problem]:
    """The server pairs a result with a call by their places, so a wrong or missing id is not refused."""
    called = False
    for index, prompt in enumerate(prompts):
        place, called = f"prompt {index}", called or bool(prompt.tool_calls)
        if prompt.source not in (_Prompt.USER, _Prompt.ASSISTANT, _Prompt.TOOL):
            yield Problem("a prompt has an unknown source: system text goes in field 2 or in user text", place)
        if prompt.source == _Prompt.TOOL and not called:
            yield Problem("a tool result has no call before it", place)
        if not all(_is_object(call.arguments_json) for call in prompt.tool_calls):
            yield Problem("a call's arguments are not a JSON object", place)


def _tool_problems(tool: pb.ChatToolDefinition) -> Iterator[Problem]:
    if not _TOOL_NAME.fullmatch(tool.name):
        yield Problem("a tool name must match [A-Za-z0-9_-]+", tool.name)
    if _is_blocked(tool.description):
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
