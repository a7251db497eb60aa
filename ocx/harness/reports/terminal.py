"""The summary that ends a run: failures by cause, the matrix, and last of all the verdict."""

from collections.abc import Iterator
from textwrap import indent

from ocx.harness.reports import summary
from ocx.harness.reports.model import CaseResult, Report

Line = tuple[str, str | None]
"""Text, and the state that colours it."""

_OTHER_CASES = 3
_LOG_LINES = 12


def lines(report: Report, width: int) -> Iterator[Line]:
    yield from _matrix(report, width)
    for group in summary.by_cause(case for case in report.cases if case.outcome == "failed"):
        yield summary.heading(group), "failed" if group[0].level == "required" else "advice"
        yield indent(summary.plain("\n".join(_explained(report, group))), "  ") + "\n", None
    yield from ((line, None) for line in summary.coverage(report))
    yield f"{summary.title(report)}: {summary.verdict(report)}", "passed" if report.certified else "failed"


def _matrix(report: Report, width: int) -> Iterator[Line]:
    columns, rows = summary.matrix([report])
    if not rows:
        return
    first = max(map(len, rows))
    sizes = [2 + max(len(name), *(len(row[at].text) for row in rows.values())) for at, (_, name) in enumerate(columns)]
    start = 0
    while start < len(columns):
        # As many providers as fit; the rest go into a further table.
        end = max(
            at for at in range(start + 1, len(columns) + 1) if at == start + 1 or first + sum(sizes[start:at]) <= width
        )
        part = range(start, end)
        yield " " * first + "".join(summary.plain(columns[at].provider).rjust(sizes[at]) for at in part), None
        for rule, row in rows.items():
            worst = next((state for state in ("failed", "advice") if any(row[at].state == state for at in part)), None)
            yield rule.ljust(first) + "".join(row[at].text.rjust(sizes[at]) for at in part), worst
        yield "", None
        start = end


def _explained(report: Report, group: list[CaseResult]) -> Iterator[str]:
    case, others = group[0], [each.id for each in group[1:]]
    yield case.id
    yield f"Why: {report.reasons.get(case.rule, '')}"
    yield case.message or ""
    # The log explains a crash, a leak, or a call that raised in place of ending.
    if case.log and any(sign in (case.message or "") for sign in ("the subject", '"exactly one", seen []')):
        yield "The end of its stderr:"
        yield from (f"| {line[:300]}" for line in case.log.splitlines()[-_LOG_LINES:])
    yield f"Reproduce: {case.reproduce}"
    if others:
        more = f" and {len(others) - _OTHER_CASES} more" if len(others) > _OTHER_CASES else ""
        yield f"Likewise: {', '.join(others[:_OTHER_CASES])}{more}"
