"""What OpenAI refuses in functions and schemas, on Chat Completions and Responses alike."""

from collections.abc import Iterator

from ocx.harness.kit import Json, Problem

_UNIONS = ("anyOf", "oneOf", "allOf")


def function_problems(function: Json) -> Iterator[Problem]:
    """The problems of one function's parameters."""
    schema, name = function.get("parameters") or {}, function.get("name")
    yield from Problem.among(
        {
            "a function's parameters must be an object schema": schema.get("type", "object") != "object",
            "a function's parameters may have no union at their root": schema.keys() & _UNIONS,
        },
        name,
    )
    for node in _nodes(schema):
        yield from Problem.among(
            {
                "an array schema needs items": node.get("type") == "array"
                and not node.keys() & {"items", "prefixItems"},
                "the properties of a schema must be an object": isinstance(node.get("properties"), list),
            },
            name,
        )
    if function.get("strict"):
        yield from strict_problems(schema, name)


def strict_problems(schema: Json, name: object) -> Iterator[Problem]:
    """The problems of a schema that is sent with `strict`."""
    for node in _nodes(schema):
        if properties := node.get("properties"):
            yield from Problem.among(
                {
                    "a strict schema needs additionalProperties false on every object": node.get("additionalProperties")
                    is not False,
                    "a strict schema must require every property": set(properties) - set(node.get("required") or ()),
                },
                name,
            )


def _nodes(schema: object) -> Iterator[Json]:
    if isinstance(schema, dict):
        yield schema
        named = [schema[key] for key in ("properties", "$defs", "definitions") if isinstance(schema.get(key), dict)]
        branches = [branch for key in _UNIONS for branch in schema.get(key) or ()]
        for inner in (*(each for members in named for each in members.values()), *branches, schema.get("items")):
            yield from _nodes(inner)
