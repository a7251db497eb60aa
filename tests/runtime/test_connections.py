"""What must hold of a connection on both transports and in the recorder, on asyncio's loop and on uvloop.

The provider is a blocking server on threads of its own, so that it shares no event loop and no TLS code with a client.
"""

import asyncio
import gc
import re
import socket
import socketserver
import ssl
import struct
import sys
import threading
import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from itertools import count

import httpx
import pytest
import trustme

import ocx
from ocx.bridge import providers
from ocx.bridge.app import create_app
from ocx.bridge.server import open_socket, server_for, url_of
from ocx.contract.answer import fold
from ocx.harness.record.proxy import Recorder
from ocx.harness.server import Server
from ocx.runtime.http import environment
from ocx.runtime.http.request import HttpRequest

pytest.importorskip("aiohttp")

both = pytest.mark.parametrize("route", ["httpx", "aiohttp"])
everywhere = pytest.mark.parametrize("route", ["httpx", "aiohttp", "recorder"])
REQUEST = ocx.Request("m", [ocx.Message("user", "hi")])
HEAD = b"HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\n"
TEXT = b'data: {"choices":[{"delta":{"content":"a"}}]}\n\n'
BODY = TEXT + b'data: {"choices":[{"delta":{},"finish_reason":"stop"}]}\n\n'
LENGTH = b"content-length: %d\r\n\r\n" % len(BODY)
CHUNKED = b"transfer-encoding: chunked\r\n\r\n"
ANSWER = HEAD + LENGTH + BODY


class Provider(socketserver.ThreadingTCPServer):
    """`answer(connection)` is called for each request, and returns True to keep the connection."""

    daemon_threads = True
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), None)
        self.address = f"127.0.0.1:{self.server_address[1]}"
        self.tls = None
        self.heads = []
        self.open = set()
        self.accepted = []

    @property
    def url(self):
        return f"{'https' if self.tls else 'http'}://{self.address}"

    def answer(self, connection):
        connection.sendall(ANSWER)
        return True

    def finish_request(self, connection, peer):
        self.accepted.append(peer)
        self.open.add(peer)
        with suppress(OSError), self.tls.wrap_socket(connection, True) if self.tls else connection as connection:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            with connection.makefile("rb") as reader:
                while self._read_request(reader) and self.answer(connection):
                    pass
        self.open.discard(peer)

    def _read_request(self, reader):
        head = b""
        while not head.endswith(b"\r\n\r\n"):
            if not (line := reader.readline()):
                return False
            head += line
        length = re.search(rb"(?i)content-length: (\d+)", head)
        reader.read(int(length[1]) if length else 0)
        self.heads.append(head.decode())
        return True


@pytest.fixture
def start_provider():
    started = []

    def start():
        started.append(Provider())
        threading.Thread(target=started[-1].serve_forever, args=[0.005]).start()
        return started[-1]

    yield start
    for server in started:
        server.shutdown()
        server.server_close()


@pytest.fixture
def provider(start_provider):
    return start_provider()


@pytest.fixture
def tls(monkeypatch, tmp_path):
    """A server's context, whose certificate ocx trusts."""
    authority, ours = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    theirs = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(theirs)
    authority.configure_trust(ours)
    monkeypatch.setattr(environment, "_trusting_context", lambda: ours)
    authority.cert_pem.write_to_path(tmp_path / "trusted.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "trusted.pem"))  # The recorder reads it each time.
    return theirs


@pytest.fixture(params=["asyncio", "uvloop"])
def run(request):
    """`asyncio.run`, on each kind of loop."""
    return pytest.importorskip(request.param).run


@pytest.fixture
def no_collector():
    """A socket must be closed by its owner. One that is left to the garbage collector stays open, or warns."""
    gc.collect(1)
    gc.disable()
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always", ResourceWarning)
        yield
    gc.enable()
    assert [str(each.message) for each in warned if each.category is ResourceWarning] == []


@asynccontextmanager
async def client(route, url, kept=None):
    """An adapter that reaches `url` by this route. The recorder's exchanges go to `kept`."""

    async def keep(exchange):
        if kept is not None:
            kept.append(exchange.response)

    async with AsyncExitStack() as stack:
        if route == "recorder":
            recorder = Recorder(url, keep)
            stack.push_async_callback(recorder.aclose)
            server = await stack.enter_async_context(Server(recorder.handle))
            route, url = "httpx", f"http://localhost:{server.port}"
        yield await stack.enter_async_context(adapter_at(url, route))


def adapter_at(url, transport):
    return ocx.create({"adapter": "openai-chat", "baseUrl": url, "transport": transport, "apiKey": "sk-test-key"})


async def ending(adapter):
    """`stop`, or the code of the error."""
    terminal = fold([event async for event in adapter.generate(REQUEST)]).terminal
    return terminal.code if isinstance(terminal, ocx.Error) else terminal.finish


async def fetch(adapter, method="POST", pause=0):
    """The raw body, or the code of the error. A pause lets unread bytes pile up."""

    async def work(call):
        response = await call.send(HttpRequest(adapter.base_url, {}, b"{}" if method == "POST" else None, method))
        await asyncio.sleep(pause)
        return await call.read(response)

    try:
        return await adapter.perform(work)
    except ocx.AppError as error:
        return error.code


def wait_until(condition):
    give_up = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.002)


