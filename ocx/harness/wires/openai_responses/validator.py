"""Why OpenAI would answer a Responses request with 400."""

import re
from collections.abc import Iterator
from typing import Any

from ocx.harness.kit import Json, Problem
from ocx.harness.wires.openai_responses.requests import items_of
from ocx.harness.wires.openai_schemas import function_problems, strict_problems

_NAME = re.compile(r"[A-Za-z0-9_-]{1,128}")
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


def problems(body: Any) -> Iterator[Problem]:
    if not isinstance(body, dict) or not body.get("model"):
        yield Problem("the body must be a JSON object with a model")
        return
    yield from (Problem("the body has an unknown parameter", key) for key in _CHAT_ONLY if key in body)
    continues = any(body.get(key) for key in ("previous_response_id", "conversation", "prompt"))
    if not (body.get("input") or continues):
        yield Problem("input is required")
    if (body.get("reasoning") or {}).get("summary") not in (None, "auto", "concise", "detailed"):
        yield Problem("reasoning.summary must be auto, concise or detailed")
    wanted = (body.get("text") or {}).get("format") or {}
    if wanted.get("type") == "json_schema" and not {"name", "schema"} <= wanted.keys():
        yield Problem("text.format needs a name and a schema")
    if wanted.get("strict"):
        yield from strict_problems(wanted.get("schema") or {}, "text.format")
    yield from _tool_problems(body)
    items = items_of(body)
    for index, item in enumerate(items):
        yield from _item_problems(item, f"input[{index}]", stored=body.get("store") is not False)
        # Reasoning in the clear is for other servers, which do not tie it to an output.
        if item["type"] == "reasoning" and (item.get("id") or item.get("encrypted_content")):
            if all(after.get("role") in ("user", "system", "developer") for after in items[index + 1 : index + 2]):
                yield Problem("a reasoning item must be followed by the output that it led to", f"input[{index}]")
    yield from _pairing_problems(items, continues=continues)


def _tool_problems(body: Json) -> Iterator[Problem]:
    functions = [tool for tool in body.get("tools") or () if tool["type"] == "function"]
    for function in functions:
        if not _NAME.fullmatch(function.get("name") or ""):
            yield Problem("a function needs a name of its own that matches [A-Za-z0-9_-]{1,128}", function.get("name"))
        yield from function_problems(function)
    choice = body.get("tool_choice")
    if choice not in (None, "none", "auto") and not body.get("tools"):
        yield Problem("tool_choice needs tools")
    if isinstance(choice, dict) and choice.get("type") == "function":
        if choice.get("name") not in [function.get("name") for function in functions]:
            yield Problem("tool_choice names a tool that is not declared")


def _item_problems(item: Json, place: str, *, stored: bool) -> Iterator[Problem]:
    kind = item["type"]
    if item.get("id") and kind in _ID_PREFIXES and not item["id"].startswith(_ID_PREFIXES[kind]):
        yield Problem("an item's id must begin with the prefix of its type", f"{place}: {_ID_PREFIXES[kind]}")
    if len(item.get("call_id") or "") > 64:
        yield Problem("a call_id is longer than 64 characters", place)
    if kind == "message":
        if (allowed := _PARTS_BY_ROLE.get(item["role"])) is None:
            yield Problem("a message has an unknown role", place)
        else:
            yield from _part_problems(item.get("content"), allowed, place)
    elif kind in _CALL_OF:
        yield from _part_problems(item.get("output"), _INPUT_PARTS, place)
    elif kind == "function_call":
        if not isinstance(item.get("arguments"), str):
            yield Problem("a call's arguments must be a string", place)
        if not _NAME.fullmatch(item.get("name") or ""):
            yield Problem("a call's name must match [A-Za-z0-9_-]{1,128}", place)
    elif kind == "reasoning":
        if not isinstance(item.get("summary"), list):
            yield Problem("a reasoning item needs a summary", place)
        if item.get("id") and not stored and not (item.get("encrypted_content") or item.get("content")):
            yield Problem("a reasoning item with only an id is not found, since store is false", item["id"])


def _part_problems(content: object, allowed: tuple[str, ...], place: str) -> Iterator[Problem]:
    if not isinstance(content, str | list):
        yield Problem("content must be a string or a list", place)
    for part in content if isinstance(content, list) else ():
        if part.get("type") not in allowed:
            yield Problem(
                "a part has a type that its role may not use",
                f"{place}: {part.get('type')} is not one of {', '.join(allowed)}",
            )
        if not isinstance(part.get("image_url") or "", str):
            yield Problem("image_url must be a string", place)


def _pairing_problems(items: list[Json], *, continues: bool) -> Iterator[Problem]:
    called: set[tuple[str, str | None]] = set()
    unanswered: set[tuple[str, str | None]] = set()
    for item in items:
        if item["type"] in _CALL_OF.values():
            called.add(key := (item["type"], item.get("call_id")))
            unanswered.add(key)
        elif item["type"] in _CALL_OF:
            unanswered.discard(key := (_CALL_OF[item["type"]], item.get("call_id")))
            if key not in called and not continues:
                yield Problem("no call is found for an output", key[1])
    yield from sorted(Problem("no output is found for a call", call_id) for _, call_id in unanswered)
