"""Own deadlines: a stall ends in `TIMEOUT` without the caller's help, and a healthy answer is never cut off."""

from hypothesis import strategies as st
from msgspec.structs import replace

from ocx.harness.cassette import faults
from ocx.harness.suite.rule import RECOMMENDED, REQUIRED, forbid, require, rule
from ocx.harness.suite.samples import allowed
from ocx.harness.suite.strategies import offsets
from ocx.harness.trial.check_answer import result_violations, terminal_violations

SHORT = 0.05
# A healthy gap is under a quarter of the deadline, and the gaps together are well over it.
STEADY, GAP_MS, GAPS = 0.16, 30, 9


def stalled(cassette, response, **timeouts):
    return faults.configured(
        faults.answered_with(cassette, response, faults.failing(cassette, "TIMEOUT")), timeouts=timeouts
    )


def times_out(wire, trial):
    """A listing may fall back to a built-in list, on a wire that has one."""
    if trial.last.op == "listModels" and wire.static_models and trial.last.result:
        return terminal_violations(trial.last)
    return result_violations(trial)


def silent_servers(provider):
    for shape, cassette in [*provider.sampled(), *provider.sampled("whole")]:
        # A call with a whole body may count the wait for its headers under either deadline.
        more = {} if shape == "stream" else {"read": SHORT}
        yield shape, stalled(cassette, faults.silence("stall"), connect=SHORT, **more)


@rule("deadline.connect", level=REQUIRED, cases=silent_servers)
def test_headers_that_never_come_time_out(subject, cassette):
    """A server may accept a request and never answer."""
    forbid(times_out(subject.wire, subject.run(cassette)))


def stalled_streams(provider):
    for _, cassette in provider.sampled("stream"):
        middle = provider.midway(cassette)
        for place, offset in (("after-headers", 0), ("midway", middle), ("inside-a-frame", middle + 3)):
            yield place, stalled(cassette, faults.ended(cassette.response, offset, "stall"), idle=SHORT)


@rule("deadline.idle", level=REQUIRED, cases=stalled_streams)
def test_a_silent_stream_times_out(subject, cassette):
    """A stalled stream looks just like a slow one, for ever."""
    forbid(result_violations(subject.run(cassette)))


def stalled_bodies(provider):
    for shape, cassette in [*provider.sampled(), *provider.sampled("whole")]:
        if shape != "stream":
            response = faults.ended(cassette.response, provider.midway(cassette), "stall")
            # Audio may be passed on as a stream, under the idle deadline.
            yield shape, stalled(cassette, response, read=SHORT, **({"idle": SHORT} if shape == "speech" else {}))
    for shape, cassette in provider.sampled("whole"):
        # Each byte comes in time, and the whole never does.
        response = replace(faults.ended(cassette.response, 0, "stall"), filler=b" ")
        yield f"{shape}-trickling", stalled(cassette, response, read=2 * SHORT)
    for _, cassette in provider.sampled("stream"):
        case = stalled(cassette, faults.ended(provider.wire.refusal(400, "No."), 5, "stall"), read=SHORT)
        case.expect.error = ["TIMEOUT", "INVALID_REQUEST"]
        yield "error-body", case


@rule("deadline.read", level=REQUIRED, cases=stalled_bodies)
def test_a_whole_body_that_never_ends_times_out(subject, cassette):
    """An unstreamed body, an error's too, has one deadline for all of it."""
    forbid(times_out(subject.wire, subject.run(cassette)))


def any_stall(provider, features):
    @st.composite
    def stalls(draw, cassettes):
        cassette = draw(st.sampled_from(cassettes))
        offset = draw(offsets(cassette.response, provider.last_open_offset(cassette)))
        return stalled(cassette, faults.ended(cassette.response, offset, "stall"), idle=SHORT / 2)

    cassettes = allowed([*dict(provider.sampled("stream", "calls")).values(), *provider.streams], features)
    return stalls(cassettes) if cassettes else None


@rule("deadline.stall-anywhere", level=REQUIRED, examples=any_stall, max_examples=8)
def test_a_stall_at_any_point_ends_in_a_timeout(subject, cassette):
    """No state of a parser may forget the clock."""
    forbid(result_violations(subject.run(cassette)))


def slow_answers(provider):
    deadlines = dict.fromkeys(("connect", "idle", "read"), STEADY)
    for _, cassette in provider.sampled("stream"):
        response, middle = cassette.response, provider.midway(cassette)
        open_until = provider.last_open_offset(cassette)
        steady = faults.split(response, (open_until * part // GAPS for part in range(1, GAPS + 1)), GAP_MS)
        yield "steady-bytes", faults.configured(faults.answered_with(cassette, steady), timeouts=deadlines)
        if beat := provider.wire.keep_alive:
            padded = faults.ended(response, middle, "clean", beat * GAPS + response.body[middle:])
            beating = faults.split(padded, (middle + len(beat) * count for count in range(GAPS)), GAP_MS)
            yield "keep-alives", faults.configured(faults.answered_with(cassette, beating), timeouts=deadlines)


@rule("deadline.re-armed", level=REQUIRED, cases=slow_answers)
def test_a_slow_but_living_stream_is_not_cut_off(subject, cassette):
    """The idle deadline starts again at any bytes, keep-alives included, and no other deadline spans a stream."""
    forbid(result_violations(subject.run(cassette)))


def endless_keep_alives(provider):
    for shape, cassette in provider.sampled("stream"):
        if beat := provider.wire.keep_alive:
            response = replace(faults.ended(cassette.response, provider.midway(cassette), "stall"), filler=beat)
            yield shape, stalled(cassette, response, progress=2 * SHORT)


@rule("deadline.progress", level=RECOMMENDED, cases=endless_keep_alives)
def test_keep_alives_alone_time_out(subject, cassette):
    """A gateway keeps the line alive long after the model behind it has died."""
    forbid(result_violations(subject.run(cassette)))


def one_of_each(provider):
    cases = {
        "connect": dict(silent_servers(provider)).get("stream"),
        "idle": dict(stalled_streams(provider)).get("midway"),
        "read": dict(stalled_bodies(provider)).get("whole"),
    }
    for phase, case in cases.items():
        if case:
            case.expect.params = {"phase": phase}
            yield phase, case


@rule("deadline.names-its-phase", level=RECOMMENDED, cases=one_of_each)
def test_a_timeout_names_its_deadline(subject, cassette):
    """`params.phase` tells a user which setting to raise."""
    forbid(result_violations(subject.run(cassette)))


@rule("deadline.hangs-up", level=REQUIRED, cases=lambda provider: list(stalled_streams(provider))[1:2])
def test_a_timeout_closes_the_request(subject, cassette):
    """A request that is left open goes on generating, and is billed."""
    trial = subject.run(cassette, watch_hangup=True)
    forbid(terminal_violations(trial.last))
    require(not trial.left_open, "the request was still open after the timeout")
