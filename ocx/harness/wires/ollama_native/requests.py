"""A request as Ollama sees it. It refuses only what does not fit its types, and ignores any field that it lacks."""

import base64
from collections.abc import Iterator
from typing import Any, Literal

import msgspec

from ocx.contract.request import (
    ImagePart,
    Message,
    Part,
    Reasoning,
    Request,
    ResponseFormat,
    Role,
    TextPart,
    ThinkingPart,
    Tool,
    ToolCallPart,
    ToolResultPart,
)
from ocx.harness.kit import Problem

_ROLES: dict[str, Role] = {"system": "system", "user": "user", "assistant": "assistant", "tool": "tool"}


class _Property(msgspec.Struct):
    type: str | list[str] | None = None
    description: str | None = None
    enum: list[Any] | None = None
    any_of: "list[_Property | None] | None" = msgspec.field(default=None, name="anyOf")
    properties: "dict[str, _Property | None] | None" = None


class _Parameters(msgspec.Struct):
    type: str | None = None
    required: list[str] | None = None
    properties: dict[str, _Property | None] | None = None


class _Function(msgspec.Struct):
    name: str = ""
    description: str | None = None
    parameters: dict[str, Any] | None = None
    index: int | None = None
    arguments: dict[str, Any] | None = None


class _ToolOrCall(msgspec.Struct):
    function: _Function
    id: str | None = None


class _Message(msgspec.Struct):
    role: str
    content: str | None = None
    thinking: str | None = None
    images: list[bytes] | None = None
    tool_calls: list[_ToolOrCall] | None = None
    tool_call_id: str | None = None
    tool_name: str | None = None


class _Options(msgspec.Struct):
    num_predict: float | None = None
    temperature: float | None = None
    top_p: float | None = None
    top_k: float | None = None
    seed: float | None = None
    presence_penalty: float | None = None
    frequency_penalty: float | None = None
    stop: list[str] | None = None


class _Body(msgspec.Struct):
    model: str
    messages: list[_Message] | None = None
    prompt: str | None = None
    stream: bool | None = None
    think: bool | Literal["low", "medium", "high", "max"] | None = None
    format: dict[str, Any] | Literal["", "json"] | None = None
    tools: list[_ToolOrCall] | None = None
    options: _Options | None = None


def problems(body: Any) -> Iterator[Problem]:
    try:
        parsed = msgspec.convert(body, _Body)
        for tool in parsed.tools or ():
            msgspec.convert(tool.function.parameters or {}, _Parameters)
    except msgspec.ValidationError as error:
        yield Problem("a field does not have the type that Ollama reads", error)
    else:
        if not parsed.model:
            yield Problem("model is required")


def read(body: Any) -> Request:
    parsed = msgspec.convert(body, _Body)
    options = parsed.options or _Options()
    functions = [tool.function for tool in parsed.tools or ()]
    effort = {True: "enabled", False: "none"}[parsed.think] if isinstance(parsed.think, bool) else parsed.think
    schema = parsed.format if isinstance(parsed.format, dict) else None
    return Request(
        parsed.model,
        list(_history(parsed.messages or [])),
        prompt=parsed.prompt,
        stream=parsed.stream is not False,
        max_tokens=None if options.num_predict is None else int(options.num_predict),
        temperature=options.temperature,
        tools=[Tool(each.name, each.description or "", each.parameters or {}) for each in functions],
        top_p=options.top_p,
        top_k=None if options.top_k is None else int(options.top_k),
        seed=None if options.seed is None else int(options.seed),
        stop=options.stop,
        presence_penalty=options.presence_penalty,
        frequency_penalty=options.frequency_penalty,
        response_format=ResponseFormat("json_schema" if schema else "json_object", schema) if parsed.format else None,
        reasoning=Reasoning(effort) if effort else None,
    )


def _history(messages: list[_Message]) -> Iterator[Message]:
    waiting: list[ToolCallPart] = []
    for place, message in enumerate(messages):
        content: list[TextPart | ImagePart] = [TextPart(message.content)] if message.content else []
        content += [ImagePart(f"data:image/*;base64,{base64.b64encode(raw).decode()}") for raw in message.images or ()]
        role = _ROLES.get(message.role.lower())
        if role == "tool":
            yield Message(role, [ToolResultPart(_answered(message, waiting), content, name=message.tool_name)])
        elif role:  # A model's template passes over any other role.
            calls = [
                ToolCallPart(call.id or f"{place}.{index}", call.function.name, call.function.arguments or {})
                for index, call in enumerate(message.tool_calls or ())
            ]
            waiting = list(calls)
            thinking: list[Part] = [ThinkingPart(message.thinking)] if message.thinking else []
            yield Message(role, [*thinking, *content, *calls])


def _answered(result: _Message, waiting: list[ToolCallPart]) -> str:
    """The id of the call that a result answers. Ids are optional: Ollama's own SDK pairs by name and order."""
    by_id = (call for call in waiting if call.id == result.tool_call_id)
    by_name = (call for call in waiting if result.tool_name in (None, "", call.name))
    if call := next(by_id, None) or next(by_name, None):
        waiting.remove(call)
    return call.id if call else ""
