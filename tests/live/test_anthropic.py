"""Both Messages adapters, with no recorder between them and a real server."""

import pytest

import ocx

SERVERS = [("ollama", "ollama-messages"), ("llama_cpp", "llama-cpp-messages")]


def asking(server, stream=True):
    return ocx.Request(server.model, [ocx.Message("user", "Tell a long story.")], stream, max_tokens=8, temperature=0)


@pytest.mark.parametrize("stream", [True, False])
@pytest.mark.parametrize("kind", ["anthropic", "anthropic-sdk"])
@pytest.mark.parametrize(("fixture", "preset"), SERVERS)
async def test_a_turn_completes(request, fixture, preset, kind, stream):
    server = request.getfixturevalue(fixture)
    async with ocx.create({"adapter": kind, "preset": preset, "baseUrl": server.url, "apiKey": server.key}) as adapter:
        answer = ocx.fold([event async for event in adapter.generate(asking(server, stream))])
    assert answer.text
    assert (answer.terminal.finish, answer.terminal.usage.output_tokens) == ("length", 8)


@pytest.mark.parametrize(("fixture", "preset"), SERVERS)
async def test_models_are_listed_and_tokens_counted(request, fixture, preset):
    server = request.getfixturevalue(fixture)
    async with ocx.create({"preset": preset, "baseUrl": server.url, "apiKey": server.key}) as adapter:
        assert any(model.id.startswith(server.model) for model in await adapter.list_models())
        assert (await adapter.count_tokens(asking(server))).tokens > 0
