"""The script steps of action.yml, run as GitHub's runner runs them."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
INSTALL, CERTIFY, _ = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"]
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
    done = run(CERTIFY, tmp_path, Path(sys.executable).parent, OCX_ARGUMENTS=arguments)
    assert done.returncode == status, done.stdout + done.stderr
    reports = Path((tmp_path / "output").read_text().strip().removeprefix("reports="))
    assert (tmp_path / "summary").read_text() == "Earlier.\n" + (reports / "report.md").read_text()
    assert len(json.loads((reports / "report.json").read_text())["findings"]) == status
    assert len(list(reports.glob("findings/*/server.py"))) == status
    assert not (tmp_path / "expanded").exists()
