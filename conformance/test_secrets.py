"""Safe logging: the key reaches the provider, and no event, error, repr, log line or traceback."""

from msgspec.structs import replace

from ocx.contract.limits import DETAIL_CHARS
from ocx.harness.cassette import faults
from ocx.harness.cassette.model import Expect, Step
from ocx.harness.suite.rule import REQUIRED, forbid, rule
from ocx.harness.suite.samples import planted_key
from ocx.harness.trial.check_answer import TELLING_LENGTH, leaks


def echoes(provider):
    for shape, cassette in provider.sampled():
        for status in (400, 401, 403, 404, 429, 500) if shape == "stream" else (400, 401):
            key = planted_key(provider.name, shape, status)
            response = provider.wire.refusal(status, f"The value {key} was not accepted.")
            yield f"{shape}-{status}", replace(provider.refused(cassette, response, Expect(error=[])), key=key)
    for _, cassette in provider.sampled("stream"):
        key = planted_key(provider.name, "long")
        response = provider.wire.refusal(400, f"{'.' * (DETAIL_CHARS - TELLING_LENGTH - 4)} {key}")
        yield "at-the-cut", replace(provider.refused(cassette, response, Expect(error=[])), key=key)
        key = planted_key(provider.name, "in-stream")
        if frame := provider.wire.stream_error(f"The value {key} broke something."):
            response = faults.ended(cassette.response, provider.midway(cassette), "clean", frame)
            yield "in-stream", replace(faults.answered_with(cassette, response, Expect(error=[])), key=key)


@rule("secrets.echoed-key", level=REQUIRED, cases=echoes)
def test_a_key_that_the_provider_echoes_goes_no_further(subject, cassette):
    """Providers repeat the key in their errors, and errors end up in tickets and logs."""
    forbid(leaks(subject.run(cassette, watch_log=True)))


def ordinary_calls(provider):
    yield from provider.sampled()
    for _, cassette in provider.sampled("stream"):
        response, middle = cassette.response, provider.midway(cassette)
        yield "cut", faults.answered_with(cassette, faults.ended(response, middle, "cut"), Expect(error=[]))
        stalled = faults.answered_with(cassette, faults.silence("stall"), Expect(error="TIMEOUT"))
        yield "timeout", faults.configured(stalled, timeouts={"connect": 0.05})
        checked = replace(cassette, steps=[Step(op="validateConfig")], exchanges=[])
        yield "invalid-config", faults.configured(checked, baseUrl="not a url")
        # HTTP libraries quote a header that they refuse.
        unsendable = replace(cassette, level="recommended", steps=[replace(cassette.steps[0], expect=Expect())])
        yield "key-with-a-line-break", faults.configured(unsendable, apiKey="{key}\nsecond line")


@rule("secrets.own-key", level=REQUIRED, cases=ordinary_calls)
def test_an_adapter_never_shows_its_key(subject, cassette):
    """Debug logs, reprs and chained exceptions are where a key leaks with no help from the provider."""
    forbid(leaks(subject.run(cassette, watch_log=True)))
