"""A test under the ocx mark beside the same test under vcrpy, each in a pytest of its own, with the vendors' SDKs.

Both record from one local server that stands in for hosts under .test. A test's time is the wall time of its setup,
call and teardown.
"""

import asyncio
import json
import os
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from benchmarks.tables import duration, ratio, table
from benchmarks.workloads import words
from ocx.contract.request import Request
from ocx.harness.cassette.model import WireRequest
from ocx.harness.kit.script import Script
from ocx.harness.playback.response import play
from ocx.harness.server import Channel
from ocx.harness.server.proxy import ProxyServer
from ocx.harness.wires import wire_of

_REPEATS = 8
# Each tool's mark, and the option that loads its plugin.
_TOOLS = {"ocx": ("ocx", "-pocx"), "vcrpy": ("vcr", "-pvcr_plugin")}
_VCR_PLUGIN = """
import pytest, vcr

def pytest_addoption(parser):
    parser.addoption("--ocx-record", default="none")

def pytest_configure(config):
    config.addinivalue_line("markers", "vcr")

@pytest.fixture(autouse=True)
def cassette(request):
    with vcr.use_cassette(f"cassettes/{request.node.name}.yaml", record_mode=request.config.option.ocx_record):
        yield
"""
_TITLES = {
    "whole": "openai, one whole answer",
    "short": "openai, a stream of 20 events",
    "long": "openai, a stream of 2,000 events",
    "agent": "openai, five turns with a growing history",
    "new_client": "openai, a new client and 20 events",
    "in_a_loop": "openai, a new async client and 20 events",
    "anthropic": "anthropic, a stream of 200 events",
}
_CONFTEST = """
import json
def pytest_runtest_logreport(report):
    with open("times", "a") as file:
        print(json.dumps([report.nodeid, report.duration]), file=file)
"""
_TESTS = """
import asyncio, anthropic, openai, pytest
pytestmark = [pytest.mark.MARK, pytest.mark.parametrize("repeat", range(REPEATS))]
OPTIONS = dict(base_url="https://api.openai.test/v1", api_key="benchmark-key-0123456789")
OPENAI = openai.OpenAI(**OPTIONS)
ANTHROPIC = anthropic.Anthropic(**OPTIONS | {"base_url": "https://api.anthropic.test"})
HELLO = [{"role": "user", "content": "Hello"}]

def streamed(client, size, messages=HELLO):
    chunks = client.chat.completions.create(model=str(size), messages=messages, stream=True)
    assert sum(bool(chunk.choices and chunk.choices[0].delta.content) for chunk in chunks) == size

def test_whole(repeat):
    assert OPENAI.chat.completions.create(model="20", messages=HELLO).choices[0].message.content

def test_short(repeat): streamed(OPENAI, 20)
def test_long(repeat): streamed(OPENAI, 2000)
def test_new_client(repeat): streamed(openai.OpenAI(**OPTIONS), 20)

def test_agent(repeat):
    for turn in range(1, 6):
        streamed(OPENAI, 50, [{"role": "user", "content": "A long result. " * 200}] * turn)

def test_in_a_loop(repeat):
    async def main():
        async with openai.AsyncOpenAI(**OPTIONS) as client:
            chunks = await client.chat.completions.create(model="20", messages=HELLO, stream=True)
            assert [each async for each in chunks]
    asyncio.run(main())

def test_anthropic(repeat):
    with ANTHROPIC.messages.stream(model="200", max_tokens=999, messages=HELLO) as stream:
        assert len(list(stream.text_stream)) == 200
"""


async def _provider(channel: Channel) -> None:
    """The model's name is the number of events that it sends."""
    asked = json.loads(await channel.body())
    wire = wire_of(WireRequest(channel.method, channel.path))
    assert wire
    request = Request(asked["model"], stream=bool(asked.get("stream")))
    await play(channel, wire.encode(Script(words(int(request.model))), request))


async def _pytest(folder: Path, *options: str, **variables: str) -> float:
    """The wall time of the whole process."""
    env = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    env |= {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", **variables}
    (folder / "times").write_text("")
    began = time.perf_counter()
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "pytest", "-qx", *options, cwd=folder, env=env, stdout=asyncio.subprocess.PIPE
    )
    output, _ = await process.communicate()
    if process.returncode:
        raise SystemExit(output.decode())
    return time.perf_counter() - began


async def _record(root: Path) -> None:
    async with ProxyServer(_provider, print) as server:
        (root / "trusted.pem").write_text(server.authority.certificate)
        for tool, (mark, plugin) in _TOOLS.items():
            (folder := root / tool).mkdir()
            (folder / "conftest.py").write_text(_CONFTEST)
            (folder / "test_app.py").write_text(_TESTS.replace("MARK", mark).replace("REPEATS", str(_REPEATS)))
            (folder / "vcr_plugin.py").write_text(_VCR_PLUGIN)
            variables = {"HTTPS_PROXY": server.url, "SSL_CERT_FILE": str(root / "trusted.pem")}
            await _pytest(folder, plugin, "--ocx-record=once", **variables)


async def marks(rounds: int) -> str:
    samples: dict[str, dict[str, list[float]]] = {title: defaultdict(list) for title in _TITLES.values()}
    whole_runs = {"A whole run of one test": ("-k", "short and 0"), f"A whole run of all {len(_TITLES) * _REPEATS}": ()}
    samples |= {title: defaultdict(list) for title in whole_runs}
    with tempfile.TemporaryDirectory() as root:
        await _record(Path(root))
        for tool in [*_TOOLS] * -(-rounds // 3):
            for title, selection in whole_runs.items():
                samples[title][tool].append(await _pytest(Path(root, tool), _TOOLS[tool][1], *selection))
            tests: dict[str, float] = defaultdict(float)
            for test, seconds in map(json.loads, Path(root, tool, "times").read_text().splitlines()):
                tests[test] += seconds
            for test, seconds in tests.items():
                samples[_TITLES[test.partition("::test_")[2].partition("[")[0]]][tool].append(seconds)
    medians = {title: {tool: median(each) for tool, each in row.items()} for title, row in samples.items()}
    return table(
        [
            {
                "Test": title,
                **{tool: duration(each) for tool, each in row.items()},
                "ocx ÷ vcrpy": ratio(row["ocx"], row["vcrpy"]),
            }
            for title, row in medians.items()
        ]
    )
