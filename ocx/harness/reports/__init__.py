"""A run's verdict, for a terminal, a CI summary, a browser or a program. A subject's text stays text in each."""

from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec

from ocx.harness.reports import findings
from ocx.harness.reports.html import as_page
from ocx.harness.reports.markdown import as_markdown
from ocx.harness.reports.model import Report
from ocx.runtime.private_files import write_atomically


def _as_json(reports: Sequence[Report]) -> str:
    return msgspec.json.format(msgspec.json.encode(reports[0] if len(reports) == 1 else reports)).decode() + "\n"


FORMATS: dict[str, Callable[[Sequence[Report]], str]] = {".json": _as_json, ".md": as_markdown, ".html": as_page}


def write(reports: Sequence[Report], path: Path) -> None:
    """The path's ending picks the format. Several reports stand side by side."""
    write_atomically(path, FORMATS[path.suffix.lower()](reports).encode(errors="replace"), private=False)


def load(path: Path) -> Report:
    """A JSON report of any release. Raises OSError or ValueError."""
    document = msgspec.json.decode(path.read_text("utf-8-sig"), type=dict[str, object])
    report = msgspec.convert(document, Report)
    if "safe" not in document:
        report.safe, report.findings = report.certified or None, findings.by_rule(report.cases, report.reasons)
    ids = {case.id for case in report.cases}
    if not all(finding.cases and ids.issuperset(finding.cases) for finding in report.findings):
        raise ValueError("a finding names a case that the report does not have")
    return report
