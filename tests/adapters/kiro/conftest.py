import asyncio
import json

import httpx
import looptime
import pytest

import ocx
from ocx.framing.eventstream import encode_event


class Kiro:
    """A service behind a mock transport, so that no host that a request names is ever reached."""

    def __init__(self):
        self.requests, self.times = [], []
        self.answers = [self.stream()]
        """Responses, exceptions or async functions of the request, in turn. The last one repeats."""

    @staticmethod
    def frames(*texts, reason="END_TURN"):
        events = [("assistantResponseEvent", {"content": text}) for text in texts]
        events += [("metadataEvent", {"stopReason": reason})] if reason else []
        return b"".join(encode_event(kind, json.dumps(payload).encode()) for kind, payload in events)

    def stream(self, body=None):
        content = self.frames("Fine.") if body is None else body
        return httpx.Response(200, headers={"content-type": "application/vnd.amazon.eventstream"}, content=content)

    @staticmethod
    def refusal(status, after=None, **body):
        return httpx.Response(status, headers={} if after is None else {"retry-after": str(after)}, json=body)

    @property
    def hosts(self):
        return [request.url.host for request in self.requests]

    def adapter(self, **config):
        client = httpx.AsyncClient(transport=httpx.MockTransport(self._answer))
        config = {"adapter": "kiro", "baseUrl": "http://127.0.0.1:9", "apiKey": "test-key-0123", **config}
        return ocx.create({name: value for name, value in config.items() if value is not None}, client=client)

    async def turn(self, adapter=None, **fields):
        request = ocx.Request(**{"model": "claude-sonnet-4.5", "messages": [ocx.Message("user", "Hi.")], **fields})
        return ocx.fold([event async for event in (adapter or self.adapter()).generate(request)])

    @staticmethod
    def on_virtual_clock(coroutine):
        def new_loop():
            return looptime.patch_event_loop(asyncio.new_event_loop(), _enabled=True)

        with asyncio.Runner(loop_factory=new_loop) as runner:
            return runner.run(coroutine)

    async def _answer(self, request):
        self.requests.append(request)
        self.times.append(round(float(asyncio.get_running_loop().time()), 4))
        answer = self.answers.pop(0) if len(self.answers) > 1 else self.answers[0]
        if isinstance(answer, Exception):
            raise answer
        return await answer(request) if callable(answer) else answer


@pytest.fixture
def kiro(monkeypatch, tmp_path):
    # A refresh looks for kiro-cli's database, and must not find the user's own.
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, appauthor: tmp_path / name)
    monkeypatch.delenv("KIRO_API_KEY", raising=False)
    return Kiro()
