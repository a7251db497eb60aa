"""`ocx record`, `ocx replay`, `ocx run` and the `ocx_url` fixture, each in a process of its own."""

import asyncio
import resource
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import httpx
import openai
import pytest

import ocx
from ocx.harness.cassette import storage
from ocx.harness.cassette.storage import shipped

OCX = [sys.executable, "-m", "ocx"]


@contextmanager
def running(*arguments, stop=signal.SIGTERM, status=0, printed=None, **options):
    with subprocess.Popen([*OCX, *arguments], stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.send_signal(stop)
        assert process.wait(30) == (-stop if stop == signal.SIGKILL else status)
        if printed is not None:
            printed += process.stdout.read().splitlines()


def test_a_kill_loses_no_finished_exchange_and_nothing_is_overwritten_unasked(upstream, tmp_path):
    out = tmp_path / "c.yaml"
    record = ("record", "--upstream", f"{upstream.url}/", "--out", out)
    with running(*record, stop=signal.SIGKILL) as url:
        httpx.get(f"{url}/one")
    refused = subprocess.run([*OCX, *record], capture_output=True, text=True, timeout=60)
    assert (refused.returncode, "already exists" in refused.stderr) == (2, True)
    with running(*record, "--append", stop=signal.SIGINT) as url:
        httpx.get(f"{url}/two")
    assert [each.request.path for each in storage.load(out).exchanges] == ["/one", "/two"]
    with running("replay", tmp_path, status=1) as url:
        assert [httpx.get(f"{url}/{name}").status_code for name in ("two", "two", "three")] == [200, 200, 400]


@pytest.mark.parametrize("provider", ["cursor", "devin", "kiro"])
async def test_a_binary_turn_is_recorded_without_its_key_and_replays_under_another(provider, tmp_path):
    source = shipped("cassettes") / provider / {"cursor": "blob-set-then-fetched.yaml"}.get(provider, "text.yaml")
    out, expected = tmp_path / "c.yaml", storage.load(source).expect.text

    async def turn(url, key):
        async with ocx.create({"adapter": provider, "baseUrl": url, "apiKey": key}) as adapter:
            request = ocx.Request("test-model", [ocx.Message("user", "hi")])
            answer = ocx.fold([event async for event in adapter.generate(request)])
        return answer.text, answer.terminal.type

    # Devin's client asks for a JWT first, and Cursor's for the models, which these cassettes do not hold.
    source_server = running("replay", source, status=int(provider != "kiro"))
    with source_server as fake, running("record", "--upstream", fake, "--out", out) as url:
        assert await turn(url, "the-first-key-0123456789") == (expected, "done")
    assert "the-first-key" not in repr(storage.load(out)) + out.read_text()
    with running("replay", out) as url:
        assert await turn(url, "another-key-0123") == (expected, "done")


PROJECT = """
import os, httpx, pytest
pytestmark = pytest.mark.ocx(upstream=os.environ["UPSTREAM"])

@pytest.mark.parametrize("path", ["/a", ":a"])
def test_sync(ocx_url, path):
    httpx.post(ocx_url, json={"path": path, "prompt": os.environ["PROMPT"]})

@pytest.mark.asyncio
async def test_async(ocx_url):
    async with httpx.AsyncClient() as client:
        assert (await client.get(ocx_url)).text.startswith("data:")
"""


def test_the_fixture_records_only_when_asked_and_a_swallowed_miss_fails_the_test(upstream, tmp_path, monkeypatch):
    (tmp_path / "test_app.py").write_text(PROJECT)
    (tmp_path / "conftest.py").write_text("def pytest_addoption(parser):\n    parser.addoption('--provider')\n")
    monkeypatch.setenv("UPSTREAM", upstream.url)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.delenv("PYTEST_XDIST_WORKER", raising=False)

    def run(prompt, *options):
        monkeypatch.setenv("PROMPT", prompt)
        command = [sys.executable, "-m", "pytest", "-pocx", "-pasyncio", "-pxdist", *options]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)

    assert ("--ocx-record=once" in run("Hello").stdout, upstream.bodies) == (True, [])
    assert run("Hello", "--ocx-record=once", "-n2").returncode == 0
    assert len(list(tmp_path.glob("cassettes/test_app/*.yaml"))) == len(upstream.bodies) == 3
    assert run("Hello").returncode == 0
    changed = run("Goodbye")
    assert (changed.returncode, len(upstream.bodies)) == (1, 3)
    assert 'expected "Hello", seen "Goodbye"' in changed.stdout


CHUNK = b'data: {"choices":[{"index":0,"delta":{"content":"Hi"},"finish_reason":"stop"}]}\n\n'


