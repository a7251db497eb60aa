"""Codex's private tool types as the plain functions that any gateway takes, and a gateway's calls as Codex's again."""

from collections.abc import Iterator
from typing import Any

import msgspec

from ocx.adapters.openai_responses.edits import without
from ocx.contract.shape import Json
from ocx.runtime.payloads import UNREADABLE, as_arguments
from ocx.translate.responses.custom import is_cut_off, unwrap_input, wrap_input
from ocx.translate.responses.tools import (
    CALL_TYPES,
    ClientTool,
    DeclaredTools,
    input_items,
    objects,
    search_result,
    text_at,
)

_ID_PREFIXES = {"custom": "ctc_", "tool_search": "tsc_", "function": "fc_"}
# The one custom tool that gateways commonly know.
_PATCH = "apply_patch"


class Lowering:
    """One request's rewrite: `body` is what to send, and `restored` undoes it for an item of the answer."""

    def __init__(self, body: Json, *, keeps_patch: bool) -> None:
        self._keeps_patch = keeps_patch
        self._tools = tools = DeclaredTools(body)
        self.body = dict(body)
        if items := input_items(body):
            self.body["input"] = list(self._history(items))
        if declarations := self._declarations():
            self.body["tools"] = declarations
        if isinstance(choice := body.get("tool_choice"), dict):
            self.body["tool_choice"] = self._choice(choice)
        self.changed = {
            name: tool for name, tool in tools.by_flat_name.items() if tool.namespace or self._is_retyped(tool)
        }
        """The tools whose calls must be restored, by the name that the gateway knows."""
        if not _allows(self.body.get("tool_choice"), tools.search_name):
            self.changed.pop(tools.search_name, None)
        self.echoed = {key: body[key] for key in ("tools", "tool_choice") if key in body}
        """What a response should repeat of the request."""

    def _stays_custom(self, name: object) -> bool:
        return self._keeps_patch and name == _PATCH

    def _is_retyped(self, tool: ClientTool) -> bool:
        return tool.kind == "tool_search" or (tool.kind == "custom" and not self._stays_custom(tool.name))

    def _declarations(self) -> list[Json]:
        tools = self._tools
        # Only a hosted search can load a deferred tool.
        deferral = () if any(spec.get("type") == "tool_search" for spec in tools.hosted) else ("defer_loading",)
        lowered = []
        for tool in tools.by_flat_name.values():
            spec = without(tool.spec, *deferral) | {"name": tool.flat_name}
            if self._is_retyped(tool):
                function = tool.as_function()
                spec = without(spec, "execution", "format") | {"type": "function"}
                spec |= {"description": function.description, "parameters": function.parameters}
            lowered.append(spec)
        return lowered + tools.hosted

    def _choice(self, choice: Json) -> Json:
        match choice.get("type"):
            case "allowed_tools":
                allowed = objects(choice.get("tools"), "tool_choice.tools")
                return choice | {"tools": [self._choice(each) for entry in allowed for each in self._members(entry)]}
            case "tool_search" if self._tools.search_name in self._tools.by_flat_name:
                return {"type": "function", "name": self._tools.search_name}
            case "custom" if not self._stays_custom(choice.get("name")):
                return self._flat(choice) | {"type": "function"}
            case "function" | "custom":
                return self._flat(choice)
        return choice

    def _members(self, entry: Json) -> list[Json]:
        if entry.get("type") != "namespace":
            return [entry]
        inside = (tool for tool in self._tools.by_flat_name.values() if tool.namespace == entry.get("name"))
        return [{"type": tool.kind, "name": tool.name, "namespace": tool.namespace} for tool in inside]

    def _flat(self, named: Json) -> Json:
        name = self._tools.flat_name(text_at(named, "name", "A call or tool choice"), str(named.get("namespace") or ""))
        return without(named, "namespace") | {"name": name}

    def _history(self, items: list[Json]) -> Iterator[Json]:
        still_custom: set[str] = set()
        for item in items:
            match item.get("type"):
                case "additional_tools":
                    pass
                case "function_call" if "namespace" in item:
                    yield self._flat(item)
                case "custom_tool_call" if self._stays_custom(item.get("name")):
                    still_custom.add(str(item.get("call_id")))
                    yield self._flat(item)
                case "custom_tool_call":
                    call = _retyped(without(self._flat(item), "input"), "function_call", "function")
                    yield call | {"arguments": wrap_input(text_at(item, "input", "A custom tool call"))}
                case "custom_tool_call_output" if str(item.get("call_id")) not in still_custom:
                    yield without(item, "id", "name") | {"type": "function_call_output"}
                case "tool_search_call" if item.get("execution") != "server":
                    call = _retyped(without(item, "execution"), "function_call", "function")
                    yield call | {"name": self._tools.search_name, "arguments": _json_text(item.get("arguments"))}
                case "tool_search_output" if item.get("execution") != "server":
                    yield {
                        "type": "function_call_output",
                        "call_id": item.get("call_id"),
                        "output": search_result(item),
                    }
                case _:
                    yield item

    def tool_of(self, item: Json) -> ClientTool | None:
        """The tool of a call that must be restored."""
        return self.changed.get(str(item.get("name"))) if item.get("type") in CALL_TYPES else None

    def restored(self, item: Json) -> Json:
        if (tool := self.tool_of(item)) is None:
            return item
        item = item | {"name": tool.name} | ({"namespace": tool.namespace} if tool.namespace else {})
        if item["type"] != "function_call" or tool.kind == "function":
            return item
        arguments = item.get("arguments") or ""
        arguments = arguments and _json_text(arguments)
        if tool.kind == "custom":
            call = _retyped(without(item, "arguments"), "custom_tool_call", tool.kind)
            return (
                call | {"input": unwrap_input(arguments)} | ({"status": "incomplete"} if is_cut_off(arguments) else {})
            )
        call = _retyped(without(item, "name"), "tool_search_call", tool.kind)
        return call | {"execution": "client", "arguments": _json_object(arguments)}


def _allows(choice: object, name: str) -> bool:
    match choice:
        case {"type": "allowed_tools", "tools": list(allowed)}:
            return any(entry.get("name") == name for entry in allowed)
        case dict():
            return choice.get("name") == name
    return choice != "none"


def _retyped(item: Json, item_type: str, kind: str) -> Json:
    """Providers check an id's prefix against the item's type."""
    item = item | {"type": item_type}
    if isinstance(old := item.get("id"), str):
        stem = next((old.removeprefix(prefix) for prefix in _ID_PREFIXES.values() if old.startswith(prefix)), old)
        item["id"] = _ID_PREFIXES[kind] + stem
    return item


def _json_text(arguments: Any) -> str:
    return arguments if isinstance(arguments, str) else as_arguments(arguments or {})


def _json_object(arguments: str) -> Json:
    try:
        return msgspec.json.decode(arguments, type=Json)
    except UNREADABLE:
        return {}
