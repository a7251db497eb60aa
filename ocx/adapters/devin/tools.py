"""Tool declarations as Cognition takes them: bare names, and descriptions that pass its blocklist and its limit."""

from collections import Counter
from typing import Any

import msgspec

from ocx.adapters.devin.phrases import unblocked
from ocx.contract.errors import AppError
from ocx.contract.request import NamedTool, Tool, ToolCallPart
from ocx.protos.devin import chat_pb2 as pb
from ocx.translate.names import ToolNames
from ocx.translate.schemas import object_root

_DESCRIPTION_CHARS = 6998
_CUT = "\n[description truncated]"
_NAMED_SCHEMAS = frozenset({"properties", "patternProperties", "dependentSchemas", "$defs", "definitions"})
_DATA = frozenset({"const", "default", "enum", "examples"})


class BareNames:
    """A tool goes up without its namespace, unless another has the same name."""

    def __init__(self, tools: list[Tool]) -> None:
        namesakes = Counter(name for name, _ in {(tool.name, tool.namespace) for tool in tools})
        self._shared = {name for name, count in namesakes.items() if count > 1}
        self._names = ToolNames(map(self._bare, tools))
        self._declared = {self.wire(tool): (tool.name, tool.namespace) for tool in tools}

    def wire(self, tool: Tool | NamedTool | ToolCallPart) -> str:
        return self._names.wire(self._bare(tool))

    def restore(self, name: str) -> tuple[str, str | None]:
        if name in self._shared and name not in self._declared:
            raise AppError("PROTOCOL_ERROR", "The model called a tool by a name that several namespaces have.")
        return self._declared.get(name, (name, None))

    def _bare(self, tool: Tool | NamedTool | ToolCallPart) -> Tool:
        return Tool(tool.name, namespace=tool.namespace if tool.name in self._shared else None)


def declaration(tool: Tool, names: BareNames, uid: str) -> pb.ChatToolDefinition:
    schema = object_root(tool.parameters)
    return pb.ChatToolDefinition(
        name=names.wire(tool),
        description=acceptable(tool.description),
        json_schema_string=msgspec.json.encode(_single_types(schema) if uid.startswith("gemini-") else schema).decode(),
    )


def acceptable(description: str) -> str:
    """Rewritten before it is cut, since a rewrite can lengthen it."""
    description = unblocked(description)
    if len(description) > _DESCRIPTION_CHARS:
        return description[: _DESCRIPTION_CHARS - len(_CUT)] + _CUT
    return description


def _single_types(schema: Any) -> Any:
    """Gemini models refuse a list of types, and take the same as `anyOf`."""
    if isinstance(schema, list):
        return [_single_types(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    result = {}
    for key, value in schema.items():
        if key in _NAMED_SCHEMAS and isinstance(value, dict):
            result[key] = {name: _single_types(inner) for name, inner in value.items()}
        else:
            result[key] = value if key in _DATA else _single_types(value)
    if not isinstance(types := result.get("type"), list):
        return result
    del result["type"]
    # Each branch keeps the constraints: Gemini wants an array's `items` beside its type.
    notes = {key: result.pop(key) for key in ("title", "description", "default") if key in result}
    return {**notes, "anyOf": [{"type": kind} if kind == "null" else {"type": kind, **result} for kind in types]}
