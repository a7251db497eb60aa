"""One event stream with exactly one terminal, in which half an answer never passes for a whole one."""

from hypothesis import strategies as st
from msgspec.structs import replace

from ocx import fold
from ocx.harness.cassette import faults
from ocx.harness.cassette.compare import difference
from ocx.harness.cassette.model import Expect
from ocx.harness.suite.rule import REQUIRED, Judgement, Skip, rule
from ocx.harness.suite.samples import allowed
from ocx.harness.suite.strategies import offsets
from ocx.harness.trial import symptoms
from ocx.harness.trial.check_answer import output_violations, result_violations
from ocx.harness.trial.check_events import call_violations, terminal_violations
from ocx.harness.trial.run import TrialOptions

# Inside a frame, or when the socket breaks, an adapter cannot always tell which of these happened.
BROKEN = ("STREAM_TRUNCATED", "PROTOCOL_ERROR", "CONNECTION_FAILED")


def cut(samples, cassette, offset, ending):
    response, clean = cassette.response, ending == "clean"
    expect = replace(faults.failing(cassette, *BROKEN), calls=samples.calls_sent(cassette, offset))
    if not samples.wire.cut_must_fail(response, offset, clean=clean):
        expect.error = None
    elif clean and offset in response.frame_ends():
        expect.error = "STREAM_TRUNCATED"
    return faults.answered_with(cassette, faults.ended(response, offset, ending), expect)


def every_ending(samples):
    for shape, cassette in samples.of("stream", "calls", "whole", "speech", "image"):
        yield f"{shape}-done", cassette
        yield f"{shape}-refused", samples.refused(cassette, samples.wire.refusal(400, "No."), Expect(error=[]))
        yield f"{shape}-cut", cut(samples, cassette, samples.midway(cassette), "cut")
    for _, cassette in samples.of("stream"):
        body, middle = cassette.response.body, samples.midway(cassette)
        yield "stream-twice", faults.answered_with(cassette, faults.ended(cassette.response, len(body), "clean", body))
        if frame := samples.wire.stream_error("It broke."):
            response = faults.ended(cassette.response, middle, "clean", frame + body[middle:])
            yield (
                "stream-goes-on-after-an-error",
                faults.answered_with(cassette, response, Expect(error="SERVER_ERROR")),
            )


@rule("stream.one-terminal", level=REQUIRED, cases=every_ending)
async def test_a_stream_ends_in_exactly_one_terminal_event(subject, cassette):
    """A caller acts once on `done` or `error`: with none it waits for ever, and with two it acts twice."""
    trial = await subject.run(cassette)
    return Judgement(trial, terminal_violations(trial))


def early_cuts(samples):
    for shape, cassette in samples.of():
        middle = samples.midway(cassette)
        places = {"midway": middle}
        if shape == "stream":
            # A kit may let a cut pass that falls inside a frame's length.
            early = samples.wire.cut_must_fail(cassette.response, middle + 3, clean=True)
            places |= {
                "at-the-start": 0,
                "inside-a-frame": middle + (3 if early else 7),
                "at-the-last-frame": samples.last_open_offset(cassette),
            }
        for place, offset in places.items():
            for ending in ("clean", "cut", "reset") if place == "midway" else ("clean",):
                case = cut(samples, cassette, offset, ending)
                if case.expect.error and (shape != "listModels" or not samples.wire.static_models):
                    yield f"{shape}-{ending}-{place}", case
    for shape, cassette in samples.of("whole"):
        yield f"{shape}-clean-midway", cut(samples, cassette, samples.midway(cassette), "clean")


@rule("stream.cut-is-an-error", level=REQUIRED, cases=early_cuts)
async def test_a_stream_cut_short_never_ends_in_done(subject, cassette):
    """A caller must be able to tell half an answer from a whole one."""
    return await subject.expect(cassette)


def any_cut(samples, offered):
    @st.composite
    def cuts(draw, cassettes):
        cassette = draw(st.sampled_from(cassettes))
        response = cassette.response
        offset = draw(offsets(response, len(response.body)))
        endings = ("clean", "cut", "reset") if samples.wire.cut_is_judged(cassette, offset) else ("cut", "reset")
        return cut(samples, cassette, offset, draw(st.sampled_from(endings)))

    cassettes = allowed([*dict(samples.of("stream", "calls")).values(), *samples.streams], offered)
    return cuts(cassettes) if cassettes else None


