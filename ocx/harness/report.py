"""The verdict of a run. Only a whole run certifies, in which a case passed and no required one failed."""

from typing import Literal

from ocx.contract.shape import Shape
from ocx.harness.cassette import Level
from ocx.harness.protocol import Hello
from ocx.harness.timeline import Moment


class CaseResult(Shape):
    id: str
    rule: str
    level: Level
    provider: str
    outcome: Literal["passed", "failed", "skipped", "known"]
    cassette: str | None = None
    """The stored cassette that it replays."""
    provenance: str | None = None
    message: str | None = None
    """Why it failed or was skipped."""
    reproduce: str | None = None
    timeline: list[Moment] = []
    log: str | None = None


class Report(Shape, omit_defaults=False):
    subject: Hello
    certified: bool
    providers: list[str]
    """With `subject.features`, what the verdict covers."""
    partial: bool
    cases: list[CaseResult]


def verdict(subject: Hello, cases: list[CaseResult], *, partial: bool) -> Report:
    sound = not any(case.level == "required" and case.outcome in ("failed", "known") for case in cases)
    certified = sound and not partial and any(case.outcome == "passed" for case in cases)
    ordered = sorted(cases, key=lambda case: case.id)
    return Report(subject, certified, sorted({case.provider for case in cases}), partial, ordered)
