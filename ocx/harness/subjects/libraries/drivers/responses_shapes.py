"""Requests and answers in the shape of OpenAI's Responses API."""

import json
from typing import Any

from .answer import dig, usage
from .chat_shapes import response_format
from .driver import Call, Json, parts_of, plain, present

_SETTINGS = {
    "maxTokens": "max_output_tokens",
    "temperature": "temperature",
    "topP": "top_p",
    "parallelToolCalls": "parallel_tool_calls",
    "promptCacheKey": "prompt_cache_key",
    "serviceTier": "service_tier",
}


def arguments(call: Call) -> Json:
    """The arguments of `responses.create`."""
    choice, wanted = call.request.get("toolChoice"), response_format(call)
    return call.settings(_SETTINGS) | present(
        model=call.request["model"],
        input=[item for role, parts, own in call.history() for item in own or _items(role, parts)],
        tools=[{"type": "function", "strict": False, **tool} for tool in call.tools()],
        tool_choice={"type": "function", **choice} if isinstance(choice, dict) else choice,
        text={"format": {"type": wanted["type"], **wanted.get("json_schema", {})}} if wanted else None,
        **reasoning_arguments(call),
    )


def reasoning_arguments(call: Call) -> Json:
    """`reasoning`, and the `include` that asks for it in a form that can be sent back."""
    if not (asked := call.request.get("reasoning")):
        return {}
    summary = None if asked.get("summary") == "none" else asked.get("summary")
    return {"reasoning": present(effort=call.effort, summary=summary), "include": ["reasoning.encrypted_content"]}


def parts(item: Any) -> list[Json]:
    """The parts of one output item."""
    if item.type == "function_call":
        call = {"type": "tool_call", "id": item.call_id, "name": item.name, "arguments": item.arguments}
        return [call | ({"runs": False} if item.status == "incomplete" else {})]
    if item.type == "reasoning":
        text = "".join(each.text for each in (*(item.summary or ()), *(item.content or ())))
        return [{"type": "thinking", "text": text, "signature": item.encrypted_content}]
    texts = [dig(each, "text") or dig(each, "refusal") for each in item.content or ()] if item.type == "message" else []
    return [{"type": "text", "text": text, "phase": dig(item, "phase")} for text in texts]


def usage_of(response: Any) -> Any:
    """The token counts of a response."""
    counts = response.usage
    return usage(
        dig(counts, "input_tokens"),
        dig(counts, "output_tokens"),
        dig(counts, "input_tokens_details", "cached_tokens"),
        reasoning=dig(counts, "output_tokens_details", "reasoning_tokens"),
    )


def _items(role: str, content: list[Json]) -> list[Json]:
    if role not in ("assistant", "tool"):
        return [{"role": role, "content": _content(content)}]
    items: list[Json] = []
    for part in content:
        if part["type"] == "text":
            items.append(present(role=role, content=part["text"], phase=part.get("phase")))
        elif part["type"] == "tool_call":
            text = json.dumps(part.get("arguments", {}))
            items.append({"type": "function_call", "call_id": part["id"], "name": part["name"], "arguments": text})
        elif part["type"] == "tool_result":
            items.append({"type": "function_call_output", "call_id": part["id"], "output": _content(part["content"])})
    return items


def _content(content: str | list[Json]) -> str | list[Json]:
    return plain([_block(part) for part in parts_of(content)])


def _block(part: Json) -> Json:
    if part["type"] == "image":
        return {"type": "input_image", "image_url": part["url"], "detail": part.get("detail", "auto")}
    if part["type"] == "document":
        return present(type="input_file", file_data=part["url"], filename=part.get("name"))
    return {"type": "input_text", "text": part["text"]}
