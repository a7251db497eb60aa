"""A run on a terminal: its progress, and then the findings, the matrix and last of all the verdicts."""

import sys
import time
from collections.abc import Callable, Iterator
from textwrap import indent

from ocx.harness.cassette.compare import terminal_safe
from ocx.harness.reports import summary
from ocx.harness.reports.model import CaseResult, Finding, Report

Line = tuple[str, str | None]
"""Text, and the state that colours it."""

_LOG_LINES = 12
_WAITS = ("no-deadline", "left-open", "slow-to-end")
_REDRAW_SECONDS = 0.05


class Progress:
    """One line on stderr that is drawn over and over, if stderr is a terminal."""

    def __init__(self) -> None:
        self.total: Callable[[], int] = int
        self._failed: dict[str, bool] = {}
        self._drawn = 0.0

    def add(self, result: CaseResult) -> None:
        self._failed[result.id] = result.fails
        if sys.stderr.isatty() and time.monotonic() - self._drawn > _REDRAW_SECONDS:
            self._drawn = time.monotonic()
            self._draw(f"{len(self._failed)} of {self.total()} cases, {sum(self._failed.values())} failed")

    def erase(self) -> None:
        if self._drawn:
            self._draw("")

    def _draw(self, text: str) -> None:
        print(f"\r\x1b[K{text}", end="", file=sys.stderr, flush=True)


def lines(report: Report, width: int) -> Iterator[Line]:
    if report.findings:
        yield f"{summary.title(report)}: {summary.headline(report)}\n", None
    for number, (finding, case) in enumerate(summary.examples(report), 1):
        state = "failed" if finding.level == "required" and not summary.is_brief(report, finding) else "advice"
        yield terminal_safe(f"{number}. {finding.summary} ({summary.label(finding)})"), state
        if not summary.is_brief(report, finding):
            said = [*summary.explanation(report, finding, case), *_log(finding, case)]
            yield indent(terminal_safe("\n".join(said)), "   ") + "\n", None
    if report.findings and summary.is_brief(report, report.findings[-1]):
        yield "", None
    yield from _matrix(report, width)
    yield from ((line, None) for line in summary.coverage(report))
    for text, holds in summary.verdicts(report):
        yield f"{summary.title(report)}: {text}", "passed" if holds else "failed"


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
        yield " " * first + "".join(terminal_safe(columns[at].provider).rjust(sizes[at]) for at in part), None
        for rule, row in rows.items():
            worst = next((state for state in ("failed", "advice") if any(row[at].state == state for at in part)), None)
            yield rule.ljust(first) + "".join(row[at].text.rjust(sizes[at]) for at in part), worst
        yield "", None
        start = end


def _log(finding: Finding, case: CaseResult) -> Iterator[str]:
    """The log explains a crash, or a call that raised in place of ending. During a hang, other calls wrote it."""
    place = finding.violation.place if finding.violation and finding.violation.symptom not in _WAITS else ""
    if case.log and place.endswith(("the call", "terminal events")):
        yield "The end of its stderr:"
        yield from (f"| {line[:300]}" for line in case.log.splitlines()[-_LOG_LINES:])
