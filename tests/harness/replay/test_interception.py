"""Traffic to any host is caught with no change to the client, and nothing else leaves."""

import asyncio
import http.client
import shutil
import socket
import ssl
import subprocess
import sys
import urllib.request
from pathlib import Path

import aiohttp
import httpx
import httpx2
import pyqwest
import pytest
import requests
import trustme

import ocx
from ocx.harness.cassette import storage
from ocx.harness.intercept import kept
from ocx.harness.intercept.sockets import Hosts
from ocx.harness.replay.session import use_cassette
from ocx.harness.server import proxy

# Made at import, before any cassette is in use.
HTTPX, HTTPX2, REQUESTS = httpx.Client(trust_env=False), httpx2.Client(trust_env=False), requests.Session()
URLS = [
    "https://api.one.test/v1?a=1",
    "https://two.test:8443/v1?a=1",
    "http://api.one.test/v1?a=1",
    "https://192.0.2.7/",
]


async def with_aiohttp(url):
    async with aiohttp.ClientSession() as session, session.get(url) as response:
        return await response.text()


async def with_async_httpx(url):
    async with httpx.AsyncClient(trust_env=False) as client:
        return (await client.get(url)).text


def on_uvloop(fetch):
    return lambda url: pytest.importorskip("uvloop").run(fetch(url))


CLIENTS = {
    "httpx": lambda url: HTTPX.get(url).text,
    "httpx2": lambda url: HTTPX2.get(url).text,
    "requests": lambda url: REQUESTS.get(url).text,
    "urllib": lambda url: urllib.request.build_opener().open(url).read().decode(),
    "aiohttp": lambda url: asyncio.run(with_aiohttp(url)),
    "async-httpx": lambda url: asyncio.run(with_async_httpx(url)),
    "aiohttp-on-uvloop": on_uvloop(with_aiohttp),
    "async-httpx-on-uvloop": on_uvloop(with_async_httpx),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "c.yaml"


@pytest.fixture(autouse=True)
def no_kept_connection():
    yield
    for client in (HTTPX, HTTPX2):
        client._transport.close()
    REQUESTS.close()


async def says_its_origin(channel):
    channel.start(200, {"content-type": "text/plain"})
    await channel.write(f"{channel.origin}{channel.path}".encode())
    await channel.finish()


@pytest.mark.parametrize("client", CLIENTS)
def test_each_client_is_recorded_and_replayed_on_several_hosts(client, internet, path):
    internet.handle = says_its_origin
    with use_cassette(path, record_mode="once") as served:
        assert [CLIENTS[client](url) for url in URLS] == URLS
    assert served.problems == []
    assert [each.request.origin + each.request.path for each in storage.load(path).exchanges] == URLS
    internet.unplug()
    with use_cassette(path) as served:
        assert [CLIENTS[client](url) for url in reversed(URLS)] == URLS[::-1]
    assert (served.problems, len(internet.bodies)) == ([], len(URLS))


@pytest.mark.parametrize("client", ["requests", "urllib"])
def test_a_client_that_uses_a_proxy_on_this_machine_is_caught_too(client, internet, path):
    with use_cassette(path) as served:
        for url in URLS:
            with pytest.raises(urllib.error.HTTPError) if client == "urllib" else pytest.MonkeyPatch.context():
                CLIENTS[client](url)
    assert (len(served.problems), internet.bodies) == (len(URLS), [])


def test_no_name_is_looked_up_in_replay(path, monkeypatch):
    asked = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *rest, **more: asked.append(host))
    with use_cassette(path):
        assert HTTPX.get(URLS[0]).status_code == 400
    assert asked == []


def test_the_patches_are_gone_after_the_block(path):
    def patched():
        return socket.getaddrinfo, socket.socket.connect, ssl.SSLContext.wrap_bio, subprocess.Popen.__init__

    before = patched()
    with use_cassette(path):
        assert not set(before) & set(patched())
    assert patched() == before


def test_loopback_is_left_alone_unless_the_settings_or_the_cassette_name_it(upstream, path):
    with use_cassette(path, record_mode="all"):
        HTTPX.get(upstream.url)
    assert (len(upstream.bodies), path.exists()) == (1, False)
    # The client has kept that connection, and would not connect again by itself.
    for naming in ({"hosts": "localhost"}, {"hosts": [upstream.url]}, {"upstream": upstream.url}):
        with use_cassette(path, **naming) as served:
            assert httpx.get(upstream.url).status_code == 400
    with use_cassette(path, record_mode="all", upstream=upstream.url):
        HTTPX.get(upstream.url)
    with use_cassette(path) as served:
        assert HTTPX.get(upstream.url).content == b"".join(upstream.events)
    assert (len(upstream.bodies), served.problems) == (2, [])


