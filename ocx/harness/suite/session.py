"""One run from start to verdict: it starts the subject, gathers the results, and writes the reports."""

import asyncio
import os
import tempfile
from collections.abc import Generator
from pathlib import Path

import msgspec
import pytest

from ocx import __version__
from ocx.harness import reports
from ocx.harness.cassette import storage
from ocx.harness.cassette.compare import terminal_safe
from ocx.harness.reports import findings, repro, terminal
from ocx.harness.reports.model import Evidence, Report
from ocx.harness.subjects.base import Subject, SubjectBroke
from ocx.harness.subjects.program import is_our_own
from ocx.harness.subjects.protocol import PROTOCOL_VERSION, Hello
from ocx.harness.suite import interrupts, known, selection
from ocx.harness.suite.batch import Settings, Verdict
from ocx.harness.suite.plugin import Suite
from ocx.harness.suite.rules_page import all_rules
from ocx.harness.trial.host import RunStopped
from ocx.runtime.private_files import write_atomically

_NARROWING = ("keyword", "markexpr", "case", "example", "deselect", "ignore", "ignore_glob", "lf", "stepwise")
_COLOURS: dict[str | None, dict[str, bool]] = {
    "passed": {"green": True, "bold": True},
    "failed": {"red": True, "bold": True},
    "advice": {"yellow": True},
    None: {},
}


def choose_workers(config: pytest.Config) -> None:
    """The reference adapters run on two workers. A third-party subject is a second process by itself."""
    options = config.option
    ours = not (options.adapter or options.library) and is_our_own(options.adapter_cmd or "ocx drive")
    by_hand = any(getattr(options, name, None) for name in (*_NARROWING, "usepdb", "collectonly"))
    if options.snapshot_update or selection.is_gateway(options):
        options.numprocesses = 0  # One process writes each file, and one holds a gateway's upstream address.
    elif ours and not by_hand and getattr(options, "numprocesses", 0) is None and not hasattr(config, "workerinput"):
        options.numprocesses = 2 if selection.has_several_groups(options) else 0
    if not (options.numprocesses or options.tx):
        options.dist = "no"  # An older pytest-xdist refuses the mode of pytest.ini if there is no worker.


def configure(config: pytest.Config) -> None:
    options, is_worker = config.option, hasattr(config, "workerinput")
    options.profile = options.profile or ("safety" if options.library or selection.is_gateway(options) else "contract")
    interrupts.install()
    # No case reads the user's own credentials, or writes into their caches.
    scratch = tempfile.TemporaryDirectory(prefix="ocx-")
    config.add_cleanup(scratch.cleanup)
    os.environ["OCX_CONFIG_DIR"] = scratch.name
    loop = asyncio.Runner()
    config.add_cleanup(loop.close)
    try:
        if not (is_worker or options.collectonly):
            _retire_earlier_reports(config)
        failures = known.KnownFailures(options.known_failures)
        subject = selection.subject_of(options)
        config.add_cleanup(lambda: loop.run(_shut_down(subject)))
        loop.run(_start(subject))
        providers = selection.providers_of(options, subject)
        example = storage.load(options.example) if options.example else None
        settings = Settings(options.seed, example, selection.baseline_of(options, subject))
    except (selection.Mistake, RunStopped, SubjectBroke, storage.CassetteError, OSError, ValueError) as error:
        raise pytest.UsageError(terminal_safe(str(error))) from None
    if settings.baseline:
        config.add_cleanup(settings.baseline.save)
    config.pluginmanager.register(Suite(config, loop.get_loop(), subject, providers, failures, settings))
    if not is_worker:
        report = Report(
            subject.hello, __version__, profile=options.profile, providers=[each.name for each in providers]
        )
        report.unofficial = [each.name for each in providers if not each.wire.official]
        report.checked_against = {
            each.name: Evidence(list(each.wire.checked_against), each.wire.reached_live)
            for each in providers
            if each.wire.checked_against
        }
        config.pluginmanager.register(run := _Run(config, report, failures))
        settings.on_result = run.progress.add


