import json
import subprocess
import sys

import pytest


@pytest.fixture
def run_ocx(tmp_path):
    """Runs the command in an empty folder, as a user would."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "ocx", *map(str, arguments)]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300, **options)

    return run


@pytest.fixture
def certify(run_ocx, tmp_path):
    """The finished process, with its JSON report as `.report` and each case's outcome as `.outcomes`."""

    def run(*arguments):
        done = run_ocx("certify", "--report", "r.json", *arguments)
        done.report = json.loads((tmp_path / "r.json").read_text())
        done.outcomes = {case["id"]: case["outcome"] for case in done.report["cases"]}
        return done

    return run
