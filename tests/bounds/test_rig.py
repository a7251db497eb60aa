"""The rig's checks at a tenth of their size. It judges endings and memory here, never time."""

import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="memory and sockets are read from /proc")

# One route for each reader; the others differ from these only in how a request leaves.
READERS = ("openai-chat", "openai-responses", "anthropic", "google", "ollama-native", "kiro", "cursor", "devin")
TRANSPORTS = ("openai-chat", "openai-chat/aiohttp", "cursor", "cursor/http1")
CHECKS = {
    "floods": (*READERS, "openai-responses/relay", "openai-chat/aiohttp"),
    "sizes": READERS,
    "recordings": ("cursor",),
    "crowds": TRANSPORTS,
    "churn": TRANSPORTS,
}


@pytest.mark.parametrize("check", CHECKS)
def test_the_bounds_hold(check):
    wires = [f"--wire={wire}" for wire in CHECKS[check]]
    command = [sys.executable, Path(__file__).with_name("rig"), "--small", f"--check={check}", *wires]
    rig = subprocess.run(command, capture_output=True, text=True)
    assert [line for line in rig.stderr.splitlines() if '"fault"' in line] == []
    assert rig.returncode == 0, rig.stderr
    assert all(f'"wire": "{wire}"' in rig.stderr for wire in CHECKS[check])
