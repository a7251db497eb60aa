"""What a Messages request asks, in the contract's terms."""

from ocx.contract.request import (
    ImagePart,
    Message,
    NamedTool,
    Part,
    ProviderBlockPart,
    Reasoning,
    Request,
    ResponseFormat,
    TextPart,
    ThinkingPart,
    Tool,
    ToolCallPart,
    ToolChoice,
    ToolResultPart,
)
from ocx.harness.kit import Json

_CHOICES: dict[str | None, ToolChoice] = {"auto": "auto", "any": "required", "none": "none"}


def blocks_of(content: str | list[Json] | None) -> list[Json]:
    """A string is short for one text block."""
    return [{"type": "text", "text": content}] if content and isinstance(content, str) else list(content or ())


def read(body: Json) -> Request:
    choice = body.get("tool_choice") or {}
    spoken: list[Json] = [{"role": "system", "content": body.get("system")}, *body["messages"]]
    tools = [tool for tool in body.get("tools") or () if "input_schema" in tool]
    output, mode = body.get("output_config") or {}, (body.get("thinking") or {}).get("type")
    effort = "none" if mode == "disabled" else output.get("effort") or mode
    wanted = output.get("format") or body.get("output_format")
    return Request(
        body["model"],
        [Message(each["role"], _parts(each["content"])) for each in spoken if each["content"]],
        stream=bool(body.get("stream")),
        max_tokens=body.get("max_tokens"),
        temperature=body.get("temperature"),
        tools=[
            Tool(tool["name"], tool.get("description") or "", tool["input_schema"], strict=tool.get("strict"))
            for tool in tools
        ],
        top_p=body.get("top_p"),
        top_k=body.get("top_k"),
        stop=body.get("stop_sequences"),
        parallel_tool_calls=False if choice.get("disable_parallel_tool_use") else None,
        reasoning=Reasoning(effort) if effort else None,
        response_format=ResponseFormat("json_schema", wanted.get("schema")) if wanted else None,
        tool_choice=NamedTool(choice["name"]) if "name" in choice else _CHOICES.get(choice.get("type")),
    )


def _parts(content: str | list[Json] | None) -> list[Part]:
    return [_part(block) for block in blocks_of(content)]


def _part(block: Json) -> Part:
    match block:
        case {"type": "text"}:
            return TextPart(block["text"])
        case {"type": "image", "source": {"type": "base64"} as source}:
            return ImagePart(f"data:{source['media_type']};base64,{source['data']}")
        case {"type": "image", "source": {"url": url}}:
            return ImagePart(url)
        case {"type": "thinking"}:
            return ThinkingPart(block["thinking"], block.get("signature"))
        case {"type": "redacted_thinking"}:
            return ThinkingPart(redacted=block["data"])
        case {"type": "tool_use"}:
            return ToolCallPart(block["id"], block["name"], block["input"])
        case {"type": "tool_result"}:
            shown = [part for part in _parts(block.get("content")) if isinstance(part, TextPart | ImagePart)]
            return ToolResultPart(block["tool_use_id"], shown, bool(block.get("is_error")))
    return ProviderBlockPart("anthropic", block)
