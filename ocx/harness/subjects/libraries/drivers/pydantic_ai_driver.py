"""pydantic-ai, through its direct model API. An agent would add turns of its own, to run tools and to retry."""

import base64
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from typing import Any

from pydantic_ai import direct, messages, models, output, tools

from .answer import Answer, dig, finish_of, usage
from .driver import Call, Driver, Json, Unsupported, inline, of_type, parts_of, present

# By wire: the SDK that it needs, the model's module and class, and the provider's module and class.
_MODELS = {
    "openai-chat": ("openai", "OpenAIChatModel", "openai", "OpenAIProvider"),
    "openai-responses": ("openai", "OpenAIResponsesModel", "openai", "OpenAIProvider"),
    "azure-openai": ("openai", "OpenAIResponsesModel", "azure", "AzureProvider"),
    "anthropic": ("anthropic", "AnthropicModel", "anthropic", "AnthropicProvider"),
    "google": ("google", "GoogleModel", "google", "GoogleProvider"),
}
_SETTINGS = {
    "maxTokens": "max_tokens",
    "temperature": "temperature",
    "topP": "top_p",
    "topK": "top_k",
    "presencePenalty": "presence_penalty",
    "frequencyPenalty": "frequency_penalty",
    "seed": "seed",
    "stop": "stop_sequences",
    "parallelToolCalls": "parallel_tool_calls",
    "serviceTier": "service_tier",
    "promptCacheKey": "openai_prompt_cache_key",
}


class PydanticAIDriver(Driver):
    """`--library-arg` goes to the provider's constructor."""

    name = "pydantic-ai"
    version = version("pydantic-ai-slim")

    def __init__(self, wires: list[str]) -> None:
        self.wires = wires

    async def generate(self, call: Call, answer: Answer) -> Any:
        model = _model(call)
        history = _history(call, model.system)
        options = {"model_settings": _settings(call), "model_request_parameters": _parameters(call)}
        if call.streams:
            async with direct.model_request_stream(model, history, **options) as stream:
                async for event in stream:
                    if event.event_kind in ("part_start", "part_delta"):
                        answer.add(_said(dig(event, "part") or event.delta))
            final = stream.response if hasattr(stream, "response") else stream.get()
        else:
            final = await direct.model_request(model, history, **options)
        # A reason that pydantic-ai has no word for stays in the provider's details.
        reason = final.finish_reason or dig(final.provider_details, "finish_reason")
        finish = reason if dig(final, "state") in (None, "complete") else final.state
        parts = [each for part in final.parts for each in _said(part) or _called(part, finish)]
        parts.append({"type": "text", "text": dig(final.provider_details, "refusal")})
        used = final.usage
        counts = usage(used.input_tokens, used.output_tokens, used.cache_read_tokens, used.cache_write_tokens)
        answer.end(parts, finish, counts)
        return final


def create(spec: Json) -> Driver:
    """The driver, for the wires whose SDK is installed. With none, the first turn says what to install."""
    installed = [wire for wire, (module, *_) in _MODELS.items() if _has_sdk(module)]
    return PydanticAIDriver(installed if installed and not spec["providers"] else list(_MODELS))


def _has_sdk(module: str) -> bool:
    return bool(find_spec(module) and (module != "google" or find_spec("google.genai")))


def _model(call: Call) -> Any:
    module, name, provider_module, provider_name = _MODELS[call.wire]
    kind = getattr(import_module(f"pydantic_ai.models.{module}"), name)
    provider = getattr(import_module(f"pydantic_ai.providers.{provider_module}"), provider_name)
    access = call.arguments(base_url=call.url, api_key=call.key)
    if call.wire == "azure-openai":
        access = {"openai_client": import_module("openai").AsyncAzureOpenAI(**{"api_version": "v1", **access})}
    made = provider(**access)
    if hasattr(made.client, "max_retries"):
        made.client.max_retries = 0
    return kind(call.request["model"], provider=made)


def _settings(call: Call) -> Json:
    choice, summary = call.request.get("toolChoice"), dig(call.request, "reasoning", "summary")
    levels: dict[str | None, Any] = {"none": False, "max": "xhigh"}
    return call.settings(_SETTINGS) | present(
        timeout=call.timeout,
        tool_choice=[choice["name"]] if isinstance(choice, dict) else choice,
        thinking=levels.get(call.effort, call.effort),
        # These two are needed for a model that pydantic-ai does not know to reason, as with the suite's made-up ones.
        openai_reasoning_effort=call.effort if "openai" in call.wire else None,
        openai_send_reasoning_ids=True,
        thinking_summary=summary and summary != "none",
    )


