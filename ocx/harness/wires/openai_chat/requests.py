"""What a Chat Completions request asks, in the contract's terms."""

import json
import re
from typing import Any

from ocx.contract.request import (
    ImagePart,
    Message,
    NamedTool,
    Part,
    Reasoning,
    Request,
    ResponseFormat,
    TextPart,
    ThinkingPart,
    Tool,
    ToolCallPart,
    ToolResultPart,
)
from ocx.harness.kit import Json, ReceivedRequest

_SETTINGS = ("top_p", "seed", "presence_penalty", "frequency_penalty", "parallel_tool_calls", "service_tier")


def body_of(received: ReceivedRequest) -> Any:
    """The request's JSON. At Azure, a deployment in the path stands for the model."""
    body, deployment = received.json, re.search("/deployments/([^/]+)/", received.route)
    return body | {"model": body.get("model") or deployment[1]} if deployment and isinstance(body, dict) else body


def read(body: Json) -> Request:
    choice = body.get("tool_choice")
    if isinstance(choice, dict):
        choice = NamedTool(choice["function"]["name"]) if "function" in choice else None
    functions = [tool["function"] for tool in body.get("tools") or () if "function" in tool]
    stop, wanted = body.get("stop"), body.get("response_format") or {}
    schema, strict = map((wanted.get("json_schema") or {}).get, ("schema", "strict"))
    return Request(
        body["model"],
        [_message(message) for message in body.get("messages", ())],
        prompt=body.get("prompt"),
        stream=bool(body.get("stream")),
        max_tokens=body.get("max_completion_tokens") or body.get("max_tokens"),
        temperature=body.get("temperature"),
        tools=[
            Tool(each["name"], each.get("description") or "", each.get("parameters") or {}, strict=each.get("strict"))
            for each in functions
        ],
        tool_choice=choice,
        stop=[stop] if isinstance(stop, str) else stop,
        response_format=ResponseFormat(wanted["type"], schema, strict=strict)
        if wanted.get("type", "text") != "text"
        else None,
        **{name: body.get(name) for name in _SETTINGS},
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
        TextPart(part["text"])
        if part["type"] == "text"
        else ImagePart(part["image_url"]["url"], part["image_url"].get("detail"))
        for part in content
        if part["type"] in ("text", "image_url")
    ]
