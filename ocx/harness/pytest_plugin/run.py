"""The sessions of one pytest run, and how their problems become the failure of a test, once.

Each marked test has a session. So has each fixture of wider scope that is set up for such a test, with a cassette
of its own: in the test's cassette, its requests would depend on which test happened to run first.
"""

import inspect
import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any
from unittest import TestCase

import pytest

from ocx.harness.cassette.compare import terminal_safe
from ocx.harness.cassette.storage import CassetteError
from ocx.harness.playback.response import play
from ocx.harness.pytest_plugin.marks import cassette_of, from_ini, name_of, settings_of, tag_of
from ocx.harness.pytest_plugin.sweep import swept
from ocx.harness.record.merge import NotSaved
from ocx.harness.replay.background import run_in_background
from ocx.harness.replay.matching.miss import Miss
from ocx.harness.replay.scripted import Reply
from ocx.harness.replay.session import Session
from ocx.harness.replay.settings import Settings
from ocx.harness.server import Channel, Server


@dataclass
class _Test:
    item: pytest.Item
    is_caught: bool
    marks: int
    """How many ocx marks have been heeded."""
    session: Session | None = None
    sessions: list[Session] = field(default_factory=list)
    """Those whose problems are this test's."""
    using: ExitStack = field(default_factory=ExitStack)
    passed: bool = False
    failed: bool = False


@dataclass(eq=False)
class _Fixture:
    name: str
    session: Session
    first_user: pytest.Item
    tearing_down: ExitStack = field(default_factory=ExitStack)
    had_problems: bool = False
    has_served: bool = False
    """Whether a test that uses it has passed."""


