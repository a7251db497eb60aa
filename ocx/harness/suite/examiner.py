"""What a rule calls `subject`: trials run to their end, one at a time, with the evidence of the last kept."""

import asyncio
from hashlib import sha256

import msgspec

from ocx.harness import faults
from ocx.harness.cassette import Cassette
from ocx.harness.subjects import Subject
from ocx.harness.trial import Trial, run_trial
from ocx.harness.wire import Wire

_SLOWER = 8


class Examiner:
    def __init__(self, subject: Subject) -> None:
        self.wire: Wire | None = None
        self.last: Trial | None = None
        self._subject = subject
        self._runner = asyncio.Runner()
        self._replays: dict[object, Trial] = {}
        self._runner.run(subject.start())
        self.hello = subject.hello
        self.is_reference = subject.is_reference

    def run(self, cassette: Cassette, *, cancel: bool = False, watch_hangup: bool = False) -> Trial:
        if self.wire is None:
            raise RuntimeError("A subject runs cassettes only inside a rule.")
        for attempt in (cassette, faults.slowed(cassette, _SLOWER)):
            trial = run_trial(self._subject, self.wire, attempt, cancel=cancel, watch_hangup=watch_hangup)
            self.last = self._runner.run(trial)
            # A loaded machine can miss a short deadline. A wrong timer is just as wrong on a slower clock.
            if not _timed_out_by_surprise(self.last):
                break
        assert self.last
        return self.last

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


def _timed_out_by_surprise(trial: Trial) -> bool:
    error = trial.last.error
    if not (trial.cassette.config.get("timeouts") and error and error.code == "TIMEOUT"):
        return False
    expect = trial.cassette.steps[len(trial.outcomes) - 1].expect
    wrong_phase = (expect.params or {}).get("phase", error.params.phase) != error.params.phase
    return "TIMEOUT" not in (expect.error or ()) or (wrong_phase and len(trial.cassette.config["timeouts"]) > 1)
