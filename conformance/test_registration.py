"""Registration: an adapter is found under its kind, and an unknown kind is an error of its own."""

from msgspec.structs import replace

from ocx.harness.cassette import faults
from ocx.harness.cassette.compare import difference
from ocx.harness.cassette.model import Expect
from ocx.harness.suite.rule import RECOMMENDED, REQUIRED, Judgement, rule
from ocx.harness.trial import symptoms


@rule("registration.declared", level=REQUIRED, subjects="adapters", cases=lambda samples: samples.of("stream"))
async def test_the_subject_registers_the_provider(subject, cassette):
    """A host finds an adapter by its kind."""
    missing = difference("hello.providers", [subject.wire.name], subject.hello.providers)
    return Judgement(None, [] if subject.is_registered else [symptoms.NOT_REGISTERED.of(missing)])


def unknown_kinds(samples):
    for shape, cassette in samples.of("stream"):
        step = replace(cassette.steps[0], expect=Expect(error="PROVIDER_NOT_FOUND", requests=0))
        yield shape, faults.configured(replace(cassette, steps=[step]), adapter="no-such-adapter")


@rule("registration.unknown-kind", level=RECOMMENDED, subjects="adapters", cases=unknown_kinds)
async def test_an_unknown_kind_is_refused(subject, cassette):
    """Falling back to some other adapter would send the key in a form that nobody chose."""
    return await subject.expect(cassette)
