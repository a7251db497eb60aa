"""The verdict of a run. Only a whole run certifies, in which a case passed and no required one failed."""

from typing import Literal

from ocx.contract.shape import Shape
from ocx.harness.cassette.model import Level
from ocx.harness.kit.timeline import Moment
from ocx.harness.subjects.protocol import Hello

Outcome = Literal["passed", "failed", "skipped", "known"]


class CaseResult(Shape):
    id: str
    rule: str
    level: Level
    provider: str
    outcome: Outcome
    cassette: str | None = None
    """The stored cassette that it replays."""
    provenance: str | None = None
    message: str | None = None
    """Why it failed or was skipped."""
    reproduce: str | None = None
    timeline: list[Moment] = []
    log: str | None = None
    """The end of the subject's stderr during a failed case."""

    @property
    def fails(self) -> bool:
        return self.outcome in ("failed", "known")


class Report(Shape, omit_defaults=False):
    subject: Hello
    certified: bool = False
    providers: list[str] = []
    """With `subject.features`, what the verdict covers."""
    unofficial: list[str] = []
    """The providers whose protocols are not published, and whose shipped cassettes are all authored."""
    partial: bool = False
    now_passing: list[str] = []
    """Entries of the known-failures file that no longer fail."""
    reasons: dict[str, str] = {}
    """Why each rule exists."""
    cases: list[CaseResult] = []

    def judge(self) -> None:
        sound = not any(case.fails and case.level == "required" for case in self.cases)
        self.certified = sound and not self.partial and any(case.outcome == "passed" for case in self.cases)
