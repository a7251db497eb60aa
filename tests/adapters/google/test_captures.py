"""Answers that a third party captured from Cloud Code Assist, read directly and through the bridge."""

import json
import os
from pathlib import Path

import httpx
import pytest

import ocx
from ocx.bridge.app import create_app
from ocx.bridge.providers import Provider, Providers
from ocx.harness.kit import ReceivedRequest
from ocx.harness.wires.google import WIRE

CONFIG = {"adapter": "google", "googleMode": "cloud-code-assist", "baseUrl": "http://127.0.0.1:9", "project": "p"}
MODELS = {
    "claude-thinking": "claude-sonnet-4-6",
    "gemini-text": "gemini-3.7-flash",
    "gemini-after-tool-result": "gemini-3.7-flash",
}
each_capture = pytest.mark.parametrize("name", MODELS)


class Capture:
    """What a capture says, read without ocx, and an adapter that gets it in answer to every request."""

    def __init__(self, name):
        if not (folder := os.environ.get("OCX_CORPUS")):
            pytest.skip("OCX_CORPUS is not set")
        body = Path(folder, "captures", f"code-assist-{name}.sse").read_bytes()
        chunks = [json.loads(line[5:])["response"] for line in body.splitlines() if line]
        parts = [part for chunk in chunks for part in chunk["candidates"][0]["content"]["parts"]]
        self.text = "".join(part["text"] for part in parts if not part.get("thought"))
        self.thought = "".join(part["text"] for part in parts if part.get("thought"))
        [self.signature] = [part["thoughtSignature"] for part in parts if "thoughtSignature" in part]
        self.usage, self.requests = chunks[-1]["usageMetadata"], []

        def answer(request):
            self.requests.append(request)
            return httpx.Response(200, headers={"content-type": "text/event-stream"}, content=body)

        client = httpx.AsyncClient(transport=httpx.MockTransport(answer))
        self.adapter = ocx.create(CONFIG | {"apiKey": "test-key"}, client=client)

    def check_the_next_request(self):
        """The model's turn has the shape in which Google's CLI returns it."""
        sent = self.requests[1]
        thought = [{"text": self.thought, "thought": True}] if self.thought else []
        said = {"role": "model", "parts": [*thought, {"text": self.text, "thoughtSignature": self.signature}]}
        assert json.loads(sent.content)["request"]["contents"][1] == said
        assert not list(WIRE.problems(ReceivedRequest("POST", sent.url.path, body=sent.content)))


@each_capture
async def test_a_capture_is_read_and_returns_in_the_next_request(name):
    capture = Capture(name)
    request = ocx.Request(MODELS[name], [ocx.Message("user", "Hi.")], reasoning=ocx.Reasoning("low"))
    answer = ocx.fold([event async for event in capture.adapter.generate(request)])
    assert (answer.text, answer.reasoning, answer.terminal.finish) == (capture.text, capture.thought, "stop")
    assert bool(answer.reasoning) == name.startswith("claude")
    usage = answer.terminal.usage
    assert usage.input_tokens == capture.usage["promptTokenCount"]
    assert usage.input_tokens + usage.output_tokens == capture.usage["totalTokenCount"]
    request.messages += [answer.message, ocx.Message("user", "Go on.")]
    assert ocx.fold([event async for event in capture.adapter.generate(request)]).text
    capture.check_the_next_request()


@each_capture
@pytest.mark.parametrize(
    "reasoning", [{"effort": "low"}, {"effort": "low", "summary": "auto"}], ids=["hidden", "shown"]
)
async def test_a_capture_returns_through_the_bridge(name, reasoning):
    capture = Capture(name)
    app = create_app(Providers([Provider("p", capture.adapter)]), None)
    items = [{"role": "user", "content": "Hi."}]
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://127.0.0.1/v1") as client:
        for _ in range(2):
            body = {"model": f"p/{MODELS[name]}", "input": items, "reasoning": reasoning, "store": False}
            response = (await client.post("/responses", json=body)).json()
            items = [*items, *response["output"], {"role": "user", "content": "Go on."}]
    capture.check_the_next_request()
