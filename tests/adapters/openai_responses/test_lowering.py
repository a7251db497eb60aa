"""Codex's private tool types on a gateway that knows only functions."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ocx.translate.responses.custom import InputStream, unwrap_input

SEARCH = {"type": "tool_search", "execution": "client", "description": "Find tools."}
EXEC = {"type": "custom", "name": "exec", "format": {"type": "grammar", "syntax": "lark", "definition": "start: X"}}
PATCH = {"type": "custom", "name": "apply_patch"}


def function(name, **more):
    return {"type": "function", "name": name, **more}


def namespace(name, *tools):
    return {"type": "namespace", "name": name, "tools": list(tools)}


def call(name, arguments):
    return {"type": "function_call", "id": "fc_1", "call_id": "c1", "name": name, "arguments": arguments}


def streamed(name, *fragments):
    item, place = call(name, "".join(fragments)), {"item_id": "fc_1", "output_index": 0}
    return [
        {"type": "response.output_item.added", "output_index": 0, "item": item | {"arguments": ""}},
        *({"type": "response.function_call_arguments.delta", "delta": each, **place} for each in fragments),
        {"type": "response.function_call_arguments.done", "arguments": item["arguments"], "name": name, **place},
        {"type": "response.output_item.done", "output_index": 0, "item": item},
        {"type": "response.completed", "response": {"output": [item], "tools": [function(name)]}},
    ]


FOUND = {"type": "tool_search_call", "id": "tsc_1", "call_id": "c1", "execution": "client", "arguments": {"query": "x"}}


@pytest.mark.parametrize("early", [False, True])
async def test_a_search_goes_as_a_function_and_comes_back_as_a_search(gateway, early):
    answer = streamed("tool_search", '{"query":', '"x"}')
    if early:
        answer[:2] = reversed(answer[:2])
    server = gateway(answer)
    (added, done, last), end = await server.relay(stream=True, tools=[SEARCH], tool_choice={"type": "tool_search"})
    (sent,) = server.sent["tools"]
    assert (sent["type"], sent["name"], sent["parameters"]["required"]) == ("function", "tool_search", ["query"])
    assert "execution" not in sent
    assert server.sent["tool_choice"] == function("tool_search")
    assert (added["item"], done["item"]) == (FOUND | {"arguments": {}}, FOUND)
    assert (last["response"], end.finish) == ({"output": [FOUND], "tools": [SEARCH]}, "tool_calls")


async def test_the_search_takes_no_declared_name_and_a_function_of_that_name_stays_one(gateway):
    own = call("tool_search", "{}")
    server = gateway({"output": [call("ocx_tool_search_2", '{"query":"x"}'), own]})
    more = {"type": "additional_tools", "tools": [namespace("n", function("ocx_tool_search"))]}
    (body,), _ = await server.relay(tools=[SEARCH, function("tool_search")], input=[more, {"role": "user"}])
    assert [tool["name"] for tool in server.sent["tools"]] == ["ocx_tool_search_2", "tool_search", "n__ocx_tool_search"]
    assert (server.sent["input"], body["output"]) == ([{"role": "user"}], [FOUND, own])


async def test_a_search_in_the_history_is_rewritten_and_what_it_loaded_is_declared(gateway):
    server, loaded = gateway(), [namespace("mail", function("send", defer_loading=True))]
    result = {"type": "tool_search_output", "id": "o", "call_id": "c1", "status": "completed", "tools": loaded}
    await server.relay(input=[FOUND, result])
    asked, answered = server.sent["input"]
    assert asked == call("tool_search", '{"query":"x"}')
    assert json.loads(answered.pop("output")) == {"tools": loaded, "status": "completed"}
    assert answered == {"type": "function_call_output", "call_id": "c1"}
    assert server.sent["tools"] == [function("mail__send")]


@pytest.mark.parametrize("choice", ["none", function("f"), {"type": "allowed_tools", "tools": [function("f")]}])
async def test_a_search_that_the_choice_excluded_is_not_restored(gateway, choice):
    answer = {"output": [call("tool_search", "{}")]}
    assert (await gateway(answer).relay(tools=[SEARCH, function("f")], tool_choice=choice))[0] == [answer]


async def test_openais_hosted_search_passes_with_its_deferred_tools(gateway):
    server, tools = gateway(), [function("f", defer_loading=True), {"type": "tool_search"}]
    await server.relay(tools=tools)
    assert server.sent["tools"] == tools


async def test_chatgpts_backend_keeps_the_private_types(gateway):
    server = gateway(preset="chatgpt", baseUrl=None, connectTo="127.0.0.1:9")
    body = {"tools": [SEARCH, EXEC, namespace("n", function("f"))], "input": [FOUND]}
    await server.relay(**body)
    assert server.sent.items() >= body.items()


async def test_a_namespace_comes_back_from_the_map_and_never_by_splitting(gateway):
    server = gateway()
    tools = [namespace("a", function("b")), function("a__b"), namespace("functions", function("c"))]
    await server.relay(tools=tools, input=[call("b", "{}") | {"namespace": "a"}])
    inner, *others = (tool["name"] for tool in server.sent["tools"])
    assert (others, server.sent["input"]) == (["a__b", "c"], [call(inner, "{}")])
    (body,), _ = await gateway({"output": [call(name, "{}") for name in (inner, *others)]}).relay(tools=tools)
    seen = [(item.get("namespace"), item["name"]) for item in body["output"]]
    assert seen == [("a", "b"), (None, "a__b"), ("functions", "c")]


async def test_a_custom_call_streams_its_text_and_never_the_wrapper(gateway):
    server = gateway(streamed("exec", '{"inp', 'ut": "a\\', 'nb"}'))
    (_, *deltas, whole, done, _), _ = await server.relay(stream=True, tools=[EXEC])
    assert "start: X" in server.sent["tools"][0]["description"]
    assert [(each["type"], each["item_id"], each["delta"]) for each in deltas] == [
        ("response.custom_tool_call_input.delta", "ctc_1", text) for text in ("a", "\nb")
    ]
    assert (whole["type"], whole["input"]) == ("response.custom_tool_call_input.done", "a\nb")
    assert done["item"] == {"type": "custom_tool_call", "id": "ctc_1", "call_id": "c1", "name": "exec", "input": "a\nb"}

    await server.relay(input=[done["item"], {"type": "custom_tool_call_output", "call_id": "c1", "output": "ok"}])
    result = {"type": "function_call_output", "call_id": "c1", "output": "ok"}
    assert server.sent["input"] == [call("exec", '{"input":"a\\nb"}'), result]


async def test_a_custom_call_with_half_a_wrapper_is_never_done(gateway):
    events, end = await gateway(streamed("exec", '{"input":"rm -r build/')).relay(stream=True, tools=[EXEC])
    assert end.code == "PROTOCOL_ERROR"
    assert "response.output_item.done" not in [event["type"] for event in events]


@pytest.mark.parametrize(("index", "field"), [(1, "delta"), (2, "arguments")])
async def test_a_custom_calls_arguments_that_are_not_text_are_malformed(gateway, index, field):
    events = streamed("exec", '{"input":"a"}')
    events[index][field] = [1]
    _, end = await gateway(events).relay(stream=True, tools=[EXEC])
    assert (end.code, "malformed" in end.message) == ("PROTOCOL_ERROR", True)


async def test_an_arguments_event_whose_name_is_not_text_passes_as_it_is(gateway):
    events = streamed("f", "{}")
    events[2]["name"] = ["f"]
    relayed, end = await gateway(events).relay(stream=True, tools=[EXEC, function("f")])
    assert (relayed[2], end.finish) == (events[2], "tool_calls")


@pytest.mark.parametrize(("supported", "kind"), [(None, "custom"), (False, "function")])
async def test_apply_patch_stays_custom_unless_the_provider_cannot_take_it(gateway, supported, kind):
    server = gateway(supportsResponsesCustomTools=supported)
    await server.relay(tools=[PATCH], tool_choice=PATCH)
    assert (server.sent["tools"][0]["type"], server.sent["tool_choice"]["type"]) == (kind, kind)


@given(st.text(), st.booleans(), st.integers(1, 7))
def test_unwrapping_does_not_depend_on_where_fragments_split(text, escaped, size):
    arguments, stream = json.dumps({"input": text}, ensure_ascii=escaped), InputStream()
    pieces = [stream.feed(arguments[at : at + size]) for at in range(0, len(arguments), size)]
    assert ("".join(pieces), stream.rest(unwrap_input(arguments))) == (text, "")
