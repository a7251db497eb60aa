import asyncio
from contextlib import suppress

import httpx2
import openai
import pytest

import ocx
from ocx.bridge import delivery
from ocx.bridge.request import read_request
from ocx.bridge.translation import Translation
from ocx.contract import events as ev
from ocx.harness.server import Server

STREAM = {"model": "p/m", "input": "Hi.", "stream": True}


def deliver(events, send):
    translation = Translation(STREAM, *read_request(STREAM, "m", "p"), "p", codex=False)
    reply = delivery.Delivery(events, translation, streams=True, codex=False)
    return asyncio.create_task(reply({"type": "http"}, asyncio.Event().wait, send))


@pytest.mark.parametrize("stream", [True, False])
@pytest.mark.parametrize("kind", ["openai-chat", "openai-responses"])
async def test_a_client_that_leaves_ends_the_providers_request(listening, kind, stream):
    arrived = asyncio.Queue()

    async def silent(channel):
        await channel.body()
        arrived.put_nowait(channel)
        await channel.gone.wait()

    async with Server(silent) as server, listening(ocx.create({"adapter": kind, "baseUrl": server.url})) as client:
        asking = asyncio.create_task(client.post("/responses", json=STREAM | {"stream": stream}))
        channel = await arrived.get()
        asking.cancel()
        assert await asyncio.wait_for(channel.gone.wait(), 20)


async def test_a_client_that_stops_reading_stops_the_provider():
    read, closed = 0, False

    async def endless():
        nonlocal read, closed
        try:
            while read < 100_000:
                read += 1
                yield ev.TextDelta("x" * 1000)
        finally:
            closed = True

    async def stuck(message):
        if message["type"] == "http.response.body":
            await asyncio.Event().wait()

    task = deliver(endless(), stuck)
    for _ in range(500):
        await asyncio.sleep(0)
    assert 0 < read < 150
    task.cancel()
    with suppress(asyncio.CancelledError):
        await task
    assert closed


async def test_events_that_arrive_together_leave_in_one_write(playing):
    sent = asyncio.Queue()
    task = deliver(playing(*[ev.TextDelta("x")] * 100, ev.Done("stop")).generate(None), sent.put)
    _, body = await sent.get(), await sent.get()
    assert (body["body"].count(b"event: response.output_text.delta"), body["more_body"]) == (100, False)
    task.cancel()


async def test_a_slow_first_token_gets_keep_alives_that_the_sdk_takes(listening, playing, monkeypatch):
    monkeypatch.setattr(delivery, "KEEP_ALIVE_SECONDS", 0.01)
    heard = asyncio.Event()

    class Slow(playing):
        async def generate(self, request, signal=None, incoming=None):
            await heard.wait()
            yield ev.TextDelta("At last.")
            yield ev.Done("stop")

    async with listening(Slow()) as client, httpx2.AsyncClient() as http:
        sdk = openai.AsyncOpenAI(base_url=str(client.base_url), api_key="unused", http_client=http)
        async with asyncio.timeout(30), sdk.responses.stream(model="p/m", input="Hi.") as stream:
            async for event in stream:
                if event.type == "response.heartbeat":
                    heard.set()
            assert (await stream.get_final_response()).output_text == "At last."
