"""What every format says of a report: the findings, the matrix of rule by provider, and the verdicts."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from ocx.harness.cassette.compare import terminal_safe
from ocx.harness.reports.model import CaseResult, Finding, Outcome, Report

_OTHER_CASES = 3


class Cell(NamedTuple):
    state: str
    """passed, failed, advice (no failure counts for the profile's verdict), known, skipped or none."""
    text: str


class Column(NamedTuple):
    report: Report
    provider: str


def title(report: Report) -> str:
    return " ".join(terminal_safe(f"{report.subject.name} {report.subject.version}").split())


def verdicts(report: Report) -> list[tuple[str, bool]]:
    """Each verdict in words, and whether it holds. The one that sets the exit status is last."""
    failed = [case for case in report.cases if case.fails and case.level == "required"]
    harmful = [case for case in failed if case.harm != "contract"]
    lacking = [f"it lacks {', '.join(report.lacking)}"] if report.lacking else []
    safe = "safe" if report.safe else f"not safe: {_why_not(report, harmful, 'showed harm', [])}"
    certified = "certified" if report.certified else f"not certified: {_why_not(report, failed, 'failed', lacking)}"
    both = [
        ("safety was not judged" if report.safe is None else safe, bool(report.safe)),
        (certified, report.certified),
    ]
    return both if report.profile == "contract" else both[::-1]


def _why_not(report: Report, failed: list[CaseResult], verb: str, others: list[str]) -> str:
    known = sum(case.outcome == "known" for case in failed)
    causes = [f"{counted(len(failed), 'required case')} {verb}"] if failed else []
    causes += [f"{known} of them known"] if known else []
    causes += [*others, *(["this was a partial run"] if report.partial else [])]
    unregistered = any(case.rule == "registration.declared" and case.fails for case in report.cases)
    return ", ".join(causes) or ("it does not register every provider" if unregistered else "no case passed")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def label(finding: Finding) -> str:
    """Such as "wrong-answer, 3 cases"."""
    marks = [finding.harm, finding.known and "known", finding.level == "recommended" and "recommended"]
    return ", ".join([*(mark for mark in marks if mark), counted(len(finding.cases), "case")])


def is_brief(report: Report, finding: Finding) -> bool:
    """Whether a finding gets one line and no evidence."""
    return finding.known or (report.profile == "safety" and (finding.harm == "contract" or finding.level != "required"))


def headline(report: Report) -> str:
    """Such as "5 findings: 2 with harm, 3 of contract only"."""
    harmful = [finding.level for finding in report.findings if finding.harm != "contract"]
    counts = (
        (harmful.count("required"), "with harm"),
        (harmful.count("recommended"), "with harm in recommended cases only"),
        (len(report.findings) - len(harmful), "of contract only"),
    )
    kinds = ", ".join(f"{number} {words}" for number, words in counts if number)
    total = counted(len(report.findings), "finding")
    return f"{total}: {kinds}" if kinds and report.safe is not None else total


def examples(report: Report) -> Iterator[tuple[Finding, CaseResult]]:
    """Each finding, with its clearest case."""
    cases = {case.id: case for case in report.cases}
    return ((finding, cases[finding.cases[0]]) for finding in report.findings)


def explanation(report: Report, finding: Finding, case: CaseResult) -> Iterator[str]:
    """A finding's example, a line at a time."""
    yield f"Case: {case.id}"
    yield from [f"Input: {' '.join(case.about.split())}"] if case.about else []
    yield f"Why it matters: {report.reasons.get(case.rule, '')}"
    yield from (case.message or "").splitlines()
    yield f"Reproduce: {case.reproduce}"
    if others := finding.cases[1:]:
        more = f" and {len(others) - _OTHER_CASES} more" if len(others) > _OTHER_CASES else ""
        yield f"Likewise: {', '.join(others[:_OTHER_CASES])}{more}"


def coverage(report: Report) -> Iterator[str]:
    """What the verdict covers, a line at a time."""
    for provider in report.providers:
        yield f"{terminal_safe(provider)}: {_counts([case for case in report.cases if case.provider == provider])}"
    yield f"features: {terminal_safe(', '.join(report.subject.features)) or 'none'}"
    if report.subject.lacks:
        yield f"lacks: {terminal_safe(', '.join(report.subject.lacks))}"
    skips = Counter(terminal_safe(case.message or "") for case in report.cases if case.outcome == "skipped")
    if skips:
        yield f"skipped: {'; '.join(f'{why} ({number})' for why, number in skips.most_common())}"
    providers: dict[str, list[str]] = defaultdict(list)
    for provider, rules in report.not_run.items():
        providers[", ".join(rules)].append(terminal_safe(provider))
    yield from (
        f"rules that did not run on {', '.join(names)}: {terminal_safe(rules)}" for rules, names in providers.items()
    )
    if new := sum(case.outcome == "new" for case in report.cases):
        yield f"{counted(new, 'case')} new since the baseline; --snapshot-update adds them"
    for provider, evidence in report.checked_against.items():
        live = f"The live service was {'' if evidence.reached_live else 'not '}reached."
        yield terminal_safe(f"the {provider} fake was checked against: {'; '.join(evidence.sources)}. {live}")
    if report.unofficial:
        yield (
            f"unofficial protocols: {', '.join(report.unofficial)}. Their shipped cassettes are authored, not recorded "
            "from the live service, and the provider's terms apply."
        )
    yield from (f"listed as a known failure, but now passes: {terminal_safe(entry)}" for entry in report.now_passing)


def _counts(cases: list[CaseResult]) -> str:
    outcomes: Counter[str] = Counter(case.outcome for case in cases)
    required = sum(case.outcome == "failed" and case.level == "required" for case in cases)
    words = {outcome: outcome for outcome in get_args(Outcome)} | {"failed": f"failed ({required} required)"}
    counts = ", ".join(f"{outcomes[outcome]} {word}" for outcome, word in words.items() if outcomes[outcome])
    played = {case.cassette: case.provenance for case in cases if case.cassette and case.outcome != "skipped"}
    sources = ", ".join(f"{number} {kind}" for kind, number in sorted(Counter(played.values()).items(), key=str))
    return f"{counts}; cassettes: {sources}" if sources else counts or "no cases"


def matrix(reports: Sequence[Report]) -> tuple[list[Column], dict[str, list[Cell]]]:
    columns = [Column(report, provider) for report in reports for provider in report.providers]
    cases: dict[tuple[int, str, str], list[CaseResult]] = defaultdict(list)
    for report in reports:
        for case in report.cases:
            cases[id(report), case.provider, case.rule].append(case)
    rules = sorted({rule for _, _, rule in cases})
    return columns, {
        rule: [_cell(cases[id(report), name, rule], report.profile) for report, name in columns] for rule in rules
    }


def _cell(cases: list[CaseResult], profile: str) -> Cell:
    ran = [case for case in cases if case.outcome not in ("skipped", "new")]
    failing = [case for case in ran if case.fails]
    if not ran:
        return Cell("skipped", "skip") if cases else Cell("none", "-")
    if not failing:
        return Cell("passed", str(len(ran)))
    new = [case for case in failing if case.outcome == "failed"]
    binding = [case for case in new if case.level == "required" and (profile == "contract" or case.harm != "contract")]
    state = "failed" if binding else "advice" if new else "known"
    word = {"failed": "FAIL", "advice": "warn", "known": "known"}[state]
    if state == "failed":
        failing, ran = binding, [case for case in ran if case.level == "required"]
    return Cell(state, f"{word} {len(failing)} of {len(ran)}")