class Run:
    """Its methods are called in the order in which they stand."""

    def __init__(self, config: pytest.Config, ini: dict[str, Any]) -> None:
        self.ini = from_ini(ini)
        self._config = config
        self._test: _Test | None = None
        self._in_use: list[Session] = []
        self._fixtures: list[_Fixture] = []
        self._replies: list[Reply] = []
        self._users: dict[Path, set[str]] = defaultdict(set)
        self._new: set[Path] = set()

    def note_named_cassettes(self, items: list[pytest.Item]) -> None:
        """Under xdist every worker has collected before any test runs, so they all note the same."""
        for item in items:
            try:
                path = cassette_of(item.path, name := self._name(item), settings_of(item, self.ini)).resolve()
            except ValueError:
                continue  # It is reported when the test runs.
            self._users[path].add(tag_of(item.path, name))
        self._new = {path for path in self._users if not path.exists()}

    def begin(self, item: pytest.Item, *, caught: bool) -> None:
        if not self._test or self._test.item is not item:
            self._test = _Test(item, caught, len(list(item.iter_markers("ocx"))) if caught else 0)
        if caught:
            self._session_of(self._test)

    @contextmanager
    def around_wide_fixture(self, fixturedef: Any, request: pytest.FixtureRequest) -> Iterator[None]:
        """The fixture's session is in use while it is set up, and again while it is torn down."""
        test = self._test
        if not (test and test.is_caught and test.session):
            yield
            return
        try:
            session = self._fixture_session(test, test.session.settings, fixturedef, request)
        except (ValueError, CassetteError) as error:
            test.session.problems.append(str(error))
            session = _session_with_no_cassette()
        self._fixtures.append(fixture := _Fixture(fixturedef.argname, session, test.item))
        # Finalizers run last to first, and the fixture's own comes between these.
        request.addfinalizer(lambda: self._end_fixture(fixture))
        with self._using(session, catching=True):
            yield
        fixture.had_problems = bool(session.problems)
        request.addfinalizer(lambda: fixture.tearing_down.enter_context(self._using(session, catching=True)))

    def follow_marks(self, item: pytest.Item, *, too_late: bool = False) -> None:
        """A fixture may add a mark to its test. That is obeyed if the test has not used its session yet."""
        self.begin(item, caught=False)
        test = self._test
        if not test or test.marks == (marks := len(list(item.iter_markers("ocx")))):
            return
        if too_late or (test.session and test.session.is_used):
            session = test.session or _session_with_no_cassette()
            session.problems.append("The ocx mark was added too late to take effect. Put it on the test itself.")
            test.sessions += [session] * (session not in test.sessions)
        else:
            self.close()
            test.session, test.is_caught = None, True
            try:
                self.open()
            except pytest.fail.Exception as error:  # A hook may not raise here, and nothing is to leave meanwhile.
                test.session = _session_with_no_cassette()
                self.open().problems.append(str(error))
        test.marks = marks

    def open(self) -> Session:
        """The session of the fixture or the test that is running."""
        if not self._in_use:
            if not (test := self._test):
                raise RuntimeError("ocx_server works only while a test or its fixtures run.")
            test.using.enter_context(self._using(self._session_of(test), catching=test.is_caught))
        return self._in_use[-1]

    def after_call(self) -> None:
        if self._test and self._test.session:
            self._test.session.check_faults()

    def close(self) -> None:
        if self._test and self._test.session:
            self._test.using.close()
            self._test.session.stop()

    def before_report(self, item: pytest.Item, call: pytest.CallInfo[None]) -> str:
        """Makes a phase fail that had problems and would pass. Gives those that are still to be shown."""
        test = self._test
        if not test or test.item is not item or (call.when == "setup" and not call.excinfo):
            return ""
        if call.when == "teardown" and test.session and test.passed and not (test.failed or call.excinfo):
            test.session.check_played()
            if not any(each.problems for each in test.sessions):
                _save(test.session)
        problems = terminal_safe("\n".join(line for each in test.sessions for line in _taken_problems(each)))
        has_failed = call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception)
        if not problems or has_failed or test.failed:
            return problems
        call.excinfo = pytest.CallInfo.from_call(lambda: pytest.fail(problems, pytrace=False), call.when).excinfo
        return problems

    def after_report(self, item: pytest.Item, report: pytest.TestReport, problems: str) -> None:
        test = self._test
        if not test or test.item is not item:
            return
        test.passed |= report.when == "call" and report.passed
        test.failed |= report.failed
        for fixture in self._fixtures if test.passed and not test.failed else ():
            fixture.has_served |= fixture.first_user is item or fixture.name in getattr(item, "fixturenames", ())
        shown = [problems] if problems and problems.partition("\n")[0] not in report.longreprtext[:2000] else []
        if report.failed and test.session and test.session.recorded and report.when == "call":
            shown.append(f"{test.session.path} is unchanged, since the test failed.")
        if shown and hasattr(report.longrepr, "addsection"):
            report.longrepr.addsection("ocx", "\n".join(shown))  # type: ignore[union-attr]
        if report.when == "teardown":
            self._test = None

    @cached_property
    def url(self) -> str:
        """One base URL for the whole run, so that a client can outlive a test."""
        server = run_in_background(Server(self._handle, keeps_redirects=True).__aenter__())
        self._config.add_cleanup(lambda: run_in_background(server.__aexit__()))
        return server.url

    async def _handle(self, channel: Channel) -> None:
        for session in self._in_use[-1:]:
            return await session.handle(channel)
        miss = Miss("this URL answers only in a test that has the ocx mark or one of its fixtures.")
        return await play(channel, miss.response)

    @contextmanager
    def _using(self, session: Session, *, catching: bool) -> Iterator[None]:
        if self._test and session not in self._test.sessions:
            self._test.sessions.append(session)
        self._in_use.append(session)
        try:
            with session.catching() if catching else ExitStack():
                yield
        finally:
            self._in_use.remove(session)

    def _name(self, item: pytest.Item) -> str:
        return variant.name if (variant := swept(item)) else name_of(item)

    def _session_of(self, test: _Test) -> Session:
        try:
            test.session = test.session or self._test_session(test)
        except (ValueError, CassetteError) as error:
            raise pytest.fail.Exception(terminal_safe(f"ocx: {error}"), pytrace=False) from None
        return test.session

    def _test_session(self, test: _Test) -> Session:
        item, name, variant = test.item, self._name(test.item), swept(test.item)
        given = settings_of(item, self.ini)
        path = cassette_of(item.path, name, given)
        tag = tag_of(item.path, name) if given.pop("cassette", None) else ""
        is_swept = given.get("fault") == "all"
        if variant:
            given |= {"fault": variant.fault, "fault_at": variant.request, "record_mode": "none"}
        elif is_swept:
            given |= {"fault": None, "fault_at": None, "fault_times": None}
        file = path.resolve()
        has_company = len(self._users.get(file, ())) > 1
        if given.get("record_mode") == "once" and has_company and file in self._new:
            given["record_mode"] = "all"  # Another test of this run may have begun the file.
        # If tests were picked by their ids, the others that name this cassette were never collected.
        shared = has_company or (bool(tag) and any("::" in each for each in self._config.args))
        session = Session(path, Settings.of(given), test=tag, shared=shared, replies=self._replies)
        session.replayer.may_recover = variant is not None
        if is_swept and not (variant or session.records):
            session.problems.append(
                f'fault="all" found no recorded request to break in {path}. Run with --ocx-record=once.'
                if not issubclass(getattr(item, "cls", None) or object, TestCase)
                else 'fault="all" makes a test for each fault, which pytest cannot do in a unittest class.'
            )
        return session

    def _fixture_session(
        self, test: _Test, settings: Settings, fixturedef: Any, request: pytest.FixtureRequest
    ) -> Session:
        name = f"fixture.{fixturedef.argname}" + (f"[{request.param_index}]" if hasattr(request, "param") else "")  # type: ignore[attr-defined]
        if request.scope in ("module", "class"):
            file, name = test.item.path, name_of(request.node, name)
        else:
            file = Path(inspect.getfile(inspect.unwrap(fixturedef.func)))
            file = self._config.rootpath / "conftest.py" if "site-packages" in file.parts else file
        settings = replace(settings, fault=None, fault_at=None, fault_times=None, all_played=False)
        return Session(cassette_of(file, name, {}), settings, replies=self._replies)

    def _end_fixture(self, fixture: _Fixture) -> None:
        fixture.tearing_down.close()
        fixture.session.stop()
        self._fixtures.remove(fixture)
        if fixture.has_served and not (fixture.had_problems or fixture.session.problems):
            _save(fixture.session)


def _session_with_no_cassette() -> Session:
    return Session(Path(os.devnull, "none"), Settings())


def _save(session: Session) -> None:
    try:
        session.save()
    except NotSaved as error:
        session.problems.append(str(error))


def _taken_problems(session: Session) -> Iterator[str]:
    taken = [session.problems.pop(0) for _ in range(len(session.problems))]
    yield from dict.fromkeys(taken)
    if taken and session.replayer.has_missed and not session.records:
        mode = "all" if session.path.exists() else "once"
        yield f"The cassette is {session.path}. To record, run with --ocx-record={mode}."
