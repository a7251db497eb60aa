"""Inputs that have broken other recorders."""

import asyncio
import gzip
import json
import threading
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import aiohttp
import httpx
import httpx2
import pytest
import requests
import respx

from ocx.harness.cassette import storage
from ocx.harness.record.merge import NotSaved
from ocx.harness.replay.respx_router import mount
from ocx.harness.replay.session import use_cassette

KEY = "sk-planted-0123456789abcdef"
SSE = {"content-type": "text/event-stream"}
ASK = {"model": "m", "messages": [{"role": "user", "content": "Hello"}]}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "c.yaml"


@pytest.fixture
def record(path, upstream):
    return partial(use_cassette, path, upstream=upstream.url, record_mode="all")


@pytest.fixture(scope="module")
def http():
    with httpx.Client(timeout=30) as client:
        yield client


def read(http, url, **options):
    """The bytes that arrive, and the name of the error that ends them."""
    body = b""
    try:
        with http.stream("POST", url, **{"json": ASK, **options}) as response:
            for chunk in response.iter_bytes():
                body += chunk
    except httpx.TransportError as error:
        return body, type(error).__name__
    return body, None


def test_chunks_are_forwarded_as_they_come_and_keep_their_boundaries_and_gaps(record, upstream, path, http):
    heard = threading.Event()

    async def waits_for_the_client(channel):
        channel.start(200, SSE)
        await channel.write(b"data: one")
        await asyncio.to_thread(heard.wait, 30)
        await asyncio.sleep(0.05)
        await channel.write(b"\n\ndata: two\n\n")
        await channel.finish()

    upstream.handle = waits_for_the_client
    with record() as served, http.stream("GET", served.url) as response:
        chunks = response.iter_raw()
        assert next(chunks) == b"data: one"
        heard.set()
        list(chunks)
    stored = storage.load(path).response
    assert (stored.chunks, stored.ending) == ([9, 13], "clean")
    assert stored.gaps_ms[1] >= 50
    with use_cassette(path) as served, http.stream("GET", served.url) as response:
        assert [len(chunk) for chunk in response.iter_raw()] == [9, 13]


@pytest.mark.parametrize(("ending", "error"), [("cut", "RemoteProtocolError"), ("reset", "ReadError")])
def test_a_failure_mid_stream_is_recorded_and_replayed(record, upstream, path, http, ending, error):
    async def breaks(channel):
        channel.start(200, SSE)
        await channel.write(b"data: one\n\n")
        await asyncio.sleep(0.02)
        await channel.finish(ending)

    upstream.handle = breaks
    for session in (record, partial(use_cassette, path)):
        with session() as served:
            assert read(http, served.url) == (b"data: one\n\n", error)


def test_a_stream_that_stays_open_is_saved_when_the_client_leaves_and_the_upstream_sees_it_go(
    record, upstream, path, http
):
    left = threading.Event()

    async def stays_open(channel):
        channel.start(200, SSE)
        await channel.write(b"data: one\n\n")
        await channel.finish("stall")
        left.set()

    upstream.handle = stays_open
    with record() as served:
        with http.stream("GET", served.url) as response:
            next(response.iter_raw())
        assert left.wait(30)
    stored = storage.load(path).response
    assert (stored.body, stored.ending) == (b"data: one\n\n", "abandoned")


def test_a_very_long_stream_is_forwarded_whole_and_recorded_up_to_a_stated_bound(
    record, upstream, path, http, monkeypatch
):
    monkeypatch.setattr("ocx.harness.record.tape.RECORDED_BYTES", 40)
    with record() as served:
        assert read(http, served.url) == (b"".join(upstream.events), None)
    assert "only the first 40 bytes" in served.problems[0]
    stored = storage.load(path).response
    assert (len(stored.body) <= 40, stored.ending) == (True, "abandoned")


async def with_aiohttp(url):
    async def pieces():
        yield b"\xff\x00"
        yield b"\x80"

    async with aiohttp.ClientSession() as session, session.post(url, data=pieces()) as response:
        return await response.read()