@pytest.mark.parametrize("pause", [0.005, 0.2, None])
def test_an_answer_that_the_sdk_leaves_at_its_last_event_is_stored_whole(upstream, tmp_path, pause):
    async def ends_late(channel):
        channel.start(200, {"content-type": "text/event-stream"})
        await channel.write(CHUNK)
        await channel.write(b"data: [DONE]\n\n")
        await asyncio.sleep(pause or 0)
        await channel.finish("clean" if pause else "stall")

    upstream.handle, out = ends_late, tmp_path / "c.yaml"
    # Only a short pause is sure to be waited for on a busy machine.
    stop = signal.SIGKILL if pause == 0.005 else signal.SIGTERM
    with running("record", "--upstream", upstream.url, "--out", out, stop=stop) as url:
        stream = openai.OpenAI(base_url=url, api_key="k").chat.completions.create(model="m", messages=[], stream=True)
        assert len(list(stream)) == 1
    stored = storage.load(out).response
    assert (stored.body, stored.ending) == (CHUNK + b"data: [DONE]\n\n", "clean")


def test_record_prints_a_line_for_each_exchange_and_refuses_a_second_recorder(upstream, tmp_path, run_ocx):
    record, printed = ("record", "--upstream", upstream.url, "--out", tmp_path / "c.yaml", "--append"), []
    with running(*record, printed=printed) as url:
        httpx.get(f"{url}/one?key=a-secret")
        httpx.post(f"{url}/two")
        second = run_ocx(*record)
    assert printed[:2] == ["1: GET /one -> 200, 90 bytes", "2: POST /two -> 200, 90 bytes"]
    assert (second.returncode, "another recorder" in second.stderr) == (2, True)


def test_a_full_disk_is_an_error_and_the_count_is_right(upstream, tmp_path):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))

    out, printed = tmp_path / "c.yaml", []
    record = ("record", "--upstream", upstream.url, "--out", out)
    with running(*record, status=1, printed=printed, preexec_fn=small_disk, stderr=subprocess.DEVNULL) as url:
        assert httpx.post(url, content="small").is_success
        assert httpx.post(url, content="large " * 2000).is_success
    assert (printed[-1], len(storage.load(out).exchanges)) == (f"Exchanges in {out}: 1", 1)


def test_replay_refuses_an_empty_folder(run_ocx, tmp_path):
    refused = run_ocx("replay", tmp_path)
    assert (refused.returncode, "holds no cassette" in refused.stderr) == (2, True)


def python(code):
    return sys.executable, "-c", f"import sys, urllib.request as web\n{code}"


FETCH = "try: web.urlopen('https://api.one.test/')\nexcept OSError: pass\n"


def test_run_exits_with_the_programs_status_or_with_1_after_a_miss(run_ocx):
    assert run_ocx("run", "--cassette", "c.yaml", "--", *python("sys.exit(7)")).returncode == 7
    assert run_ocx("run", "--cassette", "c.yaml", "--", *python("import os; os.kill(os.getpid(), 9)")).returncode == 137
    assert run_ocx("run", "--cassette", "c.yaml", "--", "no-such-program").returncode == 127
    swallowed = run_ocx("run", "--cassette", "c.yaml", "--", *python(FETCH))
    assert (swallowed.returncode, "--record once" in swallowed.stderr) == (1, True)


def test_a_failed_program_changes_no_cassette_and_a_stopped_one_keeps_its_recording(internet, run_ocx, tmp_path):
    out = tmp_path / "c.yaml"
    failed = run_ocx("run", "--cassette", out, "--record", "once", "--", *python(f"{FETCH}sys.exit(3)"))
    assert (failed.returncode, len(internet.bodies), out.exists()) == (3, 1, False)
    server = python(f"{FETCH}print('ready', flush=True); import time; time.sleep(60)")
    with running("run", "--cassette", out, "--record", "once", "--", *server, status=128 + signal.SIGTERM):
        pass
    assert len(storage.load(out).exchanges) == 1


NODE_TEST = """
import assert from "node:assert";
import test from "node:test";

test("the answer is a stream", async () => {
  const response = await fetch("https://api.openai.test/v1", { method: "POST", body: process.env.PROMPT });
  assert.match(await response.text(), /^data:/);
});
"""


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
def test_a_node_test_passes_under_ocx_run(internet, run_ocx, tmp_path, monkeypatch):
    (tmp_path / "app.test.mjs").write_text(NODE_TEST)
    command = ("--cassette", "c.yaml", "--", "node", "--test")
    monkeypatch.setenv("PROMPT", "Hello")
    assert run_ocx("run", "--record", "once", *command).returncode == 0
    internet.unplug()
    assert run_ocx("run", *command).returncode == 0
    monkeypatch.setenv("PROMPT", "Goodbye")
    assert (run_ocx("run", *command).returncode, internet.bodies) == (1, [b"Hello"])