@rule("stream.cut-anywhere", level=REQUIRED, examples=any_cut, max_examples=40)
async def test_a_cut_at_any_byte_is_safe(subject, cassette):
    """Any cut gives one terminal, a prefix of the text, no broken call, and an error unless the answer was whole."""
    trial = await subject.run(cassette)
    if cassette.expect.error:
        return Judgement(trial, result_violations(trial))
    # The answer was whole, but the connection broke: either ending will do.
    malformed = [*terminal_violations(trial), *call_violations(trial.last)]
    return Judgement(trial, malformed or output_violations(cassette.expect, fold(trial.last.events), partial=True))


def cuts_among_calls(samples):
    for _, cassette in samples.of("calls"):
        yield "whole", cassette
        ends = [end for end in cassette.response.frame_ends() if end <= samples.last_open_offset(cassette)]
        for number, offset in list(enumerate(ends, 1))[-8:]:
            ending = "clean" if samples.wire.cut_is_judged(cassette, offset) else "cut"
            yield f"cut-after-frame-{number}", cut(samples, cassette, offset, ending)


@rule("tools.end-means-safe", level=REQUIRED, cases=cuts_among_calls)
async def test_only_a_whole_call_is_released(subject, cassette):
    """`tool_call_end` tells an agent to run the call, so a cut-off or completed-by-guess call never gets one."""
    trial = await subject.run(cassette)
    malformed = [*(terminal_violations(trial) if trial.last.trouble else ()), *call_violations(trial.last)]
    sent = Expect(calls=cassette.expect.calls)
    return Judgement(trial, malformed or output_violations(sent, fold(trial.last.events), partial=True))


def failures_after_output(samples):
    for shape, cassette in samples.of("stream"):
        offset = samples.last_open_offset(cassette)
        yield f"{shape}-cut", cut(samples, cassette, offset, "cut")
        if frame := samples.wire.stream_error("Overloaded."):
            response = faults.ended(cassette.response, offset, "clean", frame)
            yield f"{shape}-error", faults.answered_with(cassette, response, faults.failing(cassette))


@rule("stream.no-retry-after-output", level=REQUIRED, cases=failures_after_output)
async def test_nothing_is_retried_after_output(subject, cassette):
    """A second attempt would repeat text that the caller already has."""
    trial = await subject.run(cassette)
    if malformed := list(terminal_violations(trial)):
        return Judgement(trial, malformed)
    answer = fold([event for event in trial.last.events if event.type == "text_delta"])
    sent = sum(each.exchange is not None and not each.exchange.optional for each in trial.player.requests)
    again = [symptoms.WRONG_RETRIES.of(difference("requests", 1, sent))] if sent != 1 and answer.text else []
    return Judgement(trial, list(output_violations(Expect(cassette.expect.text), answer, partial=True)) or again)


def slowly(cassette, start):
    """Split inside its frames, so that a parser holds half of one while the other call's bytes arrive."""
    response = cassette.response
    return faults.answered_with(
        cassette, faults.split(response, (end - start for end in response.frame_ends()[:12]), 9)
    )


@rule("stream.side-by-side", level=REQUIRED, cases=lambda samples: samples.of("stream", "calls"))
async def test_calls_that_run_side_by_side_do_not_touch_each_other(subject, cassette):
    """A gateway runs many turns at once. One must never get another's bytes, nor its cancel."""
    if subject.runner.host.one_at_a_time:
        raise Skip("the requests of this wire cannot be told apart at one address")
    stalled = faults.answered_with(cassette, faults.silence("stall"), faults.failing(cassette, "CANCELLED"))
    plans = [(slowly(cassette, 3), TrialOptions()), (slowly(cassette, 7), TrialOptions())]
    # The cancelled call is there to disturb the others. How it ends is for the rules on cancelling.
    trials = await subject.run_together(*plans, (stalled, TrialOptions(abandon=True)))
    for trial in trials[:2]:
        if found := result_violations(trial):
            return Judgement(trial, found).blaming("calls run side by side", await subject.expect(trial.cassette))
    return Judgement(trials[0])
