import json

import pytest

from ocx.adapters.google.schema import subset

STRING = {"type": "string"}


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        ({"type": ["null", "integer"], "minimum": 0}, {"type": "integer", "nullable": True}),
        ({"const": "a"}, STRING | {"enum": ["a"]}),
        ({"type": "integer", "enum": [1, 2]}, {"type": "integer"}),
        ({"anyOf": [STRING, {"type": "null"}]}, STRING | {"nullable": True}),
        ({"oneOf": [{"const": "a"}, {"enum": ["b"]}]}, STRING | {"enum": ["a", "b"]}),
        ({"anyOf": [STRING, {"type": "number"}], "description": "d"}, {"description": "d"}),
        ({"type": "array"}, {"type": "array", "items": STRING}),
        ({"type": "string", "format": "uri"}, STRING),
        ({"properties": {"$ref": True}, "required": ["gone"]}, {"type": "object", "properties": {"$ref": {}}}),
        ({"allOf": [{"$ref": "#/$defs/node"}]}, {"type": "object", "properties": {"next": {}}}),
    ],
)
def test_a_property_is_lowered(given, sent):
    definitions = {"node": {"type": "object", "properties": {"next": {"$ref": "#/$defs/node"}}}}
    assert subset({"properties": {"x": given}, "$defs": definitions}) == {"type": "object", "properties": {"x": sent}}


def test_references_that_multiply_stay_bounded():
    levels = {str(n): {"properties": {key: {"$ref": f"#/$defs/{n + 1}"} for key in "abcdef"}} for n in range(30)}
    lowered = subset({"$ref": "#/$defs/0", "$defs": levels})
    assert list(lowered["properties"]) == list("abcdef") and len(json.dumps(lowered)) < 100_000
