"""A Kiro request as the service sees it. This is the strict fake: a malformed history is refused.

A field that is null counts as absent, and a field that AWS's client can send is never refused for being there.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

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
from ocx.harness.kit import Json, Problem, ReceivedRequest

COMPLETION = "codex_kiro_final_answer"
ROUTE = "/generateAssistantResponse"
_USER, _ASSISTANT = "userInputMessage", "assistantResponseMessage"
_WORD = re.compile(r"[A-Za-z0-9_-]{1,64}")
_BASE64 = re.compile(r"[A-Za-z0-9+/]+={0,2}")


def problems(received: ReceivedRequest) -> Iterator[Problem]:
    named = received.headers.get("x-amz-target", "").endswith(".GenerateAssistantResponse")
    if not (named or received.route.endswith(ROUTE)):
        yield Problem("x-amz-target or the path must name GenerateAssistantResponse")
    entries = _entries(received.json)
    if not received.json["conversationState"].get("chatTriggerType"):
        yield Problem("chatTriggerType is required")
    if len(entries) % 2 == 0 or any(
        entry.keys() != {_ASSISTANT if at % 2 else _USER} for at, entry in enumerate(entries)
    ):
        yield Problem("roles must alternate, one to an entry, with the user first and last")
        return
    open_uses: list[str] = []
    used: set[str] = set()
    for at, entry in enumerate(entries):
        place = f"turn {at}"
        yield from (
            _assistant(entry[_ASSISTANT], open_uses, used, place) if at % 2 else _user(entry[_USER], open_uses, place)
        )
    tools = _tools(entries[-1][_USER])
    if used and not tools:
        yield Problem("a history with tool uses needs tools (TOOL_CONFIG_MISSING)")
    if len({tool["name"] for tool in tools}) < len(tools):
        yield Problem("a tool is declared twice")
    for tool in tools:
        schema = tool["inputSchema"]["json"]
        if not _WORD.fullmatch(tool["name"]):
            yield Problem("a tool needs a name that matches [A-Za-z0-9_-]{1,64}", tool["name"])
        if tool.get("description") == "":
            yield Problem("a tool's description is empty", tool["name"])
        if schema.get("type") != "object" or schema.keys() & {"oneOf", "anyOf", "allOf"}:
            yield Problem("a tool's schema must be an object, with no union at its root", tool["name"])


def _user(turn: Json, open_uses: list[str], place: str) -> Iterator[Problem]:
    results = _context(turn, "toolResults")
    if not (turn["content"].strip() or turn.get("images") or results):
        yield Problem("a user turn is empty", place)
    if any(image["format"] not in ("png", "jpeg", "gif", "webp") for image in turn.get("images", ())):
        yield Problem("an image has an unknown format", place)
    if not all(_BASE64.fullmatch("".join(image["source"]["bytes"].split())) for image in turn.get("images", ())):
        yield Problem("an image's bytes are not bare base64", place)
    for result in results:
        # AWS's own CLI sends an empty result for a tool that succeeds in silence.
        if result.get("status") == "error" and not _result_text(result).strip():
            yield Problem("the result of a failed tool is blank", place)
        if result["toolUseId"] in open_uses:
            open_uses.remove(result["toolUseId"])
        else:
            yield Problem("a result answers no open tool use", result["toolUseId"])
    if open_uses:
        yield Problem("some tool uses have no results", ", ".join(open_uses))
        open_uses.clear()


def _assistant(turn: Json, open_uses: list[str], used: set[str], place: str) -> Iterator[Problem]:
    if not (turn["content"].strip() or turn.get("toolUses")):
        yield Problem("an assistant turn is empty", place)
    if (redacted := turn.get("reasoningContent", {}).get("redactedContent")) and not _BASE64.fullmatch(redacted):
        yield Problem("redactedContent is not base64: a signature returns in its own field", place)
    for use in turn.get("toolUses", ()):
        if use["toolUseId"] in used or not (_WORD.fullmatch(use["toolUseId"]) and _WORD.fullmatch(use["name"])):
            yield Problem("a tool use needs a unique id, and an id and name like [A-Za-z0-9_-]{1,64}", use["toolUseId"])
        if not isinstance(use["input"], dict):
            yield Problem("a tool use's input must be an object", place)
        used.add(use["toolUseId"])
        open_uses.append(use["toolUseId"])


def offers_completion(received: ReceivedRequest) -> bool:
    """Whether a valid request offers the reference adapter's completion tool."""
    if COMPLETION.encode() not in received.body:
        return False
    return any(tool["name"] == COMPLETION for tool in _tools(_entries(received.json)[-1][_USER]))


def read(body: Json) -> Request:
    entries = _entries(body)
    current = entries[-1][_USER]
    return Request(
        current.get("modelId", "auto"),
        [message for entry in entries for message in _messages(entry)],
        tools=[
            Tool(each["name"], each.get("description", ""), each["inputSchema"]["json"])
            for each in _tools(current)
            if each["name"] != COMPLETION
        ],
    )


def _messages(entry: Json) -> Iterator[Message]:
    turn = entry.get(_USER) or entry[_ASSISTANT]
    for result in _context(turn, "toolResults"):
        yield Message(
            "tool", [ToolResultPart(result["toolUseId"], _result_text(result), result.get("status") == "error")]
        )
    parts: list[Part] = []
    if reasoning := turn.get("reasoningContent"):
        # AWS's model has no bare `signature`, but a client that works live sends one.
        signed = reasoning.get("reasoningText", reasoning)
        parts.append(ThinkingPart(signed.get("text", ""), signed.get("signature"), reasoning.get("redactedContent")))
    parts += [TextPart(turn["content"])] if turn["content"] else []
    parts += (
        ImagePart(f"data:image/{each['format']};base64,{each['source']['bytes']}") for each in turn.get("images", ())
    )
    parts += (ToolCallPart(use["toolUseId"], use["name"], use["input"]) for use in turn.get("toolUses", ()))
    yield Message("user" if _USER in entry else "assistant", parts)


def _entries(body: Json) -> list[Json]:
    state = body["conversationState"]
    return [_without_nulls(entry) for entry in (*(state.get("history") or ()), state["currentMessage"])]


def _without_nulls(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_without_nulls, value))
    if not isinstance(value, dict):
        return value
    # `input` and `json` hold the caller's own documents.
    given = ((key, inner) for key, inner in value.items() if inner is not None)
    return {key: inner if key in ("input", "json") else _without_nulls(inner) for key, inner in given}


def _context(turn: Json, key: str) -> list[Json]:
    return list(turn.get("userInputMessageContext", {}).get(key, ()))


def _tools(turn: Json) -> list[Json]:
    return [tool["toolSpecification"] for tool in _context(turn, "tools") if tool.keys() != {"cachePoint"}]


def _result_text(result: Json) -> str:
    blocks = result["content"]
    return "\n".join(
        json.dumps(each["json"], ensure_ascii=False) if "json" in each else each.get("text", "") for each in blocks
    )
