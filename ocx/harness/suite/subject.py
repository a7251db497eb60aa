"""The subject as a rule sees it."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from ocx.contract.registry import ALIASES
from ocx.harness.cassette.model import Cassette
from ocx.harness.kit.violation import Violation
from ocx.harness.suite.cases import Case
from ocx.harness.suite.rule import Judgement
from ocx.harness.suite.runner import Plan, Runner
from ocx.harness.suite.snapshots import Baseline
from ocx.harness.trial import symptoms
from ocx.harness.trial.check_answer import result_violations
from ocx.harness.trial.keys import find_keys
from ocx.harness.trial.outcome import Trial
from ocx.harness.trial.run import TrialOptions


class FinishedRun:
    """What is known only when every trial is over and the subject has exited."""

    def __init__(self, runner: Runner) -> None:
        self._trials = runner.trials
        self.unexplained_crashes = [] if runner.crashed_alone else runner.crashed_in_company
        """The trials that were open at a crash, if no trial crashed the subject when it ran alone."""
        self._subject, self._host = runner.subject, runner.host

    def trials_beside(self, case: Case) -> list[tuple[Case, Trial]]:
        """The trials of a case's group, each with its own case. Those of properties come last."""
        found = [(other, trial) for other, trial in self._trials if other.group == case.group]
        return sorted(found, key=lambda each: (each[0].cassette is None, each[0].id))

    @cached_property
    def _shown(self) -> dict[str, dict[str, str]]:
        keys = {trial.key for _, trial in self._trials}
        return {"a reply": find_keys(keys, self._subject.replies), "the log": find_keys(keys, self._subject.log)}

    def leaks(self, trial: Trial) -> Iterator[Violation]:
        """Where the trial's key shows in anything that the subject wrote, in this trial or after it."""
        yield from self._host.leaks(trial)
        for where, shown in () if self._host.fixed_key else self._shown.items():
            if trial.key in shown:
                echoed = any(trial.key.encode() in each.response.body for each in trial.cassette.exchanges)
                symptom = symptoms.KEY_ECHOED if echoed else symptoms.KEY_LEAKED.about(where)
                yield symptom(where, "no part of the key", repr(shown[trial.key]))


@dataclass
class CaseSubject:
    """The subject during one case."""

    case: Case
    runner: Runner
    baseline: Baseline | None
    finished: Callable[[], Awaitable[FinishedRun]]
    """Wait until every other case has run and the subject has exited. No trial may follow."""
    undisturbed: bool = False

    def __post_init__(self) -> None:
        self.wire = self.case.samples.wire
        self.hello = self.runner.subject.hello

    @property
    def is_registered(self) -> bool:
        return self.wire.name in (ALIASES.get(name, name) for name in self.hello.providers)

    async def run(self, cassette: Cassette, **options: bool) -> Trial:
        """The options are the fields of `TrialOptions`."""
        return (await self.run_together((cassette, TrialOptions(**options))))[0]

    async def run_together(self, *plans: Plan) -> list[Trial]:
        return await self.runner.run(self.case, plans, undisturbed=self.undisturbed)

    async def expect(self, cassette: Cassette, **options: bool) -> Judgement:
        """Run the cassette, and hold the outcome against its expectation."""
        trial = await self.run(cassette, **options)
        return Judgement(trial, result_violations(trial))

    async def expect_with(self, cassette: Cassette, trigger: str, *, control: Cassette) -> Judgement:
        """`expect`, for a cassette that differs from its control in one way, which `trigger` puts in words."""
        judgement = await self.expect(cassette)
        return judgement.blaming(trigger, await self.expect(control)) if judgement.violations else judgement
