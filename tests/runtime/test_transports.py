"""How each transport reads a response. test_connections.py has the life of a connection."""

import asyncio
import gc
import re
import ssl
import subprocess
import sys
import warnings
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
import trustme

import ocx
from ocx.contract.answer import fold
from ocx.harness.server import Server
from ocx.runtime.call import ConnectionFailure
from ocx.runtime.http.request import HttpRequest

pytest.importorskip("aiohttp")

both = pytest.mark.parametrize("transport", ["httpx", "aiohttp"])
REQUEST = ocx.Request("m", [ocx.Message("user", "hi")])
SSE = {"content-type": "text/event-stream"}
FINISH = b'data: {"choices":[{"delta":{},"finish_reason":"stop"}]}\n\n'
HEAD = b"HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\n"
SUITE = """
import sys, pytest
from ocx.harness.kit.wire import Variant, Wire
Wire.variants = {"": Variant({"transport": "aiohttp"})}
sys.exit(pytest.main(sys.argv[1:]))
"""


def text(piece):
    return b'data: {"choices":[{"delta":{"content":"%b"}}]}\n\n' % piece


def adapter_at(url, transport, **config):
    return ocx.create({"adapter": "openai-chat", "baseUrl": url, "transport": transport, **config})


async def answer_of(adapter):
    return fold([event async for event in adapter.generate(REQUEST)])


@asynccontextmanager
async def raw_server(talk, tls=None):
    """`talk(request, writer)` has one connection; `await request()` takes the next request from it."""

    async def accept(reader, writer):
        async def request():
            head = await reader.readuntil(b"\r\n\r\n")
            return await reader.readexactly(int(re.search(rb"(?i)content-length: (\d+)", head)[1]))

        try:
            await talk(request, writer)
        finally:
            writer.close()

    server = await asyncio.start_server(accept, "127.0.0.1", 0, ssl=tls)
    yield f"{'https' if tls else 'http'}://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    server.close()


def test_aiohttp_passes_every_rule_of_the_suite():
    command = [sys.executable, "-c", SUITE, "conformance", "--provider", "openai-chat", "-q"]
    run = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-3000:]
    assert "failed" not in run.stdout
    assert "Unclosed" not in run.stdout + run.stderr


@both
async def test_active_connections_are_not_capped_and_none_outlives_the_adapter(transport, caplog):
    crowd = asyncio.Barrier(150)

    async def waits_for_everyone(channel):
        await channel.body()
        await crowd.wait()
        channel.start(200, SSE)
        await channel.write(text(b"a") + FINISH)
        await channel.finish()

    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always", ResourceWarning)
        async with Server(waits_for_everyone) as server, asyncio.timeout(20):
            async with adapter_at(server.url, transport) as adapter:
                answers = await asyncio.gather(*(answer_of(adapter) for _ in range(crowd.parties)))
            while server.links:
                await asyncio.sleep(0.01)
        del adapter
        gc.collect()
    assert {(answer.text, answer.terminal.finish) for answer in answers} == {("a", "stop")}
    assert not [each for each in warned if "Unclosed" in str(each.message)]
    assert "Unclosed" not in caplog.text


@both
@pytest.mark.parametrize("count", [1, 20_000])
@pytest.mark.parametrize(("rest", "terminal"), [(FINISH, ocx.Done), (b"", ocx.Error)], ids=["whole", "cut"])
async def test_a_slow_consumer_gets_all_that_came_before_a_cut(transport, count, rest, terminal):
    holding, cut = asyncio.Event(), asyncio.Event()

    async def handle(channel):
        await channel.body()
        channel.start(200, SSE)
        await channel.write(text(b"a"))
        await holding.wait()
        cut.set()
        for frame in [text(b"b")] * count + [rest]:
            await channel.write(frame)
        await channel.finish("cut")

    async with Server(handle) as server, adapter_at(server.url, transport) as adapter:
        events = []
        async for event in adapter.generate(REQUEST):
            events.append(event)
            holding.set()
            if len(events) % 5000 == 1:
                await cut.wait()
                await asyncio.sleep(0.02)
    assert fold(events).text == "a" + "b" * count
    assert isinstance(events[-1], terminal)


