"""The pytest side of the suite: options, one test a case, and the verdict. `conformance/conftest.py` loads it."""

import shlex
import tempfile
from collections.abc import Generator, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import msgspec
import pytest

from ocx.adapters import ALIASES
from ocx.harness import features, storage
from ocx.harness.cassette import Cassette
from ocx.harness.report import CaseResult, verdict
from ocx.harness.subjects import ReferenceSubject
from ocx.harness.suite.cases import Case, cases_of, check_property
from ocx.harness.suite.examiner import Examiner
from ocx.harness.suite.provider import Provider
from ocx.harness.suite.rule import Breach, Rule
from ocx.harness.wires import PROVIDERS, wire_for


def add_options(parser: pytest.Parser) -> None:
    add = parser.getgroup("ocx", "adapter conformance").addoption
    add("--provider", action="append", default=[], help="A wire to certify; repeat it for several. Default: all.")
    add("--report", action="append", default=[], type=Path, help="Write a report here; the ending picks the format.")
    add("--case", action="append", default=[], help="Run only the case with this id.")
    add("--example", type=Path, help="With --case: run this saved example in place of a property's generated ones.")
    add("--seed", type=int, default=0, help="The seed of the properties' examples.")


class Suite:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._results: list[CaseResult] = []
        names = list(dict.fromkeys(ALIASES.get(name, name) for name in config.option.provider))
        if unknown := [name for name in names if name not in PROVIDERS]:
            raise pytest.UsageError(f"Unknown provider {unknown[0]!r}. Known: {', '.join(PROVIDERS)}.")
        names = names or sorted({case.partition("/")[0] for case in config.option.case}) or list(PROVIDERS)
        self._providers = [Provider(wire_for(name)) for name in names]
        self._examiner = Examiner(ReferenceSubject())
        config.add_cleanup(self._examiner.close)

    @pytest.fixture
    def subject(self) -> Examiner:
        return self._examiner

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        rule: Rule | None = getattr(metafunc.function, "rule", None)
        if rule:
            cases = [case for provider in self._providers for case in cases_of(rule, provider)]
            metafunc.parametrize("cassette", cases, ids=[f"{case.provider.name}/{case.name}" for case in cases])

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        wanted = self._config.option.case
        # A rule with no case for these providers leaves pytest's placeholder, which is no case.
        items[:] = [item for item in items if (case := _case(item)) and (not wanted or case.id in wanted)]

    @pytest.hookimpl(tryfirst=True)
    def pytest_pyfunc_call(self, pyfuncitem: pytest.Function) -> bool | None:
        case = _case(pyfuncitem)
        if case is None:
            return None
        examiner, wire = self._examiner, case.provider.wire
        examiner.wire, examiner.last = wire, None
        declared = frozenset(examiner.hello.features)
        if wire.extra and examiner.is_reference and not find_spec(wire.extra):
            pytest.skip(f"needs the package {wire.extra}")
        fixtures = {name: pyfuncitem.funcargs[name] for name in pyfuncitem._fixtureinfo.argnames}

        def check(cassette: Cassette) -> None:
            if missing := features.needed_by(cassette) - declared:
                pytest.skip(f"needs the undeclared feature {', '.join(sorted(missing))}")
            pyfuncitem.obj(**{**fixtures, "cassette": cassette})

        try:
            if example := self._config.option.example:
                case.cassette = storage.load(example)
            if case.cassette:
                check(case.cassette)
            elif not check_property(case, declared, check, self._config.option.seed):
                pytest.skip("the provider has nothing to generate examples from")
        except Breach as breach:
            said = f"{case.rule.id} ({case.level}): {case.rule.reason}\n\n{breach}\n\n{self._reproduce(case)}"
            raise pytest.fail.Exception(said, pytrace=False) from None
        return True

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
        report: pytest.TestReport = yield
        if (case := _case(item)) and (call.when == "call" or not report.passed):
            result = CaseResult(case.id, case.rule.id, case.level, case.provider.name, report.outcome, case.source)
            result.provenance = case.cassette.provenance.kind if case.source and case.cassette else None
            result.message = str(call.excinfo.value) if call.excinfo else None
            if report.failed and (trial := self._examiner.last):
                result.timeline, result.log = trial.timeline.moments(), trial.log[-4000:]
            # An attribute of the report reaches the controller under xdist.
            report.ocx_case = msgspec.to_builtins(result)  # type: ignore[attr-defined]
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if hasattr(report, "ocx_case"):
            self._results.append(msgspec.convert(report.ocx_case, CaseResult))

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        option = self._config.option
        partial = bool(option.keyword or option.markexpr or option.case or option.deselect)
        report = verdict(self._examiner.hello, self._results, partial=partial)
        for path in option.report:
            path.write_bytes(msgspec.json.format(msgspec.json.encode(report)))
        for line in self._counts():
            terminalreporter.write_line(line)
        terminalreporter.write_line("certified" if report.certified else "not certified")

    def _counts(self) -> Iterator[str]:
        for provider in self._providers:
            own = [result for result in self._results if result.provider == provider.name]
            passed = sum(result.outcome == "passed" for result in own)
            cassettes = {result.cassette for result in own} - {None}
            yield f"{provider.name}: {passed} of {len(own)} cases passed, over {len(cassettes)} cassettes"

    def _reproduce(self, case: Case) -> str:
        words = ["pytest", "conformance", "--case", case.id]
        if case.rule.examples and case.cassette:
            path = Path(tempfile.mkdtemp(prefix="ocx-"), "example.yaml")
            storage.save(case.cassette, path)
            words.append(f"--example={path}")
        return f"Reproduce: {shlex.join(words)}"


def _case(item: pytest.Item) -> Case | None:
    case = item.callspec.params.get("cassette") if hasattr(item, "callspec") else None
    return case if isinstance(case, Case) else None
