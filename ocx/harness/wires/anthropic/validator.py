"""Why Anthropic would answer a Messages request with 400. A rule about a model applies only to a Claude id."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby, takewhile
from typing import Any

from ocx.harness.kit import Json, Problem
from ocx.harness.wires.anthropic.requests import blocks_of

_TOOL_NAME = re.compile(r"[A-Za-z0-9_-]{1,128}")
_CALL_ID = re.compile(r"[A-Za-z0-9_-]+")
_MODEL = re.compile(r"claude-([a-z]+)-(\d)(?:[-.](\d)(?!\d))?")
_IMAGE_TYPES = ("image/jpeg", "image/png", "image/gif", "image/webp")
_UPDATES_BETA = "thinking-display-updates-2026-08-18"
_OTHER_WIRES_FIELDS = {"stop", "seed", "presence_penalty", "frequency_penalty", "response_format", "reasoning_effort"}
_ROLE_OF = {
    **dict.fromkeys(("tool_use", "thinking", "redacted_thinking"), "assistant"),
    **dict.fromkeys(("tool_result", "image"), "user"),
}
# What a family refuses, from which version on.
_REFUSES = {
    "both samplers": {"opus": 4.5, "sonnet": 4.5, "haiku": 4.5},
    "prefill": {"opus": 4.6, "sonnet": 4.6, "haiku": 4.6, "fable": 0, "mythos": 0},
    "budgets and sampling": {"opus": 4.7, "sonnet": 5, "haiku": 5.5, "fable": 0, "mythos": 0},
    "disabled thinking": {"opus": 5.5, "sonnet": 5.5, "fable": 0, "mythos": 0},
    "forced tools": {"opus": 5.5, "sonnet": 5.5, "fable": 5.1},
}


def problems(body: Any, headers: Mapping[str, str]) -> Iterator[Problem]:
    if "anthropic-version" not in headers:
        yield Problem("the anthropic-version header is required")
    if not isinstance(body, dict) or not body.get("model") or not body.get("messages"):
        yield Problem("the body must be a JSON object with a model and messages")
    elif type(body.get("max_tokens")) is not int:
        yield Problem("max_tokens is required")
    else:
        for field in sorted(body.keys() & _OTHER_WIRES_FIELDS):
            yield Problem("the body has a field of another API, and extra inputs are not permitted", field)
        yield from _history_problems(body["messages"])
        yield from _tool_problems(body)
        yield from _setting_problems(body, headers)


def _setting_problems(body: Json, headers: Mapping[str, str]) -> Iterator[Problem]:
    named = _MODEL.search(body["model"])
    family, version = (named[1], float(f"{named[2]}.{named[3] or 0}")) if named else ("", 0)
    refused = {what for what, since in _REFUSES.items() if family in since and version >= since[family]}
    thinking = body.get("thinking") or {}
    mode, budget = thinking.get("type"), thinking.get("budget_tokens", 0)
    manual = mode == "enabled"
    betas = headers.get("anthropic-beta", "")
    forced = (body.get("tool_choice") or {}).get("type") in ("any", "tool")
    temperature, top_p = body.get("temperature"), body.get("top_p")
    sampled = temperature not in (None, 1) or (top_p is not None and top_p < 0.95) or body.get("top_k") is not None
    last = body["messages"][-1]
    prefill = "".join(block.get("text", "") for block in blocks_of(last["content"])[-1:] if last["role"] == "assistant")
    blocks = [block for message in body["messages"] for block in blocks_of(message["content"])]
    markable = [body, *(body.get("tools") or ()), *blocks_of(body.get("system")), *blocks]
    return Problem.among(
        {
            "a system text block may not be empty": any(not block["text"] for block in blocks_of(body.get("system"))),
            "thinking.budget_tokens must be at least 1024": manual and budget < 1024,
            "max_tokens must be above thinking.budget_tokens": (
                manual and body["max_tokens"] <= budget and "interleaved-thinking" not in betas
            ),
            "this model takes adaptive thinking, not a budget": manual and "budgets and sampling" in refused,
            "this model has no adaptive thinking": mode == "adaptive" and named and "prefill" not in refused,
            "this model's thinking cannot be disabled": mode == "disabled" and "disabled thinking" in refused,
            "effort belongs in output_config, not in thinking": "effort" in thinking,
            "thinking.display needs thinking to be on": mode in ("disabled", "between_tools") and "display" in thinking,
            "thinking.display updates needs its beta": thinking.get("display") == "updates"
            and _UPDATES_BETA not in betas,
            "sampling may not be set while the model thinks": sampled and mode in ("enabled", "adaptive"),
            "this model takes no sampling settings": sampled and "budgets and sampling" in refused,
            "temperature must be between 0 and 1": temperature is not None and not 0 <= temperature <= 1,
            "this model takes temperature or top_p, not both": (
                None not in (temperature, top_p) and "both samplers" in refused
            ),
            "tool_choice may not force a call while thinking has a budget": forced and manual,
            "this model takes no forced tool_choice": forced and "forced tools" in refused,
            "this model takes no prefill: the conversation must end with a user message": prefill
            and "prefill" in refused,
            "a prefill may not end in white space": prefill != prefill.rstrip(),
            "a stop sequence must hold more than white space": not all(
                map(str.strip, body.get("stop_sequences") or ())
            ),
            "at most 4 blocks may have cache_control": sum(bool(each.get("cache_control")) for each in markable) > 4,
        }
    )


def _tool_problems(body: Json) -> Iterator[Problem]:
    tools = body.get("tools") or ()
    names = [tool["name"] for tool in tools if "name" in tool]
    if len(set(names)) < len(names):
        yield Problem("tool names must be unique")
    for tool in tools:
        if tool.get("type") not in (None, "custom"):
            continue
        if not _TOOL_NAME.fullmatch(tool["name"]):
            yield Problem("a tool name must match [A-Za-z0-9_-]{1,128}", tool["name"])
        schema = tool.get("input_schema") or {}
        yield from Problem.among(
            {
                "a tool's input_schema must have type object": schema.get("type") != "object",
                "a tool's input_schema may have no union at its root": schema.keys() & {"oneOf", "anyOf", "allOf"},
                "the properties of an input_schema must be an object": isinstance(schema.get("properties"), list),
            },
            tool["name"],
        )
    choice = body.get("tool_choice") or {"type": "auto"}
    if choice["type"] not in ("auto", "none", "any", "tool") or (choice["type"] == "any" and not tools):
        yield Problem("tool_choice must be auto, none, or force a tool that is declared")
    if choice["type"] == "tool" and choice.get("name") not in names:
        yield Problem("tool_choice names a tool that is not declared")
    if choice["type"] == "none" and "disable_parallel_tool_use" in choice:
        yield Problem("tool_choice none takes no disable_parallel_tool_use")


def _history_problems(messages: list[Json]) -> Iterator[Problem]:
    for index, message in enumerate(messages):
        role, place = message["role"], f"messages[{index}]"
        if role not in (("user", "assistant", "system") if index else ("user", "assistant")):
            yield Problem("a message has a role that is not allowed in its place", f"{place}: {role}")
        if not message["content"] and (role, index) != ("assistant", len(messages) - 1) and role != "system":
            yield Problem("a message has no content", place)
        for block in blocks_of(message["content"]):
            yield from _block_problems(block, role, place)
    awaited: list[str] = []
    used: list[str] = []
    # The API joins neighbouring messages of one role.
    for _, turn in groupby(messages, lambda message: message["role"]):
        blocks = [block for message in turn for block in blocks_of(message["content"])]
        results = [block["tool_use_id"] for block in blocks if block["type"] == "tool_result"]
        leading = [block["tool_use_id"] for block in takewhile(lambda each: each["type"] == "tool_result", blocks)]
        if missing := [call_id for call_id in awaited if call_id not in leading]:
            yield Problem("the results of all calls must come first in the next message", ", ".join(missing))
        if len(set(results)) < len(results) or not set(results) <= set(awaited):
            yield Problem("each tool_result must answer, once, a tool_use of the message before it")
        if blocks and blocks[-1]["type"] == "thinking":
            yield Problem("an assistant message may not end in a thinking block")
        awaited = [block["id"] for block in blocks if block["type"] == "tool_use"]
        used += awaited
    if awaited:
        yield Problem("the calls of the last message have no results", ", ".join(awaited))
    if len(set(used)) < len(used):
        yield Problem("tool_use ids must be unique")


def _block_problems(block: Json, role: str, place: str) -> Iterator[Problem]:
    if _ROLE_OF.get(block["type"], role) != role:
        yield Problem("a message holds a block that its role may not hold", f"{place}: {block['type']} from {role}")
    match block:
        case {"type": "text"} if not (block["text"] if role == "assistant" else block["text"].strip()):
            yield Problem("a text block may not be empty", place)
        case {"type": "thinking"} if not block.get("signature"):
            yield Problem("a thinking block needs its signature", place)
        case {"type": "tool_use"} if not (_CALL_ID.fullmatch(block["id"]) and isinstance(block["input"], dict)):
            yield Problem("a tool_use needs an id that matches [A-Za-z0-9_-]+, and an object as input", place)
        case {"type": "tool_result"} if block.get("is_error") and not block.get("content"):
            yield Problem("a tool_result with is_error needs content", place)
        case {"type": "tool_result", "content": list(inner)}:
            yield from (problem for each in inner for problem in _block_problems(each, role, place))
        case {"type": "image", "source": {"type": "base64"} as source} if source["media_type"] not in _IMAGE_TYPES:
            yield Problem("an image's media_type must be that of JPEG, PNG, GIF or WebP", source["media_type"])
        case {"type": "image", "source": {"type": "url", "url": str(url)}} if url.startswith("data:"):
            yield Problem("a data URL must be sent as a base64 source", place)
