"""The tools that a Responses request declares, wherever it does. Each has one flat name, which maps back to it."""

from collections.abc import Iterator
from itertools import chain, count
from typing import Literal

import msgspec

from ocx.contract.errors import AppError
from ocx.contract.request import Tool
from ocx.contract.shape import Json
from ocx.translate.names import Aliases
from ocx.translate.responses.custom import CUSTOM_PARAMETERS, custom_description

CALL_TYPES = ("function_call", "custom_tool_call")
CLIENT_CALL_TYPES = (*CALL_TYPES, "tool_search_call")
# Input items that declare tools.
_DECLARING = ("additional_tools", "tool_search_output")
_DEFAULT_NAMESPACE = "functions"
_SEARCH_DESCRIPTION = "Search for more tools, and load those that match."
_SEARCH_PARAMETERS: Json = {
    "type": "object",
    "properties": {"query": {"type": "string"}, "limit": {"type": "number"}},
    "required": ["query"],
}


class ClientTool(msgspec.Struct):
    """A tool that the caller runs."""

    kind: Literal["function", "custom", "tool_search"]
    name: str
    namespace: str | None
    spec: Json
    """The declaration as the caller wrote it."""
    flat_name: str = ""

    def as_function(self) -> Tool:
        spec = self.spec
        if self.kind == "custom":
            return Tool(self.flat_name, custom_description(spec), CUSTOM_PARAMETERS)
        description, parameters = (_SEARCH_DESCRIPTION, _SEARCH_PARAMETERS) if self.kind == "tool_search" else ("", {})
        return Tool(
            self.flat_name,
            spec.get("description") or description,
            spec.get("parameters") or parameters,
            strict=spec.get("strict"),
        )


class DeclaredTools:
    """Reads `tools`, `additional_tools` items and what searches have loaded. A repeated tool counts once."""

    def __init__(self, body: Json) -> None:
        self.hosted: list[Json] = []
        """Every declaration that is not a `ClientTool`, such as `web_search`."""
        found: dict[tuple[str, str | None] | None, ClientTool] = {}
        for spec, namespace in _declarations(body):
            kind = spec.get("type")
            if kind in ("function", "custom"):
                tool = ClientTool(kind, text_at(spec, "name", "A tool"), namespace, spec)
                found.setdefault(_key(tool.name, namespace), tool)
            elif kind == "tool_search" and _is_run_by_client(spec):
                found.setdefault(None, ClientTool(kind, kind, None, spec))
            elif spec not in self.hosted:
                self.hosted.append(spec)
        keys = [key for key in found if key]
        self._names = {key: key[0] for key in keys if key[1] is None}
        self.search_name = _free_search_name({name for name, _ in keys})
        """The flat name of `tool_search`, also when only the history has it."""
        self._aliases = Aliases(reserved=[*self._names.values(), self.search_name])
        for key, tool in found.items():
            tool.flat_name = self.flat_name(*key) if key else self.search_name
        self.by_flat_name = {tool.flat_name: tool for tool in found.values()}
        """The client's tools, in the order of their declaration."""

    def flat_name(self, name: str, namespace: str | None = None) -> str:
        """For a call in the history or a tool choice, whether or not the tool is still declared."""
        key = _key(name, namespace)
        if key not in self._names:
            self._names[key] = self._aliases.claim(f"{namespace}__{name}") if key[1] else name
        return self._names[key]


def objects(value: object, place: str) -> list[Json]:
    """A list of objects in a caller's request; null is an empty one."""
    if value is None:
        return []
    if not isinstance(value, list) or not all(isinstance(each, dict) for each in value):
        raise AppError("INVALID_REQUEST", f"{place} must be a list of objects.")
    return value


def text_at(owner: Json, key: str, what: str) -> str:
    if not isinstance(text := owner.get(key), str):
        raise AppError("INVALID_REQUEST", f"{what} needs a string `{key}`.")
    return text


def input_items(body: Json) -> list[Json]:
    """The items of `input`; none if it is a plain string."""
    return [] if isinstance(body.get("input"), str) else objects(body.get("input"), "input")


def search_result(item: Json) -> str:
    """A `tool_search_output` item as the text of a function's result."""
    return msgspec.json.encode({"tools": item.get("tools") or [], "status": item.get("status") or "completed"}).decode()


def _declarations(body: Json) -> Iterator[tuple[Json, str | None]]:
    for owner in (body, *(item for item in input_items(body) if item.get("type") in _DECLARING)):
        for spec in objects(owner.get("tools"), "tools"):
            if spec.get("type") == "namespace":
                namespace = text_at(spec, "name", "A namespace")
                yield from ((child, namespace) for child in objects(spec.get("tools"), "A namespace's tools"))
            else:
                yield spec, None


def _key(name: str, namespace: str | None) -> tuple[str, str | None]:
    return name, None if namespace in ("", _DEFAULT_NAMESPACE) else namespace


def _is_run_by_client(search: Json) -> bool:
    # A bare declaration asks for OpenAI's hosted search, which takes neither of these two fields.
    described = search.get("description") or search.get("parameters")
    return bool(search["execution"] == "client" if search.get("execution") else described)


def _free_search_name(taken: set[str]) -> str:
    names = chain(("tool_search", "ocx_tool_search"), (f"ocx_tool_search_{number}" for number in count(2)))
    return next(name for name in names if name not in taken)
