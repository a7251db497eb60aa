"""What the other live tests rely on, asked of each server with no ocx code in between."""

import json

import httpx
import pytest

PARAMETERS = {
    "type": "object",
    "properties": {"city": {"type": "string", "enum": ["Paris", "Rome"]}},
    "required": ["city"],
    "additionalProperties": False,
}
WEATHER = {"name": "get_weather", "description": "Weather in a city", "parameters": PARAMETERS}
# Ollama ignores tool_choice, and so small a model writes a whole call only when it can copy one.
CALL_PROMPT = 'Repeat exactly: {"name": "get_weather", "arguments": {"city": "Paris"}}'


@pytest.fixture(params=["ollama", "llama_cpp"])
def server(request):
    return request.getfixturevalue(request.param)


def chat(server, prompt, *, key=None, **options):
    return httpx.post(
        f"{server.url}/v1/chat/completions",
        headers={"authorization": f"Bearer {key or server.key}"},
        json={"model": server.model, "messages": [{"role": "user", "content": prompt}], "temperature": 0, **options},
        timeout=120,
        trust_env=False,
    )


def test_it_writes_text(server):
    assert chat(server, "Say hello.", max_tokens=8).json()["choices"][0]["message"]["content"]


def test_it_calls_a_tool(server):
    tools = [{"type": "function", "function": WEATHER}]
    answer = chat(server, CALL_PROMPT, tools=tools, tool_choice="required", max_tokens=80).json()["choices"][0]
    call = answer["message"]["tool_calls"][0]["function"]
    assert answer["finish_reason"] == "tool_calls"
    assert (call["name"], json.loads(call["arguments"])) == ("get_weather", {"city": "Paris"})


def test_llama_cpp_refuses_a_wrong_key(llama_cpp):
    assert chat(llama_cpp, "Say hello.", key="wrong", max_tokens=1).status_code == 401
