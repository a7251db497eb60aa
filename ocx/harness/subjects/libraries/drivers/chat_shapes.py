"""Requests and answers in the shape of Chat Completions, which the `openai` SDK and LiteLLM have in common."""

import json
from collections.abc import AsyncIterator
from typing import Any

from .answer import Answer, dig, usage
from .anthropic_shapes import thinking_block
from .driver import Call, Json, Unsupported, of_type, parts_of, plain, present

SETTINGS = {
    "temperature": "temperature",
    "topP": "top_p",
    "presencePenalty": "presence_penalty",
    "frequencyPenalty": "frequency_penalty",
    "seed": "seed",
    "stop": "stop",
    "parallelToolCalls": "parallel_tool_calls",
    "promptCacheKey": "prompt_cache_key",
    "serviceTier": "service_tier",
}


def arguments(call: Call, *, extended: bool = False) -> Json:
    """All but the model and the plain settings. `extended` allows what LiteLLM adds to the shape."""
    choice = call.request.get("toolChoice")
    return present(
        messages=[each for role, parts, own in call.history() for each in own or _messages(role, parts, extended)],
        tools=[{"type": "function", "function": tool} for tool in call.tools()],
        tool_choice={"type": "function", "function": choice} if isinstance(choice, dict) else choice,
        reasoning_effort=call.effort,
        response_format=response_format(call),
        **stream_options(call),
    )


def stream_options(call: Call) -> Json:
    """A stream has token counts only if they are asked for."""
    return {"stream_options": {"include_usage": True}} if call.streams else {}


def response_format(call: Call) -> Json | None:
    """The request's `response_format`."""
    wanted = dict(call.request.get("responseFormat", {}))
    if wanted.get("type") != "json_schema":
        return wanted or None
    return {"type": wanted.pop("type"), "json_schema": {"name": "response", **wanted}}


def parts(message: Any) -> list[Json]:
    """The parts of a message, or of a chunk's delta."""
    reasoning = dig(message, "reasoning_content") or dig(message, "reasoning")
    found = [{"type": "thinking", "text": reasoning}] if isinstance(reasoning, str) else []
    for name in ("content", "refusal"):
        if text := dig(message, name):
            found.append({"type": "text", "text": text if isinstance(text, str) else json.dumps(text)})
    for each in dig(message, "tool_calls") or ():
        name, text = dig(each, "function", "name"), dig(each, "function", "arguments")
        signature = dig(each, "provider_specific_fields", "thought_signature")
        found.append({"type": "tool_call", "id": each.id, "name": name, "arguments": text, "signature": signature})
    return found


def usage_of(completion: Any) -> Any:
    """The token counts of a completion."""
    counts = dig(completion, "usage")
    return usage(
        dig(counts, "prompt_tokens"),
        dig(counts, "completion_tokens"),
        dig(counts, "prompt_tokens_details", "cached_tokens"),
        dig(counts, "cache_creation_input_tokens"),
        dig(counts, "completion_tokens_details", "reasoning_tokens"),
    )


def _messages(role: str, content: list[Json], extended: bool) -> list[Json]:
    if role == "tool":
        if not extended and any(part["type"] != "text" for each in content for part in parts_of(each["content"])):
            raise Unsupported("anything but text in a tool's result")
        return [{"role": role, "tool_call_id": each["id"], "content": _content(each["content"])} for each in content]
    calls = [
        {
            "id": each["id"],
            "type": "function",
            "function": {"name": each["name"], "arguments": json.dumps(each.get("arguments", {}))},
        }
        for each in of_type(content, "tool_call")
    ]
    said = _content([part for part in content if part["type"] not in ("tool_call", "thinking", "provider_block")])
    thinking = [thinking_block(part) for part in of_type(content, "thinking") if extended]
    return [
        {
            "role": role,
            "content": said or (None if calls else ""),
            **present(tool_calls=calls, thinking_blocks=thinking),
        }
    ]


def _content(content: str | list[Json]) -> str | list[Json]:
    return plain([_block(part) for part in parts_of(content)])


def _block(part: Json) -> Json:
    if part["type"] == "image":
        return {"type": "image_url", "image_url": present(url=part["url"], detail=part.get("detail"))}
    if part["type"] == "document":
        return {"type": "file", "file": present(file_data=part["url"], filename=part.get("name"))}
    return {"type": "text", "text": part["text"]}


async def read_completion(result: Any, call: Call, answer: Answer) -> None:
    """Report the answer to a raw `prompt`, streamed or whole."""
    finish = counts = None
    async for chunk in result if call.streams else _once(result):
        counts = usage_of(chunk) if dig(chunk, "usage") else counts
        for choice in chunk.choices:
            answer.add([{"type": "text", "text": choice.text}])
            finish = choice.finish_reason or finish
    answer.end([], finish, counts)


async def _once(value: Any) -> AsyncIterator[Any]:
    yield value
