"""A request as the body of `/api/chat` or `/api/generate`. What Ollama would silently ignore is refused."""

from ocx.adapters.ollama_native.messages import ANY_NAME, OllamaMessages
from ocx.contract.config import ProviderConfig
from ocx.contract.errors import AppError
from ocx.contract.request import Request, ResponseFormat, Tool
from ocx.contract.shape import Json
from ocx.translate.effort import LADDER, OMIT, aliases, canonical, wire_effort
from ocx.translate.models import listed, output_limit
from ocx.translate.names import ToolNames, forced_choice
from ocx.translate.schemas import object_root

_OPTIONS = ("temperature", "top_p", "top_k", "seed", "stop", "presence_penalty", "frequency_penalty")
_THINK: dict[str, str | bool] = {
    "none": False,
    "disabled": False,
    "enabled": True,
    "adaptive": True,
    "minimal": "low",
    "low": "low",
    "medium": "medium",
    "high": "high",
    "xhigh": "max",
    "max": "max",
}


def build_body(config: ProviderConfig, request: Request, *, enforces_format: bool) -> Json:
    if forced_choice(request):
        raise AppError("UNSUPPORTED", "Ollama cannot be made to call a tool: use toolChoice auto or none.")
    if request.response_format and not enforces_format:
        raise AppError("UNSUPPORTED", "Ollama Cloud does not enforce structured output. A local server does.")
    limit = output_limit(config, request)
    if limit is not None and limit < 1:
        raise AppError("INVALID_REQUEST", "maxTokens must be at least 1: Ollama takes less to mean no limit.")
    options = {"num_predict": limit, **{name: getattr(request, name) for name in _OPTIONS}}
    optional = {
        "think": _think(config, request.model, request.effort),
        "format": request.response_format and _format(request.response_format),
        "options": _given(options) or None,
    }
    subject = _chat(request) if request.prompt is None else _completion(request)
    return {"model": request.model, "stream": request.stream, **subject, **_given(optional)}


def _given(fields: Json) -> Json:
    return {key: value for key, value in fields.items() if value is not None}


def _chat(request: Request) -> Json:
    names = ToolNames(request.tools, ANY_NAME)
    messages = OllamaMessages(request, names).build()
    if request.assistant_prefill:
        messages.append({"role": "assistant", "content": request.assistant_prefill})
    if not messages:
        raise AppError("UNSUPPORTED", "Every message is empty, which Ollama takes as a request to load the model.")
    if not request.tools or request.tool_choice == "none":
        return {"messages": messages}
    return {"messages": messages, "tools": [_tool(tool, names) for tool in request.tools]}


def _completion(request: Request) -> Json:
    if request.tools or request.assistant_prefill:
        raise AppError("UNSUPPORTED", "Text completion takes no tools or prefill.")
    if not request.prompt:
        raise AppError("UNSUPPORTED", "The prompt is empty, which Ollama takes as a request to load the model.")
    # Without `raw`, the model's chat template would wrap the prompt.
    return {"prompt": request.prompt, "raw": True}


def _tool(tool: Tool, names: ToolNames) -> Json:
    # Ollama refuses a list of types at the root.
    schema = tool.parameters if isinstance(tool.parameters.get("type"), str) else object_root(tool.parameters)
    function = {"name": names.wire(tool), "description": tool.description or None, "parameters": _spelled_out(schema)}
    return {"type": "function", "function": _given(function)}


def _spelled_out(schema: object) -> object:
    """The same schema, with objects in the places where Ollama refuses the schemas `true` and `false`."""
    if isinstance(schema, bool):
        return {} if schema else {"not": {}}
    if not isinstance(schema, dict):
        return schema
    spelled = dict(schema)
    if isinstance(properties := schema.get("properties"), dict):
        spelled["properties"] = {name: _spelled_out(each) for name, each in properties.items()}
    if isinstance(branches := schema.get("anyOf"), list):
        spelled["anyOf"] = [_spelled_out(each) for each in branches]
    return spelled


def _think(config: ProviderConfig, model: str, requested: str | None) -> str | bool | None:
    effort, names = canonical(requested), aliases(config, model)
    if effort is None or names.get(effort) == OMIT:
        return None
    # Left out, `think` is on for a model that can think.
    if effort == "none" or listed(model, config.no_reasoning_models):
        return False
    label = wire_effort(config, model, effort) if effort in names or effort in LADDER else effort
    if label is not None and label not in _THINK:
        raise AppError("UNSUPPORTED", f"Ollama has no reasoning effort {label!r}. It takes {', '.join(_THINK)}.")
    return None if label is None else _THINK[label]


def _format(wanted: ResponseFormat) -> Json | str:
    if wanted.type == "json_schema" and wanted.schema is None:
        raise AppError("INVALID_REQUEST", "A response format of type json_schema needs a schema.")
    return wanted.schema if wanted.type == "json_schema" and wanted.schema else "json"
