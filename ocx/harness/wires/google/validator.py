"""Why Google would answer a generation request with 400. It is never stricter than that."""

import re
from collections.abc import Iterator
from typing import Any

from ocx.harness.kit import Json
from ocx.harness.wires.google.requests import declarations

_FIELDS = {
    "contents",
    "systemInstruction",
    "tools",
    "toolConfig",
    "generationConfig",
    "safetySettings",
    "cachedContent",
    "labels",
    "model",
    "modelArmorConfig",
    "serviceTier",
    "sessionId",
    "store",
}
_KEYWORDS = {
    "type",
    "format",
    "title",
    "description",
    "nullable",
    "enum",
    "items",
    "properties",
    "required",
    "minItems",
    "maxItems",
    "minProperties",
    "maxProperties",
    "minLength",
    "maxLength",
    "pattern",
    "example",
    "anyOf",
    "oneOf",
    "allOf",
    "not",
    "propertyOrdering",
    "default",
    "minimum",
    "maximum",
}
_TYPES = ("string", "number", "integer", "boolean", "array", "object", "null")
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.:-]{0,127}")
_BASE64 = re.compile(r"[A-Za-z0-9+/_-]*=*")
_CLAUDE_ID = re.compile(r"[A-Za-z0-9_-]+")
_RANGES = {"temperature": 2, "topP": 1}


def problems(model: str, body: Any) -> Iterator[str]:
    if not isinstance(body, dict) or not body.get("contents"):
        yield "the body must be a JSON object with contents"
        return
    yield from (f"unknown field {name!r}" for name in body if name not in _FIELDS)
    yield from _history(body["contents"])
    yield from _tools(body)
    yield from _settings(model, body.get("generationConfig", {}))
    if model.startswith("gemini-3"):
        yield from _signatures(body["contents"])
    elif model.startswith("claude"):
        yield from _claude(body["contents"])


def _having(turn: Json, kind: str) -> list[Json]:
    return [part for part in turn.get("parts", ()) if kind in part]


def _history(contents: list[Json]) -> Iterator[str]:
    awaited = 0
    for index, turn in enumerate(contents):
        place = f"contents[{index}]"
        if turn.get("role", "user") not in ("user", "model", "function"):
            yield f"{place}: the role must be user or model"
        if not turn.get("parts") or not all(turn["parts"]):
            yield f"{place}: must have parts, and none empty"
        if not all(_BASE64.fullmatch(part["thoughtSignature"]) for part in _having(turn, "thoughtSignature")):
            yield f"{place}: a thought signature must be base64"
        if any(part["inlineData"]["data"].startswith("data:") for part in _having(turn, "inlineData")):
            yield f"{place}: inline data must be bare base64"
        calls = [part["functionCall"] for part in _having(turn, "functionCall")]
        responses = [part["functionResponse"] for part in _having(turn, "functionResponse")]
        if not all(each.get("name") for each in calls + responses):
            yield f"{place}: a function call or response needs a name"
        if not all(isinstance(each.get("args", each.get("response", {})), dict) for each in calls + responses):
            yield f"{place}: args and response must be objects"
        if len(responses) != awaited:
            yield f"{place}: has {len(responses)} function responses for the {awaited} calls of the turn before it"
        if calls and index == 0:
            yield f"{place}: a function call must come after a user turn"
        awaited = len(calls)
    if awaited:
        yield "the last turn's calls have no responses"


def _signatures(contents: list[Json]) -> Iterator[str]:
    """Gemini 3 checks the first call of each model turn since the user last spoke."""
    for index, turn in reversed(list(enumerate(contents))):
        if turn.get("role") != "model" and _having(turn, "text"):
            return
        if (calls := _having(turn, "functionCall")) and not calls[0].get("thoughtSignature"):
            yield f"contents[{index}]: the first function call is missing a thought_signature"


def _claude(contents: list[Json]) -> Iterator[str]:
    if contents[-1].get("role") == "model":
        yield "Claude needs a user turn last"
    for index, turn in enumerate(contents):
        if not all(_CLAUDE_ID.fullmatch(part["functionCall"].get("id", "")) for part in _having(turn, "functionCall")):
            yield f"contents[{index}]: Claude needs call ids that match {_CLAUDE_ID.pattern}"
        if any(not (part["text"] or part.get("thought")) for part in _having(turn, "text")):
            yield f"contents[{index}]: Claude takes no empty text"


def _tools(body: Json) -> Iterator[str]:
    names = [each["name"] for each in declarations(body)]
    yield from (f"tool name {name!r} must match {_NAME.pattern}" for name in names if not _NAME.fullmatch(name))
    for each in declarations(body):
        yield from _schema(each.get("parameters", {}), f"{each['name']}.parameters")
    calling = body.get("toolConfig", {}).get("functionCallingConfig", {})
    if str(calling.get("mode")).upper() == "ANY" and not names:
        yield "the mode ANY needs function declarations"
    if set(calling.get("allowedFunctionNames", ())) - set(names):
        yield "allowedFunctionNames names a function that is not declared"


def _schema(schema: Json, place: str) -> Iterator[str]:
    yield from (f"{place}: unknown keyword {key!r}" for key in schema if key not in _KEYWORDS)
    kind, properties = str(schema.get("type", "object")).lower(), schema.get("properties", {})
    if kind not in _TYPES and not kind.isdigit():  # An enum may come as its number.
        yield f"{place}: type must be one type's name"
    if kind == "array" and "items" not in schema:
        yield f"{place}: an array needs items"
    if not all(isinstance(value, str) for value in schema.get("enum", ())):
        yield f"{place}: an enum holds only strings"
    if set(schema.get("required", ())) - set(properties):
        yield f"{place}: requires a property that is not defined"
    branches = {f"anyOf[{index}]": each for index, each in enumerate(schema.get("anyOf", ()))}
    for name, inner in (*properties.items(), *branches.items(), ("items", schema.get("items"))):
        if inner:
            yield from _schema(inner, f"{place}.{name}")


def _settings(model: str, settings: Json) -> Iterator[str]:
    yield from (
        f"{name} must be from 0 to {top}" for name, top in _RANGES.items() if not 0 <= settings.get(name, 0) <= top
    )
    thinking = settings.get("thinkingConfig", {})
    if "thinkingLevel" in thinking and ("thinkingBudget" in thinking or model.startswith("gemini-2.")):
        yield "thinkingLevel goes neither with thinkingBudget nor with Gemini 2"
