"""A request as a Messages body. What the model would answer with 400 is adjusted as documented, or refused."""

from typing import Any

from ocx.adapters.anthropic.messages import MessageList
from ocx.adapters.anthropic.models import Traits, traits_of
from ocx.adapters.anthropic.presets import is_first_party
from ocx.adapters.anthropic.thinking import Thinking, plan_thinking
from ocx.contract.config import ProviderConfig
from ocx.contract.errors import AppError
from ocx.contract.request import NamedTool, Request, ResponseFormat, Tool
from ocx.contract.shape import Json
from ocx.translate.history import system_text
from ocx.translate.names import ToolNames, forced_choice
from ocx.translate.schemas import flat_object_root

_CACHE_MARKS: dict[str | None, Json] = {"short": {"type": "ephemeral"}, "long": {"type": "ephemeral", "ttl": "1h"}}
_SERVICE_TIERS = {"auto": "auto", "default": "standard_only", "standard_only": "standard_only"}


def build_body(config: ProviderConfig, request: Request) -> Json:
    traits, thinking, names = traits_of(request.model), plan_thinking(config, request), ToolNames(request.tools)
    obstacle = _prefill_obstacle(request, traits, thinking)
    if obstacle and request.assistant_prefill:
        raise AppError("UNSUPPORTED", f"Assistant prefill is not possible {obstacle}.")
    system = system_text(request.messages, request.model)
    optional = {
        "system": [{"type": "text", "text": system}] if system.strip() else None,
        "thinking": thinking.field,
        "output_config": _given({"effort": thinking.effort, "format": _format(request.response_format)}) or None,
        "stop_sequences": _stops(request.stop),
        "service_tier": _SERVICE_TIERS.get(request.service_tier or ""),
        **({} if traits.adaptive or thinking.manual else _sampling(request, traits)),
    }
    body: Json = {
        "model": request.model,
        "max_tokens": thinking.max_tokens,
        "stream": request.stream,
        "messages": MessageList(request, names).build(prefills=obstacle is None),
        **_given(optional),
        **_tools(request, traits, thinking, names),
    }
    if mark := _CACHE_MARKS.get(config.cache_retention):
        _mark_for_cache(body, mark, automatic=is_first_party(config))
    return body


def _given(fields: Json) -> Json:
    return {key: value for key, value in fields.items() if value is not None}


def _prefill_obstacle(request: Request, traits: Traits, thinking: Thinking) -> str | None:
    obstacles = {
        "on Claude 4.6 and later": not traits.prefill,
        "while the model thinks": thinking.manual,
        "with a response format": request.response_format,
    }
    return next((words for words, holds in obstacles.items() if holds), None)


def _sampling(request: Request, traits: Traits) -> Json:
    if request.temperature is None:
        return {"top_p": request.top_p, "top_k": request.top_k}
    # Other wires go up to 2; this one ends at 1.
    temperature = min(request.temperature, 1.0)
    return {"temperature": temperature, "top_p": None if traits.one_sampler else request.top_p, "top_k": request.top_k}


def _stops(stop: list[str] | None) -> list[str] | None:
    if any(sequence.isspace() for sequence in stop or ()):
        raise AppError("UNSUPPORTED", "The Messages API takes no stop sequence that is only white space.")
    return list(filter(None, stop or ())) or None


def _tools(request: Request, traits: Traits, thinking: Thinking, names: ToolNames) -> Json:
    forced = forced_choice(request)
    if not request.tools:
        return {}
    if forced and not traits.forced_tools:
        raise AppError("UNSUPPORTED", "This model cannot be made to call a tool: use toolChoice auto or none.")
    if forced and thinking.manual:
        raise AppError("UNSUPPORTED", "This model cannot be made to call a tool while it thinks: set no effort.")
    by_name = {names.wire(tool): tool for tool in request.tools}
    fields: Json = {"tools": [_tool(name, tool) for name, tool in by_name.items()]}
    serial = request.parallel_tool_calls is False and request.tool_choice != "none"
    if isinstance(forced, NamedTool):
        fields["tool_choice"] = {"type": "tool", "name": names.wire(forced)}
    elif request.tool_choice or serial:
        fields["tool_choice"] = {"type": "any" if forced else request.tool_choice or "auto"}
    if serial:
        fields["tool_choice"]["disable_parallel_tool_use"] = True
    return fields


def _tool(name: str, tool: Tool) -> Json:
    schema = flat_object_root(tool.parameters)
    wire = {"name": name, "description": tool.description or None, "input_schema": schema}
    return _given({**wire, "input_schema": _closed(schema), "strict": True} if tool.strict else wire)


def _format(wanted: ResponseFormat | None) -> Json | None:
    if wanted and (wanted.type != "json_schema" or not wanted.schema):
        raise AppError("UNSUPPORTED", "The Messages API has no JSON mode without a schema: give responseFormat one.")
    return {"type": "json_schema", "schema": _closed(wanted.schema)} if wanted else None


def _closed(schema: Any) -> Any:
    """An enforced schema must forbid unlisted keys on every object. Whatever fits the result fits the original."""
    if isinstance(schema, list):
        return [_closed(branch) for branch in schema]
    if not isinstance(schema, dict):
        return schema
    closed = {"additionalProperties": False, **schema} if "properties" in schema else dict(schema)
    for key in schema.keys() & {"items", "prefixItems", "anyOf", "oneOf"}:
        closed[key] = _closed(schema[key])
    for key in schema.keys() & {"properties", "$defs", "definitions"}:
        closed[key] = {name: _closed(member) for name, member in schema[key].items()}
    return closed


def _mark_for_cache(body: Json, mark: Json, *, automatic: bool) -> None:
    """The four breakpoints that the API allows: the tools, the system text and the last two user messages."""
    places = [message["content"][-1] for message in body["messages"] if message["role"] == "user"][-2:]
    if automatic:
        places[-1] = body
    for place in (*body.get("tools", ())[-1:], *body.get("system", ()), *places):
        place["cache_control"] = mark
