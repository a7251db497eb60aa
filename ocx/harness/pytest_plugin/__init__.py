"""The `ocx` mark and its fixtures. Every pytest run loads this module, so it imports no more until a test needs it."""

from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING, Any, Literal

import pytest

if TYPE_CHECKING:
    from ocx.harness.pytest_plugin.run import Run
    from ocx.harness.pytest_plugin.server import OcxServer

_RUN: "pytest.StashKey[Run]" = pytest.StashKey()
_SETTINGS: dict[str, tuple[Literal["string", "args", "linelist", "bool"], str]] = {
    "cassette": ("string", "The cassette's path, from the test's folder."),
    "record_mode": ("string", "none, once, new_episodes or all."),
    "upstream": ("string", "The real server behind ocx_url."),
    "ignore": ("args", "Fields of a request that need not match, such as messages.*.name."),
    "mask": ("linelist", "Regular expressions for text that need not match, one on each line."),
    "match_on": ("args", "The parts of a request that must match."),
    "scrub_env": ("args", "Variables whose values are never stored."),
    "hosts": ("args", "Loopback hosts to catch, such as localhost:11434."),
    "ignore_hosts": ("args", "Hosts to leave alone."),
    "all_played": ("bool", "Fail a test that leaves part of its cassette unplayed."),
    "allow_repeats": ("bool", "Give the last answer again to a request that comes more often than it was recorded."),
    "realtime": ("bool", "Keep the recorded pauses."),
    "fault": ("string", "A fault to put into the answers, or all."),
    "fault_at": ("args", "The numbers of the requests that get the fault."),
    "fault_times": ("string", "How many requests in a row get the fault."),
}


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("ocx").addoption(
        "--ocx-record",
        choices=("none", "once", "new_episodes", "all"),
        help="When a test with the ocx mark may reach real hosts and record. Default: none.",
    )
    for name, (kind, text) in _SETTINGS.items():
        parser.addini(f"ocx_{name}", text, kind, default="" if kind == "string" else False if kind == "bool" else [])


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", f"ocx({', '.join(_SETTINGS)}): replay this test's HTTP traffic, or record it.")


def _run(config: pytest.Config) -> "Run":
    if _RUN not in config.stash:
        from ocx.harness.pytest_plugin.run import Run

        config.stash[_RUN] = Run(config, {name: config.getini(f"ocx_{name}") for name in _SETTINGS})
    return config.stash[_RUN]


def _is_caught(item: pytest.Item) -> bool:
    return bool(item.get_closest_marker("ocx")) or "ocx_server" in getattr(item, "fixturenames", ())


def _follow_marks(item: pytest.Item, *, too_late: bool = False) -> None:
    if item.get_closest_marker("ocx"):
        _run(item.config).follow_marks(item, too_late=too_late)


@pytest.hookimpl(trylast=True)
def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    marks = [*metafunc.definition.iter_markers(), *(mark for call in metafunc._calls for mark in call.marks)]
    faults = [mark.kwargs.get("fault") for mark in marks if mark.name == "ocx"]
    if faults and "all" in [*faults, metafunc.config.getini("ocx_fault")]:
        from ocx.harness.pytest_plugin.sweep import parametrize

        parametrize(metafunc, _run(metafunc.config).ini)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    """Before any test is deselected, so that one that is left out keeps its part of a shared cassette."""
    everywhere = config.getini("ocx_cassette")
    if named := [
        item for item in items if any(everywhere or "cassette" in mark.kwargs for mark in item.iter_markers("ocx"))
    ]:
        _run(config).note_named_cassettes(named)


def pytest_runtest_setup(item: pytest.Item) -> None:
    if _is_caught(item) or _RUN in item.config.stash:
        _run(item.config).begin(item, caught=_is_caught(item))


@pytest.hookimpl(hookwrapper=True)
def pytest_fixture_setup(fixturedef: Any, request: pytest.FixtureRequest) -> Generator[None, Any, None]:
    if fixturedef.scope == "function":
        _follow_marks(request.node)
    run = request.config.stash.get(_RUN, None)
    if run and fixturedef.scope != "function":
        with run.around_wide_fixture(fixturedef, request):
            yield
    else:
        yield


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, Any, None]:
    _follow_marks(item)
    outcome = yield
    _follow_marks(item, too_late=True)
    was_skipped = outcome.excinfo and isinstance(outcome.excinfo[1], pytest.skip.Exception)
    if (run := item.config.stash.get(_RUN, None)) and not was_skipped:
        run.after_call()


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> Generator[None, Any, None]:
    run = item.config.stash.get(_RUN, None)
    problems = run.before_report(item, call) if run else ""
    outcome = yield
    if run:
        run.after_report(item, outcome.get_result(), problems)


@pytest.fixture(autouse=True)
def _ocx(request: pytest.FixtureRequest) -> Iterator[None]:
    """Catches a marked test's traffic, and that of its other fixtures, which all come after this one."""
    if _is_caught(request.node):
        _run(request.config).open()
    yield
    if run := request.config.stash.get(_RUN, None):
        run.close()


@pytest.fixture
def ocx_url(request: pytest.FixtureRequest) -> str:
    """A base URL that replays this test's cassette, or records it from the mark's `upstream`."""
    run = _run(request.config)
    run.begin(request.node, caught=_is_caught(request.node))
    return run.open().url


@pytest.fixture(scope="session")
def ocx_server(request: pytest.FixtureRequest) -> "OcxServer":
    """Scripted replies and the log of requests, for whichever test or fixture is running."""
    from ocx.harness.pytest_plugin.server import OcxServer

    return OcxServer(_run(request.config))