CLIENTS = {
    "aiohttp-streamed-upload": lambda url: asyncio.run(with_aiohttp(url)),
    "httpx2": lambda url: httpx2.post(url, content=b"\xff\x00\x80").content,
    "requests": lambda url: requests.post(url, data=b"\xff\x00\x80", timeout=30).content,
}


@pytest.mark.parametrize("client", CLIENTS)
def test_any_client_records_a_binary_upload_and_a_compressed_answer_and_any_other_replays_them(
    record, upstream, path, client
):
    async def compressed(channel):
        channel.start(200, {"content-encoding": "gzip"})
        await channel.write(gzip.compress(b"plain words"))
        await channel.finish()

    upstream.handle = compressed
    with record() as served:
        assert CLIENTS[client](served.url) == b"plain words"
    assert "plain words" in path.read_text()
    with use_cassette(path, allow_repeats=True) as served:
        assert {fetch(served.url) for fetch in CLIENTS.values()} == {b"plain words"}
        with urllib.request.urlopen(served.url, b"\xff\x00\x80") as raw:
            assert gzip.decompress(raw.read()) == b"plain words"
    assert upstream.bodies == [b"\xff\x00\x80"]


def test_secrets_reach_the_upstream_and_no_file_and_a_request_with_other_secrets_still_matches(
    record, upstream, path, http
):
    async def echoes(channel):
        channel.start(401, {"x-seen": channel.headers["authorization"]})
        await channel.write(channel.path.encode())
        await channel.finish()

    def ask(url, key, prompt="Hello"):
        body = {"prompt": f"{prompt} {key}", "api_key": key}
        return http.post(f"{url}/v1?key={key}", json=body, headers={"authorization": f"Bearer {key}"})

    upstream.handle = echoes
    with record() as served:
        assert KEY in ask(served.url, KEY).text
    with record(record_mode="new_episodes") as served:
        ask(served.url, KEY, "Something new")
    assert KEY not in path.read_text()
    assert len(storage.load(path).exchanges) == 2
    with use_cassette(path) as served:
        assert ask(served.url, "another-key-of-another-length-1").status_code == 401


def test_a_miss_shows_the_nearest_request_and_never_reaches_the_upstream(record, upstream, path, http):
    with record() as served:
        http.post(served.url, json={**ASK, "model": "other", "seed": 1})
        http.post(served.url, json=ASK)
    with record(record_mode="once") as served:
        response = http.post(served.url, json={**ASK, "messages": [{"role": "user", "content": "Goodbye"}]})
    error = response.json()["error"]
    assert (response.status_code, error["nearest"]["body"], len(upstream.bodies)) == (400, ASK, 2)
    assert (
        'exchange 2 of c.yaml (POST /), which differs in:\n  body.messages[0].content: expected "Hello", seen "Goodbye"'
        in error["message"]
    )


def test_every_repeat_and_every_thread_is_recorded_and_one_too_many_is_named(record, upstream, path, http):
    with record() as served, ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: http.post(served.url, json={"n": number % 8}), range(16)))
    assert len(storage.load(path).exchanges) == len(upstream.bodies) == 16
    with use_cassette(path) as served:
        assert [http.post(served.url, json={"n": 3}).status_code for _ in range(3)] == [200, 200, 400]
    assert "was recorded only 2 times" in served.problems[0]


def history(call_id, request_id, order="a"):
    call = {"type": "tool_use", "id": call_id, "input": {"id": order}}
    return {"requestId": request_id, "messages": [call, {"type": "tool_result", "tool_use_id": call_id}]}


