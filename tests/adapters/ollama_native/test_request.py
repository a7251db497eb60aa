import pytest

import ocx
from ocx import ImagePart, Message, TextPart, ToolCallPart, ToolResultPart

PICTURE = ImagePart("data:image/png;base64,aGVs\r\nbG8=")
TOOL = ocx.Tool("add", "Adds", {"type": "object", "required": []}, strict=True)
OMITTED = object()


def calling(*ids):
    return Message("assistant", [ToolCallPart(call_id, "add", {"a": 1}) for call_id in ids])


def result(call_id, content="2", **fields):
    return Message("tool", [ToolResultPart(call_id, content, **fields)])


@pytest.mark.parametrize(
    ("effort", "config", "think"),
    [
        (None, {"noReasoningModels": ["m"]}, OMITTED),
        ("none", {}, False),
        ("minimal", {}, "low"),
        ("medium", {}, "medium"),
        ("xhigh", {}, "max"),
        ("ultra", {}, "max"),
        ("adaptive", {}, True),
        ("high", {"noReasoningModels": ["m"]}, False),
        ("none", {"reasoningEffortMap": {"none": "__omit__"}}, OMITTED),
        ("high", {"reasoningEffortMap": {"high": "__omit__"}, "noReasoningModels": ["m"]}, OMITTED),
        ("high", {"reasoningEffortMap": {"high": "enabled"}}, True),
        ("low", {"modelReasoningEffortMap": {"m": {"low": "disabled"}}}, False),
        ("max", {"modelReasoningEfforts": {"m": ["low", "high"]}}, "high"),
        ("low", {"reasoningEfforts": ["high", "max"]}, "high"),
        ("max", {"reasoningEfforts": ["high"], "reasoningEffortMap": {"high": "__omit__"}}, OMITTED),
    ],
)
async def test_effort_becomes_think(ollama, effort, config, think):
    assert (await ollama(**config).body(reasoning=ocx.Reasoning(effort))).get("think", OMITTED) == think


async def test_settings_become_options(ollama):
    body = await ollama(defaultMaxOutputTokens=9).body(temperature=0, top_k=4, stop=["x"], stream=False)
    assert body["options"] == {"num_predict": 9, "temperature": 0, "top_k": 4, "stop": ["x"]}
    assert body["stream"] is False


@pytest.mark.parametrize(
    ("messages", "fields", "cause"),
    [
        ([], {"tools": [TOOL], "tool_choice": "required"}, "toolChoice"),
        ([], {"tools": [TOOL], "tool_choice": ocx.NamedTool("add")}, "toolChoice"),
        ([], {"reasoning": ocx.Reasoning("frantic")}, "frantic"),
        ([], {"prompt": ""}, "empty"),
        ([], {"prompt": "a", "tools": [TOOL]}, "tools"),
        ([Message("assistant", "")], {}, "empty"),
        ([Message("user", [ImagePart("http://127.0.0.1:9/a.png")])], {}, "remote"),
        ([Message("user", [ImagePart("data:video/mp4;base64,aGVsbG8=")])], {}, "video"),
        ([Message("user", [ImagePart("data:image/png;base64,aGV*sbG8")])], {}, "base64"),
        ([calling("a"), result("b")], {}, "no earlier"),
        ([calling("a"), result("a", name="subtract")], {}, "another tool"),
        ([calling("a", "a")], {}, "id of its own"),
        ([calling("")], {}, "id of its own"),
    ],
)
async def test_what_ollama_cannot_honour_is_not_sent(ollama, messages, fields, cause):
    error = await ollama().refusal(*messages, **fields)
    assert error.code == "UNSUPPORTED"
    assert cause in error.message


async def test_a_limit_of_zero_is_refused_since_ollama_would_not_stop(ollama):
    assert (await ollama().refusal(max_tokens=0)).code == "INVALID_REQUEST"


