"""A Responses request in the contract's terms. A setting that needs a server with memory is refused."""

from typing import Literal

import msgspec

from ocx.bridge.history import History, untranslatable
from ocx.contract.errors import AppError
from ocx.contract.request import Message, NamedTool, Reasoning, Request, ResponseFormat, Tool, ToolChoice
from ocx.contract.shape import Json
from ocx.translate.responses.tools import DeclaredTools, objects, text_at

_RESEND = "Send the whole conversation in `input`."
_STATEFUL = {
    "previous_response_id": _RESEND,
    "conversation": _RESEND,
    "prompt": "Send its text in `instructions`.",
    "background": "Stream the answer instead.",
}


class _Reasoning(msgspec.Struct):
    effort: str | None = None
    summary: Literal["auto", "none", "concise", "detailed"] | None = None


class _Format(msgspec.Struct):
    type: Literal["text", "json_object", "json_schema"]
    schema: Json | None = None
    name: str | None = None
    strict: bool | None = None


class _Text(msgspec.Struct):
    format: _Format | None = None


class _Settings(msgspec.Struct):
    instructions: str | None = None
    stream: bool | None = None
    max_output_tokens: int | None = None
    temperature: float | None = None
    top_p: float | None = None
    presence_penalty: float | None = None
    frequency_penalty: float | None = None
    tool_choice: Literal["auto", "none", "required"] | Json | None = None
    parallel_tool_calls: bool | None = None
    reasoning: _Reasoning | None = None
    text: _Text | None = None
    prompt_cache_key: str | None = None
    service_tier: str | None = None


def read_request(body: Json, model: str, issuer: str) -> tuple[Request, DeclaredTools]:
    """Raises `INVALID_REQUEST` or `UNSUPPORTED`. Only envelopes of this issuer are opened."""
    for key, advice in _STATEFUL.items():
        if body.get(key):
            raise untranslatable(f"`{key}`", advice)
    try:
        return _read(body, model, issuer)
    except msgspec.ValidationError as error:
        raise AppError("INVALID_REQUEST", f"{error}.") from None


def _read(body: Json, model: str, issuer: str) -> tuple[Request, DeclaredTools]:
    given = msgspec.convert(body, _Settings)
    declared = DeclaredTools(body)
    history = History(body, declared, issuer)
    messages = [Message("system", given.instructions), *history.messages] if given.instructions else history.messages
    if not messages:
        raise AppError("INVALID_REQUEST", "`input` is missing or empty.")
    tools, choice = _offered(declared, given.tool_choice)
    reasoning = given.reasoning
    request = Request(
        model,
        messages,
        stream=bool(given.stream),
        max_tokens=given.max_output_tokens,
        temperature=given.temperature,
        top_p=given.top_p,
        presence_penalty=given.presence_penalty,
        frequency_penalty=given.frequency_penalty,
        tools=tools,
        tool_choice=choice,
        parallel_tool_calls=given.parallel_tool_calls if tools else None,
        reasoning=Reasoning(reasoning.effort, reasoning.summary) if reasoning else None,
        response_format=_response_format(given.text.format if given.text else None),
        prompt_cache_key=given.prompt_cache_key,
        service_tier=given.service_tier,
        state=history.state,
    )
    return request, declared


def _response_format(wanted: _Format | None) -> ResponseFormat | None:
    if wanted is None or wanted.type == "text":
        return None
    if wanted.type == "json_schema" and wanted.schema is None:
        raise AppError("INVALID_REQUEST", "`text.format` of type json_schema needs a `schema`.")
    return ResponseFormat(wanted.type, wanted.schema, wanted.name, wanted.strict)


def _offered(
    declared: DeclaredTools, choice: Literal["auto", "none", "required"] | Json | None
) -> tuple[list[Tool], ToolChoice | None]:
    # Through `convert`, since a declaration's fields are as the client wrote them.
    functions = (msgspec.structs.asdict(tool.as_function()) for tool in declared.by_flat_name.values())
    tools = [msgspec.convert(function, Tool) for function in functions]
    if isinstance(choice, dict):
        if choice.get("type") != "allowed_tools":
            return tools, NamedTool(_chosen(declared, choice))
        entries = objects(choice.get("tools"), "`tool_choice.tools`")
        allowed = {_chosen(declared, entry) for entry in entries if entry not in declared.hosted}
        tools = [tool for tool in tools if tool.name in allowed]
        choice = "required" if choice.get("mode") == "required" else "auto"
    if choice == "required" and not tools:
        raise AppError("INVALID_REQUEST", "`tool_choice` requires a call, but no tool that the client runs is offered.")
    return tools, choice if tools else None


def _chosen(declared: DeclaredTools, choice: Json) -> str:
    kind = text_at(choice, "type", "`tool_choice`")
    if kind == "tool_search":
        name = declared.search_name
    elif kind in ("function", "custom"):
        namespace = text_at(choice, "namespace", "`tool_choice`") if choice.get("namespace") else None
        name = declared.flat_name(text_at(choice, "name", "`tool_choice`"), namespace)
    else:
        raise untranslatable(f"Choosing the hosted tool {kind[:80]!r}")
    if name not in declared.by_flat_name:
        raise AppError("INVALID_REQUEST", f"`tool_choice` names {name[:80]!r}, which is not among the tools.")
    return name