def reset(connection):
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


@everywhere
@pytest.mark.parametrize("close_notify", [True, False])
@pytest.mark.parametrize("framing", ["until-close", "length", "chunked"])
def test_a_body_is_whole_when_a_tls_server_closes_right_after_it(route, close_notify, framing, run, provider, tls):
    chunk, kept = bytes(range(250)) * 16, []
    bodies = [chunk * 150, chunk * 250]

    def answer(connection):
        body = bodies[len(provider.heads) - 1]
        rest = {
            "until-close": b"\r\n" + body,
            "length": b"content-length: %d\r\n\r\n%b" % (len(body), body),
            "chunked": CHUNKED + b"%x\r\n%b\r\n" % (len(chunk), chunk) * (len(body) // len(chunk)) + b"0\r\n\r\n",
        }
        connection.sendall(HEAD + b"connection: close\r\n" + rest[framing])
        if close_notify:
            connection.unwrap()

    async def main():
        async with client(route, provider.url, kept) as adapter:
            return [await fetch(adapter, pause=pause) for pause in (0.03, 0)]

    provider.tls, provider.answer = tls, answer
    assert [got == body or got[:20] for got, body in zip(run(main()), bodies, strict=True)] == [True, True]
    if route == "recorder":
        assert [(stored.body, stored.ending) for stored in kept] == [(body, "clean") for body in bodies]


@everywhere
@pytest.mark.parametrize(
    ("framing", "leave", "stored"), [(LENGTH, lambda _: None, "cut"), (b"\r\n", reset, "reset")], ids=["short", "reset"]
)
def test_a_body_that_breaks_off_is_not_taken_for_whole(route, framing, leave, stored, run, provider):
    reading, kept = threading.Event(), []

    def answer(connection):
        connection.sendall(HEAD + framing + TEXT)
        reading.wait(20)
        leave(connection)

    async def read(url, call):
        response = await call.send(HttpRequest(url, body=b"{}"))
        reading.set()
        return await call.read(response)

    async def main():
        async with client(route, provider.url, kept) as adapter:
            await adapter.perform(partial(read, adapter.base_url))

    provider.answer = answer
    with pytest.raises(ocx.AppError) as failure:
        run(main())
    assert failure.value.code == "STREAM_TRUNCATED"
    assert [(each.body, each.ending) for each in kept] == [(TEXT, stored)] * (route == "recorder")


@everywhere
@pytest.mark.parametrize("method", ["POST", "GET"])
@pytest.mark.parametrize("leave", [lambda _: None, reset], ids=["close", "reset"])
def test_a_request_on_a_kept_connection_is_sent_once(route, method, leave, provider):
    crowd = threading.Barrier(20)

    def answer(connection):
        if len(provider.heads) > crowd.parties:
            return leave(connection)
        crowd.wait(20)
        connection.sendall(ANSWER)
        return True

    async def main():
        async with client(route, provider.url) as adapter:
            assert await asyncio.gather(*(fetch(adapter) for _ in range(crowd.parties))) == [BODY] * crowd.parties
            return await fetch(adapter, method)

    provider.answer = answer
    assert asyncio.run(main()) == "CONNECTION_FAILED"
    assert (len(provider.heads), len(provider.accepted)) == (21, 20)


@both
def test_the_anthropic_sdk_sends_a_request_once(route, run, provider):
    pytest.importorskip("anthropic")

    async def main():
        config = {"adapter": "anthropic-sdk", "baseUrl": provider.url, "apiKey": "sk-test-key", "transport": route}
        async with ocx.create(config) as adapter:
            with pytest.raises(ocx.AppError, match="lost before the response"):
                await adapter.list_models()
            return await ending(adapter)

    provider.answer = lambda connection: None
    assert run(main()) == "CONNECTION_FAILED"
    assert [head.split()[0] for head in provider.heads] == ["GET", "POST"]


@both
def test_the_bridge_serves_on_either_loop(route, run, provider):
    async def main():
        async with (
            adapter_at(provider.url, route) as adapter,
            httpx.AsyncClient(trust_env=False, verify=False) as codex,
        ):
            listener = open_socket("127.0.0.1", 0)
            server = server_for(create_app(providers.Providers([providers.Provider("p", adapter)])))
            serving = asyncio.create_task(server.serve([listener]))
            try:
                body = {"model": "p/m", "input": "Hi.", "stream": True}
                return (await codex.post(f"{url_of(listener)}/responses", json=body, timeout=60)).text
            finally:
                server.should_exit = True
                await serving

    assert "event: response.completed" in run(main())


@everywhere
def test_a_connection_is_used_again_unless_the_server_has_closed_it(route, run, provider):
    def answer(connection):
        connection.sendall(ANSWER)
        return len(provider.heads) != 3

    async def main():
        async with client(route, provider.url) as adapter:
            endings = [await ending(adapter) for _ in range(3)]
            await asyncio.to_thread(wait_until, lambda: not provider.open)
            for _ in range(3):
                await asyncio.sleep(0)  # aiohttp learns of a close only when the loop has polled the socket.
            return [*endings, await ending(adapter)]

    provider.answer = answer
    assert run(main()) == ["stop"] * 4
    assert len(provider.accepted) == 2


@everywhere
def test_no_request_follows_another_on_a_connection_to_llama_cpp(route, provider):
    def answer(connection):
        says_close = b"connection: close\r\n" * ("connection: close" in provider.heads[-1].lower())
        connection.sendall(HEAD + b"server: llama.cpp\r\n" + says_close + LENGTH + BODY)
        connection.recv(1)  # The close comes at the worst moment: when the next request is on its way.

    async def main():
        async with client(route, provider.url) as adapter:
            return [await ending(adapter) for _ in range(4)]

    provider.answer = answer
    assert asyncio.run(main()) == ["stop"] * 4


@both
def test_threads_with_a_loop_each_share_an_adapter_and_keep_one_connection_each(route, run, provider, no_collector):
    adapter, together = adapter_at(provider.url, route), threading.Barrier(4)

    async def turns():
        return [(together.wait(20), await ending(adapter))[1] for _ in range(10)]

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda _: run(turns()), range(4))) == [["stop"] * 10] * 4
    assert len(provider.accepted) == 4
    wait_until(lambda: not provider.open)


