"""A request as a Responses body. Nothing is stored at the provider: each turn carries its whole history."""

import re
from collections.abc import Iterator, Sequence

import msgspec

from ocx.adapters.openai_responses.frames import WIRE
from ocx.adapters.openai_responses.presets import LEAST_OUTPUT_TOKENS
from ocx.contract.config import ProviderConfig
from ocx.contract.content import content_parts_to_text
from ocx.contract.errors import AppError
from ocx.contract.request import (
    ImagePart,
    NamedTool,
    Part,
    ProviderBlockPart,
    Request,
    ResponseFormat,
    TextPart,
    ThinkingPart,
    Tool,
    ToolCallPart,
    ToolResultPart,
)
from ocx.contract.shape import Json
from ocx.translate.effort import wire_effort
from ocx.translate.history import Round, orphan_parts, repair
from ocx.translate.models import listed, output_limit
from ocx.translate.names import Aliases, ToolNames, forced_choice
from ocx.translate.schemas import flat_object_root, with_items

_CALL_ID = re.compile(r".{1,64}", re.DOTALL)


def build_body(config: ProviderConfig, request: Request) -> Json:
    if request.stop:
        raise AppError("UNSUPPORTED", "The Responses API has no stop sequences.")
    model, names = request.model, ToolNames(request.tools)
    history = _History(names, keeps_thinking=bool(config.preserve_responses_reasoning_content))
    limit = output_limit(config, request)
    body: Json = {
        "model": model,
        "input": list(history.items(request)),
        "stream": request.stream,
        "store": False,
        "max_output_tokens": limit and max(limit, LEAST_OUTPUT_TOKENS.get(config.preset, 0)),
        "text": request.response_format and {"format": _format(request.response_format)},
        "prompt_cache_key": request.prompt_cache_key,
        "service_tier": request.service_tier,
        **_tools(request, names),
    }
    effort = wire_effort(config, model, request.effort)
    if not listed(model, config.no_reasoning_models):
        summary = request.reasoning.summary if request.reasoning else None
        body["reasoning"] = _given({"effort": effort, "summary": None if summary == "none" else summary}) or None
        body["include"] = ["reasoning.encrypted_content"]
    reasons = effort != "none" and listed(model, config.no_sampling_while_reasoning_models)
    if not (reasons or listed(model, config.no_sampling_models)):
        body |= {"temperature": request.temperature, "top_p": request.top_p}
    return _given(body)


def _given(fields: Json) -> Json:
    return {key: value for key, value in fields.items() if value is not None}


def _tools(request: Request, names: ToolNames) -> Json:
    forced = forced_choice(request)
    if not request.tools:
        return {}
    choice = {"type": "function", "name": names.wire(forced)} if isinstance(forced, NamedTool) else request.tool_choice
    tools = [_function(tool, names) for tool in request.tools]
    return {"tools": tools, "tool_choice": choice, "parallel_tool_calls": request.parallel_tool_calls}


def _function(tool: Tool, names: ToolNames) -> Json:
    function = {"type": "function", "name": names.wire(tool), "description": tool.description or None}
    # Left out, `strict` is on for this API, which makes every optional parameter required.
    return _given(function) | {"parameters": with_items(flat_object_root(tool.parameters)), "strict": bool(tool.strict)}


def _format(wanted: ResponseFormat) -> Json:
    if wanted.type == "json_object":
        return {"type": "json_object"}
    name, schema = wanted.name or "response", wanted.schema or {}
    return {"type": "json_schema", "name": name, "schema": schema, "strict": bool(wanted.strict)}


class _History:
    def __init__(self, names: ToolNames, *, keeps_thinking: bool) -> None:
        self._names = names
        self._keeps_thinking = keeps_thinking
        self._ids = Aliases(_CALL_ID)

    def items(self, request: Request) -> Iterator[Json]:
        for entry in repair(request.messages):
            if isinstance(entry, ToolResultPart):
                yield _message("user", _content(orphan_parts(entry)))
            elif isinstance(entry, Round):
                ids = [self._ids.claim(call.id) for call, _ in entry.pairs]
                yield from self._assistant(entry.parts, iter(ids))
                for call_id, (_, result) in zip(ids, entry.pairs, strict=True):
                    yield {"type": "function_call_output", "call_id": call_id, "output": _content(result.content)}
            elif entry.role == "assistant":
                yield from self._assistant(entry.parts, iter(()))
            else:
                content = _content(entry.content)
                # Only a user's message may hold images.
                yield _message(entry.role if isinstance(content, str) else "user", content)

    def _assistant(self, parts: list[Part], ids: Iterator[str]) -> Iterator[Json]:
        blocks = [part for part in parts if isinstance(part, ProviderBlockPart) and part.wire == WIRE]
        if not all(isinstance(block.data, dict) for block in blocks):
            raise AppError("INVALID_REQUEST", f"A provider block of {WIRE} must be an item of an earlier answer.")
        in_the_clear = self._keeps_thinking and not any(block.data.get("type") == "reasoning" for block in blocks)
        items: list[Json] = []
        for part in parts:
            if isinstance(part, TextPart) and part.text:
                items.append(_given(_message("assistant", part.text) | {"phase": part.phase}))
            elif isinstance(part, ThinkingPart) and part.text and in_the_clear:
                content = [{"type": "reasoning_text", "text": part.text}]
                items.append({"type": "reasoning", "summary": [], "content": content})
            elif isinstance(part, ProviderBlockPart) and part.wire == WIRE:
                items.append(part.data)
            elif isinstance(part, ToolCallPart):
                call = {"type": "function_call", "call_id": next(ids), "name": self._names.wire(part)}
                items.append(call | {"arguments": msgspec.json.encode(part.arguments).decode()})
        # OpenAI refuses reasoning that led to nothing, as when the output limit cut it off.
        while items and items[-1].get("type") == "reasoning":
            items.pop()
        return iter(items)


def _message(role: str, content: str | list[Json]) -> Json:
    return {"type": "message", "role": role, "content": content}


def _content(content: str | Sequence[Part]) -> str | list[Json]:
    if isinstance(content, str) or not any(isinstance(part, ImagePart) for part in content):
        return content_parts_to_text(content)
    parts: list[Json] = []
    for part in content:
        if isinstance(part, ImagePart):
            parts.append({"type": "input_image", "image_url": part.url, "detail": part.detail or "auto"})
        elif isinstance(part, TextPart) and part.text:
            parts.append({"type": "input_text", "text": part.text})
    return parts
