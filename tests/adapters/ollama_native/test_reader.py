import json

import httpx
import pytest

import ocx

DONE = {"done": True, "done_reason": "stop"}


def call(call_id=None, index=None, name="f", arguments=None):
    return {"id": call_id, "function": {"index": index, "name": name, "arguments": arguments}}


def calls(*each):
    return {"message": {"content": "", "tool_calls": each}, "done": False}


@pytest.fixture
def read(ollama):
    def read(records, *messages, **fields):
        body = "\r\n".join(record if isinstance(record, str) else json.dumps(record) for record in records)
        return ollama(lambda request: httpx.Response(200, content=body)).turn(*messages, **fields)

    return read


@pytest.mark.parametrize(
    ("records", "kept"),
    [
        ([calls(call("a", 0, arguments={"n": 1})), calls(call("b", 0, arguments={"n": 2}))], [1, 2]),
        ([calls(call(arguments={"n": 1})), calls(call(arguments={"n": 2}))], [1, 2]),
        ([calls(call(None, 0, "f", {"n": 1})), calls(call(None, 0, "g", {"n": 2}))], [1, 2]),
        ([calls(call("a", 0, arguments={"n": 1}), call("a", 0, arguments={"n": 2}))], [1, 2]),
        ([calls(call("a", 0, arguments={"n": 1})), calls(call("a", 0, arguments={"n": 2}))], [2]),
        ([calls(call(None, 3, arguments={"n": 1})), calls(call(None, 3, arguments={"n": 2}))], [2]),
    ],
)
async def test_only_a_restated_call_replaces_an_earlier_one(read, records, kept):
    answer = await read([*records, DONE])
    assert [each.arguments["n"] for each in answer.calls] == kept
    assert len({each.id for each in answer.calls}) == len(kept)


@pytest.mark.parametrize("call_id", [None, "x" * 257, "a\nb", "earlier"])
async def test_an_unusable_id_is_replaced(read, call_id):
    history = ocx.Message("assistant", [ocx.ToolCallPart("earlier", "f")])
    [made] = (await read([calls(call(call_id)), DONE], history)).calls
    assert made.id.startswith("call_")
    assert made.arguments == {}


async def test_a_namespaced_tool_comes_back_under_its_own_name(read):
    [made] = (await read([calls(call(name="fs__read.all")), DONE], tools=[ocx.Tool("read.all", namespace="fs")])).calls
    assert (made.namespace, made.name) == ("fs", "read.all")


@pytest.mark.parametrize(
    "record",
    [
        "{nope",
        "[]",
        "null",
        {"done": "true"},
        calls(call(arguments="{}")),
        calls(call(name=" ")),
        calls(*[call()] * 1025),
    ],
)
async def test_a_record_outside_the_protocol_is_an_error_and_releases_no_call(read, record):
    answer = await read([calls(call("a")), record, DONE])
    assert (answer.terminal.code, answer.calls) == ("PROTOCOL_ERROR", [])


async def test_a_second_call_is_an_error_when_parallel_calls_are_off(read):
    assert len((await read([calls(call("a")), DONE], parallel_tool_calls=False)).calls) == 1
    answer = await read([calls(call("a")), calls(call("b")), DONE], parallel_tool_calls=False)
    assert (answer.terminal.code, answer.calls) == ("PROTOCOL_ERROR", [])


@pytest.mark.parametrize("done", [{"done": False}, {}])
async def test_a_whole_body_that_is_not_done_gives_no_text_and_no_call(read, done):
    answer = await read([{"message": {"content": "Half", "tool_calls": [call("a")]}, **done}], stream=False)
    assert (answer.terminal.code, answer.parts) == ("STREAM_TRUNCATED", [])


async def test_a_count_that_is_left_out_is_zero_and_no_counts_are_no_usage(read):
    assert (await read([DONE | {"eval_count": 3}])).terminal.usage == ocx.Usage(0, 3)
    assert (await read([DONE])).terminal.usage is None
