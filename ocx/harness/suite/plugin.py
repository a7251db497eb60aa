"""The pytest side of the suite: one test a case. `conformance/conftest.py` loads it.

pytest asks for one result at a time. The first case of a batch starts them all, and each test waits for its own.
"""

import asyncio
import os
import shlex
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

import msgspec
import pytest

from ocx.harness.cassette.compare import terminal_safe
from ocx.harness.reports.model import CaseResult
from ocx.harness.subjects.base import Subject
from ocx.harness.suite.batch import Batch, Settings, Verdict
from ocx.harness.suite.cases import Case, cases_of
from ocx.harness.suite.known import KnownFailures
from ocx.harness.suite.rule import Rule
from ocx.harness.suite.samples import Samples
from ocx.harness.trial.host import RunStopped, host_of

_REPEATED = (
    *("adapter", "adapter-cmd", "library", "python", "library-arg", "gateway-cmd", "gateway-url", "front", "model"),
    *("gateway-timeout", "gateway-key", "gateway-header", "upstream-host", "upstream-port"),
    *("baseline", "cassettes", "example", "seed"),
)
"""The options that a command needs to run one case again."""


class CaseItem(pytest.Item):
    def __init__(self, *, case: Case, suite: "Suite", **node: Any) -> None:
        super().__init__(**node)
        self.case = case
        self.verdict: Verdict | None = None
        self._suite = suite
        self.extra_keyword_matches.add(case.id)
        self.add_marker(pytest.mark.xdist_group(case.group))

    def runtest(self) -> None:
        self.verdict = self._suite.verdict_of(self.case)
        result = self.verdict.result
        if result.outcome in ("skipped", "new"):
            pytest.skip(result.message or "")
        if result.fails and not self._suite.fails_the_run(result):
            said = f"{result.outcome} ({result.level}, {result.harm}): {result.message}"
            raise pytest.xfail.Exception(terminal_safe(said), pytrace=False)  # To render a traceback takes a long time.
        if result.fails:
            said = f"{result.rule} ({result.level}, {result.harm}): {self.case.rule.reason}\n\n{result.message}"
            pytest.fail(terminal_safe(f"{said}\n\nReproduce: {result.reproduce}"), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


class Suite:
    def __init__(
        self,
        config: pytest.Config,
        loop: asyncio.AbstractEventLoop,
        subject: Subject,
        providers: list[Samples],
        known: KnownFailures,
        settings: Settings,
    ) -> None:
        self._options = config.option
        self._loop = loop
        self._subject = subject
        self._providers = providers
        self._known = known
        self._settings = settings
        self._batches: dict[str, list[Case]] = {}
        self._batch: Batch | None = None
        # A third-party subject is started once for the whole run, unless pytest's workers share the groups out.
        self._by_group = subject.in_process or hasattr(config, "workerinput")

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, collector: pytest.Collector, name: str, obj: object) -> list[CaseItem] | None:
        if not isinstance(obj, Rule):
            return None
        if obj.subjects == "gateways" and not host_of(self._subject).is_gateway:
            return []
        return [
            CaseItem.from_parent(collector, name=f"{name}[{case.samples.name}/{case.name}]", case=case, suite=self)
            for case in self._wanted(obj)
        ]

    def _wanted(self, rule: Rule) -> Iterator[Case]:
        wanted = self._options.case
        for samples in self._providers:
            if not wanted or any(each.startswith(f"{samples.name}/{rule.id}/") for each in wanted):
                yield from (case for case in cases_of(rule, samples) if not wanted or case.id in wanted)

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, items: list[CaseItem]) -> None:
        if missing := set(self._options.case) - {item.case.id for item in items}:
            raise pytest.UsageError(f"There is no case {missing.pop()!r}.")
        items.sort(key=lambda item: (self._providers.index(item.case.samples), item.case.variant))

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        for case in (item.case for item in session.items if isinstance(item, CaseItem)):
            self._batches.setdefault(case.group if self._by_group else "", []).append(case)

    def verdict_of(self, case: Case) -> Verdict:
        try:
            verdict = self._loop.run_until_complete(self._await(case))
        except RunStopped as error:
            pytest.exit(terminal_safe(str(error)), pytest.ExitCode.USAGE_ERROR)
        if verdict.result.fails:
            verdict.result.reproduce = self._command(case, verdict.result)
            for secret in host_of(self._subject).secrets():
                masked = msgspec.msgpack.encode(verdict).replace(secret.encode(), b"x" * len(secret.encode()))
                verdict = msgspec.msgpack.decode(masked, type=Verdict)
            self._known.apply(verdict.result)
        return verdict

    async def _await(self, case: Case) -> Verdict:
        if not (self._batch and case in self._batch.verdicts):
            if self._batch:
                await self._batch.finished
            self._batch = Batch(self._subject, self._batches[case.group if self._by_group else ""], self._settings)
        return await self._batch.verdicts[case]

    def fails_the_run(self, result: CaseResult) -> bool:
        """Advice fails a run only for the reference adapters, or against a baseline that the user asked for."""
        if result.outcome == "known" or result.rule.startswith("snapshot."):
            return result.outcome != "known"
        counts = result.harm != "contract" or self._options.profile == "contract"
        return counts and (result.level == "required" or self._subject.is_reference)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: CaseItem, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
        report: pytest.TestReport = yield
        if call.when == "call" and item.verdict:
            verdict = item.verdict if self._options.repro else Verdict(item.verdict.result)
            # An attribute of the report reaches the controller under xdist.
            report.ocx_verdict = msgspec.msgpack.encode(verdict)  # type: ignore[attr-defined]
        return report

    def _command(self, case: Case, result: CaseResult) -> str:
        options = self._options
        words = os.environ.get("OCX_SUITE_COMMAND", "pytest conformance").split()
        words += [word for each in filter(None, (result.seen_in, case.id)) for word in ("--case", each)]
        for name in _REPEATED:
            value = getattr(options, name.replace("-", "_"))
            words += [f"--{name}={each}" for each in (value if isinstance(value, list) else [value]) if each]
        return shlex.join(words)
