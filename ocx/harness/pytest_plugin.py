"""The `ocx_url` fixture. Every pytest run loads this module, so it imports nothing more until a test asks for it."""

from collections.abc import Iterator
from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("ocx").addoption(
        "--ocx-record",
        choices=("none", "once", "new_episodes", "all"),
        help="When the ocx_url fixture may reach its upstream and record. Default: none.",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers",
        "ocx(upstream, cassette, record_mode, realtime, allow_repeats, fault, fault_times): settings for ocx_url.",
    )


@pytest.fixture
def ocx_url(request: pytest.FixtureRequest) -> Iterator[str]:
    """A base URL that replays this test's cassette, or records it. A miss fails the test."""
    from ocx.harness.replay.session import use_cassette

    # A test's own mark is laid over its class's and its module's.
    marks = reversed(list(request.node.iter_markers("ocx")))
    settings = {name: value for mark in marks for name, value in mark.kwargs.items()}
    if mode := request.config.getoption("--ocx-record"):
        settings["record_mode"] = mode
    path = request.path.parent / (settings.pop("cassette", None) or _default_path(request))
    with use_cassette(path, **settings) as served:
        yield served.url
    if served.problems:
        advice = f"The cassette is {path}. To record, run with --ocx-record={'all' if path.exists() else 'once'}."
        pytest.fail("\n".join([*dict.fromkeys(served.problems), advice]), pytrace=False)


def _default_path(request: pytest.FixtureRequest) -> Path:
    import re
    from hashlib import sha256

    name = ".".join(node.name for node in request.node.listchain() if isinstance(node, pytest.Class | pytest.Item))
    safe = re.sub(r"[^\w.\[\]-]", "_", name)[:120]
    # Two tests must not share a file because their odd characters were replaced alike.
    unique = safe if safe == name else f"{safe}-{sha256(name.encode()).hexdigest()[:8]}"
    return Path("cassettes", request.path.stem, f"{unique}.yaml")
