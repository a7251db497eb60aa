"""Model listing. Its errors, deadlines and cancellation are with those rules, as for every other call."""

from ocx.harness.suite.rule import REQUIRED, forbid, rule
from ocx.harness.trial.check_answer import result_violations


def listings(provider):
    return {name: each for name, each in provider.cassettes.items() if each.steps[0].op == "listModels"}


@rule("models.listed", level=REQUIRED, cases=listings)
def test_the_providers_models_are_listed(subject, cassette):
    """A user picks from this list, so it has every page of the provider's, and nothing else."""
    forbid(result_violations(subject.replay(cassette)))
