"""Real servers for the live tests, which are collected only when OCX_LIVE_DIR names a folder to install them in."""

import os
from contextlib import nullcontext
from pathlib import Path

import pytest

from . import servers

collect_ignore_glob = [] if os.environ.get("OCX_LIVE_DIR") else ["*"]


@pytest.fixture(scope="session")
def live_dir():
    # pytest collects a file that is named on the command line, whatever is ignored.
    if not os.environ.get("OCX_LIVE_DIR"):
        pytest.skip("Set OCX_LIVE_DIR to run the live tests.")
    return Path(os.environ["OCX_LIVE_DIR"]).expanduser().resolve()


@pytest.fixture(scope="session")
def ollama(live_dir):
    url = os.environ.get("OCX_LIVE_OLLAMA")
    with nullcontext(servers.running_ollama(url)) if url else servers.serve_ollama(live_dir) as server:
        yield server


@pytest.fixture(scope="session")
def llama_cpp(live_dir):
    url, key = os.environ.get("OCX_LIVE_LLAMA_CPP"), os.environ.get("OCX_LIVE_KEY")
    with nullcontext(servers.running_llama_cpp(url, key)) if url else servers.serve_llama_cpp(live_dir) as server:
        yield server
