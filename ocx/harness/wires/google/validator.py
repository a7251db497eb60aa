"""Why Google would answer a generation request with 400. It is never stricter than that."""

import re
from collections.abc import Iterator
from typing import Any

from ocx.harness.kit import Json, Problem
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
    # Vertex defines these three.
    "additionalProperties",
    "defs",
    "ref",
}
_TYPES = ("string", "number", "integer", "boolean", "array", "object", "null")
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.:-]{0,127}")
_BASE64 = re.compile(r"[A-Za-z0-9+/_-]*=*")
_CLAUDE_ID = re.compile(r"[A-Za-z0-9_-]+")
_RANGES = {"temperature": 2, "topP": 1}


def problems(model: str, body: Any) -> Iterator[Problem]:
    if not isinstance(body, dict) or not body.get("contents"):
        yield Problem("the body must be a JSON object with contents")
        return
    yield from (Problem("the body has an unknown field", name) for name in body if name not in _FIELDS)
    yield from _history(body["contents"])
    yield from _tools(body)
    yield from _settings(model, body.get("generationConfig", {}))
    if model.startswith("gemini-3"):
        yield from _signatures(body["contents"])
    elif model.startswith("claude"):
        yield from _claude(body["contents"], body.get("generationConfig", {}))


def _having(turn: Json, kind: str) -> list[Json]:
    return [part for part in turn.get("parts", ()) if kind in part]


def _history(contents: list[Json]) -> Iterator[Problem]:
    awaited = 0
    for index, turn in enumerate(contents):
        place = f"contents[{index}]"
        if turn.get("role", "user") not in ("user", "model", "function"):
            yield Problem("the role must be user or model", place)
        if not turn.get("parts") or not all(turn["parts"]):
            yield Problem("a turn must have parts, and none empty", place)
        if not all(_BASE64.fullmatch(part["thoughtSignature"]) for part in _having(turn, "thoughtSignature")):
            yield Problem("a thought signature must be base64", place)
        if any(part["inlineData"]["data"].startswith("data:") for part in _having(turn, "inlineData")):
            yield Problem("inline data must be bare base64", place)
        calls = [part["functionCall"] for part in _having(turn, "functionCall")]
        responses = [part["functionResponse"] for part in _having(turn, "functionResponse")]
        if not all(each.get("name") for each in calls + responses):
            yield Problem("a function call or response needs a name", place)
        if not all(isinstance(each.get("args", each.get("response", {})), dict) for each in calls + responses):
            yield Problem("args and response must be objects", place)
        if len(responses) != awaited:
            yield Problem(
                "a turn must have one response for each call of the turn before it",
                f"{place}: {len(responses)} function responses for the {awaited} calls",
            )
        if calls and index == 0:
            yield Problem("a function call must come after a user turn", place)
        awaited = len(calls)
    if awaited:
        yield Problem("the last turn's calls have no responses")


def _signatures(contents: list[Json]) -> Iterator[Problem]:
    """Gemini 3 checks the first call of each model turn since the user last spoke."""
    for index, turn in reversed(list(enumerate(contents))):
        if turn.get("role") != "model" and _having(turn, "text"):
            return
        if (calls := _having(turn, "functionCall")) and not calls[0].get("thoughtSignature"):
            yield Problem("the first function call is missing a thought_signature", f"contents[{index}]")


def _claude(contents: list[Json], settings: Json) -> Iterator[Problem]:
    if 0 < settings.get("maxOutputTokens", 0) <= settings.get("thinkingConfig", {}).get("thinkingBudget", 0):
        yield Problem("Claude needs a maxOutputTokens above its thinkingBudget")
    # Google's CLI sends function responses under the role `model`.
    if contents[-1].get("role") == "model" and not _having(contents[-1], "functionResponse"):
        yield Problem("Claude needs a user turn last")
    for index, turn in enumerate(contents):
        if not all(_CLAUDE_ID.fullmatch(part["functionCall"].get("id", "")) for part in _having(turn, "functionCall")):
            yield Problem("Claude needs call ids that match [A-Za-z0-9_-]+", f"contents[{index}]")
        if any(not (part["text"] or part.get("thought")) for part in _having(turn, "text")):
            yield Problem("Claude takes no empty text", f"contents[{index}]")
        signed = [part for part in turn.get("parts", ()) if part.get("thought") or part.get("thoughtSignature")]
        if signed and not signed[-1].get("thoughtSignature"):
            yield Problem("Claude needs a thought's signature, on that part or a later one", f"contents[{index}]")


def _tools(body: Json) -> Iterator[Problem]:
    names = [each["name"] for each in declarations(body)]
    if len(set(names)) < len(names):
        yield Problem("a function is declared twice")
    for each in declarations(body):
        if not _NAME.fullmatch(each["name"]):
            yield Problem("a tool name must match [A-Za-z_][A-Za-z0-9_.:-]{0,127}", each["name"])
        yield from _schema(each.get("parameters", {}), f"{each['name']}.parameters")
    calling = body.get("toolConfig", {}).get("functionCallingConfig", {})
    if calling.get("mode") and not names:
        yield Problem("a function calling mode needs function declarations")
    if set(calling.get("allowedFunctionNames", ())) - set(names):
        yield Problem("allowedFunctionNames names a function that is not declared")


def _schema(schema: Any, place: str) -> Iterator[Problem]:
    if not isinstance(schema, dict):
        yield Problem("a schema must be an object", place)
        return
    yield from (Problem("a schema has an unknown keyword", f"{place}: {key}") for key in schema if key not in _KEYWORDS)
    kind, properties = str(schema.get("type", "object")).lower(), schema.get("properties", {})
    if kind not in _TYPES and not kind.isdigit():  # An enum may come as its number.
        yield Problem("a schema's type must be one type's name", place)
    if kind == "array" and "items" not in schema:
        yield Problem("an array needs items", place)
    if properties and kind in _TYPES and kind != "object":
        yield Problem("only an object schema may have properties", place)
    if not all(isinstance(value, str) for value in schema.get("enum", ())):
        yield Problem("an enum holds only strings", place)
    if set(schema.get("required", ())) - set(properties):
        yield Problem("a schema requires a property that is not defined", place)
    branches = {f"anyOf[{index}]": each for index, each in enumerate(schema.get("anyOf", ()))}
    for name, inner in (*properties.items(), *branches.items(), ("items", schema.get("items"))):
        if inner:
            yield from _schema(inner, f"{place}.{name}")


def _settings(model: str, settings: Json) -> Iterator[Problem]:
    for name, top in _RANGES.items():
        if not 0 <= settings.get(name, 0) <= top:
            yield Problem("a sampling setting is out of range", f"{name} must be from 0 to {top}")
    thinking = settings.get("thinkingConfig", {})
    if "thinkingLevel" in thinking and ("thinkingBudget" in thinking or model.startswith("gemini-2.")):
        yield Problem("thinkingLevel goes neither with thinkingBudget nor with Gemini 2")