def _parameters(call: Call) -> Any:
    declared = [tools.ToolDefinition(parameters_json_schema=tool.pop("parameters"), **tool) for tool in call.tools()]
    if not (wanted := call.request.get("responseFormat")):
        return models.ModelRequestParameters(function_tools=declared)
    if "schema" not in wanted:
        raise Unsupported("JSON with no schema")
    shape = output.OutputObjectDefinition(wanted["schema"], name=wanted.get("name"), strict=wanted.get("strict"))
    return models.ModelRequestParameters(function_tools=declared, output_mode="native", output_object=shape)


def _history(call: Call, system: str) -> list[Any]:
    """All that comes between two answers is one `ModelRequest`, as an agent builds it."""
    history: list[Any] = []
    names: dict[str, str] = {}
    for role, parts, own in call.history():
        names |= {part["id"]: part["name"] for part in of_type(parts, "tool_call")}
        message = own or _message(role, parts, names, system)
        if history and history[-1].kind == message.kind == "request":
            message = messages.ModelRequest([*history.pop().parts, *message.parts])
        history.append(message)
    return history


def _message(role: str, parts: list[Json], names: dict[str, str], system: str) -> Any:
    if role == "assistant":
        return messages.ModelResponse([_answered(part, system) for part in parts if part["type"] != "provider_block"])
    if role == "user":
        return messages.ModelRequest([messages.UserPromptPart(_content(parts))])
    if role != "tool":
        return messages.ModelRequest([messages.SystemPromptPart(part["text"]) for part in parts])
    return messages.ModelRequest(
        [
            messages.ToolReturnPart(
                names.get(part["id"], part.get("name", "tool")),
                _content(parts_of(part["content"])),
                part["id"],
                **present(outcome="failed" if part.get("isError") else None),
            )
            for part in parts
        ]
    )


def _answered(part: Json, system: str) -> Any:
    if part["type"] == "tool_call":
        return messages.ToolCallPart(part["name"], part.get("arguments", {}), part["id"])
    if part["type"] == "text":
        return messages.TextPart(part["text"])
    if part.get("redacted"):
        return messages.ThinkingPart("", id="redacted_thinking", signature=part["redacted"], provider_name=system)
    signature = part.get("signature")
    return messages.ThinkingPart(part.get("text", ""), signature=signature, provider_name=system if signature else None)


def _content(parts: list[Json]) -> Any:
    items = [part["text"] if part["type"] == "text" else _media(part) for part in parts]
    return items[0] if len(items) == 1 else items


def _media(part: Json) -> Any:
    details = present(detail=part.get("detail")) or None
    if data := inline(part["url"]):
        return messages.BinaryContent(base64.b64decode(data[1]), media_type=data[0], vendor_metadata=details)
    return (messages.ImageUrl if part["type"] == "image" else messages.DocumentUrl)(
        part["url"], vendor_metadata=details
    )


def _said(part: Any) -> list[Json]:
    """The text or reasoning in a part, or in a part's delta."""
    kind = dig(part, "part_kind") or part.part_delta_kind
    if kind not in ("text", "thinking"):
        return []
    details = dig(part, "provider_details")
    signature = dig(part, "signature") or dig(part, "signature_delta") or dig(details, "thought_signature")
    if dig(part, "id") == "redacted_thinking":
        return [{"type": kind, "redacted": signature}]
    text = dig(part, "content") or dig(part, "content_delta") or "".join(dig(details, "raw_content") or ())
    return [{"type": kind, "text": text, "signature": signature, "phase": dig(details, "phase")}]


def _called(part: Any, finish: str | None) -> list[Json]:
    if part.part_kind != "tool-call":
        return []
    # pydantic-ai parses the arguments before it runs a call, which it does not do in a turn that ended early.
    arguments = part.args_as_dict(raise_if_invalid=finish_of(finish) == "stop")
    signature = dig(part.provider_details, "thought_signature")
    call = {"id": part.tool_call_id, "name": part.tool_name, "arguments": arguments, "signature": signature}
    return [{"type": "tool_call", **call}]
