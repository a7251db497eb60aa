"""A set of cases from start to result. Each goes the same way: a trial, its violations, and a `CaseResult`.

All cases start at once, and the runner's gate orders their trials. A failure counts only once it has also been seen
with the subject undisturbed, so that no verdict depends on what else was running.
"""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple

from ocx.contract.errors import missing_extra
from ocx.harness.cassette.model import Cassette
from ocx.harness.reports import repro
from ocx.harness.reports.model import CaseResult, severity
from ocx.harness.reports.repro import Played
from ocx.harness.subjects import features
from ocx.harness.subjects.base import Subject
from ocx.harness.suite import properties
from ocx.harness.suite.cases import Case
from ocx.harness.suite.rule import Judgement, NewCase, Skip
from ocx.harness.suite.runner import Runner
from ocx.harness.suite.snapshots import Baseline
from ocx.harness.suite.subject import CaseSubject, FinishedRun
from ocx.harness.trial.host import NotApplicable
from ocx.harness.trial.run import case_config

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

_CONFIRMATIONS = 3
"""After this many, a symptom is taken to be the subject's own."""
_SHOWN_VIOLATIONS = 20


@dataclass
class Settings:
    seed: int = 0
    example: Cassette | None = None
    """Runs in place of each case's own cassettes."""
    baseline: Baseline | None = None
    on_result: Callable[[CaseResult], None] = field(default=lambda result: None)


class Verdict(NamedTuple):
    result: CaseResult
    played: Played | None = None
    """For a failed case."""


class _Property(NamedTuple):
    strategy: "SearchStrategy[Cassette]"
    examples: int
    seed: int


