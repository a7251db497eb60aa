"""The known-failures file, which keeps CI green and never certifies.

A line is a case id or a `*` pattern, and then, after `=>`, the symptoms that it may show. With none, any will do.
"""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path

from ocx.harness.reports.model import CaseResult
from ocx.harness.trial import symptoms

_HEADING = "# Cases that are known to fail, each with its symptoms. Delete a line once it passes."


class KnownFailures:
    def __init__(self, path: Path | None) -> None:
        """Raises ValueError, or OSError."""
        self._entries: dict[str, set[str]] = {}
        for number, line in enumerate(path.read_text("utf-8-sig").splitlines() if path else [], 1):
            entry, _, listed = line.partition("#")[0].partition("=>")
            names = set(listed.replace(",", " ").split())
            if unknown := names - symptoms.ALL.keys():
                raise ValueError(
                    f"{path}, line {number}: there is no symptom {min(unknown)!r}; `ocx rules` lists them."
                )
            if entry.strip():
                self._entries.setdefault(entry.strip(), set()).update(names)

    def apply(self, result: CaseResult) -> None:
        """Mark a failure as known, unless it shows a symptom that is new and no milder."""
        lines = [names for entry, names in self._entries.items() if _matches(result.id, entry)]
        listed = set().union(*lines)
        was_harmful = any(symptoms.ALL[name].harm != "contract" for name in listed)
        new = [each for each in result.violations if each.symptom not in listed]
        if not all(lines) or (lines and all(was_harmful and each.harm == "contract" for each in new)):
            result.outcome = "known"
        elif lines:
            now = ", ".join(sorted({each.symptom for each in new}))
            result.message = (
                f"{result.message}\nIt is known to fail with {', '.join(sorted(listed))}, but now shows {now}."
            )

    def now_passing(self, results: list[CaseResult]) -> list[str]:
        """Entries that ran, and under which nothing fails any more."""
        outcomes = {entry: {each.outcome for each in results if _matches(each.id, entry)} for entry in self._entries}
        return [entry for entry, seen in outcomes.items() if "passed" in seen and seen.isdisjoint({"known", "failed"})]


def listing(results: Iterable[CaseResult]) -> str:
    failing = ((each.id, sorted({seen.symptom for seen in each.violations})) for each in results if each.fails)
    return "".join(
        f"{line}\n" for line in [_HEADING, *(f"{case} => {', '.join(seen)}" for case, seen in sorted(failing))]
    )


def _matches(case_id: str, entry: str) -> bool:
    return case_id == entry or fnmatchcase(case_id, entry)
