"""`ocx record`, `ocx replay` and the `ocx_url` fixture, each in a process of its own."""

import signal
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

import ocx
from ocx.harness.cassette import storage
from ocx.harness.cassette.storage import shipped

OCX = [sys.executable, "-m", "ocx"]


@contextmanager
def running(*arguments, stop=signal.SIGTERM):
    with subprocess.Popen([*OCX, *arguments], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.send_signal(stop)
        assert process.wait(30) == (-stop if stop == signal.SIGKILL else 0)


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
    with running("replay", tmp_path) as url:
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

    with running("replay", source) as fake, running("record", "--upstream", fake, "--out", out) as url:
        assert await turn(url, "the-first-key-0123456789") == (expected, "done")
    assert "the-first-key" not in repr(storage.load(out)) + out.read_text()
    with running("replay", out) as url:
        assert await turn(url, "another-key-0123") == (expected, "done")


PROJECT = """
import os, sys, httpx, pytest
pytestmark = pytest.mark.ocx(upstream=os.environ["UPSTREAM"])

def test_nothing_more_is_loaded_until_it_is_used():
    assert "ocx.harness.cassette.model" not in sys.modules or "PYTEST_XDIST_WORKER" in os.environ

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
