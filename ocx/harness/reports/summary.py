"""What every format says of a report: the verdict, the matrix of rule by provider, and failures grouped by cause."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ocx.harness.reports.model import CaseResult, Report

UNDECLARED = "needs the undeclared feature "
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Cell(NamedTuple):
    state: str
    """passed, failed, advice (only recommended cases failed), known, skipped or none."""
    text: str


class Column(NamedTuple):
    report: Report
    provider: str


def plain(text: str) -> str:
    """Text that cannot move a terminal's cursor or reorder a line."""
    return _CONTROLS.sub(lambda odd: ascii(odd[0])[1:-1], text)


def title(report: Report) -> str:
    return " ".join(plain(f"{report.subject.name} {report.subject.version}").split())


def verdict(report: Report) -> str:
    required: Counter[str] = Counter(case.outcome for case in report.cases if case.level == "required")
    if report.certified:
        return "certified"
    causes = [f"{required[outcome]} required cases {word}" for outcome, word in _FAILING if required[outcome]]
    causes += ["this was a partial run"] if report.partial else []
    return f"not certified: {', '.join(causes) or 'no case passed'}"


_FAILING = (("failed", "failed"), ("known", "are known failures"))


def coverage(report: Report) -> Iterator[str]:
    """What the verdict covers, a line at a time."""
    for provider in report.providers:
        yield f"{plain(provider)}: {_counts([case for case in report.cases if case.provider == provider])}"
    yield f"features: {plain(', '.join(report.subject.features)) or 'none'}"
    skips = Counter(plain(case.message or "") for case in report.cases if case.outcome == "skipped").most_common()
    if undeclared := [
        f"{why.removeprefix(UNDECLARED)} {number}" for why, number in skips if why.startswith(UNDECLARED)
    ]:
        yield f"skipped for undeclared features: {', '.join(undeclared)}"
    yield from (f"skipped {number}: {why}" for why, number in skips if not why.startswith(UNDECLARED))
    if report.unofficial:
        yield (
            f"unofficial protocols: {', '.join(report.unofficial)}. Their shipped cassettes are authored, not recorded "
            "from the live service, and the provider's terms apply."
        )
    yield from (f"listed as a known failure, but now passes: {plain(entry)}" for entry in report.now_passing)


def _counts(cases: list[CaseResult]) -> str:
    outcomes = Counter(case.outcome for case in cases)
    required = sum(case.outcome == "failed" and case.level == "required" for case in cases)
    words = {"passed": "passed", "failed": f"failed ({required} required)", "known": "known", "skipped": "skipped"}
    counted = ", ".join(
        f"{number} {words[outcome]}"
        for outcome, number in sorted(outcomes.items(), key=lambda each: list(words).index(each[0]))
    )
    played = {case.cassette: case.provenance for case in cases if case.cassette and case.outcome != "skipped"}
    sources = ", ".join(f"{number} {kind}" for kind, number in sorted(Counter(played.values()).items(), key=str))
    return f"{counted}; cassettes: {sources}" if sources else counted or "no cases"


def matrix(reports: Sequence[Report]) -> tuple[list[Column], dict[str, list[Cell]]]:
    columns = [Column(report, provider) for report in reports for provider in report.providers]
    cases: dict[tuple[int, str, str], list[CaseResult]] = defaultdict(list)
    for report in reports:
        for case in report.cases:
            cases[id(report), case.provider, case.rule].append(case)
    rules = sorted({rule for _, _, rule in cases})
    return columns, {rule: [_cell(cases[id(report), name, rule]) for report, name in columns] for rule in rules}


def _cell(cases: list[CaseResult]) -> Cell:
    ran = [case for case in cases if case.outcome != "skipped"]
    failing = [case for case in ran if case.fails]
    if not ran:
        return Cell("skipped", "skip") if cases else Cell("none", "-")
    if not failing:
        return Cell("passed", str(len(ran)))
    new = [case for case in failing if case.outcome == "failed"]
    state = "known" if not new else "failed" if any(case.level == "required" for case in new) else "advice"
    word = {"failed": "FAIL", "advice": "warn", "known": "known"}[state]
    if state == "failed":
        failing, ran = ([case for case in group if case.level == "required"] for group in (new, ran))
    return Cell(state, f"{word} {len(failing)} of {len(ran)}")


def by_cause(cases: Iterable[CaseResult]) -> list[list[CaseResult]]:
    """Failures that differ only in their data stand together. Required ones come first, then the most common."""
    groups: dict[tuple[bool, bool, str], list[CaseResult]] = defaultdict(list)
    for case in cases:
        if case.fails:
            groups[case.outcome == "known", case.level != "required", _cause(case.message or "")].append(case)
    return [groups[key] for key in sorted(groups, key=lambda key: (key[:2], -len(groups[key]), key[2]))]


def _cause(message: str) -> str:
    line = re.sub(r"^step \d+: ", "", message.partition("\n")[0])
    if ending := re.match(r'ending: expected "(error|a whole).*?, seen "(done|a result|error \w+)', line):
        return f"{ending[1]} {ending[2]}"
    return re.sub(r'expected .*|"(?:[^"\\]|\\.)*"|\d+', "", line)


def heading(group: list[CaseResult]) -> str:
    rules = ", ".join(dict.fromkeys(case.rule for case in group))
    state = "known" if group[0].outcome == "known" else group[0].level
    return f"{len(group)} {state} {'case' if len(group) == 1 else 'cases'}: {rules}"
