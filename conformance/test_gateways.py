"""What only a gateway has: output on a wire of its own, which every client of that wire must be able to read."""

from ocx.harness.suite.rule import REQUIRED, Judgement, rule


def answers(samples):
    yield from samples.of("stream", "calls", "whole")
    yield from ((name, each) for name, each in samples.cassettes.items() if each.expect.error is None)


@rule("gateway.valid-output", level=REQUIRED, subjects="gateways", cases=answers)
async def test_the_front_is_valid_for_its_wire(subject, cassette):
    """Clients use the vendor's SDK, which needs each index, id and event in its place."""
    trial = await subject.run(cassette)
    return Judgement(trial, *(outcome.front.flaws for outcome in trial.outcomes if outcome.front))
