"""Tests with the real Codex CLI, collected only when OCX_CODEX names it or the folder where npm installed it."""

import os

import pytest

collect_ignore_glob = [] if os.environ.get("OCX_CODEX") else ["*"]


@pytest.fixture(autouse=True)
def needs_codex():
    # pytest collects a file that is named on the command line, whatever is ignored.
    if not os.environ.get("OCX_CODEX"):
        pytest.skip("Set OCX_CODEX to run the Codex tests.")
