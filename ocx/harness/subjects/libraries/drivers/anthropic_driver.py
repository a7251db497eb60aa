"""The `anthropic` SDK, through its stream helper `messages.stream`, and `messages.create`."""

from typing import Any

import anthropic

from .answer import Answer, dig, usage
from .anthropic_shapes import thinking_arguments, thinking_block, thinking_part
from .driver import FEATURES, LACKS, Call, Driver, Json, Unsupported, inline, parts_of, plain, present

_SETTINGS = {"maxTokens": "max_tokens", "stop": "stop_sequences", "serviceTier": "service_tier"}
# The SDK's methods no longer name these, so they go in `extra_body`.
_SAMPLING = {"temperature": "temperature", "topP": "top_p", "topK": "top_k"}
_SYSTEM = ("system", "developer")


class AnthropicDriver(Driver):
    """The Messages API."""

    name = "anthropic"
    version = anthropic.__version__
    wires = ("anthropic",)
    features = (*FEATURES, "assistantPrefill", "countTokens")
    lacks = LACKS

    async def generate(self, call: Call, answer: Answer) -> Any:
        api = _client(call).messages
        settings = call.settings(_SETTINGS | _SAMPLING, "assistantPrefill", "parallelToolCalls")
        sampling = {name: settings.pop(name) for name in _SAMPLING.values() if name in settings}
        arguments = {"max_tokens": 4096, **_conversation(call), **settings, "extra_body": sampling}
        if call.streams:
            async with api.stream(**arguments) as stream:
                async for event in stream:
                    if event.type in ("text", "thinking"):
                        answer.add([{"type": event.type, "text": getattr(event, event.type)}])
                    elif event.type == "content_block_stop":
                        answer.add({**part, "text": ""} for part in _parts(event.content_block))
                final = await stream.get_final_message()
        else:
            final = await api.create(**arguments)
        answer.end([part for block in final.content for part in _parts(block)], final.stop_reason, _usage(final.usage))
        return final.content

    async def other(self, operation: str, call: Call, answer: Answer) -> Json | None:
        if operation == "listModels":
            return {"models": [{"id": model.id} async for model in _client(call).models.list()]}
        if operation == "countTokens":
            counted = await _client(call).messages.count_tokens(**_conversation(call))
            return {"tokens": counted.input_tokens, "approximate": False}
        return await super().other(operation, call, answer)


def create(spec: Json) -> Driver:
    """The driver."""
    return AnthropicDriver()


def _client(call: Call) -> Any:
    own = {"base_url": call.url, "api_key": call.key, "timeout": call.timeout, "max_retries": 0}
    return anthropic.AsyncAnthropic(**call.arguments(**own))


def _conversation(call: Call) -> Json:
    history, request = list(call.history()), call.request
    messages = [
        {"role": "user" if role == "tool" else role, "content": own or _content(parts)}
        for role, parts, own in history
        if role not in _SYSTEM
    ]
    if "assistantPrefill" in request:
        messages.append({"role": "assistant", "content": request["assistantPrefill"]})
    arguments = thinking_arguments(call)
    if wanted := request.get("responseFormat"):
        if "schema" not in wanted:
            raise Unsupported("JSON with no schema")
        arguments.setdefault("output_config", {})["format"] = {"type": "json_schema", "schema": wanted["schema"]}
    return arguments | present(
        model=request["model"],
        messages=messages,
        system=_content([part for role, parts, _ in history if role in _SYSTEM for part in parts]),
        tools=[{"input_schema": tool.pop("parameters"), **tool} for tool in call.tools()],
        tool_choice=_tool_choice(request),
    )


def _tool_choice(request: Json) -> Json | None:
    choice, serial = request.get("toolChoice"), request.get("parallelToolCalls") is False
    if not (choice or serial):
        return None
    if isinstance(choice, dict):
        named = {"type": "tool", "name": choice["name"]}
    else:
        named = {"type": "any" if choice == "required" else choice or "auto"}
    return named | present(disable_parallel_tool_use=(serial and choice != "none") or None)


def _content(content: str | list[Json]) -> str | list[Json]:
    # A thinking block cannot be written without its signature.
    parts = [
        each for each in parts_of(content) if each["type"] != "thinking" or each.keys() & {"signature", "redacted"}
    ]
    if content and not parts:
        raise Unsupported("a message of unsigned thinking alone")
    return plain([_block(each) for each in parts if each.get("wire", "anthropic") == "anthropic"])


def _block(part: Json) -> Any:
    match part["type"]:
        case "image" | "document":
            data = inline(part["url"])
            source = {"type": "base64", "media_type": data[0], "data": data[1]} if data else None
            return present(
                type=part["type"], source=source or {"type": "url", "url": part["url"]}, title=part.get("name")
            )
        case "thinking":
            return thinking_block(part)
        case "tool_call":
            return {"type": "tool_use", "id": part["id"], "name": part["name"], "input": part.get("arguments", {})}
        case "tool_result":
            content = _content(part["content"])
            return present(type="tool_result", tool_use_id=part["id"], content=content, is_error=part.get("isError"))
        case "provider_block":
            return part["data"]
    return {"type": "text", "text": part["text"]}


def _parts(block: Any) -> list[Json]:
    if block.type == "tool_use":
        return [{"type": "tool_call", "id": block.id, "name": block.name, "arguments": block.input}]
    if block.type in ("thinking", "redacted_thinking"):
        return [thinking_part(block)]
    return [{"type": "text", "text": block.text}] if block.type == "text" else []


def _usage(counts: Any) -> Any:
    names = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
    fresh, cached, written = (dig(counts, name) or 0 for name in names)
    return usage(fresh + cached + written, dig(counts, "output_tokens"), cached, written) if counts else None
