"""A tool's JSON Schema in the subset that Gemini takes: one unknown keyword would fail the whole request."""

from typing import Any
from urllib.parse import unquote

from ocx.contract.shape import Json
from ocx.translate.schemas import flat_object_root

_DEPTH, _REFS, _NODES = 24, 16, 1024
_TYPES = ("string", "number", "integer", "boolean", "array", "object")
_FORMATS = {"string": ("date-time", "enum"), "number": ("float", "double"), "integer": ("int32", "int64")}
_IMPLIED_TYPES = {"properties": "object", "items": "array"}


def subset(schema: Json) -> Json:
    lowering = _Lowering(schema)
    root, refs = lowering.inlined(schema, ("#",))
    return lowering.lower(flat_object_root(root), refs, 0)


class _Lowering:
    """Past a bound, or in a cycle, a node becomes `{}`, which allows any value."""

    def __init__(self, root: Json) -> None:
        self._root = root
        self._nodes_left = _NODES

    def lower(self, source: Any, refs: tuple[str, ...], depth: int) -> Json:
        self._nodes_left -= 1
        if not isinstance(source, dict) or depth > _DEPTH or self._nodes_left < 0:
            return {}
        node, refs = self.inlined(source, refs)
        lowered = self._union(node, refs, depth)
        declared = node["type"] if isinstance(node.get("type"), list) else [node.get("type")]
        types = [str(each).lower() for each in declared if each]
        values = [node["const"]] if "const" in node else _list(node, "enum")
        words = [value for value in values if isinstance(value, str)]
        implied = [*(kind for key, kind in _IMPLIED_TYPES.items() if key in node), *(["string"] if words else [])]
        if kind := next((each for each in (*types, *implied) if each in _TYPES), None):
            lowered["type"] = kind
        if "null" in types or node.get("nullable") is True:
            lowered["nullable"] = True
        if isinstance(node.get("description"), str):
            lowered["description"] = node["description"]
        if node.get("format") in _FORMATS.get(kind or "", ()):
            lowered["format"] = node["format"]
        if kind == "string" and words:
            lowered["enum"] = words
        elif kind == "array":
            items = self.lower(node.get("items"), refs, depth + 1)
            lowered["items"] = items or lowered.get("items") or {"type": "string"}
        elif kind == "object" and isinstance(node.get("properties"), dict):
            own = {name: self.lower(each, refs, depth + 1) for name, each in node["properties"].items()}
            lowered["properties"] = properties = lowered.get("properties", {}) | own
            names = (*lowered.get("required", ()), *_list(node, "required"))
            if required := [name for name in names if isinstance(name, str) and name in properties]:
                lowered["required"] = list(dict.fromkeys(required))
        return lowered

    def inlined(self, node: Json, refs: tuple[str, ...]) -> tuple[Json, tuple[str, ...]]:
        """The node with its local `$ref` followed, and the references that are then open."""
        while isinstance(ref := node.get("$ref"), str):
            followed = ref.startswith("#/") and ref not in refs and len(refs) <= _REFS
            node = (self._target(ref) if followed else {}) | {key: node[key] for key in node if key != "$ref"}
            refs = (*refs, ref)
        return node, refs

    def _target(self, ref: str) -> Json:
        target: Any = self._root
        for step in unquote(ref).split("/")[1:]:
            if isinstance(target, list):
                target = {str(index): each for index, each in enumerate(target)}
            target = target.get(step.replace("~1", "/").replace("~0", "~")) if isinstance(target, dict) else None
        return target if isinstance(target, dict) else {}

    def _union(self, node: Json, refs: tuple[str, ...], depth: int) -> Json:
        """What the branches of `anyOf`, `oneOf` and `allOf` come to, as far as one plain schema can say it."""
        merged: Json = {}
        if options := _list(node, "anyOf") or _list(node, "oneOf"):
            real = [each for each in options if not (isinstance(each, dict) and each.get("type") == "null")]
            branches = [self.lower(each, refs, depth + 1) for each in real]
            if len(branches) == 1:
                merged = branches[0]
            elif branches and all("enum" in each for each in branches):
                merged = {"type": "string", "enum": list(dict.fromkeys(w for each in branches for w in each["enum"]))}
            if len(real) < len(options):
                merged["nullable"] = True
        for each in _list(node, "allOf"):
            branch = self.lower(each, refs, depth + 1)
            if "properties" in merged and "properties" in branch:
                branch["properties"] = merged["properties"] | branch["properties"]
            if "required" in merged and "required" in branch:
                branch["required"] = list(dict.fromkeys(merged["required"] + branch["required"]))
            merged |= branch
        return merged


def _list(node: Json, key: str) -> list[Any]:
    return value if isinstance(value := node.get(key), list) else []
