"""What a Gemini request asks, read as Google reads it: a field has two spellings, and one item stands for a list."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ocx.contract.request import (
    ImagePart,
    Message,
    NamedTool,
    Part,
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
from ocx.harness.kit import Json, ReceivedRequest

# Under these fields, keys are the caller's own.
_FREE_FORM = ("args", "response", "parametersJsonSchema", "responseJsonSchema")
_REPEATED = ("contents", "parts", "tools", "functionDeclarations")
_CHOICES: dict[str, ToolChoice] = {"ANY": "required", "NONE": "none"}


def opened(received: ReceivedRequest) -> tuple[str, Any] | None:
    """The model and the body, out of any envelope and in one spelling. None if this is no generation request."""
    resource, _, verb = received.route.rpartition(":")
    if verb not in ("generateContent", "streamGenerateContent"):
        return None
    body = _respelled(received.json)
    return (body["model"], body["request"]) if resource.endswith("/v1internal") else (resource.rpartition("/")[2], body)


def _respelled(value: Any, field: str = "") -> Any:
    if field in _FREE_FORM or not isinstance(value, dict | list):
        return value
    if isinstance(value, list):
        return [_respelled(item) for item in value]
    if field in _REPEATED:
        return [_respelled(value)]
    if field in ("properties", "defs"):
        return {name: _respelled(schema) for name, schema in value.items()}
    names = {key: re.sub(r"_([a-z])", lambda found: found[1].upper(), key) for key in value}
    return {name: _respelled(value[key], name) for key, name in names.items() if value[key] is not None}


def declarations(body: Json) -> list[Json]:
    return [each for tool in body.get("tools", ()) for each in tool.get("functionDeclarations", ())]


def read(model: str, body: Json, *, stream: bool) -> Request:
    settings, calling = body.get("generationConfig", {}), body.get("toolConfig", {}).get("functionCallingConfig", {})
    choice = _CHOICES.get(str(calling.get("mode", "AUTO")).upper())
    if choice == "required" and len(allowed := calling.get("allowedFunctionNames", ())) == 1:
        choice = NamedTool(allowed[0])
    unanswered: list[ToolCallPart] = []
    messages = [Message("system", list(_parts(body.get("systemInstruction", {}), 0, unanswered)))]
    for index, turn in enumerate(body["contents"]):
        parts = list(_parts(turn, index, unanswered))
        messages.append(Message("assistant" if turn.get("role") == "model" else "user", parts))
    return Request(
        model,
        messages,
        stream,
        max_tokens=settings.get("maxOutputTokens"),
        temperature=settings.get("temperature"),
        tools=[
            Tool(
                each["name"],
                each.get("description", ""),
                each.get("parameters") or each.get("parametersJsonSchema") or {},
            )
            for each in declarations(body)
        ],
        tool_choice=choice,
        top_p=settings.get("topP"),
        top_k=settings.get("topK"),
        seed=settings.get("seed"),
        stop=settings.get("stopSequences"),
        presence_penalty=settings.get("presencePenalty"),
        frequency_penalty=settings.get("frequencyPenalty"),
        reasoning=_reasoning(settings.get("thinkingConfig", {})),
        response_format=_format(settings),
    )


def _reasoning(thinking: Json) -> Reasoning | None:
    if thinking.get("thinkingBudget") == 0:
        return Reasoning("none")
    return Reasoning(str(thinking.get("thinkingLevel", "enabled")).lower()) if thinking else None


def _format(settings: Json) -> ResponseFormat | None:
    if settings.get("responseMimeType") != "application/json":
        return None
    schema = settings.get("responseJsonSchema") or settings.get("responseSchema")
    return ResponseFormat("json_schema" if schema else "json_object", schema)


def _parts(turn: Json, index: int, unanswered: list[ToolCallPart]) -> Iterator[Part]:
    for place, part in enumerate(turn.get("parts", ())):
        signature = part.get("thoughtSignature")
        if call := part.get("functionCall"):
            id_ = call.get("id") or f"{index}.{place}"
            unanswered.append(ToolCallPart(id_, call["name"], call.get("args", {}), signature=signature))
            yield unanswered[-1]
        elif result := part.get("functionResponse"):
            # With no id, a response belongs to the first open call of its name.
            named = [each for each in unanswered if each.name == result["name"]]
            answered = next((each for each in named if each.id == result.get("id")), named[0] if named else None)
            if answered:
                unanswered.remove(answered)
            yield ToolResultPart(answered.id if answered else "", "\n".join(_strings(result.get("response"))))
            yield from _parts(result, index, unanswered)
        elif blob := part.get("inlineData"):
            # Google takes either base64 alphabet.
            data = blob["data"].replace("-", "+").replace("_", "/")
            yield ImagePart(f"data:{blob['mimeType']};base64,{data}")
        elif file := part.get("fileData"):
            yield ImagePart(file["fileUri"])
        else:
            yield (ThinkingPart if part.get("thought") else TextPart)(part.get("text", ""), signature=signature)


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings(inner)
    else:
        yield value if isinstance(value, str) else json.dumps(value)
