"""The tools that Kiro is offered: names and schemas that it accepts, a bounded list, and the completion tool."""

from typing import Any

import msgspec

from ocx.contract.errors import AppError
from ocx.contract.request import Request
from ocx.contract.shape import Json
from ocx.translate.names import ToolNames, forced_choice
from ocx.translate.schemas import flat_object_root

COMPLETION = "codex_kiro_final_answer"
_CONTRACT = (
    "Plain text is only a progress note, and never ends your turn. When you have finished, call "
    f"{COMPLETION} once, with your whole answer. If you cannot go on without a decision, information or a "
    "clarification that only the user can give, send that question through the same tool, and stop. It returns no "
    "result, and nothing may follow it."
)
_COMPLETION_SCHEMA = {"type": "object", "properties": {"answer": {"type": "string"}}, "required": ["answer"]}
_TOOLS, _CATALOG_BYTES, _NOTICE_CHARS = 48, 96_000, 16_384
_DESCRIPTION_CHARS = {"gpt-5.6-sol": 9216}
_REFUSED = frozenset(
    """additionalProperties pattern format $schema encrypted multipleOf uniqueItems contains if then else
    patternProperties propertyNames minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength minItems
    maxItems minProperties maxProperties contentEncoding contentMediaType dependentSchemas dependentRequired
    unevaluatedProperties unevaluatedItems""".split()  # noqa: SIM905 (a list would take thirty lines)
)
_NAME_MAPS = ("properties", "$defs", "definitions")
_DATA = ("enum", "const", "default", "examples")


class Catalog:
    def __init__(self, request: Request, model: str) -> None:
        if forced_choice(request):
            raise AppError("UNSUPPORTED", "Kiro cannot be made to call a tool: use toolChoice auto or none.")
        self.names = ToolNames(request.tools, reserved=[COMPLETION])
        tools = [] if request.tool_choice == "none" else request.tools
        offered: dict[str, Json] = {}
        size, longest = 0, _DESCRIPTION_CHARS.get(model, 1024)
        for tool in tools[:_TOOLS]:
            name = self.names.wire(tool)
            entry = _entry(
                name, (tool.description.strip() or name)[:longest], _stripped(flat_object_root(tool.parameters))
            )
            if (size := size + len(msgspec.json.encode(entry))) > _CATALOG_BYTES:
                break
            offered[name] = entry
        self.entries = [*offered.values(), _entry(COMPLETION, _CONTRACT, _COMPLETION_SCHEMA)] if offered else []
        omitted = [name for tool in tools if (name := self.names.wire(tool)) not in offered]
        notes = [
            omitted and f"These tools did not fit and cannot be called: {', '.join(omitted)}."[: _NOTICE_CHARS // 2],
            offered and f"The tools that you can call are: {', '.join(offered)}.\n\n{_CONTRACT}",
        ]
        self.notice = "\n\n".join(note for note in notes if isinstance(note, str))


def _entry(name: str, description: str, schema: Json) -> Json:
    return {"toolSpecification": {"name": name, "description": description, "inputSchema": {"json": schema}}}


def _stripped(schema: Any) -> Any:
    if isinstance(schema, list):
        return [_stripped(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    kept = {}
    for key, value in schema.items():
        if key in _NAME_MAPS and isinstance(value, dict):
            kept[key] = {name: _stripped(inner) for name, inner in value.items()}
        elif key not in _REFUSED and (key != "required" or value):
            kept[key] = value if key in _DATA else _stripped(value)
    return kept
