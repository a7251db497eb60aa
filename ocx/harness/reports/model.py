"""The result of a run, and its two verdicts. Each needs a whole run in which a case passed."""

from typing import Literal, get_args

from ocx.contract.shape import Shape
from ocx.harness.cassette.model import Level
from ocx.harness.kit.timeline import Moment
from ocx.harness.kit.violation import Harm, Violation
from ocx.harness.subjects.protocol import Hello

Outcome = Literal["passed", "failed", "skipped", "known", "new"]
Profile = Literal["safety", "contract"]


class CaseResult(Shape):
    id: str
    rule: str
    level: Level
    provider: str
    outcome: Outcome
    """`known` is a failure that the known-failures file lists, and `new` a case that the baseline does not have."""
    cassette: str | None = None
    """The stored cassette that it replays."""
    provenance: str | None = None
    message: str | None = None
    """Why it failed or was skipped."""
    harm: Harm | None = None
    """The worst of a failed case's violations."""
    violations: list[Violation] = []
    about: str | None = None
    """What the failed case's cassette says of itself."""
    seen_in: str | None = None
    """The case whose trial is the evidence, if that is another one."""
    reproduce: str | None = None
    timeline: list[Moment] = []
    log: str | None = None
    """The end of the subject's stderr during a failed case. Other calls may have written to it too."""

    @property
    def fails(self) -> bool:
        return self.outcome in ("failed", "known")


class Finding(Shape, omit_defaults=False):
    """One cause, and the cases that it fails."""

    harm: Harm | None
    """None only in a report of ocx 0.1.0, which did not judge harm."""
    summary: str
    cases: list[str]
    """The first is the clearest example."""
    level: Level = "required"
    known: bool = False
    """Whether the known-failures file lists every case."""
    violation: Violation | None = None
    """What the first case shows of it."""


class Evidence(Shape, omit_defaults=False):
    """What a wire's fake and cassettes were checked against, as its kit states it."""

    sources: list[str]
    reached_live: bool
    """Whether the provider's own service was called."""


class Report(Shape, omit_defaults=False):
    subject: Hello
    ocx_version: str = "0.1.0"
    safe: bool | None = False
    """No required case shows harm. None in a report of ocx 0.1.0 that is not certified."""
    certified: bool = False
    """No required case failed, and the subject lacks nothing that the contract requires."""
    findings: list[Finding] = []
    """Worst first."""
    profile: Profile = "contract"
    """Whether `safe` or `certified` set the exit status."""
    providers: list[str] = []
    """With `subject.features` and `subject.lacks`, what the verdicts cover."""
    unofficial: list[str] = []
    """The providers whose protocols are not published, and whose shipped cassettes are all authored."""
    checked_against: dict[str, Evidence] = {}
    """For each provider whose kit states it."""
    partial: bool = False
    not_run: dict[str, list[str]] = {}
    """For each provider of a whole run, the rules of which no case ran."""
    now_passing: list[str] = []
    """Entries of the known-failures file that no longer fail."""
    reasons: dict[str, str] = {}
    """Why each rule exists."""
    cases: list[CaseResult] = []

    @property
    def lacking(self) -> list[str]:
        """What the subject lacks, and a certified one may not."""
        return [name for name in self.subject.lacks if name != "unstreamed"]

    def judge(self) -> None:
        failed = [case for case in self.cases if case.fails and case.level == "required"]
        # A provider that the subject does not register has shown nothing that could be called safe.
        absent = any(case.rule == "registration.declared" for case in failed)
        whole = not (self.partial or absent) and any(case.outcome == "passed" for case in self.cases)
        self.safe = whole and all(case.harm == "contract" for case in failed)
        self.certified = whole and not failed and not self.lacking
        ran = {(case.provider, case.rule) for case in self.cases if case.outcome != "skipped"}
        idle = {name: [rule for rule in self.reasons if (name, rule) not in ran] for name in self.providers}
        self.not_run = {name: rules for name, rules in idle.items() if rules and not self.partial}

    def falls_short(self) -> bool:
        """Whether the profile's verdict is out of reach, even with no failed case."""
        if self.profile == "contract" and self.lacking:
            return True
        return any(case.rule == "registration.declared" and case.outcome == "failed" for case in self.cases)


def severity(violation: Violation) -> int:
    """Lower is worse."""
    return get_args(Harm).index(violation.harm)
