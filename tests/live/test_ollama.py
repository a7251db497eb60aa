"""The `ollama-native` adapter against a real Ollama server."""

import json

import httpx
import pytest

import ocx
from ocx.harness.wires.ollama_native import requests

CITY = {"type": "object", "properties": {"city": {"type": "string", "enum": ["Paris", "Rome"]}}, "required": ["city"]}
# So small a model writes a whole call only when it can copy one.
CALL_PROMPT = 'Repeat exactly: {"name": "get_weather", "arguments": {"city": "Paris"}}'


@pytest.fixture
async def adapter(ollama):
    async with ocx.create({"adapter": "ollama-native", "baseUrl": ollama.url}) as adapter:
        yield adapter


@pytest.fixture
def ask(adapter, ollama):
    async def ask(*messages, model=ollama.model, max_tokens=8, **fields):
        history = [ocx.Message("user", each) if isinstance(each, str) else each for each in messages]
        request = ocx.Request(model, history, max_tokens=max_tokens, temperature=0, **fields)
        return ocx.fold([event async for event in adapter.generate(request)])

    return ask


@pytest.mark.parametrize("stream", [True, False])
async def test_a_turn_stops_at_its_limit(ask, stream):
    answer = await ask("Tell a long story.", stream=stream)
    assert answer.text
    assert (answer.terminal.finish, answer.terminal.usage.output_tokens) == ("length", 8)


async def test_a_tool_call_and_its_result(ask):
    tools = [ocx.Tool("get_weather", "Weather in a city", CITY)]
    first = await ask(CALL_PROMPT, tools=tools, max_tokens=40)
    [call] = first.calls
    assert (call.name, call.arguments, first.terminal.finish) == ("get_weather", {"city": "Paris"}, "tool_calls")
    result = ocx.Message("tool", [ocx.ToolResultPart(call.id, "Sunny")])
    second = await ask(CALL_PROMPT, first.message, result, tools=tools)
    assert second.terminal.usage.input_tokens > first.terminal.usage.input_tokens


async def test_schema_forms_that_ollama_cannot_parse_are_accepted_once_spelled_out(ask):
    schema = {"type": ["object"], "properties": {"a": True, "b": {"anyOf": [False], "properties": {"c": True}}}}
    assert (await ask("Hi", tools=[ocx.Tool("f", parameters=schema)], max_tokens=1)).terminal.type == "done"


async def test_structured_output_is_enforced(ask):
    answer = await ask("Name a city.", response_format=ocx.ResponseFormat("json_schema", CITY), max_tokens=20)
    assert json.loads(answer.text)["city"] in ("Paris", "Rome")


async def test_a_raw_prompt_is_continued(ask):
    assert "five" in (await ask(prompt="one, two, three, four,")).text


async def test_errors_are_classified(ask):
    assert (await ask("Hi", model="absent")).terminal.code == "MODEL_NOT_FOUND"
    error = (await ask("Hi", reasoning=ocx.Reasoning("xhigh"))).terminal
    assert error.code == "INVALID_REQUEST"
    assert "does not support thinking" in error.params.detail


async def test_the_model_is_listed(adapter, ollama):
    assert f"{ollama.model}:latest" in [model.id for model in await adapter.list_models()]


def with_schema(schema):
    return {"tools": [{"type": "function", "function": {"name": "f", "parameters": schema}}]}


@pytest.mark.parametrize(
    "fields",
    [
        {"think": "xhigh"},
        {"format": "xml"},
        {"format": ""},
        {"options": {"stop": "x"}},
        {"messages": [{"role": "user", "content": [{"type": "text", "text": "x"}]}]},
        {"messages": [{"role": "user", "images": ["data:image/png;base64,AAAA"]}]},
        {"messages": [{"role": "tool", "content": "An orphan", "tool_call_id": "a"}]},
        {"messages": [{"role": "assistant", "tool_calls": [{"function": {"name": "f", "arguments": "{}"}}]}]},
        with_schema({"type": ["object"]}),
        with_schema({"properties": {"a": {"anyOf": [True]}}}),
        with_schema({"properties": {"a": {"properties": {"b": True}}}}),
        with_schema({"properties": {"a": {"type": ["array", "null"], "items": True}}}),
    ],
    ids=json.dumps,
)
def test_the_validator_refuses_just_what_the_server_does(ollama, fields):
    body = {"model": ollama.model, "stream": False, "options": {"num_predict": 1}}
    body |= {"messages": [{"role": "user", "content": "Hi"}], **fields}
    response = httpx.post(f"{ollama.url}/api/chat", json=body, timeout=120, trust_env=False)
    assert bool(list(requests.problems(body))) == response.is_error