def _retire_earlier_reports(config: pytest.Config) -> None:
    """However this run ends, an earlier run's files must not stand for it."""
    options = config.option
    name = options.adapter or options.adapter_cmd or options.library or "ocx"
    name = "gateway" if selection.is_gateway(options) else name
    unfinished = Report(Hello(PROTOCOL_VERSION, name), __version__, partial=True)
    for path in options.report:
        if path.suffix.lower() in reports.FORMATS:
            reports.write([unfinished], path)
    if junit := getattr(options, "xmlpath", None):
        Path(junit).unlink(missing_ok=True)
    if options.repro:
        repro.clear(options.repro)
    for path in options.report:
        if path.suffix.lower() not in reports.FORMATS:
            raise selection.Mistake(f"--report {path}: the ending must be one of {', '.join(reports.FORMATS)}.")


async def _start(subject: Subject) -> None:
    try:
        await subject.start()
    except SubjectBroke as error:
        log = subject.log.tail(0, 2000)
        raise SubjectBroke(f"Could not start: {error}." + (f" Its stderr:\n{log}" if log else "")) from None


async def _shut_down(subject: Subject) -> None:
    """Cases are still running after an interrupt, or after `-x`."""
    unfinished = asyncio.all_tasks() - {asyncio.current_task()}
    for task in unfinished:
        task.cancel()
    await asyncio.gather(*unfinished, return_exceptions=True)
    await subject.stop(politely=False)


class _Run:
    def __init__(self, config: pytest.Config, report: Report, failures: known.KnownFailures) -> None:
        self.progress = terminal.Progress()
        self._config = config
        self._report = report
        self._known = failures
        self._played: dict[str, repro.Played] = {}
        self._own_failures: list[str] = []

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self._own_failures.append(report.longreprtext)

    def pytest_runtestloop(self, session: pytest.Session) -> None:
        self.progress.total = lambda: session.testscollected

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if hasattr(report, "ocx_verdict"):
            result, played = msgspec.msgpack.decode(report.ocx_verdict, type=Verdict)
            self._report.cases.append(result)
            self._played |= {result.id: played} if played else {}
            self.progress.add(result)
        elif report.failed:
            self._own_failures.append(f"ocx itself failed in {report.nodeid}:\n{report.longreprtext}")

    @pytest.hookimpl(wrapper=True)
    def pytest_report_teststatus(self) -> Generator[None, tuple[str, str, str], tuple[str, str, str]]:
        """Thousands of dots say less than the line of progress."""
        status = yield
        return status if self._config.option.verbose >= 0 else (status[0], "", "")

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> Generator[None, None, None]:
        yield
        options, report = self._config.option, self._report
        self.progress.erase()
        if options.collectonly:
            return
        stopped = exitstatus not in (0, 1) or bool(session.shouldfail or session.shouldstop or self._own_failures)
        report.partial = stopped or self._is_narrowed()
        report.cases.sort(key=lambda case: case.id)
        report.reasons = {
            rule.id: rule.reason for rule in all_rules() if rule.subjects != "gateways" or selection.is_gateway(options)
        }
        report.now_passing = self._known.now_passing(report.cases)
        report.findings = findings.of(report.cases)
        report.judge()
        if not (exitstatus or report.partial) and report.falls_short():
            session.exitstatus = pytest.ExitCode.TESTS_FAILED
        for path in options.report:
            reports.write([report], path)
        if options.repro:
            repro.write(report, self._played, options.repro)
        # A stopped run knows only some of the failures, and must not replace a list of them all.
        if options.write_known_failures and not stopped:
            write_atomically(options.write_known_failures, known.listing(report.cases).encode(), private=False)
        if self._config.pluginmanager.has_plugin("terminalreporter"):
            writer = self._config.get_terminal_writer()
            writer.line(terminal_safe("\n".join(self._own_failures[:3])))
            for text, state in terminal.lines(report, max(writer.fullwidth, 120)):
                writer.line(text, **_COLOURS[state])

    def _is_narrowed(self) -> bool:
        here, rules = self._config.invocation_params.dir, storage.shipped("conformance").resolve()
        whole = any(rules.is_relative_to(Path(here, argument).resolve()) for argument in self._config.args)
        return not whole or any(getattr(self._config.option, name, None) for name in _NARROWING)
