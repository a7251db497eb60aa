"""The `openai-responses` adapter, with no recorder between it and a real server."""

import json

import pytest

import ocx


@pytest.fixture(params=[("ollama", "ollama"), ("llama_cpp", "llama.cpp")], ids=lambda pair: pair[0])
async def live(request):
    fixture, preset = request.param
    server = request.getfixturevalue(fixture)
    config = {"adapter": "openai-responses", "preset": preset, "baseUrl": server.url, "apiKey": server.key}
    async with ocx.create(config) as adapter:
        yield adapter, server.model


@pytest.mark.parametrize("stream", [True, False])
async def test_a_turn_completes(live, stream):
    adapter, model = live
    asked = ocx.Request(model, [ocx.Message("user", "Tell a long story.")], stream, max_tokens=8, temperature=0)
    answer = ocx.fold([event async for event in adapter.generate(asked)])
    assert answer.text
    assert (answer.terminal.finish, answer.terminal.usage.output_tokens) == ("length", 8)


async def test_a_namespaced_call_is_relayed_and_its_result_is_taken(live):
    adapter, model = live
    city = {"type": "object", "properties": {"city": {"type": "string", "enum": ["Paris"]}}, "required": ["city"]}
    tool = {"type": "function", "name": "get_weather", "description": "Weather in a city", "parameters": city}
    said = {"role": "user", "content": 'Repeat exactly: {"name": "get_weather", "arguments": {"city": "Paris"}}'}
    tools = [{"type": "namespace", "name": "functions", "tools": [tool]}]
    body = {"model": model, "stream": True, "store": False, "temperature": 0, "tools": tools}

    first = body | {"input": [said], "tool_choice": "required", "max_output_tokens": 60}
    *blocks, end = [event async for event in adapter.relay(first)]
    events = [json.loads(bytes(block.data)) for block in blocks if block.type == "provider_block"]
    call = [event["item"] for event in events if event["type"] == "response.output_item.done"][-1]
    assert (call["namespace"], call["name"], end.finish) == ("functions", "get_weather", "tool_calls")

    result = {"type": "function_call_output", "call_id": call["call_id"], "output": "18 degrees"}
    *_, end = [event async for event in adapter.relay(body | {"input": [said, call, result], "max_output_tokens": 8})]
    assert end.type == "done", end