@both
def test_a_loop_that_ends_leaves_no_socket(route, run, provider, no_collector):
    adapter = adapter_at(provider.url, route)
    assert [run(ending(adapter)) for _ in range(10)] == ["stop"] * 10
    wait_until(lambda: not provider.open)


@both
def test_closing_an_adapter_closes_its_connections_on_other_loops(route, provider, no_collector):
    adapter = adapter_at(provider.url, route)

    async def main():
        assert await ending(adapter) == "stop"
        await asyncio.to_thread(asyncio.run, adapter.aclose())
        await asyncio.to_thread(wait_until, lambda: not provider.open)

    asyncio.run(main())


@both
@pytest.mark.parametrize("secure", [False, True], ids=["plain", "tls"])
@pytest.mark.parametrize("again", [False, True], ids=["once", "at-every-step"])
def test_a_call_that_is_cancelled_at_any_step_closes_its_socket(route, secure, again, run, provider, tls, no_collector):
    """Each round cancels one pass of the event loop later, from before the connection to the middle of the body."""
    heard = []

    def answer(connection):
        connection.sendall(HEAD + CHUNKED + b"%x\r\n%b\r\n" % (len(TEXT), TEXT))
        connection.recv(1)

    async def listen(adapter):
        async for event in adapter.generate(REQUEST):
            heard.append(event)

    async def main():
        async with client(route, provider.url) as adapter:
            for steps in count():
                task = asyncio.create_task(listen(adapter))
                for _ in range(steps):
                    await asyncio.sleep(0)
                    time.sleep(0.0001)  # The provider's threads need the interpreter too.
                while task.cancel() and again:
                    await asyncio.sleep(0)
                await asyncio.wait([task])
                assert task.cancelled()
                if heard:
                    break
            await asyncio.to_thread(wait_until, lambda: not provider.open)

    provider.tls, provider.answer = tls if secure else None, answer
    run(main())


