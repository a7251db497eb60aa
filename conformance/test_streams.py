"""One event stream with exactly one terminal, in which half an answer never passes for a whole one."""

from hypothesis import strategies as st

from ocx import fold
from ocx.harness.cassette import faults
from ocx.harness.cassette.compare import difference
from ocx.harness.cassette.model import Expect
from ocx.harness.suite.rule import REQUIRED, forbid, require, rule
from ocx.harness.suite.samples import allowed
from ocx.harness.suite.strategies import offsets
from ocx.harness.trial.check_answer import call_violations, output_violations, result_violations, terminal_violations
from ocx.harness.trial.run import TrialOptions

# Inside a frame, or when the socket breaks, an adapter cannot always tell which of these happened.
BROKEN = ("STREAM_TRUNCATED", "PROTOCOL_ERROR", "CONNECTION_FAILED")


def cut(provider, cassette, offset, ending):
    response, clean = cassette.response, ending == "clean"
    expect = faults.failing(cassette, *BROKEN)
    if not provider.wire.cut_must_fail(response, offset, clean=clean):
        expect.error = None
    elif clean and offset in response.frame_ends():
        expect.error = "STREAM_TRUNCATED"
    return faults.answered_with(cassette, faults.ended(response, offset, ending), expect)


def every_ending(provider):
    for shape, cassette in provider.sampled("stream", "calls", "whole", "speech", "image"):
        yield f"{shape}-done", cassette
        yield f"{shape}-refused", provider.refused(cassette, provider.wire.refusal(400, "No."), Expect(error=[]))
        yield f"{shape}-cut", cut(provider, cassette, provider.midway(cassette), "cut")
    for _, cassette in provider.sampled("stream"):
        body, middle = cassette.response.body, provider.midway(cassette)
        yield "stream-twice", faults.answered_with(cassette, faults.ended(cassette.response, len(body), "clean", body))
        if frame := provider.wire.stream_error("It broke."):
            response = faults.ended(cassette.response, middle, "clean", frame + body[middle:])
            yield "stream-goes-on-after-an-error", faults.answered_with(cassette, response)


@rule("stream.one-terminal", level=REQUIRED, cases=every_ending)
def test_a_stream_ends_in_exactly_one_terminal_event(subject, cassette):
    """A caller acts once on `done` or `error`: with none it waits for ever, and with two it acts twice."""
    forbid(terminal_violations(subject.run(cassette).last))


def early_cuts(provider):
    for shape, cassette in provider.sampled():
        middle = provider.midway(cassette)
        places = {"midway": middle}
        if shape == "stream":
            places |= {
                "at-the-start": 0,
                "inside-a-frame": middle + 3,
                "at-the-last-frame": provider.last_open_offset(cassette),
            }
        for place, offset in places.items():
            for ending in ("clean", "cut", "reset") if place == "midway" else ("clean",):
                case = cut(provider, cassette, offset, ending)
                if case.expect.error and (shape != "listModels" or not provider.wire.static_models):
                    yield f"{shape}-{ending}-{place}", case
    for shape, cassette in provider.sampled("whole"):
        yield f"{shape}-clean-midway", cut(provider, cassette, provider.midway(cassette), "clean")


@rule("stream.cut-is-an-error", level=REQUIRED, cases=early_cuts)
def test_a_stream_cut_short_never_ends_in_done(subject, cassette):
    """A caller must be able to tell half an answer from a whole one."""
    forbid(result_violations(subject.run(cassette)))


def any_cut(provider, features):
    @st.composite
    def cuts(draw, cassettes):
        cassette = draw(st.sampled_from(cassettes))
        response = cassette.response
        offset = draw(offsets(response, len(response.body)))
        endings = ("clean", "cut", "reset") if provider.wire.cut_is_judged(cassette, offset) else ("cut", "reset")
        return cut(provider, cassette, offset, draw(st.sampled_from(endings)))

    cassettes = allowed([*dict(provider.sampled("stream", "calls")).values(), *provider.streams], features)
    return cuts(cassettes) if cassettes else None


@rule("stream.cut-anywhere", level=REQUIRED, examples=any_cut, max_examples=40)
def test_a_cut_at_any_byte_is_safe(subject, cassette):
    """Any cut gives one terminal, a prefix of the text, no broken call, and an error unless the answer was whole."""
    trial = subject.run(cassette)
    if cassette.expect.error:
        forbid(result_violations(trial))
    forbid([*terminal_violations(trial.last), *call_violations(trial.last)])
    forbid(output_violations(cassette.expect, fold(trial.last.events), partial=True))


def cuts_among_calls(provider):
    for _, cassette in provider.sampled("calls"):
        yield "whole", cassette
        ends = [end for end in cassette.response.frame_ends() if end <= provider.last_open_offset(cassette)]
        for number, offset in list(enumerate(ends, 1))[-8:]:
            ending = "clean" if provider.wire.cut_is_judged(cassette, offset) else "cut"
            yield f"cut-after-frame-{number}", cut(provider, cassette, offset, ending)


@rule("tools.end-means-safe", level=REQUIRED, cases=cuts_among_calls)
def test_only_a_whole_call_is_released(subject, cassette):
    """`tool_call_end` tells an agent to run the call, so a cut-off or completed-by-guess call never gets one."""
    outcome = subject.run(cassette).last
    forbid([*filter(None, [outcome.trouble]), *call_violations(outcome)])
    forbid(output_violations(Expect(calls=cassette.expect.calls), fold(outcome.events), partial=True))


def failures_after_output(provider):
    for shape, cassette in provider.sampled("stream"):
        offset = provider.last_open_offset(cassette)
        yield f"{shape}-cut", cut(provider, cassette, offset, "cut")
        if frame := provider.wire.stream_error("Overloaded."):
            response = faults.ended(cassette.response, offset, "clean", frame)
            yield f"{shape}-error", faults.answered_with(cassette, response, faults.failing(cassette))


@rule("stream.no-retry-after-output", level=REQUIRED, cases=failures_after_output)
def test_nothing_is_retried_after_output(subject, cassette):
    """A second attempt would repeat text that the caller already has."""
    outcome = subject.run(cassette).last
    forbid(terminal_violations(outcome))
    text = fold(outcome.events).text
    require(cassette.expect.text.startswith(text), difference("text (a prefix will do)", cassette.expect.text, text))
    sent = sum(each.exchange is not None and not each.exchange.optional for each in subject.last.player.requests)
    require(sent == 1 or not text, difference("requests", 1, sent))


def slowly(cassette, start):
    """Split inside its frames, so that a parser holds half of one while the other call's bytes arrive."""
    response = cassette.response
    return faults.answered_with(
        cassette, faults.split(response, (end - start for end in response.frame_ends()[:12]), 5)
    )


@rule("stream.side-by-side", level=REQUIRED, cases=lambda provider: provider.sampled("stream"))
def test_calls_that_run_side_by_side_do_not_touch_each_other(subject, cassette):
    """A gateway runs many turns at once. One must never get another's bytes, nor its cancel."""
    stalled = faults.answered_with(cassette, faults.silence("stall"), faults.failing(cassette, "CANCELLED"))
    cases = [
        (slowly(cassette, 3), TrialOptions()),
        (slowly(cassette, 7), TrialOptions()),
        (stalled, TrialOptions(cancel=True)),
    ]
    forbid(fault for trial in subject.run_together(*cases) for fault in result_violations(trial))
