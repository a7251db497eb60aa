"""Reports as Markdown, for a CI job's summary."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ocx.harness.reports import summary
from ocx.harness.reports.model import Report


def as_markdown(reports: Sequence[Report]) -> str:
    return "\n".join(_lines(reports)) + "\n"


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    yield from (f"| {' | '.join(cells)} |" for cells in (head, ["---"] * len(head), *rows))


def escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|#!~&]", r"\\\g<0>", " ".join(summary.plain(text).split()))


def fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{summary.plain(text)}\n{fence}"


def _lines(reports: Sequence[Report]) -> Iterator[str]:
    for report in reports:
        yield f"## {escaped(summary.title(report))}: {summary.verdict(report)}\n"
        yield from (f"- {escaped(line)}" for line in summary.coverage(report))
        yield ""
    columns, rows = summary.matrix(reports)
    head = [f"{summary.title(report)}: {name}" if len(reports) > 1 else name for report, name in columns]
    yield from table(
        ["Rule", *map(escaped, head)],
        (
            [escaped(rule), *(f"**{text}**" if state == "failed" else text for state, text in row)]
            for rule, row in rows.items()
        ),
    )
    for report in reports:
        for group in summary.by_cause(report.cases):
            subject, case = f"{summary.title(report)}, " if len(reports) > 1 else "", group[0]
            yield f"\n### {escaped(subject + summary.heading(group))}\n"
            yield f"{escaped(report.reasons.get(case.rule, ''))}\n"
            yield fenced(f"{case.id}\n{case.message}\nReproduce: {case.reproduce}")
