"""Inputs that fuzzing and the rig have found, and costs that a socket's timing would hide."""

import asyncio
import gzip
import json

import httpx
import pytest

import ocx
from ocx.contract.answer import fold
from ocx.contract.limits import FRAME_BYTES
from ocx.framing import connect
from ocx.framing.inflate import Inflater
from ocx.harness.cassette.model import Exchange, WireRequest, WireResponse
from ocx.harness.cassette.scrub import Scrubber
from ocx.harness.wires.cursor.protocol import SERVER
from ocx.runtime import turn as turns

REQUEST = ocx.Request("m", [ocx.Message("user", "hi")], tools=[ocx.Tool("write")])
KEY = "sk-made/up-for-fuzzing"
# For each wire that can send arguments as an object, a whole turn around them.
OBJECT_ARGUMENTS = {
    "openai-chat": 'data: {"choices":[{"delta":{"tool_calls":[{"id":"c","function":{"name":"write","arguments":%s}}]},'
    '"finish_reason":"tool_calls"}]}\n\n',
    "openai-responses": 'data: {"type":"response.completed","response":{"output":[{"type":"function_call",'
    '"call_id":"c","name":"write","arguments":%s}]}}\n\n',
    "anthropic": 'data: {"type":"content_block_start","content_block":{"type":"tool_use","id":"c","name":"write",'
    '"input":%s}}\n\ndata: {"type":"message_stop"}\n\n',
    "google": 'data: {"candidates":[{"content":{"parts":[{"functionCall":{"name":"write","args":%s}}]},'
    '"finishReason":"STOP"}]}\n\n',
    "ollama-native": '{"message":{"tool_calls":[{"function":{"name":"write","arguments":%s}}]},"done":true}\n',
}


@pytest.fixture
def answer(answering):
    async def read(adapter, body):
        events = [event async for event in answering({"adapter": adapter}, {"body": body}).generate(REQUEST)]
        assert "The adapter failed" not in getattr(events[-1], "message", "")
        return fold(events).calls, events[-1]

    return read


@pytest.mark.parametrize("adapter", OBJECT_ARGUMENTS)
async def test_half_a_surrogate_pair_in_object_arguments_is_replaced(answer, adapter):
    calls, _ = await answer(adapter, OBJECT_ARGUMENTS[adapter] % r'{"text":"a\ud83d"}')
    assert [call.arguments for call in calls] == [{"text": "a\ufffd"}]


@pytest.mark.parametrize("adapter", OBJECT_ARGUMENTS)
@pytest.mark.parametrize("number", ["1e999", "NaN"])
async def test_a_number_that_is_not_json_releases_no_call(answer, adapter, number):
    calls, last = await answer(adapter, OBJECT_ARGUMENTS[adapter] % rf'{{"text":"\ud83d","n":{number}}}')
    assert (calls, last.code) == ([], "PROTOCOL_ERROR")


@pytest.mark.parametrize("field", [{"id": True}, {"call_id": [1]}, {"name": 1}, {"type": "message", "content": [1]}])
async def test_a_responses_item_of_the_wrong_shape_is_malformed(answer, field):
    event = {"type": "response.output_item.done", "item": {"type": "function_call", "name": "write", **field}}
    _, last = await answer("openai-responses", f"data: {json.dumps(event)}\n\n")
    assert last.code == "PROTOCOL_ERROR"


def _named_fragments(*fragments):
    calls = ({"index": 0, "function": {"name": "write", "arguments": fragment}} for fragment in fragments)
    chunks = (json.dumps({"choices": [{"delta": {"tool_calls": [call]}}]}) for call in calls)
    return "".join(f"data: {chunk}\n\n" for chunk in (*chunks, "[DONE]"))


async def test_a_name_repeated_with_each_fragment_does_not_make_parsing_quadratic(answer, monkeypatch):
    monkeypatch.setattr(turns, "REREAD_CHARS", 50_000)
    calls, _ = await answer("openai-chat", _named_fragments('{"text":"', *["{a"] * 1000, '"}'))
    assert calls[0].arguments == {"text": "{a" * 1000}
    _, last = await answer("openai-chat", _named_fragments('{"text":"', *["{}"] * 1000, '"}'))
    assert "limit" in last.message


async def test_a_signal_is_heard_while_one_read_inflates():
    signal = asyncio.Event()

    async def body():
        asyncio.get_running_loop().call_soon(signal.set)
        yield gzip.compress(b"data: " + b"a" * 2_000_000 + b"\n\n")
        pytest.fail("The whole read was inflated first.")

    response = httpx.Response(200, headers={"content-encoding": "gzip"}, content=body())
    client = httpx.AsyncClient(transport=httpx.MockTransport(lambda _: response))
    adapter = ocx.create({"adapter": "openai-chat", "baseUrl": "http://127.0.0.1:9"}, client=client)
    assert [event.code async for event in adapter.generate(REQUEST, signal)] == ["CANCELLED"]


def test_many_gzip_members_in_one_read_all_inflate():
    assert b"".join(Inflater().feed(gzip.compress(b"ab") * 5000)) == b"ab" * 5000


def _scrubbed(body, secrets, notation=None):
    exchange = Exchange(request=WireRequest("POST", "/"), response=WireResponse(notation=notation, body=body))
    return Scrubber(secrets).exchange(exchange).response.body


def test_a_tail_that_only_looks_like_a_compressed_frame_is_scrubbed():
    assert b"made" not in _scrubbed(connect.encode(KEY[:16].encode()) + KEY[16:].encode(), [KEY], SERVER)


def test_scrubbing_refuses_frames_that_inflate_without_end():
    with pytest.raises(ValueError, match="limit"):
        _scrubbed(connect.encode(bytes(FRAME_BYTES), compressed=True) * 100, [KEY], SERVER)


@pytest.mark.parametrize("others", [0, 300])
@pytest.mark.parametrize("secret", [KEY, "/a+b=c/d+e=f/g", "-._~-._~-._~/", "\\made\\\\up-secret"])
def test_every_spelling_is_found_among_any_number_of_secrets(secret, others):
    secrets = [secret, *(f"another-secret-{n:08}" for n in range(others))]
    escaped = json.dumps(secret)[1:-1]
    percent = "".join(each if each.isalnum() else f"%{ord(each):02X}" for each in secret)
    for spelling in (secret, escaped, escaped.replace("/", "\\/"), percent):
        assert _scrubbed(f"<{spelling}>".encode(), secrets) == f"<{'REDACTED':x<{len(spelling)}}>".encode()
    assert secret.encode().hex().encode() not in _scrubbed(secret.encode().hex().encode(), secrets)
