"""Registration: an adapter is found under its kind, and an unknown kind is an error of its own."""

from msgspec.structs import replace

from ocx.harness.cassette import faults
from ocx.harness.cassette.compare import difference
from ocx.harness.cassette.model import Expect
from ocx.harness.suite.rule import RECOMMENDED, REQUIRED, forbid, require, rule
from ocx.harness.trial.check_answer import result_violations


@rule("registration.declared", level=REQUIRED, cases=lambda provider: provider.sampled("stream"))
def test_the_subject_registers_the_provider(subject, cassette):
    """A host finds an adapter by its kind."""
    providers = subject.hello.providers
    require(subject.registers(subject.wire.name), difference("hello.providers", [subject.wire.name], providers))


def unknown_kinds(provider):
    for shape, cassette in provider.sampled("stream"):
        step = replace(cassette.steps[0], expect=Expect(error="PROVIDER_NOT_FOUND", requests=0))
        yield shape, faults.configured(replace(cassette, steps=[step]), adapter="no-such-adapter")


@rule("registration.unknown-kind", level=RECOMMENDED, cases=unknown_kinds)
def test_an_unknown_kind_is_refused(subject, cassette):
    """Falling back to some other adapter would send the key in a form that nobody chose."""
    forbid(result_violations(subject.run(cassette)))