class Batch:
    def __init__(self, subject: Subject, cases: Sequence[Case], settings: Settings) -> None:
        """Starts the cases on the running loop. The subject has said hello."""
        self._runner = Runner(subject)
        self._settings = settings
        self._offered = features.offered_by(subject.hello)
        self._confirmed: Counter[str] = Counter()
        self._running = set(cases)
        self._shrinking = asyncio.Lock()
        self._last_case_has_run = asyncio.Event()
        # Drawing blocks the loop, so it is done before any trial's clock runs.
        plans = {case: self._plan(case) for case in cases}
        self._warm = asyncio.create_task(self._warm_up([case for case in cases if isinstance(plans[case], list)]))
        self.finished = asyncio.create_task(self._finish())
        self.verdicts = {case: asyncio.create_task(self._verdict(case, plan)) for case, plan in plans.items()}
        for task in self.verdicts.values():  # What stops the run ends every case, and is reported once.
            task.add_done_callback(lambda task: task.cancelled() or task.exception())

    def _plan(self, case: Case) -> list[Cassette] | Skip:
        """The cassettes to run, or why there are none."""
        wire, subject = case.samples.wire, self._runner.subject
        if wire.extra and subject.is_reference:
            if not find_spec(wire.extra):
                return Skip(missing_extra(wire.extra, wire.name).message)
            import_module(wire.extra)
        if case.rule.subjects == "adapters" and self._runner.host.is_gateway:
            return Skip("the rule makes no sense for a gateway")
        if not (self._view(case).is_registered or case.rule.id.startswith("registration.")):
            return Skip("the subject does not register this provider")
        if listed := self._settings.example or case.cassette:
            cassettes = [listed]
        elif generated := self._property(case):
            cassettes = properties.draw(*generated)
        else:
            return Skip("no cassette that the subject can play is there to generate examples from")
        playable = [self._playable(case, each) for each in cassettes]
        return [each for each in playable if isinstance(each, Cassette)] or Skip(str(playable[0]))

    def _playable(self, case: Case, cassette: Cassette) -> Cassette | NotApplicable:
        cassette = case.varied(cassette)
        if missing := features.needed_by(cassette) - self._offered:
            return NotApplicable(features.why_skipped(missing))
        try:
            return self._runner.host.adapt(cassette)
        except NotApplicable as reason:
            return reason

    def _property(self, case: Case) -> _Property | None:
        strategy = case.rule.examples(case.samples, self._offered) if case.rule.examples else None
        # The first variant tries the property in full. Each other one tries fewer examples, and other ones.
        rank = list(case.samples.wire.variants).index(case.variant)
        count = case.rule.max_examples // (3 if rank else 1) or 1
        return None if strategy is None else _Property(strategy, count, self._settings.seed + rank)

    async def _warm_up(self, cases: list[Case]) -> None:
        if not self._runner.subject.in_process:
            for case in {case.samples: case for case in cases if self._view(case).is_registered}.values():
                await self._runner.warm_up(case)

    async def _finish(self) -> FinishedRun:
        await self._last_case_has_run.wait()
        await self._runner.subject.stop()
        return FinishedRun(self._runner)

    def _has_run(self, case: Case) -> None:
        self._running.discard(case)
        if not self._running:
            self._last_case_has_run.set()

    def _view(self, case: Case, *, undisturbed: bool = False) -> CaseSubject:
        async def finished() -> FinishedRun:
            self._has_run(case)
            return await self.finished

        return CaseSubject(case, self._runner, self._settings.baseline, finished, undisturbed)

    async def _verdict(self, case: Case, plan: list[Cassette] | Skip) -> Verdict:
        result = CaseResult(case.id, case.rule.id, case.rule.level, case.samples.name, "passed", case.source)
        if case.cassette:
            result.level = "recommended" if case.cassette.level == "recommended" else result.level
            result.provenance = case.cassette.provenance.kind if case.source else None
        played = None
        try:
            if isinstance(plan, Skip):
                raise plan
            await self._warm
            cassette, judgement = await self._worst(case, plan)
        except (Skip, NotApplicable) as skip:
            result.outcome, result.message = "new" if isinstance(skip, NewCase) else "skipped", str(skip)
        else:
            if judgement.violations:
                played = _fill_in(result, cassette, judgement)
        finally:
            self._has_run(case)
        self._settings.on_result(result)
        return Verdict(result, played)

    async def _worst(self, case: Case, cassettes: list[Cassette]) -> tuple[Cassette, Judgement]:
        if len(cassettes) == 1:
            return cassettes[0], await self._judge(case, cassettes[0])
        judged = zip(cassettes, await asyncio.gather(*(self._judge(case, each) for each in cassettes)), strict=True)
        failures = [(cassette, judgement) for cassette, judgement in judged if judgement.violations]
        if not failures:
            return cassettes[0], Judgement(None)
        worst = min(failures, key=lambda each: (each[0].level != "required", min(map(severity, each[1].violations))))
        return await self._smallest(case, *worst)

    async def _judge(self, case: Case, cassette: Cassette) -> Judgement:
        judgement = await self._check(self._view(case), cassette)
        doubts = {each.summary for each in judgement.violations if self._confirmed[each.summary] < _CONFIRMATIONS}
        trial = judgement.trial
        # The runner has found the cause of a hang or a crash, and an exited subject can be asked nothing more.
        if doubts and trial and not (trial.last.trouble or trial.left_open) and case in self._running:
            judgement = await self._check(self._view(case, undisturbed=True), cassette)
            self._confirmed.update({each.summary for each in judgement.violations})
        return judgement

    async def _check(self, subject: CaseSubject, cassette: Cassette) -> Judgement:
        judgement = await subject.case.rule.check(subject, cassette)
        if judgement.trial:
            judgement.violations = self._runner.host.review(judgement.trial, judgement.violations)
        return judgement

    async def _smallest(self, case: Case, cassette: Cassette, judgement: Judgement) -> tuple[Cassette, Judgement]:
        """A smaller example with the same worst symptom, where that is harmful and quick to try."""
        found = [(cassette, judgement)]
        worst, generated = min(judgement.violations, key=severity), self._property(case)

        async def fails(drawn: Cassette) -> bool:
            example = self._playable(case, drawn)
            if not isinstance(example, Cassette) or example.level != cassette.level:
                return False
            again = await self._judge(case, example)
            if same := any(each.summary == worst.summary for each in again.violations):
                found.append((example, again))
            return same

        if (
            generated
            and worst.harm not in ("contract", "hang")
            and judgement.trial
            and not judgement.trial.last.trouble
        ):
            async with self._shrinking:
                await properties.shrink(*generated, fails)
        return found[-1]


def _fill_in(result: CaseResult, cassette: Cassette, judgement: Judgement) -> Played:
    """Make it a failure, with its evidence. Returns what was played."""
    result.violations = sorted(judgement.violations, key=severity)[:_SHOWN_VIOLATIONS]
    result.outcome, result.harm, result.seen_in = "failed", result.violations[0].harm, judgement.seen_in
    result.level = "recommended" if cassette.level == "recommended" else result.level
    result.message = "\n".join(map(str, result.violations))
    # A sample with a fault put in still has the description of the healthy one.
    if result.cassette or any(each.trigger for each in result.violations):
        result.about = cassette.about or None
    if not (trial := judgement.trial):
        return Played(cassette, [], {}, [])
    result.timeline, result.log = trial.timeline.moments(), trial.log or None
    config = case_config(trial.wire, trial.cassette, repro.URL, trial.key)
    fronts = [(each.front.path, each.front.headers, each.front.body) for each in trial.outcomes if each.front]
    return Played(trial.cassette, [*trial.player.served, *trial.player.unplayed()], config, fronts)
