import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ocx.bridge.request import read_request
from ocx.contract.errors import AppError
from ocx.contract.request import (
    ImagePart,
    Message,
    NamedTool,
    Reasoning,
    ResponseFormat,
    TextPart,
    ToolCallPart,
    ToolResultPart,
)

SHELL = {"type": "function", "name": "shell", "parameters": {"type": "object"}}
FILES = {"type": "namespace", "name": "files", "tools": [{"type": "function", "name": "read"}]}
PATCH = {"type": "custom", "name": "patch"}
SEARCH = {"type": "tool_search", "execution": "client"}
IMAGE = {"type": "input_image", "image_url": "data:image/png;base64,AAAA", "detail": "auto"}


def read(**body):
    return read_request({"input": "Hi."} | body, "m", "issuer")[0]


def test_settings_and_instructions_carry_over():
    schema = {"type": "json_schema", "name": "n", "schema": {"type": "object"}, "strict": True}
    request = read(
        instructions="Be brief.",
        max_output_tokens=9,
        reasoning={"effort": "high", "context": 1},
        text={"format": schema},
    )
    assert request.messages == [Message("system", "Be brief."), Message("user", "Hi.")]
    assert (request.max_tokens, request.stream, request.reasoning) == (9, False, Reasoning("high"))
    assert request.response_format == ResponseFormat("json_schema", {"type": "object"}, "n", True)


def test_every_kind_of_tool_is_a_function_and_a_turns_items_are_one_message():
    request = read(
        tools=[SEARCH, {"type": "web_search"}],
        input=[
            {"type": "additional_tools", "tools": [PATCH, FILES]},
            {"role": "user", "content": [{"type": "input_text", "text": "Look."}, IMAGE]},
            {"role": "assistant", "phase": "commentary", "content": [{"type": "output_text", "text": "Yes."}]},
            {"type": "function_call", "call_id": "a", "namespace": "files", "name": "read", "arguments": '{"n":1}'},
            {"type": "custom_tool_call", "call_id": "b", "name": "patch", "input": "+x"},
            {"type": "tool_search_call", "call_id": "c", "arguments": {"query": "sh"}},
            {"type": "function_call_output", "call_id": "a", "output": [IMAGE]},
            {"type": "custom_tool_call_output", "call_id": "b", "output": "ok"},
            {"type": "tool_search_output", "call_id": "c", "tools": [SHELL]},
        ],
    )
    assert [tool.name for tool in request.tools] == ["tool_search", "patch", "files__read", "shell"]
    user, assistant, *results = request.messages
    assert user.parts == [TextPart("Look."), ImagePart(IMAGE["image_url"])]
    assert assistant.parts == [
        TextPart("Yes.", "commentary"),
        ToolCallPart("a", "files__read", {"n": 1}),
        ToolCallPart("b", "patch", {"input": "+x"}),
        ToolCallPart("c", "tool_search", {"query": "sh"}),
    ]
    assert results[0].parts == [ToolResultPart("a", [ImagePart(IMAGE["image_url"])])]
    assert [result.parts[0].id for result in results] == ["a", "b", "c"]


def test_a_tool_choice_names_or_narrows_the_tools():
    chosen = {"type": "function", "namespace": "files", "name": "read"}
    assert read(tools=[SHELL, FILES], tool_choice=chosen).tool_choice == NamedTool("files__read")
    narrowed = read(tools=[SHELL, FILES], tool_choice={"type": "allowed_tools", "mode": "required", "tools": [chosen]})
    assert ([tool.name for tool in narrowed.tools], narrowed.tool_choice) == (["files__read"], "required")


@pytest.mark.parametrize(
    ("body", "code", "named"),
    [
        ({"previous_response_id": "resp_1"}, "UNSUPPORTED", "previous_response_id"),
        ({"background": True}, "UNSUPPORTED", "background"),
        ({"input": [{"id": "msg_1"}]}, "UNSUPPORTED", "item_reference"),
        ({"input": [{"role": "user", "content": [{"type": "input_file"}]}]}, "UNSUPPORTED", "input_file"),
        ({"tool_choice": {"type": "web_search"}}, "UNSUPPORTED", "web_search"),
        ({"tool_choice": {"type": "function", "name": "gone"}}, "INVALID_REQUEST", "gone"),
        ({"input": []}, "INVALID_REQUEST", "input"),
        ({"temperature": "hot"}, "INVALID_REQUEST", "temperature"),
        ({"tools": [SHELL | {"parameters": "x"}]}, "INVALID_REQUEST", "parameters"),
        ({"input": [{"type": "reasoning", "encrypted_content": "ocxr1:é"}]}, "INVALID_REQUEST", "damaged"),
    ],
)
def test_a_refusal_names_its_cause(body, code, named):
    with pytest.raises(AppError, match=named) as caught:
        read(**body)
    assert caught.value.code == code


WORDS = st.sampled_from(["message", "reasoning", "function_call", "function", "namespace", "assistant", "input_image"])
KEYS = st.sampled_from(["type", "role", "content", "name", "tools", "call_id", "arguments", "namespace", "summary"])
SHAPES = st.recursive(
    WORDS | st.none() | st.integers(),
    lambda each: st.lists(each, max_size=2) | st.dictionaries(KEYS, each, max_size=3),
    max_leaves=4,
)


@settings(max_examples=100)
@given(st.sampled_from(["input", "tools"]), WORDS, st.dictionaries(KEYS, SHAPES, max_size=4))
def test_any_shape_is_read_or_refused(key, kind, item):
    try:
        assert read(**{key: [{"type": kind} | item]}).messages
    except AppError as error:
        assert error.code in ("INVALID_REQUEST", "UNSUPPORTED")
