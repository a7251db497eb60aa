"""Model listing. Its errors, deadlines and cancellation are with those rules, as for every other call."""

from ocx.harness.suite.rule import REQUIRED, rule


def listings(samples):
    return {name: each for name, each in samples.cassettes.items() if each.steps[0].op == "listModels"}


@rule("models.listed", level=REQUIRED, subjects="adapters", cases=listings)
async def test_the_providers_models_are_listed(subject, cassette):
    """A user picks from this list, so it has every page of the provider's, and nothing else."""
    return await subject.expect(cassette)
