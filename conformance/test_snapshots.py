"""Byte-exact snapshots of the reference adapters' requests and events. `--snapshot-update` writes them anew."""

import difflib

from ocx.harness.suite.rule import RECOMMENDED, Judgement, NewCase, Skip, rule
from ocx.harness.suite.snapshots import transcript
from ocx.harness.trial import symptoms


def repeatable(samples):
    """Cassettes whose events depend on no race with a reset or a deadline."""
    return {
        name: cassette
        for name, cassette in samples.cassettes.items()
        if (samples.snapshots_own or name not in samples.own)
        and all(each.response.ending == "clean" or awaits_results(cassette, each) for each in cassette.exchanges)
    }


def awaits_results(cassette, exchange):
    """Whether the server keeps the stream open after its calls, so that the client is the one to end the turn."""
    expect = cassette.steps[exchange.step].expect
    return exchange.response.ending == "stall" and bool(expect.calls) and expect.error is None


@rule("snapshot.unchanged", level=RECOMMENDED, subjects="adapters", cases=repeatable)
async def test_as_last_reviewed(subject, cassette):
    """A change to what goes over the wire shows in the pull request that makes it."""
    baseline, case = subject.baseline, subject.case
    if baseline is None:
        raise Skip("snapshots apply to the reference adapters, or with --baseline")
    stored = baseline.stored(case.samples.name, case.name)
    if stored is None and not (baseline.updating or baseline.complete):
        raise NewCase("it is new since the baseline")
    trial = await subject.run(cassette)
    text = transcript(trial)
    if baseline.updating:
        baseline.store(case.samples.name, case.name, text)
    if baseline.updating or stored == text:
        return Judgement(trial)
    lines = list(difflib.unified_diff((stored or "").split("\n"), text.split("\n"), n=0, lineterm=""))
    seen = "\n".join(["these changes; if they are meant, run with --snapshot-update", *lines[2:]])
    return Judgement(trial, [symptoms.SNAPSHOT_CHANGED("the snapshot", "no change", seen)])
