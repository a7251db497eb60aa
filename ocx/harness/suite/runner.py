"""Trials on one subject, side by side, with each hang and crash blamed on the trial that caused it.

An overdue call has hung only if the subject answers a plain turn meanwhile. If it does not, or if it exits or breaks
the protocol, every open trial is a suspect, and runs again alone on a new process.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import IntEnum
from functools import partial
from hashlib import sha256

import msgspec

from ocx.harness.cassette import faults
from ocx.harness.cassette.model import Cassette
from ocx.harness.subjects.base import Subject, SubjectExited, SubjectPaused
from ocx.harness.suite.cases import Case
from ocx.harness.suite.gate import Company, Gate
from ocx.harness.trial import run as trials
from ocx.harness.trial.check_answer import result_violations
from ocx.harness.trial.check_events import expected_codes
from ocx.harness.trial.host import host_of
from ocx.harness.trial.outcome import Outcome, Trial
from ocx.harness.trial.run import TrialOptions, new_trial, play

Plan = tuple[Cassette, TrialOptions]

_SLOWER = 8
_HOPELESS = 3
_PARK_SECONDS = 0.05
_LINGER_SECONDS = 0.03
"""A crash this soon after a call's end is still that call's."""
_SUSPECT_SECONDS = 0.6
_FINE_GAP_MS = 10


class _Rank(IntEnum):
    REPEAT = 0
    WAITS = 1
    """These start first, so that their waits overlap with all the rest."""
    PLAIN = 2
    PACED = 3
    LAST = 4


class Runner:
    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.trials: list[tuple[Case, Trial]] = []
        """Every trial that was started, with the case that asked for it."""
        self.crashed_in_company: list[tuple[Case, Trial]] = []
        self.crashed_alone = False
        self.host = host_of(subject)
        self._gate = Gate()
        self._shared: dict[object, asyncio.Task[list[Trial]]] = {}
        self._one_at_a_time = self.host.one_at_a_time
        self._hangs = 0

    async def warm_up(self, case: Case) -> None:
        """One plain turn, alone, in which a subject imports what it needs. If it breaks, nothing runs side by side."""
        [trial] = await self._attempt(case, [(case.samples.plain, TrialOptions())], Company.NONE, _Rank.REPEAT)
        self._one_at_a_time |= bool(trial.last.hung or trial.last.broke)
        self._note_crash(case, trial)

    async def run(self, case: Case, plans: Sequence[Plan], *, undisturbed: bool = False) -> list[Trial]:
        """The plans at once, each with its own server. Cases that ask for the same plans share their trials."""
        name = (case.samples.name, undisturbed, sha256(msgspec.json.encode(plans)).digest())
        if name not in self._shared:
            self._shared[name] = asyncio.create_task(self._run(case, plans, undisturbed))
        return await self._shared[name]

    async def _run(self, case: Case, plans: Sequence[Plan], undisturbed: bool) -> list[Trial]:
        found = await self._blamed(case, plans, undisturbed)
        # A loaded machine can miss a short deadline. A wrong timer is just as wrong on a slower clock.
        if any(map(_may_have_timed_out_early, found)):
            slowed = [(faults.slowed(cassette, _SLOWER), options) for cassette, options in plans]
            found = await self._blamed(case, slowed, undisturbed)
        return found

    async def _blamed(self, case: Case, plans: Sequence[Plan], undisturbed: bool) -> list[Trial]:
        """Trials in which the subject broke only if they themselves broke it."""
        attempt = partial(self._attempt, case, plans)
        company, rank = (Company.PARKED, _Rank.REPEAT) if undisturbed else self._place_of(*plans[0])
        if not self._one_at_a_time:
            found = await attempt(company, rank)
            if not _broke(found):
                return found
            if self._note_crash(case, found[0]):
                # A suspect that waits out a hang would hold up all the others, so it gets only a moment alone.
                with suppress(TimeoutError):
                    return self._alone(await attempt(Company.NONE, _Rank.REPEAT, _SUSPECT_SECONDS))
                if not _broke(found := await attempt(company, _Rank.LAST)):
                    return found
        while isinstance((found := await attempt(Company.NONE, _Rank.REPEAT))[0].last.broke, SubjectPaused):
            pass  # A subject that does not recover stops the run when it is started again.
        return self._alone(found)

    def _note_crash(self, case: Case, trial: Trial) -> bool:
        if crashed := isinstance(trial.last.broke, SubjectExited):
            self.crashed_in_company.append((case, trial))
        return crashed

    def _alone(self, found: list[Trial]) -> list[Trial]:
        self.crashed_alone |= any(isinstance(trial.last.broke, SubjectExited) for trial in found)
        return found

    def _place_of(self, cassette: Cassette, options: TrialOptions) -> tuple[Company, _Rank]:
        responses = [exchange.response for exchange in cassette.exchanges]
        if options.cancel or options.unreachable or "timeouts" in cassette.config:
            return Company.ANY, _Rank.WAITS
        gaps = (gap for response in responses for gap in response.gaps_ms if cassette.provenance.kind == "authored")
        if not self.subject.in_process and any(0 < gap < _FINE_GAP_MS for gap in gaps):
            return Company.PARKED, _Rank.PACED  # A busy subject would get these chunks in one read.
        return Company.ANY, _Rank.PLAIN

    async def _attempt(
        self, case: Case, plans: Sequence[Plan], company: Company, rank: _Rank, limit: float | None = None
    ) -> list[Trial]:
        subject = self.subject
        async with self._gate.admit(company, rank) as park:
            started = [new_trial(case.samples.wire, self.host.adapt(cassette)) for cassette, _ in plans]
            if self._hangs >= _HOPELESS and not subject.has_answered:
                return list(map(_not_run, started))
            self.trials += ((case, trial) for trial in started)
            alone = subject.in_process or company is Company.NONE
            before_hang = None if alone else partial(self._probe, case)
            linger = 0 if subject.in_process or self._one_at_a_time else _LINGER_SECONDS
            if limit:
                await subject.start()
            parking = asyncio.create_task(_park_when_waiting(started[0], plans[0][1], park))
            plays = (
                play(subject, trial, options, before_hang, linger, park)
                for trial, (_, options) in zip(started, plans, strict=True)
            )
            try:
                await asyncio.wait_for(asyncio.gather(*plays), limit)
            finally:
                parking.cancel()
            if any(trial.last.hung for trial in started):
                self._hangs += started[0].cassette.expect.error is None
                if company is Company.NONE:
                    await subject.stop(politely=False)
        return started

    async def _probe(self, case: Case) -> None:
        """Stop a subject that no longer answers at all."""
        self.trials.append((case, trial := new_trial(case.samples.wire, self.host.adapt(case.samples.plain))))
        try:
            await asyncio.wait_for(play(self.subject, trial, TrialOptions()), trials.GRACE)
        except TimeoutError:
            await self.subject.stop(politely=False)


async def _park_when_waiting(trial: Trial, options: TrialOptions, park: Callable[[], None]) -> None:
    if not options.unreachable:
        await trial.player.contacted.wait()
        # A subject that is still answering the server's questions is busy, however long that takes.
        heard_at = None
        while heard_at != trial.player.heard_at and not trial.player.sent.is_set():
            heard_at = trial.player.heard_at
            with suppress(TimeoutError):
                async with asyncio.timeout(10 * _PARK_SECONDS):
                    await trial.player.sent.wait()
    await asyncio.sleep(_PARK_SECONDS)
    park()


def _broke(found: list[Trial]) -> bool:
    return any(outcome.broke for trial in found for outcome in trial.outcomes)


def _not_run(trial: Trial) -> Trial:
    trouble = f"the subject hung in each of its first {_HOPELESS} calls, so this one was not made"
    trial.outcomes.append(Outcome(trial.cassette.steps[0].op, None, trouble=trouble, hung=True))
    return trial


def _may_have_timed_out_early(trial: Trial) -> bool:
    """Even an expected timeout may come before a request, or before the bytes that the case counts on."""
    error = trial.last.error
    if not (trial.cassette.config.get("timeouts") and error) or trial.last.trouble:
        return False
    expect = trial.cassette.steps[len(trial.outcomes) - 1].expect
    # A subject may have its own code for a timeout, so any error where none is due may be one.
    if "TIMEOUT" not in expected_codes(expect):
        return expect.error is None or error.code == "TIMEOUT"
    return bool(trial.player.unplayed()) or (error.code == "TIMEOUT" and bool(result_violations(trial)))
