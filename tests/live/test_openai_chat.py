"""The `openai-chat` adapter, with no recorder between it and a real server."""

import pytest

import ocx


@pytest.mark.parametrize("stream", [True, False])
@pytest.mark.parametrize(("fixture", "preset"), [("ollama", "ollama"), ("llama_cpp", "llama.cpp")])
async def test_a_turn_completes(request, fixture, preset, stream):
    server = request.getfixturevalue(fixture)
    config = {"adapter": "openai-chat", "preset": preset, "baseUrl": f"{server.url}/v1", "apiKey": server.key}
    asked = ocx.Request(server.model, [ocx.Message("user", "Tell a long story.")], stream, max_tokens=8)
    async with ocx.create(config) as adapter:
        answer = ocx.fold([event async for event in adapter.generate(asked)])
    assert answer.text
    assert (answer.terminal.finish, answer.terminal.usage.output_tokens) == ("length", 8)
