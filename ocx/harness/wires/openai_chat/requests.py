"""A Chat Completions request as the provider sees it: what it would refuse, and what it is being asked."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ocx.contract.request import (
    ImagePart,
    Message,
    NamedTool,
    Part,
    Reasoning,
    Request,
    TextPart,
    ThinkingPart,
    Tool,
    ToolCallPart,
    ToolResultPart,
)
from ocx.harness.kit import Json

_ROLES = ("system", "developer", "user", "assistant", "tool")
_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")


def problems(body: Any) -> Iterator[str]:
    if not isinstance(body, dict) or not body.get("model") or not body.get("messages"):
        yield "the body must be a JSON object with a model and messages"
        return
    yield from _history_problems(body["messages"])
    functions = [tool["function"] for tool in body.get("tools") or () if "function" in tool]
    for function in functions:
        if not _NAME.fullmatch(function["name"]):
            yield f"tool name {function['name']!r} must match {_NAME.pattern}"
        if (function.get("parameters") or {}).get("type", "object") != "object":
            yield f"the parameters of {function['name']} must be an object schema"
    choice = body.get("tool_choice")
    if choice not in (None, "none", "auto") and not body.get("tools"):
        yield "tool_choice needs tools"
    if isinstance(choice, dict) and "function" in choice:
        if choice["function"]["name"] not in [function["name"] for function in functions]:
            yield "tool_choice names a tool that is not declared"
    if body.get("stream_options") and not body.get("stream"):
        yield "stream_options needs stream"


def _history_problems(messages: list[Json]) -> Iterator[str]:
    unanswered: list[str] = []
    for index, message in enumerate(messages):
        role, place = message["role"], f"messages[{index}]"
        if role not in _ROLES:
            yield f"{place}: unknown role {role!r}"
        if role != "user" and any(isinstance(part, ImagePart) for part in _content(message.get("content"))):
            yield f"{place}: only a user message may hold images"
        if role == "tool":
            if message.get("tool_call_id") in unanswered:
                unanswered.remove(message["tool_call_id"])
            else:
                yield f"{place}: a tool message must answer a call of the assistant message before it"
            continue
        if unanswered:
            yield f"{place}: comes before the results of {', '.join(unanswered)}"
        calls = message.get("tool_calls") or ()
        unanswered = [call["id"] for call in calls]
        if any(not isinstance(call["function"]["arguments"], str) for call in calls if "function" in call):
            yield f"{place}: a call's arguments must be a string"
        if message.get("content") is None and not calls and role != "assistant":
            yield f"{place}: has no content"
    if unanswered:
        yield f"the calls {', '.join(unanswered)} have no results"


def read(body: Json) -> Request:
    choice = body.get("tool_choice")
    if isinstance(choice, dict):
        choice = NamedTool(choice["function"]["name"]) if "function" in choice else None
    functions = [tool["function"] for tool in body.get("tools") or () if "function" in tool]
    return Request(
        body["model"],
        [_message(message) for message in body.get("messages", ())],
        prompt=body.get("prompt"),
        stream=bool(body.get("stream")),
        max_tokens=body.get("max_completion_tokens") or body.get("max_tokens"),
        temperature=body.get("temperature"),
        tools=[Tool(each["name"], each.get("description") or "", each.get("parameters") or {}) for each in functions],
        tool_choice=choice,
        reasoning=Reasoning(body["reasoning_effort"]) if body.get("reasoning_effort") else None,
    )


def _message(message: Json) -> Message:
    content = _content(message.get("content"))
    if message["role"] == "tool":
        return Message("tool", [ToolResultPart(message["tool_call_id"], content)])
    parts: list[Part] = [ThinkingPart(message["reasoning_content"])] if message.get("reasoning_content") else []
    parts += content
    for call in message.get("tool_calls") or ():
        arguments = json.loads(call["function"]["arguments"] or "{}")
        parts.append(ToolCallPart(call["id"], call["function"]["name"], arguments or {}))
    return Message(message["role"], parts)


def _content(content: str | list[Json] | None) -> list[TextPart | ImagePart]:
    if not isinstance(content, list):
        return [TextPart(content)] if content else []
    return [
        TextPart(part["text"]) if part["type"] == "text" else ImagePart(part["image_url"]["url"])
        for part in content
        if part["type"] in ("text", "image_url")
    ]
