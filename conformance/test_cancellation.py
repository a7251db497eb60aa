"""Cancellation: a call ends promptly in `CANCELLED`, and the server sees the request go."""

from msgspec.structs import replace

from ocx.harness.cassette import faults
from ocx.harness.cassette.model import Expect
from ocx.harness.suite.rule import REQUIRED, Judgement, rule
from ocx.harness.trial import symptoms
from ocx.harness.trial.check_answer import result_violations


def cancelled(cassette, response):
    return faults.answered_with(cassette, response, faults.failing(cassette, "CANCELLED"))


async def stops_and_hangs_up(subject, cassette):
    trial = await subject.run(cassette, cancel=True, watch_hangup=True)
    found = result_violations(trial)
    if trial.left_open and not trial.last.hung:
        found.append(symptoms.LEFT_OPEN.about("a cancel")("the request", "it closed", "it still open"))
    if trial.requests_after_cancel:
        found.append(symptoms.SENT_AFTER_CANCEL("requests after the cancel", "none", str(trial.requests_after_cancel)))
    return Judgement(trial, found)


def silent_servers(samples):
    each = [*samples.of(), *samples.of("whole")]
    return {shape: cancelled(cassette, faults.silence("stall")) for shape, cassette in each}


@rule("cancel.before-headers", level=REQUIRED, cases=silent_servers)
async def test_a_call_can_be_cancelled_before_the_headers(subject, cassette):
    """The longest wait is often the one for the first byte."""
    return await stops_and_hangs_up(subject, cassette)


def unfinished_answers(samples):
    for shape, cassette in [*samples.of(), *samples.of("whole", "calls")]:
        response = faults.ended(cassette.response, samples.midway(cassette), "stall")
        yield shape, cancelled(cassette, response)
        if shape == "stream" and samples.wire.keep_alive:
            yield "keep-alives", cancelled(cassette, replace(response, filler=samples.wire.keep_alive))


@rule("cancel.mid-stream", level=REQUIRED, cases=unfinished_answers)
async def test_a_call_can_be_cancelled_during_the_answer(subject, cassette):
    """A provider generates, and bills, until the connection closes."""
    return await stops_and_hangs_up(subject, cassette)


@rule("cancel.after-the-end", level=REQUIRED, subjects="adapters", cases=lambda samples: samples.of("stream"))
async def test_a_late_cancel_is_ignored(subject, cassette):
    """A user's cancel can cross the end of the answer. It must not add an error to a turn that is over."""
    return await subject.expect(cassette, cancel_late=True)


def long_retry_waits(samples):
    for _, cassette in samples.of("stream"):
        response = samples.wire.refusal(429, "Slow down.")
        response.headers["retry-after"] = "30"
        # A subject that does not retry has ended before the cancel.
        yield "own-policy", faults.answered_with(cassette, response, Expect(error=["CANCELLED", "RATE_LIMITED"]))
        if samples.wire.retry_config:
            yield "configured", faults.configured(cancelled(cassette, response), **samples.wire.retry_config)


@rule("cancel.during-retry-wait", level=REQUIRED, subjects="adapters", cases=long_retry_waits)
async def test_a_retry_wait_can_be_cancelled(subject, cassette):
    """A wait that outlives its cancel sends a request that nobody wants."""
    return await stops_and_hangs_up(subject, cassette)
