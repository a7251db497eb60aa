"""A request as a Chat Completions body. Quirks come from the config, never from the host's name."""

from ocx.adapters.openai_chat.messages import ChatMessages
from ocx.contract.config import ProviderConfig
from ocx.contract.errors import AppError
from ocx.contract.request import NamedTool, Request, ResponseFormat, Tool
from ocx.contract.shape import Json
from ocx.translate.effort import canonical, wire_effort
from ocx.translate.models import listed, output_limit
from ocx.translate.names import ToolNames, forced_choice
from ocx.translate.schemas import flat_object_root, with_items

_PENALTIES = ("presence_penalty", "frequency_penalty")
_SAMPLING = ("temperature", "top_p", *_PENALTIES)
# prefillStyle: (fields of the last message, fields of the body)
_PREFILL: dict[str | None, tuple[Json, Json]] = {
    "trailing": ({}, {}),
    "prefix": ({"prefix": True}, {}),
    "partial": ({"partial": True}, {}),
    "continue": ({}, {"continue_final_message": True, "add_generation_prompt": False}),
}


def build_body(config: ProviderConfig, request: Request) -> Json:
    model = request.model.removesuffix(config.model_id_suffix or "")
    body: Json = {"model": model, "stream": request.stream}
    if request.stream:
        body["stream_options"] = {"include_usage": True}
    if request.prompt is None:
        names = ToolNames(request.tools)
        body["messages"] = ChatMessages(config, request, model, names).build()
        body |= _tools(config, request, model, names) | _effort(config, model, request.effort)
    elif request.tools or request.response_format or request.assistant_prefill:
        raise AppError("UNSUPPORTED", "Text completion takes no tools, response format or prefill.")
    else:
        body["prompt"] = request.prompt
    if request.assistant_prefill:
        on_message, on_body = _PREFILL[config.prefill_style]
        body["messages"].append({"role": "assistant", "content": request.assistant_prefill, **on_message})
        body |= on_body
    limit = "max_completion_tokens" if listed(model, config.max_completion_tokens_models) else "max_tokens"
    optional = {
        limit: output_limit(config, request),
        "response_format": request.response_format and _format(request.response_format),
        "prompt_cache_key": request.prompt_cache_key if config.prompt_cache_key else None,
        "service_tier": request.service_tier,
        **{name: getattr(request, name) for name in (*_SAMPLING, "top_k", "seed", "stop")},
    }
    refused = _refused_settings(config, model, request.effort)
    return body | {key: value for key, value in optional.items() if value is not None and key not in refused}


def _refused_settings(config: ProviderConfig, model: str, effort: str | None) -> tuple[str, ...]:
    reasons = effort != "none" and listed(model, config.no_sampling_while_reasoning_models)
    sampling = _SAMPLING if reasons or listed(model, config.no_sampling_models) else ()
    return (*sampling, "stop", *_PENALTIES) if listed(model, config.no_stop_or_penalty_models) else sampling


def _tools(config: ProviderConfig, request: Request, model: str, names: ToolNames) -> Json:
    forced = forced_choice(request)
    if not request.tools:
        return {}
    if config.max_tools and len(request.tools) > config.max_tools:
        raise AppError("UNSUPPORTED", f"This provider takes at most {config.max_tools} tools.")
    if forced and listed(model, config.auto_tool_choice_models):
        raise AppError("UNSUPPORTED", "This model cannot be made to call a tool: use toolChoice auto or none.")
    fields: Json = {"tools": [{"type": "function", "function": _function(tool, names)} for tool in request.tools]}
    if isinstance(forced, NamedTool):
        fields["tool_choice"] = {"type": "function", "function": {"name": names.wire(forced)}}
    elif request.tool_choice:
        fields["tool_choice"] = request.tool_choice
    # The field is part of the wire, so only a preset or the config can say that a server lacks it.
    takes_it = not config.preset if config.parallel_tool_calls is None else config.parallel_tool_calls
    if takes_it and request.parallel_tool_calls is not None:
        fields["parallel_tool_calls"] = request.parallel_tool_calls
    return fields


def _function(tool: Tool, names: ToolNames) -> Json:
    function: Json = {"name": names.wire(tool), "parameters": with_items(flat_object_root(tool.parameters))}
    if tool.description:
        function["description"] = tool.description
    if tool.strict is not None:
        function["strict"] = tool.strict
    return function


def _effort(config: ProviderConfig, model: str, requested: str | None) -> Json:
    if requested is None or listed(model, config.no_reasoning_models):
        return {}
    if listed(model, config.thinking_toggle_models):
        return {"thinking": {"type": "disabled" if canonical(requested) in ("none", "minimal", "low") else "enabled"}}
    effort = wire_effort(config, model, requested)
    if config.reasoning_wire_format != "gateway-object":
        return {"reasoning_effort": effort} if effort else {}
    if requested == "none":
        return {"reasoning": {"enabled": False}}
    return {"reasoning": {"enabled": True, "effort": effort}} if effort else {}


def _format(wanted: ResponseFormat) -> Json:
    if wanted.type == "json_object":
        return {"type": "json_object"}
    schema: Json = {"name": wanted.name or "response", "schema": wanted.schema or {}}
    if wanted.strict is not None:
        schema["strict"] = wanted.strict
    return {"type": "json_schema", "json_schema": schema}
