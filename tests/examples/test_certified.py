"""The guides' examples are certified as a user would certify them: by the command, outside the checkout."""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
GUIDE = EXAMPLES.parent / "docs" / "writing-an-adapter.md"


def certified(folder, *arguments):
    command = [sys.executable, "-m", "ocx", "certify", "--report", "r.json", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    report = json.loads((folder / "r.json").read_text())
    assert report["certified"]
    return report


def passed(report):
    return [case["rule"] for case in report["cases"] if case["outcome"] == "passed"]


def test_the_python_example_is_certified(tmp_path):
    report = certified(tmp_path, "--adapter", f"{EXAMPLES / 'minimal_adapter.py'}:MinimalChat")
    assert report["providers"] == ["openai-chat"]
    assert len(passed(report)) > 200


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js 20")
def test_an_adapter_that_differs_in_every_free_choice_is_certified(tmp_path):
    report = certified(tmp_path, "--adapter-cmd", shlex.join(["node", str(EXAMPLES / "node" / "adapter.mjs")]))
    assert "tools.end-means-safe" in passed(report)
    assert len(passed(report)) > 280


def block(language):
    return GUIDE.read_text().partition(f"```{language}\n")[2].partition("```")[0]


def test_the_guide_shows_the_example_as_it_is():
    assert block("python") == (EXAMPLES / "minimal_adapter.py").read_text()


def test_the_guides_own_provider_is_certified(tmp_path):
    (tmp_path / "minimal_adapter.py").write_text(block("python").replace('("openai-chat",)', '("acme",)'))
    (tmp_path / "cassettes").mkdir()
    (tmp_path / "cassettes" / "text.yaml").write_text(block("yaml"))
    report = certified(tmp_path, "--adapter", "minimal_adapter.py:MinimalChat", "--cassettes", "cassettes")
    assert report["providers"] == ["acme"]
    assert "stream.cut-is-an-error" in passed(report)
