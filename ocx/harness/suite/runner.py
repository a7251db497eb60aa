"""What a rule calls `subject`: trials run to their end, one at a time, with the evidence of the last kept."""

import asyncio
from hashlib import sha256

import msgspec

from ocx.contract.registry import ALIASES
from ocx.harness.cassette import faults
from ocx.harness.cassette.model import Cassette
from ocx.harness.kit.wire import Wire
from ocx.harness.subjects.base import Subject, SubjectBroke
from ocx.harness.suite.rule import Breach
from ocx.harness.trial.check_answer import expectation_violations
from ocx.harness.trial.outcome import Trial
from ocx.harness.trial.run import TrialOptions, run_together

_SLOWER = 8
_HOPELESS = 3


class Runner:
    def __init__(self, subject: Subject) -> None:
        self.wire: Wire | None = None
        self.last: Trial | None = None
        self._subject = subject
        self._runner = asyncio.Runner()
        self._replays: dict[object, Trial] = {}
        self._hangs = 0
        self.is_reference = subject.is_reference

    def start(self) -> None:
        """Raises `SubjectBroke`, with the subject's stderr, if it cannot even say hello."""
        try:
            self._runner.run(self._subject.start())
        except SubjectBroke as error:
            log = self._runner.run(self._subject.take_log())[-2000:]
            raise SubjectBroke(f"Could not start: {error}." + (f" Its stderr:\n{log}" if log else "")) from None
        self.hello = self._subject.hello

    def registers(self, provider: str) -> bool:
        return provider in (ALIASES.get(name, name) for name in self.hello.providers)

    def run(self, cassette: Cassette, **options: bool) -> Trial:
        """The options are the fields of `TrialOptions`."""
        self.last = self.run_together((cassette, TrialOptions(**options)))[0]
        # A loaded machine can miss a short deadline. A wrong timer is just as wrong on a slower clock.
        if _may_have_timed_out_early(self.last):
            self.last = self.run_together((faults.slowed(cassette, _SLOWER), TrialOptions(**options)))[0]
        return self.last

    def run_together(self, *cases: tuple[Cassette, TrialOptions]) -> list[Trial]:
        if self.wire is None:
            raise RuntimeError("A subject runs cassettes only inside a rule.")
        if self._hangs >= _HOPELESS and not self._subject.has_answered:
            raise Breach(f"not run: the subject hung in each of its first {_HOPELESS} calls")
        trials = self._runner.run(run_together(self._subject, self.wire, list(cases)))
        self.last = trial = trials[0]
        healthy = trial.cassette.expect.error is None
        self._hangs += healthy and (trial.last.trouble or "").startswith("the subject hung")
        return trials

    def replay(self, cassette: Cassette) -> Trial:
        """Like `run`, but rules that look at the same cassette share one trial."""
        name = (self.wire, sha256(msgspec.json.encode(cassette)).digest())
        if name not in self._replays:
            self._replays[name] = self.run(cassette)
        self.last = self._replays[name]
        return self.last

    def close(self) -> None:
        self._runner.run(self._subject.stop())
        self._runner.close()


def _may_have_timed_out_early(trial: Trial) -> bool:
    """Even an expected timeout may come before a request, or before the bytes that the case counts on."""
    error = trial.last.error
    if not (trial.cassette.config.get("timeouts") and error and error.code == "TIMEOUT"):
        return False
    expect = trial.cassette.steps[len(trial.outcomes) - 1].expect
    if "TIMEOUT" not in (expect.error or ()):
        return True
    return bool(trial.player.unplayed()) or any(expectation_violations(expect, trial.last))
