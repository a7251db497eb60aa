"""The subject's process. A crash that one case causes fails that case; this rule is for all others."""

from ocx.harness.suite.rule import REQUIRED, Judgement, rule
from ocx.harness.trial import symptoms


@rule("process.stays-up", level=REQUIRED, cases=lambda samples: {"every-case": samples.plain})
async def test_the_process_lives_to_the_end(subject, cassette):
    """A crash that comes late, or only when calls overlap, still takes every open call with it."""
    finished = await subject.finished()
    for case, trial in finished.unexplained_crashes:
        if case.group == subject.case.group:
            seen = f"that {trial.last.trouble}, though no case alone makes it do so"
            return Judgement(trial, [symptoms.CRASH("the call", "an end", seen)])
    return Judgement(None)
