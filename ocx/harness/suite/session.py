"""One run from start to verdict: it starts the subject, gathers the results, and writes the reports."""

import os
import signal
import tempfile
from collections.abc import Generator
from pathlib import Path

import msgspec
import pytest

from ocx.harness import reports
from ocx.harness.cassette.storage import CassetteError, shipped
from ocx.harness.reports import terminal
from ocx.harness.reports.model import CaseResult, Report
from ocx.harness.reports.summary import plain
from ocx.harness.subjects.base import SubjectBroke
from ocx.harness.subjects.program import is_our_own
from ocx.harness.subjects.protocol import PROTOCOL_VERSION, Hello
from ocx.harness.suite import known, selection
from ocx.harness.suite.plugin import Suite
from ocx.harness.suite.runner import Runner
from ocx.harness.suite.snapshots import ProviderSnapshots
from ocx.runtime.private_files import write_atomically

_NARROWING = ("keyword", "markexpr", "case", "example", "deselect", "ignore", "ignore_glob", "lf", "stepwise")
_COLOURS: dict[str | None, dict[str, bool]] = {
    "passed": {"green": True, "bold": True},
    "failed": {"red": True, "bold": True},
    "advice": {"yellow": True},
    None: {},
}


def choose_workers(config: pytest.Config) -> None:
    """Much of a run is waiting out deadlines, so the reference adapters run in parallel. A stranger starts once."""
    options = config.option
    ours = not options.adapter and is_our_own(options.adapter_cmd or "ocx drive")
    by_hand = any(getattr(options, name, None) for name in (*_NARROWING, "usepdb", "update_snapshots", "collectonly"))
    if ours and not by_hand and getattr(options, "numprocesses", 0) is None and not hasattr(config, "workerinput"):
        options.numprocesses = 2 if len(options.provider) == 1 else 3


def configure(config: pytest.Config) -> None:
    options = config.option
    # A run for some providers leaves the others' snapshots unused.
    options.disable_unused_snapshots = True
    ProviderSnapshots.baseline = options.baseline
    for path in options.report:
        if path.suffix.lower() not in reports.FORMATS:
            raise pytest.UsageError(f"--report {path}: the ending must be one of {', '.join(reports.FORMATS)}.")
    # As an interrupt, a termination runs the clean-up that ends the subject's processes.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # No case reads the user's own credentials, or writes into their caches.
    scratch = tempfile.TemporaryDirectory(prefix="ocx-")
    config.add_cleanup(scratch.cleanup)
    os.environ["OCX_CONFIG_DIR"] = scratch.name
    try:
        failures = known.KnownFailures(options.known_failures)
        examiner = Runner(selection.subject_of(options))
        config.add_cleanup(examiner.close)
        examiner.start()
        providers = selection.providers_of(options, examiner.hello)
    except (selection.Mistake, SubjectBroke, CassetteError, OSError, UnicodeError) as error:
        # An earlier run's report must not stand for this one.
        for path in options.report:
            reports.write([Report(Hello(PROTOCOL_VERSION, options.adapter or options.adapter_cmd or "ocx"))], path)
        raise pytest.UsageError(plain(str(error))) from None
    config.pluginmanager.register(Suite(config, examiner, providers, failures))
    if not hasattr(config, "workerinput"):
        unofficial = [provider.name for provider in providers if not provider.wire.official]
        report = Report(examiner.hello, providers=[provider.name for provider in providers], unofficial=unofficial)
        config.pluginmanager.register(_Verdict(config, report, failures))


class _Verdict:
    def __init__(self, config: pytest.Config, report: Report, failures: known.KnownFailures) -> None:
        self._config = config
        self._report = report
        self._known = failures
        self._own_failures: list[str] = []

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self._own_failures.append(report.longreprtext)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if hasattr(report, "ocx_case"):
            result, reason = report.ocx_case
            self._report.cases.append(case := msgspec.convert(result, CaseResult))
            self._report.reasons[case.rule] = reason
        elif report.failed:
            self._own_failures.append(report.longreprtext)

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> Generator[None, None, None]:
        yield
        options, report = self._config.option, self._report
        if not options.update_snapshots:
            # Its own summary would repeat ours, and warn that unused snapshots are not looked for.
            self._config.pluginmanager.unregister(name="syrupy")
        if options.collectonly:
            return
        stopped = exitstatus not in (0, 1) or bool(session.shouldfail or session.shouldstop or self._own_failures)
        report.partial = stopped or self._is_narrowed()
        report.cases.sort(key=lambda case: case.id)
        report.now_passing = self._known.now_passing(report.cases)
        report.judge()
        for path in options.report:
            reports.write([report], path)
        if options.write_known_failures:
            write_atomically(options.write_known_failures, known.listing(report.cases).encode(), private=False)
        if self._config.pluginmanager.has_plugin("terminalreporter"):
            writer = self._config.get_terminal_writer()
            writer.line("\n".join(["\n", *self._own_failures]))
            for text, state in terminal.lines(report, max(writer.fullwidth, 120)):
                writer.line(text, **_COLOURS[state])

    def _is_narrowed(self) -> bool:
        here, rules = self._config.invocation_params.dir, shipped("conformance").resolve()
        whole = any(rules.is_relative_to(Path(here, argument).resolve()) for argument in self._config.args)
        return not whole or any(getattr(self._config.option, name, None) for name in _NARROWING)
