"""The script steps of action.yml, run as GitHub's runner runs them."""

import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from ocx.harness.cassette import storage
from ocx.harness.cassette.model import Cassette, Exchange, Provenance, WireRequest, json_response
from ocx.harness.playback.response import play
from ocx.harness.server import Server

ROOT = Path(__file__).parents[2]
INSTALL, RUN, _ = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"]
CASE = "openai-chat/stream.cut-is-an-error/stream-clean-midway"


def run(step, folder, python_folder, **variables):
    assert "${{" not in step["run"]
    variables |= {"GITHUB_OUTPUT": "output", "GITHUB_STEP_SUMMARY": "summary", "RUNNER_TEMP": str(folder)}
    variables |= {"GITHUB_ACTION_PATH": str(ROOT), "PATH": f"{python_folder}{os.pathsep}{os.environ['PATH']}"}
    command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
    return subprocess.run(command, cwd=folder, env=os.environ | variables, capture_output=True, text=True)


def test_it_installs_its_own_checkout(tmp_path):
    (tmp_path / "python").write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
    (tmp_path / "python").chmod(0o755)
    assert run(INSTALL, tmp_path, tmp_path).stdout.splitlines() == ["-m", "pip", "install", "--quiet", str(ROOT)]


@pytest.mark.parametrize(("fault", "status"), [("none", 0), ("cut-is-stop", 1)])
def test_it_reports_and_ends_with_the_status_of_the_run(tmp_path, fault, status):
    gateway = f"python {ROOT}/tests/harness/gateway/planted.py {fault}"
    arguments = f'--gateway-cmd "{gateway}"\n--front openai-chat --case {CASE} --model "$(touch expanded)"'
    (tmp_path / "summary").write_text("Earlier.\n")
    done = run(RUN, tmp_path, Path(sys.executable).parent, OCX_ARGUMENTS=arguments)
    assert done.returncode == status, done.stdout + done.stderr
    reports = Path((tmp_path / "output").read_text().strip().removeprefix("reports="))
    assert (tmp_path / "summary").read_text() == "Earlier.\n" + (reports / "report.md").read_text()
    assert len(json.loads((reports / "report.json").read_text())["findings"]) == status
    assert len(list(reports.glob("findings/*/server.py"))) == status
    assert not (tmp_path / "expanded").exists()


@pytest.mark.parametrize(
    ("response", "status", "heading"),
    [
        (json_response({"data": [], "more": 1}), 0, "## Drift: 0 breaking, 1 additive or harmless."),
        (json_response({"data": None}), 1, "## Drift: 1 breaking, 0 additive or harmless."),
        (json_response({"message": "No."}, 401), 2, "## Trouble: no answer could be compared."),
    ],
)
async def test_the_nightly_check_has_a_summary_and_the_status_of_the_run(tmp_path, response, status, heading):
    exchange = Exchange(request=WireRequest("GET", "/v1/models"), response=json_response({"data": []}))
    storage.save(Cassette(version=1, provenance=Provenance("recorded"), exchanges=[exchange]), tmp_path / "old/a.yaml")

    async def handle(channel):
        await play(channel, response if channel.headers["authorization"] == "Bearer the-key" else exchange.response)

    async with Server(handle) as server:
        variables = {"OCX_ARGUMENTS": f"old --upstream {server.url} --key-env KEY --breaking-only", "KEY": "the-key"}
        done = await asyncio.to_thread(
            run, RUN, tmp_path, Path(sys.executable).parent, OCX_COMMAND="resend", **variables
        )
    assert (done.returncode, (tmp_path / "summary").read_text().splitlines()[0]) == (status, heading), done.stderr
    reports = Path((tmp_path / "output").read_text().strip().removeprefix("reports="))
    assert (reports / "recordings/a.yaml").exists() == (status != 2)


def test_a_check_that_cannot_run_says_so(tmp_path):
    python = Path(sys.executable).parent
    assert run(RUN, tmp_path, python, OCX_COMMAND="diff", OCX_ARGUMENTS="none other").returncode == 2
    assert "could not run" in (tmp_path / "summary").read_text()
    assert run(RUN, tmp_path, python, OCX_COMMAND="serve", OCX_ARGUMENTS="").returncode == 2
