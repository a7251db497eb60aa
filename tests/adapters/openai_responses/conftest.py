import json

import httpx
import pytest

import ocx


class Gateway:
    """An adapter whose requests get these answers in turn: a list is a stream, a dict a body, a tuple a refusal."""

    def __init__(self, *answers, **config):
        self.requests = []
        self._answers = list(answers) or [{"status": "completed", "output": []}]
        client = httpx.AsyncClient(transport=httpx.MockTransport(self._answer))
        plain = {"adapter": "openai-responses", "baseUrl": "http://127.0.0.1:9/v1", "apiKey": "test-key"}
        self.adapter = ocx.create(plain | config, client=client)

    def _answer(self, request):
        self.requests.append(request)
        answer = self._answers[min(len(self.requests), len(self._answers)) - 1]
        if isinstance(answer, list):
            body = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in answer)
            return httpx.Response(200, headers={"content-type": "text/event-stream"}, content=body)
        status, body = answer if isinstance(answer, tuple) else (200, answer)
        return httpx.Response(status, json=body, headers={"retry-after": "0"})

    @property
    def sent(self):
        return json.loads(self.requests[-1].content)

    async def relay(self, incoming=None, signal=None, **body):
        """The relayed JSON values, and the terminal event."""
        body = {"model": "m", "input": "hi"} | body
        before = json.dumps(body)
        *events, end = [event async for event in self.adapter.relay(body, incoming, signal)]
        assert json.dumps(body) == before, "the caller's body was changed"
        return [json.loads(bytes(event.data)) for event in events if event.type != "heartbeat"], end


@pytest.fixture(scope="session")
def gateway():
    return Gateway
