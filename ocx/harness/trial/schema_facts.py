"""What a JSON Schema tells a model, as a set of facts that does not depend on how the schema is written.

References are followed and unions are merged, so that a schema which an adapter has inlined, flattened or made strict
has the facts of the original. Bounds, formats and other keywords that some wires refuse are no facts.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

# Google's clients may send a type as its number.
_NUMBERED_TYPES: dict[object, str] = dict(
    enumerate(("string", "number", "integer", "boolean", "array", "object", "null"), 1)
)


class Fact(NamedTuple):
    """One thing that a schema says about the value at `path`."""

    path: str
    kind: str
    value: str = ""


def changes(given: dict[str, Any], sent: Any, *, unions: bool) -> Iterator[tuple[str, Fact]]:
    """What is lost or changed, each in words and as a fact. Without `unions`, those below the root are not judged."""
    wanted, seen = set(_Walk(given, unions=unions).facts()), set(_Walk(sent, lenient=True).facts())
    lost = {fact.path for fact in wanted - seen if fact.kind == "property"}
    for fact in sorted(wanted - seen):
        described = (each.value for each in seen if each[:2] == (fact.path, "description"))
        if fact.kind == "property":
            yield "a property", fact
        elif fact.path in lost or (
            fact.kind in ("description", "enum") and any(fact.value in each for each in described)
        ):
            continue
        else:
            yield f"a property's `{fact.kind}`", fact
    allowed = set(_Walk(given, lenient=True).facts())
    for fact in sorted(seen - allowed):
        # A strict schema says that a property is optional by letting it be null.
        if fact.kind == "required" and Fact(fact.path, "property") in wanted:
            if Fact(fact.path, "type", "null") not in seen:
                yield "which properties are optional", fact


class _Walk:
    """A lenient walk gives all that a schema may be taken to say, and a strict one only what it surely says."""

    def __init__(self, root: Any, *, lenient: bool = False, unions: bool = True) -> None:
        self._root = root
        self._lenient = lenient
        self._unions = unions

    def facts(self) -> Iterator[Fact]:
        return (fact for fact in self._of(self._root, "", ("#",), optional=False) if fact.path)

    def _of(self, node: Any, path: str, refs: tuple[str, ...], *, optional: bool) -> Iterator[Fact]:
        """`optional` says that the node is one of several alternatives."""
        if not isinstance(node, dict):
            return
        ref = node.get("$ref") or node.get("ref")
        if isinstance(ref, str) and ref not in refs:
            yield from self._of(self._target(ref), path, (*refs, ref), optional=optional)
        options = _listed(node.get("anyOf")) + _listed(node.get("oneOf"))
        several = sum(each != {"type": "null"} for each in options) > 1
        for branch in _listed(node.get("allOf")):
            yield from self._of(branch, path, refs, optional=optional)
        for branch in options if self._unions or not (several and path) else ():
            yield from self._of(branch, path, refs, optional=optional or several)
        yield from self._own(node, path, sure=not optional)
        yield from self._of(node.get("items"), f"{path}[]", refs, optional=optional)
        properties = node.get("properties")
        if isinstance(properties, dict) and (self._lenient or node.get("type", "object") == "object"):
            for name, inner in properties.items():
                yield Fact(place := f"{path}.{name}".lstrip("."), "property")
                if name in _listed(node.get("required")) and (self._lenient or not optional):
                    yield Fact(place, "required")
                yield from self._of(inner, place, refs, optional=optional)

    def _own(self, node: dict[str, Any], path: str, *, sure: bool) -> Iterator[Fact]:
        values = [node["const"]] if "const" in node else _listed(node.get("enum"))
        words = [value for value in values if isinstance(value, str)]
        if sure or self._lenient or self._unions:
            yield from (Fact(path, "enum", word) for word in words)
        if isinstance(text := node.get("description"), str) and text.strip() and (sure or self._lenient):
            yield Fact(path, "description", text.strip())
        kind = node.get("type")
        if self._lenient:
            kinds = [*(_listed(kind) or [kind]), "null" if node.get("nullable") else None]
            yield from (
                Fact(path, "type", _NUMBERED_TYPES.get(each) or str(each).lower())
                for each in kinds
                if isinstance(each, str | int)
            )
        # Where an enum holds only strings, numbers become strings.
        elif sure and isinstance(kind, str) and kind != "null" and words == values:
            yield Fact(path, "type", kind.lower())

    def _target(self, ref: str) -> Any:
        target = self._root
        for step in ref.split("/")[1:]:
            target = target.get(step.replace("~1", "/").replace("~0", "~")) if isinstance(target, dict) else None
        return target


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []
