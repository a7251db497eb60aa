"""Cancellation: a call ends promptly in `CANCELLED`, and the server sees the request go."""

from msgspec.structs import replace

from ocx.harness.cassette import faults
from ocx.harness.cassette.compare import difference
from ocx.harness.cassette.model import Expect
from ocx.harness.suite.rule import REQUIRED, forbid, require, rule
from ocx.harness.trial.check_answer import result_violations


def cancelled(cassette, response):
    return faults.answered_with(cassette, response, faults.failing(cassette, "CANCELLED"))


def stops_and_hangs_up(subject, cassette):
    trial = subject.run(cassette, cancel=True, watch_hangup=True)
    forbid(result_violations(trial))
    require(not trial.left_open, "the request was still open after the cancel")
    require(not trial.requests_after_cancel, difference("requests after the cancel", 0, trial.requests_after_cancel))


def silent_servers(provider):
    samples = [*provider.sampled(), *provider.sampled("whole")]
    return {shape: cancelled(cassette, faults.silence("stall")) for shape, cassette in samples}


@rule("cancel.before-headers", level=REQUIRED, cases=silent_servers)
def test_a_call_can_be_cancelled_before_the_headers(subject, cassette):
    """The longest wait is often the one for the first byte."""
    stops_and_hangs_up(subject, cassette)


def unfinished_answers(provider):
    for shape, cassette in [*provider.sampled(), *provider.sampled("whole", "calls")]:
        response = faults.ended(cassette.response, provider.midway(cassette), "stall")
        yield shape, cancelled(cassette, response)
        if shape == "stream" and provider.wire.keep_alive:
            yield "keep-alives", cancelled(cassette, replace(response, filler=provider.wire.keep_alive))


@rule("cancel.mid-stream", level=REQUIRED, cases=unfinished_answers)
def test_a_call_can_be_cancelled_during_the_answer(subject, cassette):
    """A provider generates, and bills, until the connection closes."""
    stops_and_hangs_up(subject, cassette)


@rule("cancel.after-the-end", level=REQUIRED, cases=lambda provider: provider.sampled("stream"))
def test_a_late_cancel_is_ignored(subject, cassette):
    """A user's cancel can cross the end of the answer. It must not add an error to a turn that is over."""
    forbid(result_violations(subject.run(cassette, cancel_late=True)))


def long_retry_waits(provider):
    for _, cassette in provider.sampled("stream"):
        response = provider.wire.refusal(429, "Slow down.")
        response.headers["retry-after"] = "30"
        # A subject that does not retry has ended before the cancel.
        yield "own-policy", faults.answered_with(cassette, response, Expect(error=["CANCELLED", "RATE_LIMITED"]))
        if provider.wire.retry_config:
            yield "configured", faults.configured(cancelled(cassette, response), **provider.wire.retry_config)


@rule("cancel.during-retry-wait", level=REQUIRED, cases=long_retry_waits)
def test_a_retry_wait_can_be_cancelled(subject, cassette):
    """A wait that outlives its cancel sends a request that nobody wants."""
    stops_and_hangs_up(subject, cassette)
