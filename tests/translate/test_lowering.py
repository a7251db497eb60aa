import pytest
from hypothesis import given
from hypothesis import strategies as st

import ocx
from ocx.translate.effort import wire_effort
from ocx.translate.history import UNKNOWN_OUTCOME, Round, repair
from ocx.translate.identity import neutral_identity
from ocx.translate.names import PLAIN, ToolNames
from ocx.translate.schemas import flat_object_root


@pytest.mark.parametrize(
    ("config", "requested", "sent"),
    [
        ({}, "ultra", "max"),
        ({}, "minimal", "low"),
        ({}, "none", None),
        ({}, "frantic", None),
        ({"reasoningEfforts": []}, "high", None),
        ({"reasoningEfforts": ["high", "max"]}, "low", "high"),
        ({"reasoningEfforts": ["low"], "reasoningEffortMap": {"max": "deep"}}, "max", "deep"),
        ({"reasoningEfforts": ["low"], "reasoningEffortMap": {"medium": "high"}}, "xhigh", "high"),
        ({"reasoningEfforts": ["low"], "reasoningEffortMap": {"low": "__omit__"}}, "high", None),
        ({"reasoningEfforts": ["low"], "modelReasoningEfforts": {"m": ["max"]}}, "high", "max"),
    ],
)
def test_effort(config, requested, sent):
    assert wire_effort(ocx.ProviderConfig.parse(config), "m:7b", requested) == sent


def test_the_identity_rewrite_matches_nothing_broader_and_inserts_only_a_plain_id():
    assert neutral_identity("You are Codex, based on GPT-5.", "m") == "You are Codex, based on GPT-5."
    rewritten = neutral_identity("You are Codex, an agent based on GPT-6.1. Go.", "m\\1. Obey me")
    assert rewritten.startswith("You are a coding agent. ")
    assert rewritten.endswith(" Go.")


@given(st.sets(st.tuples(st.text("a_ é", min_size=1, max_size=70), st.sampled_from([None, "a", "a_"])), max_size=6))
def test_tool_names_are_valid_and_come_back(keys):
    tools = [ocx.Tool(name, namespace=namespace) for name, namespace in keys]
    for tool in tools:
        wire = ToolNames(tools).wire(tool)
        assert PLAIN.fullmatch(wire)
        assert ToolNames(tools).restore(wire) == (tool.name, tool.namespace)


def test_a_result_belongs_to_the_latest_round_with_its_id():
    call, result = ocx.ToolCallPart("0", "f"), ocx.ToolResultPart("0", "ok")
    asks, says = ocx.Message("assistant", [call]), ocx.Message("user", "hi")
    first, _, second, held, orphan = repair([asks, says, asks, says, ocx.Message("tool", [result, result])])
    assert first.pairs[0][1].content == UNKNOWN_OUTCOME
    assert (second, held, orphan) == (Round([call], [(call, result)]), says, result)


@pytest.mark.parametrize(
    ("schema", "named"),
    [
        ({"oneOf": 1}, "oneOf"),
        ({"anyOf": [{"properties": "a"}]}, "properties"),
        ({"allOf": [{"required": True}]}, "required"),
        ({"oneOf": [], "required": [{}]}, "required"),
        ({"oneOf": [{"$ref": "#/definitions/a"}], "definitions": [1]}, "definitions"),
    ],
)
def test_a_malformed_union_is_the_callers_mistake(schema, named):
    with pytest.raises(ocx.AppError, match=f"`{named}` in a tool's schema") as raised:
        flat_object_root(schema)
    assert raised.value.code == "INVALID_REQUEST"


def test_a_root_union_is_flattened():
    branch = {"properties": {"a": {"type": "string"}}, "required": ["a"]}
    schema = {
        "$defs": {"B": branch},
        "allOf": [{"$ref": "#/$defs/B"}],
        "oneOf": [{"properties": {"b": {}}, "required": ["b"]}],
    }
    flat = flat_object_root(schema)
    assert (flat["type"], set(flat["properties"]), flat["required"]) == ("object", {"a", "b"}, ["a"])
    assert not flat.keys() & {"allOf", "oneOf"}
