"""The native-exec rule can fail: each canary shows the work of an adapter that was allowed to do it."""

import pytest

from ocx.harness.cassette import faults
from ocx.harness.kit.canaries import canaries
from ocx.harness.kit.script import Script
from ocx.harness.subjects.reference import ReferenceSubject
from ocx.harness.suite.samples import Samples
from ocx.harness.trial.run import run_trial
from ocx.harness.wires.cursor import WIRE

MARKS = {
    "read": "read a local file",
    "list": "read a local file",
    "search": "read a local file",
    "create": "wrote created.txt",
    "overwrite": "wrote readable.txt",
    "delete": "deleted deletable.txt",
    "shell": "wrote ran.txt",
    "streamed-shell": "wrote ran.txt",
    "background-shell": "wrote ran.txt",
    "fetch": "opened a connection",
}


@pytest.mark.parametrize("work", WIRE.local_work)
async def test_allowed_work_leaves_its_mark(work):
    cassette = faults.configured(Samples(WIRE).scripted(Script(["Done."])), nativeLocalExec="on")
    subject = ReferenceSubject()
    with canaries() as planted:
        asking = WIRE.asking_for(work, planted, cassette.response)
        trial = await run_trial(subject, WIRE, faults.answered_with(cassette, asking))
        marks = list(planted.marks(WIRE.disclosed(trial.player)))
    await subject.stop()
    assert len(marks) == 1
    assert MARKS[work] in marks[0]