@both
@pytest.mark.parametrize("reply", [b"", b"HTTP/1.1 200 OK\r\ncontent-", b"not HTTP\r\n\r\n"])
async def test_a_request_that_reached_the_server_is_known_as_sent_and_goes_once(transport, reply):
    seen = []

    async def talk(request, writer):
        seen.append(await request())
        writer.write(reply)

    async def sent(call):
        with pytest.raises(ConnectionFailure) as failure:
            await call.send(HttpRequest(url, body=b"{}"))
        return failure.value.sent

    async with raw_server(talk) as url, adapter_at(url, transport) as adapter:
        assert await adapter.perform(sent)
    assert len(seen) == 1
    async with adapter:
        assert not await adapter.perform(sent)


@both
async def test_early_hints_a_long_header_and_a_body_that_ends_with_the_connection(transport):
    async def talk(request, writer):
        await request()
        writer.write(b"HTTP/1.1 103 Early Hints\r\n\r\n" + HEAD + b"x-long: %b\r\n\r\n" % (b"x" * 20_000))
        writer.write(text(b"a") + FINISH)

    async with raw_server(talk) as url, adapter_at(url, transport) as adapter:
        answer = await answer_of(adapter)
    assert (answer.text, answer.terminal.finish) == ("a", "stop")


# aiohttp does not tell a body's reader of such a fault, so there the idle deadline ends the turn.
@pytest.mark.parametrize(
    ("transport", "idle", "code"), [("httpx", 60, "STREAM_TRUNCATED"), ("aiohttp", 0.5, "TIMEOUT")]
)
async def test_a_malformed_chunk_ends_the_turn_in_an_error(transport, idle, code):
    reading = asyncio.Event()

    async def talk(request, writer):
        await request()
        writer.write(HEAD + b"transfer-encoding: chunked\r\n\r\n%x\r\n%b\r\n" % (len(text(b"a")), text(b"a")))
        await reading.wait()
        writer.write(b"no size\r\n")

    async with raw_server(talk) as url, adapter_at(url, transport, timeouts={"idle": idle}) as adapter:
        events = [reading.set() or event async for event in adapter.generate(REQUEST)]
    assert (fold(events).text, events[-1].code) == ("a", code)


@both
@pytest.mark.parametrize(
    ("name", "trusted", "served"), [("127.0.0.1", True, 1), ("127.0.0.1", False, 0), ("other.test", True, 0)]
)
async def test_a_long_stream_crosses_tls_only_under_a_valid_certificate(transport, name, trusted, served, monkeypatch):
    authority, seen = trustme.CA(), []
    server_side, client_side = (
        ssl.create_default_context(ssl.Purpose.CLIENT_AUTH),
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
    )
    authority.issue_cert(name).configure_cert(server_side)
    (authority if trusted else trustme.CA()).configure_trust(client_side)
    monkeypatch.setattr("ocx.runtime.http.environment._trusting_context", lambda: client_side)

    async def talk(request, writer):
        seen.append(await request())
        chunks = (b"%x\r\n%b\r\n" % (len(frame), frame) for frame in [text(b"b" * 500)] * 2000 + [FINISH, b""])
        writer.write(HEAD + b"transfer-encoding: chunked\r\n\r\n" + b"".join(chunks))

    async with raw_server(talk, server_side) as url, adapter_at(url, transport) as adapter:
        events = []
        async for event in adapter.generate(REQUEST):
            if not events:
                await asyncio.sleep(0.05)  # Lets the unread bytes pile up.
            events.append(event)
    assert len(seen) == served
    assert fold(events).text == "b" * 1_000_000 * served
    assert getattr(events[-1], "code", None) == (None if served else "CONNECTION_FAILED")


def test_respx_and_vcrpy_see_the_default_transport(tmp_path):
    respx, vcr = pytest.importorskip("respx"), pytest.importorskip("vcr")

    async def ask():
        async with adapter_at("http://127.0.0.1:9", "httpx") as adapter:
            return (await answer_of(adapter)).text

    with respx.mock() as router, vcr.use_cassette(tmp_path / "c.yaml"):
        router.post().respond(headers=SSE, content=text(b"a") + FINISH)
        assert asyncio.run(ask()) == "a"
    with vcr.use_cassette(tmp_path / "c.yaml", record_mode="none"):
        assert asyncio.run(ask()) == "a"
