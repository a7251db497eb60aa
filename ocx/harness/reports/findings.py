"""Failed cases, grouped into one finding for each cause.

Violations with the same summary and trigger have one cause, except that healthy answers which end in different errors
have different causes. A trigger tells no causes apart where a `_SPECIFIC` symptom also shows without any, and one
trigger is one cause of symptoms that are `_ALIKE`. A case goes to the rarest of its worst causes, so that a bug which
shows in every case hides no other. A cause that is then left with no case keeps all of its own.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from textwrap import shorten
from typing import get_args

from ocx.harness.kit.violation import Harm, Violation
from ocx.harness.reports.model import CaseResult, Finding

_ERROR_WORDS = 6
_ERROR_CHARS = 100
_SPECIFIC = ("input-lost", "input-invented", "usage-lost", "usage-changed")
"""Symptoms whose summary already names what is wrong."""
_ALIKE = {
    "failure-as-success": "ending",
    "text-changed": "words",
    "reasoning-changed": "words",
    "call-changed": "call",
    "broken-call": "call",
    "input-lost": "request",
}

_Cause = tuple[str, str | None, str]
_Sighting = tuple[CaseResult, Violation]


def of(cases: Iterable[CaseResult]) -> list[Finding]:
    """Worst first: harm before `contract`, new before known, and required before recommended."""
    failed = [case for case in cases if case.fails]
    listed = [(case, each) for case in reversed(failed) if not _is_property(case) for each in case.violations]
    triggers = {(case.level, each.summary, _error_kind(each)): each.trigger for case, each in listed if each.trigger}
    plain = {each.summary for case, each in listed if not each.trigger and case.level == "required"}
    summaries = {(each.trigger, _ALIKE[each.symptom]): each.summary for _, each in listed if each.symptom in _ALIKE}
    causes: dict[_Cause, dict[str, _Sighting]] = defaultdict(dict)
    for case in failed:
        for violation in case.violations:
            # A generated example or a vendor's cassette has no control, and most likely holds a trigger that has.
            summary, trigger, kind = violation.summary, violation.trigger, _error_kind(violation)
            if not trigger and (case.level == "recommended" or _is_property(case)):
                trigger = triggers.get(("required", summary, kind)) or triggers.get((case.level, summary, kind))
            # House style needs no finer lines.
            if violation.harm == "contract" or (summary in plain and violation.symptom in _SPECIFIC):
                trigger = None
            elif trigger and violation.symptom in _ALIKE:
                summary = summaries.get((trigger, _ALIKE[violation.symptom]), summary)
            causes[summary, trigger, "" if trigger else kind].setdefault(case.id, (case, violation))
    homes: dict[str, _Cause] = {}
    for cause in sorted(causes, key=lambda cause: len(causes[cause])):
        for case, violation in causes[cause].values():
            if violation.harm == case.harm:
                homes.setdefault(case.id, cause)
    alike = Counter(cause[:2] for cause in causes)
    found = []
    for cause, seen in causes.items():
        own = [each for name, each in seen.items() if homes[name] == cause]
        found.append(_finding(cause, own or list(seen.values()), quote=alike[cause[:2]] > 1))
    return sorted(found, key=_rank)


def by_rule(cases: Iterable[CaseResult], reasons: dict[str, str]) -> list[Finding]:
    """For a report of ocx 0.1.0, whose failures have a message and no violations."""
    groups: dict[tuple[str, str], list[CaseResult]] = defaultdict(list)
    for case in cases:
        if case.fails:
            groups[case.level, case.rule].append(case)
    return [
        Finding(None, f"{rule}: {reasons.get(rule, '')}", [case.id for case in group], group[0].level)
        for (_, rule), group in sorted(groups.items(), key=lambda each: (each[0][0] != "required", each[0][1]))
    ]


def _error_kind(violation: Violation) -> str:
    """The code and the first words of an error that ended a healthy answer. Later words often hold the case's data."""
    words = re.findall(r"[A-Za-z_]+", violation.seen) if violation.symptom == "healthy-as-error" else []
    return " ".join(words[:_ERROR_WORDS])


def _finding(cause: _Cause, seen: list[_Sighting], *, quote: bool) -> Finding:
    """`quote` adds what was seen, for a summary that another finding has too."""
    (case, violation), *_ = seen = sorted(seen, key=_clarity)
    summary, trigger = violation.summary, cause[1]
    if quote:
        summary = f"{summary} Seen: {shorten(violation.seen, _ERROR_CHARS, placeholder='...')}"
    if trigger:
        summary = f"{summary} It happens when {trigger}."
    level = "required" if any(each.level == "required" for each, _ in seen) else case.level
    return Finding(violation.harm, summary, [each.id for each, _ in seen], level, case.outcome == "known", violation)


def _clarity(sighting: _Sighting) -> tuple[bool, bool, bool, bool, bool, int, str]:
    case, violation = sighting
    # A refused request fails the rules about answers too, whose reasons do not explain it.
    off_topic = violation.harm == "bad-request" and not case.rule.startswith("request.")
    # A rule that is about this one thing explains it better than the rule that replays every cassette.
    off_topic |= case.rule in ("answer.as-expected", "answer.large") or "listModels" in case.id
    marks = (case.outcome == "known", case.level != "required", not violation.trigger, _is_property(case))
    return *marks, off_topic, len(case.violations), case.id


def _is_property(case: CaseResult) -> bool:
    return case.id.partition("@")[0].endswith("/generated")


def _rank(finding: Finding) -> tuple[bool, bool, bool, int, int, str]:
    marks = (finding.harm == "contract", finding.known, finding.level != "required")
    return *marks, get_args(Harm).index(finding.harm), -len(finding.cases), finding.summary
