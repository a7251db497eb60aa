"""A plain subject on AWS's client passes every required case that it can run."""

import shlex
from pathlib import Path

SUBJECT = f"--adapter-cmd=node {shlex.quote(str(Path(__file__).with_name('subject.mjs')))}"
NO_STOP_REASON = "The client's model has no `stopReason`, so an answer that ended early passes for a whole one."
# What fails when the subject reads only the client's typed events, and why.
EXCEPTIONS = {
    "answer.as-expected/stop-filtered": NO_STOP_REASON,
    "answer.as-expected/stop-filtered-with-no-text": NO_STOP_REASON,
    "answer.as-expected/stop-max-tokens": NO_STOP_REASON,
    "answer.as-expected/stop-unknown": NO_STOP_REASON,
    "answer.reads-back/generated": NO_STOP_REASON,
}
# A subject that hangs here, as this one does, costs seconds, and the case is only recommended.
QUICK = "not fault-oversized-frame"


def required(done, outcome):
    cases = (each for each in done.report["cases"] if (each["level"], each["outcome"]) == ("required", outcome))
    return {each["id"].removeprefix("kiro/"): each.get("message") for each in cases}


def test_it_passes_every_required_case_once_it_reads_the_stop_reason(certify):
    done = certify(SUBJECT, "-k", QUICK)
    assert required(done, "failed") == {}
    assert len([name for name in required(done, "passed") if name.startswith(("answer.", "request."))]) > 200


def test_on_typed_events_alone_it_fails_only_the_listed_cases(certify):
    done = certify(f"{SUBJECT} --as-modelled", "-k", f"(answer. or request.) and {QUICK}")
    assert required(done, "failed").keys() == EXCEPTIONS.keys()
