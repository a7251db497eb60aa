"""Any LangChain chat model, through `astream` and `ainvoke`, with LangChain's standard content blocks."""

from contextlib import aclosing
from importlib import metadata
from typing import Any

from langchain_core import messages

from .answer import Answer, Reported, dig, finish_of, usage
from .anthropic_shapes import thinking_part
from .driver import Call, Driver, Json, Unsupported, inline, of_type, parts_of, plain, present
from .langchain_class import ChatClass

# LangChain has no common name for the finish reason.
_FINISHES = ("finish_reason", "stop_reason", "done_reason", "stopReason", "status")


class LangChainDriver(Driver):
    """One class. Its first turn shows which wire it speaks."""

    wires = ()
    without_idle = ("google",)

    def __init__(self, module: str, name: str) -> None:
        self._class = ChatClass(module, name)
        self.name = f"{module}.{name}"
        self.features, self.lacks = self._class.features(), self._class.lacks()
        self.version = next((each.version for each in metadata.distributions(name=module.partition(".")[0])), "")

    async def generate(self, call: Call, answer: Answer) -> Any:
        model = _bound(self._class.build(call), call)
        history = [each for role, parts, own in call.history() for each in ([own] if own else _messages(role, parts))]
        options = present(stop=call.request.get("stop"))
        if call.streams:
            chunks = []
            async with aclosing(model.astream(history, **options)) as stream:
                async for output in stream:
                    if (chunk := _message_in(output)) is not None:
                        chunks.append(chunk)
                        answer.add(_said(chunk))
            final = chunks[0] + chunks[1:] if chunks[1:] else chunks[0]
        else:
            final = _message_in(await model.ainvoke(history, **options))
        about = final.response_metadata
        if about.get("error"):
            raise Reported(about["error"])
        finish = dig(about, "incomplete_details", "reason") or next(filter(None, map(about.get, _FINISHES)), None)
        if final.invalid_tool_calls and finish_of(finish) == "stop":
            raise ValueError(f"The message has invalid_tool_calls: {final.invalid_tool_calls[0].get('error')}")
        answer.end([*_said(final), *_calls(final)], finish, _usage(final.usage_metadata))
        return final


def create(spec: Json) -> Driver:
    """The driver for the class that `spec` names."""
    return LangChainDriver(spec["module"], spec["class"])


def _bound(model: Any, call: Call) -> Any:
    choice, tools = call.request.get("toolChoice"), call.tools()
    if wanted := call.request.get("responseFormat"):
        if tools:
            raise Unsupported("tools together with structured output")
        if "schema" not in wanted:
            return model.with_structured_output(None, method="json_mode", include_raw=True)
        schema = {"title": wanted.get("name", "response"), **wanted["schema"]}
        options = present(strict=wanted.get("strict"))
        return model.with_structured_output(schema, method="json_schema", include_raw=True, **options)
    if not tools:
        return model
    choice = choice["name"] if isinstance(choice, dict) else "any" if choice == "required" else choice
    if choice == "none" and call.wire == "anthropic":
        choice = {"type": "none"}  # ChatAnthropic takes any other word for a tool's name.
    strict = all(tool.get("strict") for tool in tools) or None
    options = present(tool_choice=choice, parallel_tool_calls=call.request.get("parallelToolCalls"), strict=strict)
    return model.bind_tools([{"type": "function", "function": tool} for tool in tools], **options)


def _message_in(output: Any) -> Any:
    """With structured output, the message comes under `raw`."""
    return output.get("raw") if isinstance(output, dict) else output


def _messages(role: str, parts: list[Json]) -> list[Any]:
    if role == "tool":
        return [
            messages.ToolMessage(
                _content(parts_of(part["content"])),
                tool_call_id=part["id"],
                status="error" if part.get("isError") else "success",
            )
            for part in parts
        ]
    if role != "assistant":
        return [(messages.HumanMessage if role == "user" else messages.SystemMessage)(_content(parts))]
    calls = [
        {"type": "tool_call", "id": part["id"], "name": part["name"], "args": part.get("arguments", {})}
        for part in of_type(parts, "tool_call")
    ]
    # LangChain ties reasoning to the provider that gave it, so only the model's own answers carry any.
    return [messages.AIMessage(_content(of_type(parts, "text")), tool_calls=calls)]


def _content(parts: list[Json]) -> Any:
    return plain([_block(part) for part in parts]) or ""


def _block(part: Json) -> Json:
    if part["type"] == "text":
        return {"type": "text", "text": part["text"]}
    data = inline(part["url"])
    source = {"mime_type": data[0], "base64": data[1]} if data else {"url": part["url"]}
    extras = present(detail=part.get("detail"), filename=part.get("name"))
    return present(type="image" if part["type"] == "image" else "file", extras=extras or None, **source)


def _said(message: Any) -> list[Json]:
    """The text and reasoning in a message or a chunk."""
    parts = []
    for block in message.content_blocks:
        extras, other = block.get("extras") or {}, block.get("value")
        signature = extras.get("signature") or extras.get("encrypted_content")
        if block["type"] == "text":
            parts.append(
                {"type": "text", "text": block.get("text"), "signature": signature, "phase": block.get("phase")}
            )
        elif block["type"] == "reasoning":
            parts.append({"type": "thinking", "text": block.get("reasoning"), "signature": signature})
        elif dig(other, "type") == "redacted_thinking":
            parts.append(thinking_part(other))
    extra = message.additional_kwargs
    if not of_type(parts, "thinking"):
        texts = [text for name in ("reasoning_content", "reasoning") if isinstance(text := extra.get(name), str)]
        parts[:0] = [{"type": "thinking", "text": text} for text in texts[:1]]
    # The standard blocks have no place for a refusal.
    blocks = message.content if isinstance(message.content, list) else []
    return [*parts, *({"type": "text", "text": dig(each, "refusal")} for each in (*blocks, extra))]


def _calls(message: Any) -> list[Json]:
    """LangChain's callers run whatever is in `tool_calls`, and look at no finish reason."""
    signatures = message.additional_kwargs.get("__gemini_function_call_thought_signatures__", {})
    return [
        {"type": "tool_call", "id": each["id"], "name": each["name"], "arguments": each["args"], "runs": True}
        | {"signature": signatures.get(each["id"])}
        for each in message.tool_calls
    ]


def _usage(counts: Any) -> Any:
    return usage(
        dig(counts, "input_tokens"),
        dig(counts, "output_tokens"),
        dig(counts, "input_token_details", "cache_read"),
        dig(counts, "input_token_details", "cache_creation"),
        dig(counts, "output_token_details", "reasoning"),
    )
