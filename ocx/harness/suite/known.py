"""The known-failures file: one case id or `*` pattern a line. It keeps CI green, and never certifies."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path

from ocx.harness.reports.model import CaseResult


class KnownFailures:
    def __init__(self, path: Path | None) -> None:
        lines = path.read_text("utf-8-sig").splitlines() if path else []
        self._entries = [entry for line in lines if (entry := line.partition("#")[0].strip())]

    def lists(self, case_id: str) -> bool:
        return any(_matches(case_id, entry) for entry in self._entries)

    def now_passing(self, results: list[CaseResult]) -> list[str]:
        """Entries that ran, and under which nothing fails any more."""
        outcomes = {entry: {each.outcome for each in results if _matches(each.id, entry)} for entry in self._entries}
        return [entry for entry, seen in outcomes.items() if "passed" in seen and "known" not in seen]


def listing(results: Iterable[CaseResult]) -> str:
    failing = sorted(each.id for each in results if each.outcome in ("failed", "known"))
    return "".join(f"{line}\n" for line in ["# Cases that are known to fail. Delete a line once it passes.", *failing])


def _matches(case_id: str, entry: str) -> bool:
    return case_id == entry or fnmatchcase(case_id, entry)
