"""Tests in which AWS's own client judges the Kiro kit and adapter. OCX_AWS_CLIENT names the folder where npm put it."""

import json
import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session", autouse=True)
def installed():
    """The client's manifest. A folder that does not hold the client is a failure, and no reason to skip."""
    if not (folder := os.environ.get("OCX_AWS_CLIENT")):
        pytest.skip("Set OCX_AWS_CLIENT, or run tox -e aws-client.")
    return json.loads(Path(folder, "node_modules/@aws/codewhisperer-streaming-client/package.json").read_text())


@pytest.fixture(scope="session")
def referee():
    """`referee(jobs)` gives the result of each job of `referee.mjs`, under the same key."""

    def run(jobs):
        command = ["node", Path(__file__).with_name("referee.mjs")]
        given = json.dumps([*jobs.values()]).encode()
        done = subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True, timeout=120)
        return dict(zip(jobs, json.loads(done.stdout), strict=True))

    return run