def test_a_connection_that_was_caught_reaches_the_real_host_afterwards(upstream, path):
    with use_cassette(path, upstream=upstream.url):
        assert HTTPX.get(upstream.url).status_code == 400
    assert HTTPX.get(upstream.url).content == b"".join(upstream.events)


def test_an_ignored_host_is_neither_replayed_nor_recorded(internet, path):
    with use_cassette(path, ignore_hosts="*.one.test") as served:
        assert [requests.get(url).status_code for url in URLS] == [200, 400, 200, 400]
    assert (len(served.problems), len(internet.bodies)) == (2, 2)


@pytest.mark.parametrize(
    ("host", "port", "caught"),
    [
        *[(host, 80, False) for host in ("localhost", "127.0.0.2", "::1", "0.0.0.0", "app.localhost")],
        *[(host, 11434, True) for host in ("localhost", "127.0.0.1", "::1")],
        *[(host, 443, True) for host in ("127.example.test", "localhost.test", "10.0.0.1", "db", "fd00::1")],
        ("db", 5432, False),
    ],
)
def test_which_hosts_are_caught(host, port, caught):
    assert Hosts([11434], ["db:5432"]).catches(host, port) == caught


def test_what_is_not_http_is_stopped_and_named(path, monkeypatch):
    monkeypatch.setattr(proxy, "GREETING_SECONDS", 0.5)
    with use_cassette(path) as served:
        with socket.create_connection(("mail.test", 25)) as waits_to_be_greeted:
            assert waits_to_be_greeted.recv(1) == b""
        monkeypatch.undo()
        with socket.create_connection(("cache.test", 6379)) as speaks_first, pytest.raises(ConnectionError):
            speaks_first.sendall(b"*1\r\n$4\r\nPING\r\n")
            speaks_first.recv(1)
        HTTPX.get("https://live.test/", headers={"connection": "upgrade", "upgrade": "websocket"})
    assert all("ignore_hosts" in problem for problem in served.problems)
    for problem, name in zip(served.problems, ("mail.test:25", "cache.test:6379", "live.test"), strict=True):
        assert name in problem


