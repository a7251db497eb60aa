"""Reports as Markdown, for a CI job's summary."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ocx.harness.cassette.compare import terminal_safe
from ocx.harness.reports import summary
from ocx.harness.reports.model import Report


def as_markdown(reports: Sequence[Report]) -> str:
    return "\n".join(_lines(reports)) + "\n"


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    yield from (f"| {' | '.join(cells)} |" for cells in (head, ["---"] * len(head), *rows))


def escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|#!~&]", r"\\\g<0>", " ".join(terminal_safe(text).split()))


def fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{terminal_safe(text)}\n{fence}"


def _lines(reports: Sequence[Report]) -> Iterator[str]:
    for report in reports:
        verdicts = "; ".join(text for text, _ in reversed(summary.verdicts(report)))
        yield f"## {escaped(summary.title(report))}: {escaped(verdicts)}\n"
        for number, (finding, case) in enumerate(summary.examples(report), 1):
            line = f"{escaped(finding.summary)} ({summary.label(finding)})"
            if summary.is_brief(report, finding):
                yield f"- {line}"
            else:
                yield f"\n### {number}. {line}\n"
                yield fenced("\n".join(summary.explanation(report, finding, case))) + "\n"
    yield "\n## Rules\n"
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
        yield f"\n## What was run on {escaped(summary.title(report))}\n"
        yield from (f"- {escaped(line)}" for line in summary.coverage(report))
