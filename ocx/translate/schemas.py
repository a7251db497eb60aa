"""Giving a tool's schema the root that wires demand: an object, and for some wires no union."""

from typing import Any

_UNIONS = ("oneOf", "anyOf", "allOf")


def object_root(schema: dict[str, Any]) -> dict[str, Any]:
    if schema.get("type") == "object" and "properties" in schema:
        return schema
    return {**schema, "type": "object", "properties": schema.get("properties", {})}


def flat_object_root(schema: dict[str, Any]) -> dict[str, Any]:
    """Merge a root union's branches into `properties`. Only `allOf` adds to `required`."""
    if not any(key in schema for key in _UNIONS):
        return object_root(schema)
    properties = dict(schema.get("properties") or {})
    required = list(schema.get("required") or ())
    for union in _UNIONS:
        for branch in schema.get(union) or ():
            if isinstance(branch, dict):
                flat = flat_object_root(_local_target(branch, schema))
                for name, shape in flat["properties"].items():
                    if properties.setdefault(name, shape) != shape and union != "allOf":
                        properties[name] = {"anyOf": [properties[name], shape]}
                required += flat.get("required", ()) if union == "allOf" else ()
    root = {key: value for key, value in schema.items() if key not in (*_UNIONS, "required")}
    root |= {"type": "object", "properties": properties}
    return {**root, "required": list(dict.fromkeys(required))} if required else root


def _local_target(branch: dict[str, Any], root: dict[str, Any]) -> dict[str, Any]:
    match str(branch.get("$ref", "")).split("/"):
        case ["#", section, name] if isinstance(target := root.get(section, {}).get(name), dict):
            return target
    return branch
