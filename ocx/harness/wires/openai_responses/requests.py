"""What a Responses request asks, in the contract's terms."""

import json

from ocx.contract.request import (
    ImagePart,
    Message,
    NamedTool,
    Reasoning,
    Request,
    ResponseFormat,
    TextPart,
    ThinkingPart,
    Tool,
    ToolCallPart,
    ToolResultPart,
)
from ocx.harness.kit import Json


def items_of(body: Json) -> list[Json]:
    """The input as a list of items, each with its type."""
    given = body.get("input") or []
    items = [{"role": "user", "content": given}] if isinstance(given, str) else given
    return [{"type": "message" if "role" in item else "item_reference"} | item for item in items]


def read(body: Json) -> Request:
    choice = body.get("tool_choice")
    if isinstance(choice, dict):
        choice = NamedTool(choice["name"]) if "name" in choice else None
    functions = [tool for tool in body.get("tools") or () if tool["type"] == "function"]
    messages = [Message("system", body["instructions"])] if body.get("instructions") else []
    effort = (body.get("reasoning") or {}).get("effort")
    wanted = (body.get("text") or {}).get("format") or {"type": "text"}
    schema, strict = wanted.get("schema"), wanted.get("strict")
    return Request(
        body["model"],
        messages + list(filter(None, map(_message, items_of(body)))),
        stream=bool(body.get("stream")),
        max_tokens=body.get("max_output_tokens"),
        temperature=body.get("temperature"),
        tools=[
            Tool(
                each["name"],
                each.get("description") or "",
                each.get("parameters") or {},
                strict=each.get("strict", True),
            )
            for each in functions
        ],
        tool_choice=choice,
        response_format=ResponseFormat(wanted["type"], schema, strict=strict) if wanted["type"] != "text" else None,
        **{name: body.get(name) for name in ("top_p", "parallel_tool_calls", "service_tier", "prompt_cache_key")},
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
        TextPart(part["text"]) if "text" in part else ImagePart(part["image_url"], part.get("detail"))
        for part in content
        if "text" in part or part.get("image_url")
    ]
