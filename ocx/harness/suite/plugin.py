"""The pytest side of the suite: one test a case. `conformance/conftest.py` loads it."""

import os
import shlex
import tempfile
from collections.abc import Generator
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import msgspec
import pytest

from ocx.contract.errors import missing_extra
from ocx.harness.cassette import storage
from ocx.harness.cassette.model import Cassette
from ocx.harness.reports.model import CaseResult
from ocx.harness.reports.summary import UNDECLARED, plain
from ocx.harness.subjects import features
from ocx.harness.suite.cases import Case, cases_of, check_property
from ocx.harness.suite.known import KnownFailures
from ocx.harness.suite.rule import Breach, Rule
from ocx.harness.suite.runner import Runner
from ocx.harness.suite.samples import Provider

_LOG_CHARS = 4000


class Suite:
    def __init__(
        self, config: pytest.Config, examiner: Runner, providers: list[Provider], known: KnownFailures
    ) -> None:
        self._options = config.option
        self._examiner = examiner
        self._providers = providers
        self._known = known
        self._breach: str | None = None

    @pytest.fixture
    def subject(self) -> Runner:
        return self._examiner

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        rule: Rule | None = getattr(metafunc.function, "rule", None)
        if rule:
            cases = [case for provider in self._providers for case in cases_of(rule, provider)]
            metafunc.parametrize("cassette", cases, ids=[f"{case.provider.name}/{case.name}" for case in cases])

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        wanted = self._options.case
        # A rule with no case for these providers leaves pytest's placeholder, which is no case.
        cases = {item: case for item in items if (case := _case(item)) and (not wanted or case.id in wanted)}
        if missing := set(wanted) - {case.id for case in cases.values()}:
            raise pytest.UsageError(f"There is no case {missing.pop()!r}.")
        for item, case in cases.items():
            item.extra_keyword_matches.add(case.id)
        # A provider at a time, so that the workers of a parallel run seldom replay the same cassettes.
        order = {provider.name: index for index, provider in enumerate(self._providers)}
        items[:] = sorted(cases, key=lambda item: order[cases[item].provider.name])

    @pytest.hookimpl(tryfirst=True)
    def pytest_pyfunc_call(self, pyfuncitem: pytest.Function) -> bool | None:
        case = _case(pyfuncitem)
        if case is None:
            return None
        examiner, wire = self._examiner, case.provider.wire
        examiner.wire, examiner.last, self._breach = wire, None, None
        if wire.extra and examiner.is_reference:
            if not find_spec(wire.extra):
                pytest.skip(missing_extra(wire.extra, wire.name).message)
            # Outside the trial: on a loaded machine, importing an SDK can outlast a case's patience.
            import_module(wire.extra)
        if not examiner.registers(wire.name) and not case.rule.id.startswith("registration."):
            pytest.skip("the subject does not register this provider")
        try:
            self._run(pyfuncitem, case)
        except Breach as breach:
            self._breach = str(breach)
            said = f"{case.rule.id} ({case.level}): {case.rule.reason}\n\n{breach}"
            raise pytest.fail.Exception(plain(said), pytrace=False) from None
        return True

    def _run(self, item: pytest.Function, case: Case) -> None:
        declared = frozenset(self._examiner.hello.features)
        fixtures = {name: item.funcargs[name] for name in item._fixtureinfo.argnames}

        def check(cassette: Cassette) -> None:
            if missing := features.needed_by(cassette) - declared:
                pytest.skip(UNDECLARED + min(missing))
            item.obj(**{**fixtures, "cassette": cassette})

        if self._options.example:
            case.cassette = storage.load(self._options.example)
        if case.cassette:
            check(case.cassette)
        elif not check_property(case, declared, check, self._options.seed):
            pytest.skip("the provider has no encoder or cassette to generate examples from")

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
        report: pytest.TestReport = yield
        case = _case(item)
        if case is None or (call.when != "call" and report.passed):
            return report
        result = CaseResult(case.id, case.rule.id, case.level, case.provider.name, report.outcome, case.source)
        result.provenance = case.cassette.provenance.kind if case.source and case.cassette else None
        if report.skipped and call.excinfo:
            result.message = str(call.excinfo.value)
        elif report.failed:
            self._explain(result, case, report)
            if self._known.lists(case.id):
                result.outcome = "known"
            # Advice fails a run only for the reference adapters, or against a baseline that the user asked for.
            binding = self._examiner.is_reference or "snapshot" in getattr(item, "fixturenames", ())
            if result.outcome == "known" or (case.level == "recommended" and not binding):
                report.outcome, report.wasxfail = "skipped", f"{result.outcome} ({case.level}): {result.message}"
        # An attribute of the report reaches the controller under xdist.
        report.ocx_case = (msgspec.to_builtins(result), case.rule.reason)  # type: ignore[attr-defined]
        return report

    def _explain(self, result: CaseResult, case: Case, report: pytest.TestReport) -> None:
        result.message = self._breach or f"ocx itself failed:\n{report.longreprtext}"
        result.reproduce = self._command(case)
        report.longrepr = f"{report.longreprtext}\n\nReproduce: {result.reproduce}"
        if trial := self._examiner.last:
            result.timeline, result.log = trial.timeline.moments(), trial.log[-_LOG_CHARS:] or None

    def _command(self, case: Case) -> str:
        options = self._options
        words = [*os.environ.get("OCX_SUITE_COMMAND", "pytest conformance").split(), "--case", case.id]
        given = {"adapter": options.adapter, "adapter-cmd": options.adapter_cmd, "baseline": options.baseline}
        words += [f"--{name}={value}" for name, value in given.items() if value]
        words += [f"--cassettes={folder}" for folder in options.cassettes]
        if case.rule.examples and case.cassette:
            path = options.example or Path(tempfile.mkdtemp(prefix="ocx-"), "example.yaml")
            storage.save(case.cassette, path)
            words.append(f"--example={path}")
        return shlex.join(words)


def _case(item: pytest.Item) -> Case | None:
    case = item.callspec.params.get("cassette") if hasattr(item, "callspec") else None
    return case if isinstance(case, Case) else None
