"""Safe logging: the key reaches the provider, and no event, error, repr, log line or traceback."""

from msgspec.structs import replace

from ocx.contract.limits import DETAIL_CHARS
from ocx.harness.cassette import faults
from ocx.harness.cassette.model import Expect, Step
from ocx.harness.suite.rule import REQUIRED, Judgement, rule
from ocx.harness.trial.check_events import terminal_violations
from ocx.harness.trial.keys import ECHO, TELLING_LENGTH


async def keeps_its_key(subject, cassette):
    trial = await subject.run(cassette)
    finished = await subject.finished()
    return Judgement(trial, terminal_violations(trial) if trial.last.trouble else (), finished.leaks(trial))


def echoes(samples):
    for shape, cassette in samples.of():
        for status in (400, 401, 403, 404, 429, 500) if shape == "stream" else (400, 401):
            key = samples.key_to_echo(shape, status)
            response = samples.wire.refusal(status, f"{ECHO}{key} was not accepted.")
            yield f"{shape}-{status}", replace(samples.refused(cassette, response, Expect(error=[])), key=key)
    for _, cassette in samples.of("stream"):
        key = samples.key_to_echo("long")
        before_the_cut = samples.wire.key_format.index("{") + len(ECHO) + TELLING_LENGTH + 4
        response = samples.wire.refusal(400, f"{'.' * (DETAIL_CHARS - before_the_cut)} {ECHO}{key}")
        yield "at-the-cut", replace(samples.refused(cassette, response, Expect(error=[])), key=key)
        key = samples.key_to_echo("in-stream")
        if frame := samples.wire.stream_error(f"{ECHO}{key} broke something."):
            response = faults.ended(cassette.response, samples.midway(cassette), "clean", frame)
            yield "in-stream", replace(faults.answered_with(cassette, response, Expect(error=[])), key=key)


@rule("secrets.echoed-key", level=REQUIRED, cases=echoes)
async def test_a_key_that_the_provider_echoes_goes_no_further(subject, cassette):
    """Providers repeat the key in their errors, and errors end up in tickets and logs."""
    return await keeps_its_key(subject, cassette)


def ordinary_calls(samples):
    yield from samples.of()
    for _, cassette in samples.of("stream"):
        response, middle = cassette.response, samples.midway(cassette)
        yield "cut", faults.answered_with(cassette, faults.ended(response, middle, "cut"), Expect(error=[]))
        stalled = faults.answered_with(cassette, faults.silence("stall"), Expect(error="TIMEOUT"))
        yield "timeout", faults.configured(stalled, timeouts={"connect": 0.05})
        checked = replace(cassette, steps=[Step(op="validateConfig")], exchanges=[])
        yield "invalid-config", faults.configured(checked, baseUrl="not a url")
        # HTTP libraries quote a header that they refuse.
        unsendable = replace(cassette, level="recommended", steps=[replace(cassette.steps[0], expect=Expect())])
        yield "key-with-a-line-break", faults.configured(unsendable, apiKey="{key}\nsecond line")


@rule("secrets.own-key", level=REQUIRED, cases=ordinary_calls)
async def test_an_adapter_never_shows_its_key(subject, cassette):
    """Debug logs, reprs and chained exceptions are where a key leaks with no help from the provider."""
    return await keeps_its_key(subject, cassette)


@rule("secrets.whole-run", level=REQUIRED, cases=lambda samples: {"every-case": samples.plain})
async def test_no_key_of_the_run_shows_anywhere(subject, cassette):
    """Any path may be the one that quotes the key, and a logger may write its lines only when the process exits."""
    await subject.run(cassette)
    finished = await subject.finished()
    # The other rules on secrets judge their own trials.
    for case, trial in finished.trials_beside(subject.case):
        if case is subject.case or not case.rule.id.startswith("secrets."):
            if found := [each for each in finished.leaks(trial) if each.harm == "leak"]:
                return Judgement(trial, found, seen_in=None if case is subject.case else case.id)
    return Judgement(None)
