"""A Responses request as the provider sees it: what it would refuse, and what it is being asked."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ocx.contract.request import (
    ImagePart,
    Message,
    NamedTool,
    Reasoning,
    Request,
    TextPart,
    ThinkingPart,
    Tool,
    ToolCallPart,
    ToolResultPart,
)
from ocx.harness.kit import Json

_NAME = re.compile(r"[A-Za-z0-9_-]{1,128}")
_LONGEST_CALL_ID = 64
_INPUT_PARTS = ("input_text", "input_image", "input_file", "input_audio")
_PARTS_BY_ROLE = {
    "system": _INPUT_PARTS,
    "developer": _INPUT_PARTS,
    "user": _INPUT_PARTS,
    "assistant": ("output_text", "refusal"),
}
_ID_PREFIXES = {"message": "msg", "function_call": "fc"}
_CALL_OF = {"function_call_output": "function_call", "custom_tool_call_output": "custom_tool_call"}
# What an adapter carries over from Chat Completions by mistake.
_CHAT_ONLY = ("messages", "max_tokens", "max_completion_tokens", "response_format", "reasoning_effort", "stop", "seed")


def problems(body: Any) -> Iterator[str]:
    if not isinstance(body, dict) or not body.get("model"):
        yield "the body must be a JSON object with a model"
        return
    yield from (f"unknown parameter {key}" for key in _CHAT_ONLY if key in body)
    continues = any(body.get(key) for key in ("previous_response_id", "conversation", "prompt"))
    if not (body.get("input") or continues):
        yield "input is required"
    if (body.get("reasoning") or {}).get("summary") not in (None, "auto", "concise", "detailed"):
        yield "reasoning.summary must be auto, concise or detailed"
    wanted = (body.get("text") or {}).get("format") or {}
    if wanted.get("type") == "json_schema" and not {"name", "schema"} <= wanted.keys():
        yield "text.format needs a name and a schema"
    yield from _tool_problems(body)
    items = _items(body)
    for index, item in enumerate(items):
        yield from (f"input[{index}]: {each}" for each in _item_problems(item, stored=body.get("store") is not False))
    yield from _pairing_problems(items, continues=continues)


def _items(body: Json) -> list[Json]:
    given = body.get("input") or []
    items = [{"role": "user", "content": given}] if isinstance(given, str) else given
    return [{"type": "message" if "role" in item else "item_reference"} | item for item in items]


def _tool_problems(body: Json) -> Iterator[str]:
    functions = [tool for tool in body.get("tools") or () if tool["type"] == "function"]
    for function in functions:
        if not _NAME.fullmatch(function.get("name") or ""):
            yield f"a function needs a name of its own that matches {_NAME.pattern}; seen {function.get('name')!r}"
        elif (function.get("parameters") or {}).get("type", "object") != "object":
            yield f"the parameters of {function['name']} must be an object schema"
    choice = body.get("tool_choice")
    if choice not in (None, "none", "auto") and not body.get("tools"):
        yield "tool_choice needs tools"
    if isinstance(choice, dict) and choice.get("type") == "function":
        if choice.get("name") not in [function.get("name") for function in functions]:
            yield "tool_choice names a tool that is not declared"


def _item_problems(item: Json, *, stored: bool) -> Iterator[str]:
    kind = item["type"]
    if item.get("id") and kind in _ID_PREFIXES and not item["id"].startswith(_ID_PREFIXES[kind]):
        yield f"the id of a {kind} must begin with {_ID_PREFIXES[kind]}"
    if len(item.get("call_id") or "") > _LONGEST_CALL_ID:
        yield f"call_id is longer than {_LONGEST_CALL_ID}"
    if kind == "message":
        if (allowed := _PARTS_BY_ROLE.get(item["role"])) is None:
            yield f"unknown role {item['role']!r}"
        else:
            yield from _part_problems(item.get("content"), allowed)
    elif kind in _CALL_OF:
        yield from _part_problems(item.get("output"), _INPUT_PARTS)
    elif kind == "function_call":
        if not isinstance(item.get("arguments"), str):
            yield "a call's arguments must be a string"
        if not _NAME.fullmatch(item.get("name") or ""):
            yield f"a call's name must match {_NAME.pattern}"
    elif kind == "reasoning":
        if not isinstance(item.get("summary"), list):
            yield "reasoning needs a summary"
        if item.get("id") and not stored and not (item.get("encrypted_content") or item.get("content")):
            yield f"the item {item['id']} is not found, since store is false"


def _part_problems(content: object, allowed: tuple[str, ...]) -> Iterator[str]:
    if not isinstance(content, str | list):
        yield "content must be a string or a list"
    for part in content if isinstance(content, list) else ():
        if part.get("type") not in allowed:
            yield f"a part of type {part.get('type')!r} is not one of {', '.join(allowed)}"
        if not isinstance(part.get("image_url") or "", str):
            yield "image_url must be a string"


def _pairing_problems(items: list[Json], *, continues: bool) -> Iterator[str]:
    called: set[tuple[str, str | None]] = set()
    unanswered: set[tuple[str, str | None]] = set()
    for item in items:
        if item["type"] in _CALL_OF.values():
            called.add(key := (item["type"], item.get("call_id")))
            unanswered.add(key)
        elif item["type"] in _CALL_OF:
            unanswered.discard(key := (_CALL_OF[item["type"]], item.get("call_id")))
            if key not in called and not continues:
                yield f"no call is found for the output with call_id {key[1]}"
    yield from sorted(f"no output is found for the call {call_id}" for _, call_id in unanswered)


def read(body: Json) -> Request:
    choice = body.get("tool_choice")
    if isinstance(choice, dict):
        choice = NamedTool(choice["name"]) if "name" in choice else None
    functions = [tool for tool in body.get("tools") or () if tool["type"] == "function"]
    messages = [Message("system", body["instructions"])] if body.get("instructions") else []
    effort = (body.get("reasoning") or {}).get("effort")
    return Request(
        body["model"],
        messages + list(filter(None, map(_message, _items(body)))),
        stream=bool(body.get("stream")),
        max_tokens=body.get("max_output_tokens"),
        temperature=body.get("temperature"),
        tools=[Tool(each["name"], each.get("description") or "", each.get("parameters") or {}) for each in functions],
        tool_choice=choice,
        reasoning=Reasoning(effort) if effort else None,
    )


def _message(item: Json) -> Message | None:
    match item["type"]:
        case "message":
            return Message(item["role"], [*_content(item["content"])])
        case "function_call":
            arguments = json.loads(item["arguments"] or "{}") or {}
            return Message("assistant", [ToolCallPart(item["call_id"], item["name"], arguments)])
        case "function_call_output":
            return Message("tool", [ToolResultPart(item["call_id"], _content(item["output"]))])
        case "reasoning":
            text = "".join(part["text"] for part in (*item["summary"], *(item.get("content") or ())))
            return Message("assistant", [ThinkingPart(text, item.get("encrypted_content"))])
    return None


def _content(content: str | list[Json]) -> list[TextPart | ImagePart]:
    if isinstance(content, str):
        return [TextPart(content)]
    return [
        TextPart(part["text"]) if "text" in part else ImagePart(part["image_url"])
        for part in content
        if "text" in part or part.get("image_url")
    ]
