"""examples/agents does what docs/testing-agents.md says. One process runs every step, since the SDKs load slowly."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
STEPS = """
import runpy, shutil, pytest, agents, record

print("STEP with the fix, on the shipped cassettes")
pytest.main(["-q"])
print("STEP recording")
shutil.rmtree("cassettes")
record.record()
print("STEP without the fix, on the new cassettes, once the fake has stopped")
agents.CHECK_THE_END = False
pytest.main(["-q", "--tb=short", "-k", "truncate or cleanup"])
print("STEP without ocx")
runpy.run_path("without_ocx.py", run_name="__main__")
"""


def test_the_sweep_finds_a_cut_off_call_and_passes_with_the_fix(tmp_path):
    for sdk in ("anthropic", "openai", "pydantic_ai"):
        if not importlib.util.find_spec(sdk):
            pytest.skip(f"{sdk} is not installed")
    folder = shutil.copytree(ROOT / "examples/agents", tmp_path / "agents", ignore=shutil.ignore_patterns("*cache*"))
    env = {name: value for name, value in os.environ.items() if not re.search("(?i)^pytest_|_proxy$|^trust_", name)}
    env |= {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": "-p ocx"}
    done = subprocess.run(
        [sys.executable, "-c", STEPS], cwd=folder, env=env, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr
    _, fixed, recording, trusting, without_ocx = re.split(r"STEP .*\n", done.stdout)

    assert re.search(r"^60 passed", fixed, re.MULTILINE), fixed
    assert re.search(r"^6 passed", recording, re.MULTILINE), recording
    manual = (ROOT / "docs/testing-agents.md").read_text("utf-8")
    assert re.findall(r"FAILED \S+", trusting) == re.findall(r"FAILED \S+", manual) != [], trusting
    assert "assert [('logs', 0)] in" in trusting and "5 failed, 7 passed" in trusting
    assert without_ocx.splitlines() == [
        "on_anthropic, cut in the call: runs delete_files('logs', older_than_days=0)",
        "on_anthropic, cut in the text: returns 'I deleted 12'",
        "on_openai, cut in the call: raises JSONDecodeError",
        "on_openai, cut in the text: returns 'I deleted 12'",
        "on_pydantic_ai, cut in the call: asks the model again",
        "on_pydantic_ai, cut in the text: returns 'I deleted 12'",
    ]