@pytest.mark.parametrize(
    ("wanted", "sent"),
    [
        (ocx.ResponseFormat("json_object"), "json"),
        (ocx.ResponseFormat("json_schema", {"type": "array"}, "list"), {"type": "array"}),
    ],
)
async def test_structured_output_is_sent_except_to_the_cloud(ollama, wanted, sent):
    assert (await ollama().body(response_format=wanted))["format"] == sent
    assert (await ollama(baseUrl="https://gpu.example", apiKey="k").body(response_format=wanted))["format"] == sent
    cloud = ollama(baseUrl="https://ollama.com", apiKey="k")
    assert (await cloud.refusal(response_format=wanted)).code == "UNSUPPORTED"


async def test_tools_go_unchanged_unless_the_choice_is_none(ollama):
    function = {"name": "add", "description": "Adds", "parameters": TOOL.parameters}
    assert (await ollama().body(tools=[TOOL]))["tools"] == [{"type": "function", "function": function}]
    assert "tools" not in await ollama().body(tools=[TOOL], tool_choice="none")


async def test_schema_forms_that_ollama_cannot_parse_are_spelled_out(ollama):
    schema = {"type": ["object"], "properties": {"a": True, "b": {"anyOf": [False], "additionalProperties": False}}}
    [tool] = (await ollama().body(tools=[ocx.Tool("f", parameters=schema)]))["tools"]
    assert tool["function"]["parameters"] == {
        "type": "object",
        "properties": {"a": {}, "b": {"anyOf": [{"not": {}}], "additionalProperties": False}},
    }


async def test_results_follow_their_calls_in_call_order_and_none_is_lost(ollama):
    body = await ollama().body(
        calling("a", "b", "c"),
        Message("developer", "A hook ran."),
        result("b", "no such file", is_error=True),
        result("a", "first"),
        result("a", [TextPart("second"), PICTURE]),
    )
    assistant, a, b, c, hook = body["messages"]
    assert assistant["tool_calls"][1] == {"id": "b", "function": {"index": 1, "name": "add", "arguments": {"a": 1}}}
    assert a == {
        "role": "tool",
        "content": "first\n\nsecond",
        "images": ["aGVsbG8="],
        "tool_call_id": "a",
        "tool_name": "add",
    }
    assert b["content"] == "ERROR: no such file"
    assert "outcome is unknown" in c["content"]
    assert hook == {"role": "system", "content": "A hook ran."}


async def test_an_id_that_a_later_round_uses_again_is_made_unique(ollama):
    first, one, second, two = (await ollama().body(calling("a"), result("a", "1"), calling("a"), result("a")))[
        "messages"
    ]
    assert first["tool_calls"][0]["id"] == one["tool_call_id"] != two["tool_call_id"] == second["tool_calls"][0]["id"]
    assert (one["content"], two["content"]) == ("1", "2")


async def test_images_thinking_and_prefill_go_in_their_own_fields(ollama):
    body = await ollama().body(
        Message("assistant", [ocx.ThinkingPart("Hm."), TextPart("Show me.")]),
        Message("user", [TextPart("Here."), PICTURE]),
        assistant_prefill="It is",
    )
    assert body["messages"] == [
        {"role": "assistant", "content": "Show me.", "thinking": "Hm."},
        {"role": "user", "content": "Here.", "images": ["aGVsbG8="]},
        {"role": "assistant", "content": "It is"},
    ]


async def test_a_prompt_is_completed_raw(ollama):
    server = ollama()
    assert await server.body(prompt="One, two,") == {"model": "m", "stream": True, "prompt": "One, two,", "raw": True}
    assert server.sent[0].url.path == "/api/generate"


async def test_included_options_join_the_requests_own(ollama):
    body = await ollama(includeBody={"options": {"num_ctx": 8192}, "keep_alive": "1h"}).body(max_tokens=5)
    assert (body["options"], body["keep_alive"]) == ({"num_predict": 5, "num_ctx": 8192}, "1h")
