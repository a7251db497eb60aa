import json

import httpx
import pytest

import ocx


class Ollama:
    """An adapter whose requests reach `answer` in place of a socket."""

    def __init__(self, answer=None, **config):
        self.sent = []

        def receive(request):
            self.sent.append(request)
            return answer(request) if answer else httpx.Response(200, json={"done": True})

        client = httpx.AsyncClient(transport=httpx.MockTransport(receive))
        self.adapter = ocx.create({"adapter": "ollama-native", **config}, client=client)

    async def turn(self, *messages, model="m", **fields):
        if not messages and "prompt" not in fields:
            messages = [ocx.Message("user", "hi")]
        request = ocx.Request(model, list(messages), **fields)
        return ocx.fold([event async for event in self.adapter.generate(request)])

    async def body(self, *messages, **fields):
        end = (await self.turn(*messages, **fields)).terminal
        assert end.type == "done", end
        return json.loads(self.sent[-1].content)

    async def refusal(self, *messages, **fields):
        end = (await self.turn(*messages, **fields)).terminal
        assert not self.sent
        return end


@pytest.fixture
def ollama(monkeypatch):
    monkeypatch.delenv("OLLAMA_API_KEY", raising=False)
    return Ollama
