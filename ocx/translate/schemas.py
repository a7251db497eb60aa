"""Giving a tool's schema the root that wires demand: an object, and for some wires no union."""

from typing import Any

from ocx.contract.errors import AppError

_UNIONS = ("oneOf", "anyOf", "allOf")


def object_root(schema: dict[str, Any]) -> dict[str, Any]:
    if schema.get("type") == "object" and "properties" in schema:
        return schema
    return {**schema, "type": "object", "properties": schema.get("properties", {})}


def flat_object_root(schema: dict[str, Any]) -> dict[str, Any]:
    """Merge a root union's branches into `properties`. Only `allOf` adds to `required`."""
    if not any(key in schema for key in _UNIONS):
        return object_root(schema)
    properties = dict(_member(schema, "properties", dict))
    required = list(_member(schema, "required", list))
    for union in _UNIONS:
        for branch in _member(schema, union, list):
            if isinstance(branch, dict):
                flat = flat_object_root(_local_target(branch, schema))
                for name, shape in _member(flat, "properties", dict).items():
                    if properties.setdefault(name, shape) != shape and union != "allOf":
                        properties[name] = {"anyOf": [properties[name], shape]}
                required += _member(flat, "required", list) if union == "allOf" else ()
    if not all(isinstance(name, str) for name in required):
        raise AppError("INVALID_REQUEST", "`required` in a tool's schema must list names.")
    root = {key: value for key, value in schema.items() if key not in (*_UNIONS, "required")}
    root |= {"type": "object", "properties": properties}
    return {**root, "required": list(dict.fromkeys(required))} if required else root


def with_items(schema: Any) -> Any:
    """The schema with `items` on every array, which OpenAI demands. `{}` allows any value, as their absence did."""
    if isinstance(schema, list):
        return [with_items(branch) for branch in schema]
    if not isinstance(schema, dict):
        return schema
    filled = {**schema, "items": {}} if schema.get("type") == "array" and "items" not in schema else dict(schema)
    for key in schema.keys() & {"items", "prefixItems", "additionalProperties", *_UNIONS}:
        filled[key] = with_items(schema[key])
    for key in schema.keys() & {"properties", "$defs", "definitions"}:
        if isinstance(schema[key], dict):
            filled[key] = {name: with_items(member) for name, member in schema[key].items()}
    return filled


def _member(schema: dict[str, Any], key: str, kind: type[dict[str, Any] | list[Any]]) -> Any:
    """Empty if the key is missing."""
    value = schema.get(key) or kind()
    if not isinstance(value, dict if kind is dict else list | tuple):
        wanted = "an object" if kind is dict else "an array"
        raise AppError("INVALID_REQUEST", f"`{key[:80]}` in a tool's schema must be {wanted}.")
    return value


def _local_target(branch: dict[str, Any], root: dict[str, Any]) -> dict[str, Any]:
    match str(branch.get("$ref", "")).split("/"):
        case ["#", section, name] if isinstance(target := _member(root, section, dict).get(name), dict):
            return target
    return branch
