"""A finding's `server.py` plays its exchange with no ocx: a client gets from it what it got in the trial."""

import asyncio
import json
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

import ocx
from ocx.contract.parsing import convert
from ocx.harness.cassette import storage

# It says nothing at all, so that every case is a finding.
MUTE = """
import ocx
class Mute:
    providers = ["openai-chat", "anthropic", "kiro", "cursor", "devin"]
    features = ["tools"]
    def __init__(self, config):
        self.inner = ocx.create(config)
    async def generate(self, request, signal):
        async for event in self.inner.generate(request, signal):
            pass
        yield ocx.TextDelta("Something else.")
        yield ocx.Done("stop")
"""


@contextmanager
def serving(folder):
    # -I and -S: nothing but the standard library can be imported.
    command = [sys.executable, "-I", "-S", folder / "server.py", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.kill()


async def answer(config, request):
    async with ocx.create(config) as adapter:
        return ocx.fold([event async for event in adapter.generate(convert(request, ocx.Request))])


@pytest.mark.parametrize(
    "case",
    [
        "openai-chat/answer.as-expected/text-gzip",
        "openai-chat/answer.reads-back/generated",
        "openai-chat/stream.cut-is-an-error/stream-reset-midway",
        "anthropic/stream.cut-is-an-error/stream-clean-midway",
        "anthropic/deadline.idle/midway",
        "anthropic/errors.status-table/stream-401",
        "kiro/answer.split-anywhere/stream-inside-a-character",
        "devin/answer.large/many-deltas",
        "cursor/answer.large/many-deltas",
        "cursor/stream.cut-is-an-error/stream-cut-midway@http1",
    ],
)
def test_the_server_gives_what_the_case_expects(certify, tmp_path, case):
    (tmp_path / "mute.py").write_text(MUTE.replace('["tools"]', '["tools", "presets"]'))
    done = certify("--adapter=mute.py:Mute", "--case", case, "--repro=out")
    folders = sorted((tmp_path / "out").iterdir())
    assert len(folders) == len(done.report["findings"]) > 0
    readme, cassette = (folders[0] / "README.md").read_text(), storage.load(folders[0] / "cassette.yaml")
    assert str(tmp_path) not in readme
    settings = re.search(r'^\{"baseUrl.*', readme, re.MULTILINE)[0]
    with serving(folders[0]) as url:
        config = json.loads(settings.replace("http://127.0.0.1:8765", url)) | {"adapter": cassette.provider}
        if "timeouts" in config:
            config["timeouts"] = {"idle": 1}
        seen = asyncio.run(answer(config, cassette.steps[0].request))
    if cassette.expect.error:
        assert seen.terminal.code in cassette.expect.error
    else:
        assert (seen.text, seen.terminal.finish) == (cassette.expect.text, cassette.expect.finish)


def test_a_later_run_removes_earlier_findings_and_keeps_other_files(certify, adapter, tmp_path):
    arguments = ("--case=openai-chat/answer.as-expected/cut-tidy", "--repro=out")
    certify(adapter("Cut"), *arguments)
    [folder] = (tmp_path / "out").iterdir()
    helped = subprocess.run(
        [sys.executable, "-I", "-S", folder / "server.py", "--help"], capture_output=True, text=True
    )
    assert "--port" in helped.stdout
    (folder / "mine.py").write_text("kept")
    certify(adapter("Plain"), *arguments)
    assert [path.relative_to(folder) for path in (tmp_path / "out").rglob("*.*")] == [Path("mine.py")]
