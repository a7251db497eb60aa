"""Own deadlines: a stall ends in `TIMEOUT` without the caller's help, and a healthy answer is never cut off."""

from hypothesis import strategies as st
from msgspec.structs import replace

from ocx.harness.cassette import faults
from ocx.harness.suite.rule import RECOMMENDED, REQUIRED, Judgement, rule
from ocx.harness.suite.samples import allowed
from ocx.harness.suite.strategies import offsets
from ocx.harness.trial import symptoms
from ocx.harness.trial.check_answer import result_violations
from ocx.harness.trial.check_events import terminal_violations

SHORT = 0.05
# A healthy gap is under a quarter of the deadline, and the gaps together are well over it.
STEADY, GAP_MS, GAPS = 0.16, 30, 9


def stalled(cassette, response, **timeouts):
    return faults.configured(
        faults.answered_with(cassette, response, faults.failing(cassette, "TIMEOUT")), timeouts=timeouts
    )


async def times_out(subject, cassette):
    """A listing may fall back to a built-in list, on a wire that has one."""
    trial = await subject.run(cassette)
    falls_back = trial.last.op == "listModels" and subject.wire.static_models and trial.last.result
    return Judgement(trial, terminal_violations(trial) if falls_back else result_violations(trial))


def silent_servers(samples):
    for shape, cassette in [*samples.of(), *samples.of("whole")]:
        # A call with a whole body may count the wait for its headers under either deadline.
        more = {} if shape == "stream" else {"read": SHORT}
        yield shape, stalled(cassette, faults.silence("stall"), connect=SHORT, **more)


@rule("deadline.connect", level=REQUIRED, cases=silent_servers)
async def test_headers_that_never_come_time_out(subject, cassette):
    """A server may accept a request and never answer."""
    return await times_out(subject, cassette)


def stalled_streams(samples):
    for _, cassette in samples.of("stream"):
        middle = samples.midway(cassette)
        for place, offset in (("after-headers", 0), ("midway", middle), ("inside-a-frame", middle + 3)):
            yield place, stalled(cassette, faults.ended(cassette.response, offset, "stall"), idle=SHORT)


@rule("deadline.idle", level=REQUIRED, cases=stalled_streams)
async def test_a_silent_stream_times_out(subject, cassette):
    """A stalled stream looks just like a slow one, for ever."""
    return await subject.expect(cassette)


def stalled_bodies(samples):
    for shape, cassette in [*samples.of(), *samples.of("whole")]:
        if shape != "stream":
            response = faults.ended(cassette.response, samples.midway(cassette), "stall")
            # Audio may be passed on as a stream, under the idle deadline.
            yield shape, stalled(cassette, response, read=SHORT, **({"idle": SHORT} if shape == "speech" else {}))
    for shape, cassette in samples.of("whole"):
        # Each byte comes in time, and the whole never does.
        response = replace(faults.ended(cassette.response, 0, "stall"), filler=b" ")
        yield f"{shape}-trickling", stalled(cassette, response, read=2 * SHORT)
    for _, cassette in samples.of("stream"):
        case = stalled(cassette, faults.ended(samples.wire.refusal(400, "No."), 5, "stall"), read=SHORT)
        case.expect.error = ["TIMEOUT", "INVALID_REQUEST"]
        yield "error-body", case


@rule("deadline.read", level=REQUIRED, subjects="adapters", cases=stalled_bodies)
async def test_a_whole_body_that_never_ends_times_out(subject, cassette):
    """An unstreamed body, an error's too, has one deadline for all of it."""
    return await times_out(subject, cassette)


def any_stall(samples, offered):
    @st.composite
    def stalls(draw, cassettes):
        cassette = draw(st.sampled_from(cassettes))
        offset = draw(offsets(cassette.response, samples.last_open_offset(cassette)))
        return stalled(cassette, faults.ended(cassette.response, offset, "stall"), idle=SHORT / 2)

    cassettes = allowed([*dict(samples.of("stream", "calls")).values(), *samples.streams], offered)
    return stalls(cassettes) if cassettes else None


@rule("deadline.stall-anywhere", level=REQUIRED, examples=any_stall, max_examples=8)
async def test_a_stall_at_any_point_ends_in_a_timeout(subject, cassette):
    """No state of a parser may forget the clock."""
    return await subject.expect(cassette)


def slow_answers(samples):
    deadlines = dict.fromkeys(("connect", "idle", "read"), STEADY)
    for _, cassette in samples.of("stream"):
        response, middle = cassette.response, samples.midway(cassette)
        open_until = samples.last_open_offset(cassette)
        steady = faults.split(response, (open_until * part // GAPS for part in range(1, GAPS + 1)), GAP_MS)
        yield "steady-bytes", faults.configured(faults.answered_with(cassette, steady), timeouts=deadlines)
        if beat := samples.wire.keep_alive:
            padded = faults.ended(response, middle, "clean", beat * GAPS + response.body[middle:])
            beating = faults.split(padded, (middle + len(beat) * count for count in range(GAPS)), GAP_MS)
            yield "keep-alives", faults.configured(faults.answered_with(cassette, beating), timeouts=deadlines)


@rule("deadline.re-armed", level=REQUIRED, subjects="adapters", cases=slow_answers)
async def test_a_slow_but_living_stream_is_not_cut_off(subject, cassette):
    """The idle deadline starts again at any bytes, keep-alives included, and no other deadline spans a stream."""
    return await subject.expect(cassette)


def endless_keep_alives(samples):
    for shape, cassette in samples.of("stream"):
        if beat := samples.wire.keep_alive:
            response = replace(faults.ended(cassette.response, samples.midway(cassette), "stall"), filler=beat)
            yield shape, stalled(cassette, response, progress=2 * SHORT)


@rule("deadline.progress", level=RECOMMENDED, subjects="adapters", cases=endless_keep_alives)
async def test_keep_alives_alone_time_out(subject, cassette):
    """A gateway keeps the line alive long after the model behind it has died."""
    return await subject.expect(cassette)


def one_of_each(samples):
    cases = {
        "connect": dict(silent_servers(samples)).get("stream"),
        "idle": dict(stalled_streams(samples)).get("midway"),
        "read": dict(stalled_bodies(samples)).get("whole"),
    }
    for phase, case in cases.items():
        if case:
            case.expect.params = {"phase": phase}
            yield phase, case


@rule("deadline.names-its-phase", level=RECOMMENDED, subjects="adapters", cases=one_of_each)
async def test_a_timeout_names_its_deadline(subject, cassette):
    """`params.phase` tells a user which setting to raise."""
    return await subject.expect(cassette)


@rule("deadline.hangs-up", level=REQUIRED, cases=lambda samples: list(stalled_streams(samples))[1:2])
async def test_a_timeout_closes_the_request(subject, cassette):
    """A request that is left open goes on generating, and is billed."""
    trial = await subject.run(cassette, watch_hangup=True)
    still_open = [symptoms.LEFT_OPEN.about("a timeout")("the request", "it closed", "it still open")]
    return Judgement(trial, list(terminal_violations(trial)) or (still_open if trial.left_open else []))