@pytest.fixture
def proxy(start_provider, monkeypatch):
    """A forward proxy that answers by itself. 127.0.0.1 counts as remote, and no proxy variable is set."""
    monkeypatch.setattr(environment, "is_loopback", lambda host: host == "localhost")
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    return start_provider()


async def ending_by(route, url):
    async with client(route, url) as adapter:
        return await ending(adapter)


@everywhere
@pytest.mark.parametrize(
    ("variables", "proxied"),
    [
        ("HTTP_PROXY=http://{proxy}", True),
        ("http_proxy={proxy}", True),
        ("ALL_PROXY=http://{proxy}", True),
        ("HTTPS_PROXY=http://{proxy}", False),
        ("HTTP_PROXY={proxy} ALL_PROXY={provider}", True),
        ("HTTP_PROXY={proxy} NO_PROXY={provider}", False),
        ("HTTP_PROXY={proxy} NO_PROXY=127.0.0.1:1", True),
        ("HTTP_PROXY={proxy} no_proxy=a.test,127.0.0.1", False),
        ("HTTP_PROXY={proxy} NO_PROXY=a.test,*", False),
        ("HTTP_PROXY={proxy} NO_PROXY=http://127.0.0.1", False),
        ("HTTP_PROXY={proxy} NO_PROXY=https://127.0.0.1", True),
    ],
)
async def test_the_proxy_variables_mean_what_they_mean_to_httpx(
    route, variables, proxied, provider, proxy, monkeypatch
):
    for setting in variables.format(proxy=proxy.address, provider=provider.address).split():
        monkeypatch.setenv(*setting.split("="))
    async with httpx.AsyncClient(verify=False) as stock:
        await stock.get(provider.url)
    assert await ending_by(route, provider.url) == "stop"
    assert (len(proxy.heads), len(provider.heads)) == ((2, 0) if proxied else (0, 2))


@everywhere
@pytest.mark.parametrize("allowed", [True, False])
async def test_https_goes_through_a_tunnel_with_the_proxys_password(route, allowed, provider, proxy, tls, monkeypatch):
    def tunnel(connection):
        connection.sendall(b"HTTP/1.1 200 OK\r\n\r\n" if allowed else b"HTTP/1.1 403 No\r\ncontent-length: 0\r\n\r\n")
        provider.finish_request(connection, "tunnel")

    provider.tls, proxy.answer = tls, tunnel
    monkeypatch.setenv("HTTPS_PROXY", f"http://me:pw@{proxy.address}")
    refused = "SERVER_ERROR" if route == "recorder" else "CONNECTION_FAILED"
    assert await ending_by(route, provider.url) == ("stop" if allowed else refused)
    [head] = proxy.heads
    assert head.startswith(f"CONNECT {provider.address} ")
    assert "Basic bWU6cHc=" in head
    assert "sk-test-key" not in head
    assert ["bWU6cHc=" in head for head in provider.heads] == [False] * allowed


@pytest.mark.parametrize(
    ("route", "address", "advice"),
    [
        ("httpx", "ftp://me:hunter2@127.0.0.1:9", "HTTP_PROXY or ALL_PROXY"),
        ("httpx", "http://me:hunter2@127.0.0.1:port", "HTTP_PROXY or ALL_PROXY"),
        ("httpx", "socks5://me:hunter2@127.0.0.1:9", "httpx[socks]"),
        ("aiohttp", "socks5://me:hunter2@127.0.0.1:9", "http, https."),
    ],
)
async def test_a_proxy_that_cannot_be_used_is_a_config_error(route, address, advice, provider, proxy, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", address)
    monkeypatch.setitem(sys.modules, "socksio", None)
    async with adapter_at(provider.url, route) as adapter:
        [error] = [event async for event in adapter.generate(REQUEST)]
    assert (error.code, provider.heads) == ("CONFIG_INVALID", [])
    assert advice in error.message
    assert "hunter2" not in error.message


def test_loopback_skips_the_proxy_and_an_unreadable_exception_is_ignored(monkeypatch):
    monkeypatch.setenv("https_proxy", "127.0.0.1:9")
    monkeypatch.setenv("no_proxy", "[::1],.b.test")
    found = [environment.proxy_for(httpx.URL(f"https://{host}")) for host in ("localhost", "a.b.test", "b.test")]
    assert found == [None, None, "http://127.0.0.1:9"]
