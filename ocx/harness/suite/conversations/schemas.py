"""Tool schemas as Pydantic, Zod and MCP servers write them, each with the words that complete "It happens when"."""

from typing import Any

_TEXT = {"type": "string"}


def _object(required: str = "", /, **properties: Any) -> dict[str, Any]:
    return {"type": "object", "properties": properties, **({"required": required.split()} if required else {})}


_ADDRESS = _object("street", street={**_TEXT, "description": "With its number."}, floor={"type": "integer"})
_KEYWORDS = ("pattern", "format", "type", "title", "default", "description", "properties", "required", "const", "ref")
NESTED = _object(
    "unit home",
    unit={**_TEXT, "enum": ["celsius", "kelvin"], "description": "The scale."},
    home=_ADDRESS,
    past_homes={"type": "array", "items": _ADDRESS},
    dryRun={"type": "boolean"},
)

SCHEMAS: dict[str, tuple[str, dict[str, Any]]] = {
    "nested": ("a schema has nested objects, lists and an enum", NESTED),
    "empty": ("a tool's schema is `{}`", {}),
    "no-properties": ("an object schema has no `properties`", {"type": "object"}),
    "empty-properties": ("a schema has empty `properties`", {**_object(), "required": []}),
    "root-any-of": (
        "a schema has `anyOf` at its root",
        {"anyOf": [_object("id", id=_TEXT), _object("url", url=_TEXT)]},
    ),
    "root-one-of": (
        "an object schema has `oneOf` at its root",
        {**_object(id=_TEXT, url=_TEXT), "oneOf": [{"required": ["id"]}, {"required": ["url"]}]},
    ),
    "root-all-of": ("a schema has `allOf` at its root", {"allOf": [_object("id", id=_TEXT), _object(url=_TEXT)]}),
    "refs": (
        "a schema has `$ref` and `$defs`",
        {
            **_object("home", home={"$ref": "#/$defs/Address"}, work={"$ref": "#/$defs/Address"}),
            "$defs": {"Address": _ADDRESS},
        },
    ),
    "definitions": (
        "a schema has `definitions`, and a `$ref` inside `allOf`",
        {**_object(home={"allOf": [{"$ref": "#/definitions/Address"}]}), "definitions": {"Address": _ADDRESS}},
    ),
    "nested-all-of": (
        "a property is `allOf` two objects",
        _object(home={"allOf": [_ADDRESS, _object("city", city=_TEXT)]}),
    ),
    "ref-to-a-property": (
        "a `$ref` points to another property",
        _object(home=_ADDRESS, work={"anyOf": [{"$ref": "#/properties/home"}, {"type": "null"}]}),
    ),
    "recursive": (
        "a schema refers to itself",
        {
            **_object(tree={"$ref": "#/$defs/Node"}),
            "$defs": {"Node": _object(label=_TEXT, children={"type": "array", "items": {"$ref": "#/$defs/Node"}})},
        },
    ),
    "optional": (
        "a property is `anyOf` a type and null",
        _object(note={"anyOf": [_TEXT, {"type": "null"}], "default": None, "title": "Note", "description": "Any."}),
    ),
    "union": ("a property is a union", _object("to", to={"anyOf": [_ADDRESS, _object("email", email=_TEXT)]})),
    "type-list": ("a `type` is a list", _object("note", note={"type": ["string", "null"]})),
    "const": ("a schema has `const`", _object("kind", kind={**_TEXT, "const": "circle"})),
    "number-enum": ("an `enum` holds numbers", _object(level={"type": "integer", "enum": [1, 2]})),
    "bounds": (
        "a schema has bounds and formats",
        _object(
            size={"type": "integer", "exclusiveMinimum": 0, "exclusiveMaximum": 100, "multipleOf": 2},
            link={**_TEXT, "format": "uri", "pattern": "^https", "minLength": 1},
            tags={"type": "array", "items": _TEXT, "uniqueItems": True, "minItems": 1},
        ),
    ),
    "annotations": (
        "a schema has `$schema` and other annotations",
        {
            "$schema": "http://json-schema.org/draft-07/schema#",
            "$id": "urn:tool",
            **_object(
                path={**_TEXT, "examples": ["a"], "deprecated": True, "readOnly": False, "$comment": "b", "x-order": 1}
            ),
        },
    ),
    "additional-properties": (
        "a schema has `additionalProperties`",
        {
            **_object(
                env={
                    "type": "object",
                    "additionalProperties": _TEXT,
                    "propertyNames": _TEXT,
                    "patternProperties": {"^A": _TEXT},
                }
            ),
            "additionalProperties": False,
        },
    ),
    "array-without-items": (
        "an array schema has no `items`",
        _object(rows={"type": "array"}, grid={"type": "array", "items": {"type": "array"}}),
    ),
    "tuple": (
        "an array schema has `prefixItems`",
        _object(point={"type": "array", "prefixItems": [_TEXT, _TEXT], "minItems": 2}),
    ),
    "any-value": ("a property's schema is `{}` or `true`", _object(value={}, extra=True)),
    "undefined-required": (
        "`required` names a property that is not defined",
        _object("id ghost", id=_TEXT, options={"type": "object", "required": ["ghost"]}),
    ),
    "properties-on-a-string": (
        "a string schema has `properties`",
        _object(body={**_TEXT, "properties": {"text": _TEXT}}),
    ),
    "keyword-names": (
        "parameters are named like schema keywords",
        _object("pattern", **dict.fromkeys((*_KEYWORDS, "additionalProperties", "examples"), _TEXT)),
    ),
}
