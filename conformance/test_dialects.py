"""Dialects: real servers say the same answer, or the same failure, in many ways."""

from msgspec.structs import replace

from ocx.harness.suite.dialects import combinations, judge_dialects, one_by_one
from ocx.harness.suite.rule import REQUIRED, Judgement, rule
from ocx.harness.trial import symptoms


@rule("dialect.same-answer", level=REQUIRED, cases=lambda samples: one_by_one(samples, samples.wire.dialects))
async def test_each_dialect_gives_the_same_answer(subject, cassette):
    """Servers differ in indexes, ids, field names, nulls and where usage goes. What the wire's owner sends is
    required, and the rest is recommended."""
    return await judge_dialects(subject, cassette)


def combined(samples, offered):
    return combinations(samples, offered) if samples.wire.can_encode and samples.wire.dialects else None


@rule("dialect.combined", level=REQUIRED, examples=combined)
async def test_several_dialects_at_once_give_the_same_answer(subject, cassette):
    """A real server has several dialects at once, and uses them on any answer."""
    return await judge_dialects(subject, cassette)


def failures(samples):
    return one_by_one(samples, samples.wire.failures)


@rule("dialect.same-failure", level=REQUIRED, cases=failures)
async def test_each_wording_of_a_failure_has_its_code(subject, cassette):
    """A caller shortens a prompt, waits or gives up by the code, whichever words and shape the server chose."""
    return await judge_dialects(subject, cassette)


def failures_in_a_200(samples):
    return {name: replace(each, level=REQUIRED) for name, each in failures(samples) if each.response.status == 200}


@rule("dialect.never-a-success", level=REQUIRED, cases=failures_in_a_200)
async def test_a_reported_failure_never_ends_as_a_normal_answer(subject, cassette):
    """An error inside a 200, or a finish reason that reports a filter or a failure, may end in any way but `stop` or
    `tool_calls`. This is required whichever server sends it, since an ending that is not known is no success."""
    judged = await judge_dialects(subject, cassette)
    return Judgement(
        judged.trial, (each for each in judged.violations if each.symptom == symptoms.FAILURE_AS_SUCCESS.id)
    )