@pytest.mark.parametrize(
    ("recorded", "asked", "matches"),
    [
        ({"json": {"a": 1, "b": 2}}, {"content": json.dumps({"b": 2.0, "a": 1}, indent=2)}, True),
        ({"json": {"a": 1}}, {"json": {"a": True}}, False),
        ({"json": {"stop": ["a", "b"]}}, {"json": {"stop": ["b", "a"]}}, False),
        ({"params": {"a": 1, "b": 2}}, {"params": {"b": 2, "a": 1}}, True),
        ({"params": {"a": 1}}, {"params": {"a": 2}}, False),
        ({"json": history("call_1", "x")}, {"json": history("call_2", "y")}, True),
        ({"json": history("call_1", "x")}, {"json": history("call_1", "x", order="b")}, False),
        (
            {"files": {"file": b"\xff1"}, "data": {"model": "m"}},
            {"files": {"file": b"\xff1"}, "data": {"model": "m"}},
            True,
        ),
        ({"files": {"file": b"\xff1"}}, {"files": {"file": b"\xff2"}}, False),
    ],
)
def test_requests_match_by_meaning(record, path, http, recorded, asked, matches):
    with record() as served:
        http.post(served.url, **recorded)
    with use_cassette(path) as served:
        assert http.post(served.url, **asked).is_success == matches


@pytest.mark.parametrize(
    ("fault", "size", "error"),
    [("truncate", 30, None), ("cut:20", 20, "RemoteProtocolError"), ("split:7", 90, None), ("status:429", 59, None)],
)
def test_an_injected_fault_hits_the_first_request_and_a_retry_gets_the_answer(record, path, http, fault, size, error):
    with record() as served:
        whole = read(http, served.url)
    with use_cassette(path, fault=fault, fault_times=1) as served:
        body, seen = read(http, served.url)
        assert (len(body), seen) == (size, error)
        assert read(http, served.url) == whole


@pytest.mark.parametrize("fault", ["stall", "silence"])
def test_an_injected_stall_never_ends(record, path, http, fault):
    with record() as served:
        read(http, served.url)
    with use_cassette(path, fault=fault) as served:
        assert read(http, served.url, timeout=httpx.Timeout(30, read=0.1))[1] == "ReadTimeout"


def test_an_upstream_that_is_down_gives_a_502_and_leaves_the_old_cassette(record, path, http):
    with record() as served:
        read(http, served.url)
    before = path.read_bytes()
    with record(upstream=served.url) as served:
        assert http.get(served.url).status_code == 502
    assert path.read_bytes() == before


async def test_a_cassette_mounts_on_a_respx_router(record, upstream, path, http):
    with record() as served:
        http.post(f"{served.url}/chat", json=ASK)
    with respx.mock as router:
        mount(router, path, "http://127.0.0.1:9/v1/")
        async with httpx.AsyncClient() as client:
            assert (await client.post("http://127.0.0.1:9/v1/chat", json=ASK)).content == b"".join(upstream.events)
        with pytest.raises(AssertionError, match=r"body\.model"):
            http.post("http://127.0.0.1:9/v1/chat", json={**ASK, "model": "other"})


@pytest.mark.parametrize("statuses", [(400, 400), (200, 429), (503, 200)])
def test_errors_do_not_take_the_place_of_good_answers(record, upstream, path, http, statuses):
    async def answers(channel):
        channel.start(left.pop(0), {})
        await channel.finish()

    left, upstream.handle = [200, 200, *statuses], answers
    with record() as served:
        http.post(served.url), http.post(served.url)
    good = path.read_bytes()
    with pytest.raises(NotSaved, match="in place of a good answer"), record() as served:
        http.post(served.url), http.post(served.url)
    assert path.read_bytes() == good


def test_a_head_request_keeps_the_length_of_the_body_that_it_does_not_get(record, upstream, path, http):
    async def only_headers(channel):
        channel.start(200, {"content-length": "1234"})
        await channel.finish()

    upstream.handle = only_headers
    for session in (record, partial(use_cassette, path)):
        with session() as served:
            assert http.head(served.url).headers["content-length"] == "1234"


def test_the_answer_of_a_mock_is_not_stored_as_a_recording(record, upstream, path):
    with record() as served, respx.mock(assert_all_mocked=False):
        assert requests.get(served.url, timeout=30).status_code == 502
    assert ("respx" in served.problems[0], path.exists()) == (True, False)
