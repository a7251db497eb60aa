"""A Kiro request as the service sees it. This is the strict fake: a malformed history is refused."""

import re
from collections.abc import Iterator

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
from ocx.harness.kit import Json, ReceivedRequest

COMPLETION = "codex_kiro_final_answer"
_USER, _ASSISTANT = "userInputMessage", "assistantResponseMessage"
_WORD = re.compile(r"[A-Za-z0-9_-]{1,64}")
_BASE64 = re.compile(r"[A-Za-z0-9+/]+={0,2}")


def problems(received: ReceivedRequest) -> Iterator[str]:
    if not received.headers.get("x-amz-target", "").endswith(".GenerateAssistantResponse"):
        yield "x-amz-target must name GenerateAssistantResponse"
    entries = _entries(received.json)
    if not received.json["conversationState"].get("chatTriggerType"):
        yield "chatTriggerType is required"
    if len(entries) % 2 == 0 or any(
        entry.keys() != {_ASSISTANT if at % 2 else _USER} for at, entry in enumerate(entries)
    ):
        yield "roles must alternate, one to an entry, with the user first and last"
        return
    open_uses: list[str] = []
    used: set[str] = set()
    for at, entry in enumerate(entries):
        found = _assistant(entry[_ASSISTANT], open_uses, used) if at % 2 else _user(entry[_USER], open_uses)
        yield from (f"turn {at}: {problem}" for problem in found)
    tools = [tool["toolSpecification"] for tool in _context(entries[-1][_USER], "tools")]
    if len({tool["name"] for tool in tools}) < len(tools):
        yield "a tool is declared twice"
    for tool in tools:
        schema = tool["inputSchema"]["json"]
        if not _WORD.fullmatch(tool["name"]) or not tool.get("description"):
            yield f"the tool {tool['name']!r} needs a description, and a name that matches {_WORD.pattern}"
        if schema.get("type") != "object" or schema.keys() & {"oneOf", "anyOf", "allOf"}:
            yield f"the schema of {tool['name']} must be an object, with no union at its root"


def _user(turn: Json, open_uses: list[str]) -> Iterator[str]:
    results = _context(turn, "toolResults")
    if not (turn["content"].strip() or turn.get("images") or results):
        yield "a user turn is empty"
    if any(image["format"] not in ("png", "jpeg", "gif", "webp") for image in turn.get("images", ())):
        yield "an image has an unknown format"
    if not all(_BASE64.fullmatch("".join(image["source"]["bytes"].split())) for image in turn.get("images", ())):
        yield "an image's bytes are not bare base64"
    for result in results:
        if not any("json" in block or block["text"].strip() for block in result["content"]):
            yield "a tool result is blank"
        if result["toolUseId"] in open_uses:
            open_uses.remove(result["toolUseId"])
        else:
            yield f"the result {result['toolUseId']} answers no open tool use"
    if open_uses:
        yield f"the tool uses {', '.join(open_uses)} have no results"
        open_uses.clear()


def _assistant(turn: Json, open_uses: list[str], used: set[str]) -> Iterator[str]:
    if not (turn["content"].strip() or turn.get("toolUses")):
        yield "an assistant turn is empty"
    if (redacted := (turn.get("reasoningContent") or {}).get("redactedContent")) and not _BASE64.fullmatch(redacted):
        yield "redactedContent is not base64: a signature returns in its own field"
    for use in turn.get("toolUses", ()):
        if use["toolUseId"] in used or not (_WORD.fullmatch(use["toolUseId"]) and _WORD.fullmatch(use["name"])):
            yield f"the tool use {use['toolUseId']!r} needs a unique id, and an id and name like {_WORD.pattern}"
        if not isinstance(use["input"], dict):
            yield "a tool use's input must be an object"
        used.add(use["toolUseId"])
        open_uses.append(use["toolUseId"])


def read(body: Json) -> Request:
    entries = _entries(body)
    current = entries[-1][_USER]
    tools = [tool["toolSpecification"] for tool in _context(current, "tools")]
    return Request(
        current.get("modelId", "auto"),
        [message for entry in entries for message in _messages(entry)],
        tools=[
            Tool(each["name"], each["description"], each["inputSchema"]["json"])
            for each in tools
            if each["name"] != COMPLETION
        ],
    )


def _messages(entry: Json) -> Iterator[Message]:
    turn = entry.get(_USER) or entry[_ASSISTANT]
    for result in _context(turn, "toolResults"):
        text = "\n".join(block.get("text", "") for block in result["content"])
        yield Message("tool", [ToolResultPart(result["toolUseId"], text, result.get("status") == "error")])
    parts: list[Part] = []
    if reasoning := turn.get("reasoningContent"):
        signature = reasoning.get("reasoningText", reasoning).get("signature")
        parts.append(ThinkingPart(signature=signature, redacted=reasoning.get("redactedContent")))
    parts += [TextPart(turn["content"])] if turn["content"] else []
    parts += (
        ImagePart(f"data:image/{each['format']};base64,{each['source']['bytes']}") for each in turn.get("images", ())
    )
    parts += (ToolCallPart(use["toolUseId"], use["name"], use["input"]) for use in turn.get("toolUses", ()))
    yield Message("user" if _USER in entry else "assistant", parts)


def _entries(body: Json) -> list[Json]:
    state = body["conversationState"]
    return [*(state.get("history") or ()), state["currentMessage"]]


def _context(turn: Json, key: str) -> list[Json]:
    return list((turn.get("userInputMessageContext") or {}).get(key) or ())
