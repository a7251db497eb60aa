"""What only a Python caller can do to a turn: leave it, close it, or cancel its task."""

import asyncio
import traceback
from contextlib import asynccontextmanager

import httpx
import pytest

import ocx
from ocx.harness.server import Server

KEY = "a-secret-key-0123456789"
REQUEST = ocx.Request("m", [ocx.Message("user", "hi")])
TEXT = b'data: {"choices":[{"delta":{"content":"a"}}]}\n\n'


@asynccontextmanager
async def serving(body=TEXT, ending="stall", status=200, headers=None, **config):
    channels = []

    async def handle(channel):
        await channel.body()
        channels.append(channel)
        channel.start(status, headers or {"content-type": "text/event-stream"})
        await channel.write(body)
        await channel.finish(ending)

    async with asyncio.timeout(20), Server(handle) as server:
        adapter = ocx.create({"adapter": "openai-chat", "baseUrl": server.url, "apiKey": KEY, **config})
        async with adapter:
            yield adapter, channels, server


async def test_a_consumer_that_leaves_or_closes_hangs_up():
    async with serving() as (adapter, channels, _):
        async for _ in adapter.generate(REQUEST):
            break
        events = adapter.generate(REQUEST)
        await anext(events)
        await events.aclose()
        assert [await channel.gone.wait() for channel in channels] == [True, True]


@pytest.mark.parametrize("cancels", [1, 2, 3])
async def test_task_cancellation_propagates_even_during_cleanup_and_hangs_up(cancels):
    async with serving() as (adapter, channels, _):
        events = adapter.generate(REQUEST)
        await anext(events)
        task = asyncio.ensure_future(anext(events))
        for _ in range(cancels):
            await asyncio.sleep(0)
            task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task
        await channels[0].gone.wait()


async def test_a_signal_that_is_already_set_sends_nothing():
    signal = asyncio.Event()
    signal.set()
    async with serving() as (adapter, channels, _):
        assert [event.code async for event in adapter.generate(REQUEST, signal=signal)] == ["CANCELLED"]
        assert not channels


async def test_a_signal_ends_the_turn_at_the_next_event():
    signal, seen = asyncio.Event(), []
    async with serving(TEXT * 3 + b"data: [DONE]\n\n") as (adapter, _, _):
        async for event in adapter.generate(REQUEST, signal=signal):
            seen.append(event)
            signal.set()
    assert [getattr(event, "code", event.type) for event in seen] == ["text_delta", "CANCELLED"]


async def test_a_timeout_leaves_the_callers_task_uncancelled():
    async with serving(timeouts={"idle": 0.01}) as (adapter, _, _):
        assert [event async for event in adapter.generate(REQUEST)][-1].code == "TIMEOUT"
        assert asyncio.current_task().cancelling() == 0


async def test_a_consumer_that_stops_at_the_terminal_event_keeps_the_connection():
    async with serving(TEXT + b"data: [DONE]\n\n", "clean") as (adapter, _, server):
        links = set()
        for _ in range(5):
            async for event in adapter.generate(REQUEST):
                if event.type == "done":
                    break
            links |= server.links
        # The drain is brief, so a loaded machine may lose one now and then.
        assert 1 <= len(links) < 5


async def test_a_raised_error_has_no_chain_and_no_key():
    body = f'{{"error":{{"message":"Bad \\u001b[2J {KEY} in /home/ada/x"}}}}'.encode()
    async with serving(body, "clean", 400) as (adapter, _, _):
        with pytest.raises(ocx.AppError) as raised:
            await adapter.list_models()
    error = raised.value
    assert error.params.detail == "Bad [2J [redacted] in ~/x"
    assert (error.__cause__, error.__context__) == (None, None)
    assert KEY not in "".join(traceback.format_exception(error))


async def test_a_refused_connection_is_a_retryable_error():
    async with serving() as (adapter, _, _):
        pass
    [error] = [event async for event in adapter.generate(REQUEST)]
    assert (error.code, error.retryable) == ("CONNECTION_FAILED", True)


async def test_a_codec_that_raises_gives_one_error_that_quotes_nothing():
    class Faulty(ocx.Adapter):
        kind = "faulty"

        def build_request(self, request, access):
            raise KeyError(access.token)

    [error] = [event async for event in Faulty({"baseUrl": "http://127.0.0.1:9", "apiKey": "abc"}).generate(REQUEST)]
    assert "KeyError" in error.message
    assert "abc" not in error.message


async def test_a_callers_client_is_used_left_open_and_follows_no_redirect():
    seen = []

    def respond(request):
        seen.append(request.headers["x-own"])
        return httpx.Response(307, headers={"location": "/elsewhere"})

    client = httpx.AsyncClient(transport=httpx.MockTransport(respond), headers={"x-own": "1"}, follow_redirects=True)
    async with ocx.create({"adapter": "openai-chat", "baseUrl": "http://127.0.0.1:9"}, client=client) as adapter:
        [error] = [event async for event in adapter.generate(REQUEST)]
    assert (error.params.status, seen, client.is_closed) == (307, ["1"], False)


async def test_respx_sees_the_default_transport(respx_mock):
    respx_mock.post("http://127.0.0.1:9/chat/completions").respond(content=TEXT + b"data: [DONE]\n\n")
    async with ocx.create({"adapter": "openai-chat", "baseUrl": "http://127.0.0.1:9"}) as adapter:
        assert ocx.fold([event async for event in adapter.generate(REQUEST)]).text == "a"


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({}, "either messages or a prompt"),
        ({"messages": [{"role": "user", "content": "hi"}]}, "messages[0] must be an ocx.Message"),
        ({"messages": [ocx.Message("User", "hi")]}, "one of the roles"),
        ({"messages": [ocx.Message("user", [{"type": "text", "text": "hi"}])]}, "a list of parts"),
        ({"messages": REQUEST.messages, "tools": [{"name": "f"}]}, "ocx.Tool"),
    ],
)
async def test_a_request_of_the_wrong_types_is_refused_and_nothing_is_sent(fields, said):
    async with serving() as (adapter, channels, _):
        [error] = [event async for event in adapter.generate(ocx.Request("m", **fields))]
    assert (error.code, said in error.message, channels) == ("INVALID_REQUEST", True, [])