def test_the_recorder_checks_the_real_certificate_against_what_the_client_trusts(internet, path, tmp_path, monkeypatch):
    trustme.CA().cert_pem.write_to_path(tmp_path / "other.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "other.pem"))
    for trusted, status in (("other.pem", 502), ("internet.pem", 200)):
        context = ssl.create_default_context(cafile=tmp_path / trusted)
        with use_cassette(path, record_mode="all") as served, httpx.Client(verify=context, trust_env=False) as client:
            assert client.get(URLS[0]).status_code == status
        assert ("CERTIFICATE_VERIFY_FAILED" in "".join(served.problems)) == (status == 502)


def test_a_host_header_does_not_send_a_request_elsewhere(upstream, path):
    with use_cassette(path, record_mode="all", upstream=upstream.url) as served:
        connection = http.client.HTTPConnection(upstream.url.removeprefix("http://"))
        connection.request("GET", "/", headers={"host": "api.one.test"})
        connection.getresponse().read()
        connection.close()
    assert (served.problems, upstream.channels[0].headers["host"]) == ([], "api.one.test")


@pytest.mark.parametrize("ending", ["cut", "reset"])
def test_a_broken_stream_is_broken_through_tls_too(internet, path, ending):
    with use_cassette(path, record_mode="once"):
        HTTPX.get(URLS[0])
    with use_cassette(path, fault=ending), pytest.raises(httpx.TransportError):
        HTTPX.get(URLS[0])


async def test_a_reference_adapter_is_caught_at_its_default_host(path):
    with use_cassette(path) as served:
        served.reply(text="Hello")
        async with ocx.create(
            {"adapter": "anthropic", "baseUrl": "https://api.anthropic.test", "apiKey": "k"}
        ) as adapter:
            events = [event async for event in adapter.generate(ocx.Request("m", [ocx.Message("user", "Hi")]))]
    assert (ocx.fold(events).text, served.requests[0].url) == ("Hello", "https://api.anthropic.test/v1/messages")


FETCH = "(async () => { for (const url of process.argv.slice(1)) console.log(await (await fetch(url)).text()) })()"
PROGRAMS = {
    "aiohttp": [
        sys.executable,
        "-c",
        "import aiohttp, asyncio, sys\n"
        "async def main():\n"
        "    async with aiohttp.ClientSession() as session:\n"
        "        for url in sys.argv[1:]: print(await (await session.get(url)).text())\n"
        "asyncio.run(main())",
    ],
    "java": ["java", str(Path(__file__).with_name("Fetch.java"))],
    "curl": ["curl", "--silent", "--write-out", "\\n"],
    "fetch": ["node", "-e", FETCH],
    "fetch-with-its-own-node-options": ["env", "NODE_OPTIONS=--no-warnings", "node", "-e", FETCH],
    "node-https": [
        "node",
        "-e",
        "(async () => { for (const url of process.argv.slice(1)) console.log(await new Promise((done) => "
        "require(url.split(':')[0]).get(url, (answer) => done(require('stream/consumers').text(answer))))) })()",
    ],
}


@pytest.mark.parametrize("program", PROGRAMS)
def test_ocx_run_records_and_replays_any_program(program, internet, run_ocx):
    if not shutil.which(PROGRAMS[program][0]):
        pytest.skip(f"{PROGRAMS[program][0]} is not installed")
    internet.handle = says_its_origin
    recorded = run_ocx("run", "--cassette", "c.yaml", "--record", "once", "--", *PROGRAMS[program], *URLS)
    assert (recorded.returncode, recorded.stdout.split()) == (0, URLS), recorded.stderr
    internet.unplug()
    replayed = run_ocx("run", "--cassette", "c.yaml", "--", *PROGRAMS[program], *URLS)
    assert (replayed.returncode, replayed.stdout.split(), len(internet.bodies)) == (0, URLS, len(URLS))


def test_a_program_that_a_test_starts_is_caught_and_keeps_its_own_sitecustomize(path, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("print('mine')")
    code = (
        "import http.client as h; c = h.HTTPSConnection('a.test'); c.request('GET', '/'); print(c.getresponse().status)"
    )
    with use_cassette(path) as served:
        done = subprocess.run([sys.executable, "-c", code], env={"PYTHONPATH": str(tmp_path)}, capture_output=True)
    assert (done.stdout.split(), len(served.problems)) == ([b"mine", b"400"], 1)


def test_a_client_in_rust_is_caught_by_the_variables_that_only_native_code_sees(internet, path):
    internet.handle = says_its_origin
    for mode in ("once", "none"):
        with use_cassette(path, record_mode=mode), pyqwest.SyncHTTPTransport(tls_include_system_certs=True) as native:
            assert pyqwest.SyncClient(native).get(URLS[0]).text() == URLS[0]
    assert len(internet.bodies) == 1


@pytest.mark.parametrize("url", ["https://api.cursor.test", "http://127.0.0.1:9"])
async def test_the_cursor_adapter_is_caught_on_http2(url):
    source = storage.shipped("cassettes") / "cursor" / "blob-set-then-fetched.yaml"
    with use_cassette(source, hosts="localhost:9") as served:
        async with ocx.create({"adapter": "cursor", "baseUrl": url, "apiKey": "key"}) as adapter:
            events = [event async for event in adapter.generate(ocx.Request("test-model", [ocx.Message("user", "Hi")]))]
    assert (ocx.fold(events).text, served.requests[-1].url.startswith(url)) == (storage.load(source).expect.text, True)


@pytest.mark.parametrize("client", ["httpx", "httpx2", "requests"])
def test_a_kept_connection_to_any_port_of_another_machine_is_ended_if_it_is_http(client, upstream, path, monkeypatch):
    monkeypatch.setattr(kept, "is_local", lambda host: False)
    monkeypatch.setattr(kept, "_not_http", set())
    CLIENTS[client](upstream.url)
    with socket.create_connection(("127.0.0.1", httpx.URL(upstream.url).port)) as database:
        kept.end_kept_connections((), lambda descriptor, host, port: port != httpx.URL(upstream.url).port)
        database.sendall(b"still open")
    CLIENTS[client](upstream.url)
    assert upstream.channels[0]._link is not upstream.channels[1]._link


def test_a_request_to_ocxs_own_url_is_recorded_once_when_all_of_loopback_is_caught(upstream, path):
    with use_cassette(path, record_mode="once", upstream=upstream.url, hosts="localhost") as served:
        HTTPX.get(served.url)
    assert [each.request.origin for each in storage.load(path).exchanges] == [""]
