"""Reports as one HTML page with no script and no outside resource. Every piece of text goes through `_text`."""

import html
from collections.abc import Iterator, Sequence
from importlib.resources import files

from ocx.harness.cassette.compare import terminal_safe
from ocx.harness.reports import summary
from ocx.harness.reports.model import CaseResult, Report

_LEGEND = {
    "passed": "cases passed",
    "failed": "a failure counts for the verdict",
    "advice": "advice",
    "known": "known failures",
    "skipped": "skipped",
}


def as_page(reports: Sequence[Report]) -> str:
    names = ", ".join(map(summary.title, reports))
    body = "\n".join([*_verdicts(reports), *_findings(reports), *_matrix(reports), *_coverage(reports)])
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>ocx: {_text(names)}</title>
<style>{files(__package__).joinpath("page.css").read_text()}</style>
<h1>Adapter conformance</h1>
{body}
</html>
"""


def _text(value: object) -> str:
    return html.escape(terminal_safe(str(value)))


def _verdicts(reports: Sequence[Report]) -> Iterator[str]:
    yield '<div class="cards">'
    for report in reports:
        yield f"<section><h2>{_text(summary.title(report))}</h2>"
        for text, holds in reversed(summary.verdicts(report)):
            yield f'<p class="{"passed" if holds else "failed"}">{_text(text)}'
        yield f"<p>{summary.headline(report)}</section>"
    yield "</div>"


def _coverage(reports: Sequence[Report]) -> Iterator[str]:
    for report in reports:
        lines = "".join(f"<li>{_text(line)}" for line in summary.coverage(report))
        yield f"<h2>What was run on {_text(summary.title(report))}</h2>"
        yield f"<ul>{lines}<li>ocx {_text(report.ocx_version)}</ul>"


def _matrix(reports: Sequence[Report]) -> Iterator[str]:
    columns, rows = summary.matrix(reports)
    reasons = {rule: reason for report in reports for rule, reason in report.reasons.items()}
    legend = " ".join(f'<span class="{state}">{meaning}</span>' for state, meaning in _LEGEND.items())
    yield f'<h2>Rules</h2><p>{legend}<div class="wide"><table class="matrix"><tr><th>'
    for report in reports:
        if report.providers:
            yield f'<th colspan="{len(report.providers)}">{_text(summary.title(report))}'
    yield "<tr><th>" + "".join(f"<th>{_text(name)}" for _, name in columns)
    for rule, row in rows.items():
        yield f'<tr><th scope="row" title="{_text(reasons.get(rule, ""))}">{_text(rule)}'
        for (report, provider), cell in zip(columns, row, strict=True):
            failing = (case for case in report.cases if case.fails and (case.provider, case.rule) == (provider, rule))
            case = next(failing, None) if cell.state in ("failed", "advice", "known") else None
            content = f'<a href="#{_anchor(reports, report, case)}">{cell.text}</a>' if case else cell.text
            yield f'<td class="{cell.state}">{content}'
    yield "</table></div>"


def _anchor(reports: Sequence[Report], report: Report, case: CaseResult) -> str:
    return _text(f"{[id(each) for each in reports].index(id(report))}/{case.id}")


def _findings(reports: Sequence[Report]) -> Iterator[str]:
    for report in reports:
        cases = {case.id: case for case in report.cases}
        yield f"<h2>Findings in {_text(summary.title(report))}</h2>" if report.findings else ""
        for number, finding in enumerate(report.findings, 1):
            state = "advice" if finding.harm == "contract" or finding.level != "required" else "failed"
            label = f'<span class="{"known" if finding.known else state}">{summary.label(finding)}</span>'
            yield f'<details class="finding"><summary>{number}. {_text(finding.summary)} {label}</summary>'
            for case in map(cases.__getitem__, finding.cases):
                yield f"<details{' open' if case.id == finding.cases[0] else ''}><summary>{_text(case.id)}</summary>"
                yield f'<div id="{_anchor(reports, report, case)}"><p>{_text(report.reasons.get(case.rule, ""))}'
                yield f"<p>{_text(case.about)}" if case.about else ""
                yield from _evidence(case)
                yield "</div></details>"
            yield "</details>"


def _evidence(case: CaseResult) -> Iterator[str]:
    yield f'<pre class="failed">{_text(case.message)}</pre><pre>{_text(case.reproduce)}</pre>'
    if case.timeline:
        yield '<table class="timeline"><tr><th>ms<th>On the wire<th>From the subject'
        for moment in case.timeline:
            cell = f'<td class="{moment.side}"><pre>{_text(moment.text.rstrip())}</pre>'
            yield f"<tr><td>{moment.ms:.1f}{cell + '<td>' if moment.side in ('request', 'wire') else '<td>' + cell}"
        yield "</table>"
    if case.log:
        yield f"<details><summary>The end of its log</summary><pre>{_text(case.log)}</pre></details>"
