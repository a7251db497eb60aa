"""Tests with Cursor's own SDK, collected only when OCX_CURSOR_SDK names the folder where npm installed it.

The SDK is proprietary, so nothing of it is in this repository. It always runs in a network namespace of its own, which
has loopback alone, with a throw-away home and working folder. `tox -e cursor` installs it and runs these tests.
"""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

SDK_VERSION = "1.5.3"
OLDEST_NODE = (22, 13)
LOOPBACK_ONLY = ["unshare", "-rn", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]

collect_ignore_glob = [] if os.environ.get("OCX_CURSOR_SDK") else ["*"]


def refusal(folder):
    """Why the SDK cannot be run here, if there is a reason."""
    if missing := [program for program in ("node", "unshare", "ip") if not shutil.which(program)]:
        return f"The Cursor SDK's tests need Linux, and these programs on PATH: {', '.join(missing)}."
    node = subprocess.run(["node", "--version"], capture_output=True, text=True, check=True).stdout.strip()
    if tuple(map(int, node.removeprefix("v").split(".")[:2])) < OLDEST_NODE:
        return f"@cursor/sdk needs Node {OLDEST_NODE[0]}.{OLDEST_NODE[1]} or later, and the node on PATH is {node}."
    manifest = folder / "node_modules" / "@cursor" / "sdk" / "package.json"
    found = json.loads(manifest.read_text())["version"] if manifest.exists() else "none"
    if found != SDK_VERSION:
        return f"These tests are for @cursor/sdk {SDK_VERSION}, and {folder} has {found}. `tox -e cursor` installs it."
    if (trial := subprocess.run([*LOOPBACK_ONLY, "true"], capture_output=True, text=True)).returncode:
        return f"The SDK is run only in a network namespace, and none can be made here: {trial.stderr.strip()}"
    return None


@pytest.fixture(scope="session", autouse=True)
def sdk_folder():
    # pytest collects a file that is named on the command line, whatever is ignored.
    if not os.environ.get("OCX_CURSOR_SDK"):
        pytest.skip("Set OCX_CURSOR_SDK to run the Cursor SDK's tests.")
    folder = Path(os.environ["OCX_CURSOR_SDK"]).expanduser().resolve()
    if reason := refusal(folder):
        pytest.exit(reason, returncode=pytest.ExitCode.USAGE_ERROR)
    return folder


@pytest.fixture(scope="session")
def isolated(sdk_folder, tmp_path_factory):
    """Runs a command that loads the SDK. It gets none of our environment but PATH."""

    def run(*command):
        home, work, temporary = (str(tmp_path_factory.mktemp(name)) for name in ("home", "work", "tmp"))
        env = {"PATH": os.environ["PATH"], "HOME": home, "TMPDIR": temporary, "OCX_CURSOR_SDK": str(sdk_folder)}
        return subprocess.run(
            [*LOOPBACK_ONLY, *command], cwd=work, env=env, capture_output=True, text=True, timeout=900
        )

    return run
