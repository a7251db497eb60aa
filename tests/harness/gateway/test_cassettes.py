"""Which cases set a gateway's verdict."""

import pytest

from ocx.harness.gateway.cassettes import Adaptation
from ocx.harness.gateway.fronts import FRONTS
from ocx.harness.suite.conversations.listed import untidy_cases
from ocx.harness.suite.samples import Samples
from ocx.harness.trial.host import NotApplicable
from ocx.harness.wires import wire_for


@pytest.mark.parametrize(
    ("front", "provider", "name", "level"),
    [
        ("openai-chat", "anthropic", "limit", "required"),
        ("openai-chat", "anthropic", "effort", "required"),
        ("openai-chat", "anthropic", "high-temperature", "recommended"),
        ("openai-chat", "anthropic", "blank-stop", "recommended"),
        ("openai-chat", "anthropic", "effort-and-limit", "recommended"),
        ("openai-chat", "anthropic", "effort-and-temperature", "recommended"),
        ("anthropic", "google", "own-reasoning", "required"),
        ("anthropic", "openai-chat", "own-reasoning", "recommended"),
    ],
)
def test_mending_a_clients_own_settings_and_reading_a_vendors_extension_are_advice(front, provider, name, level):
    wire = wire_for(provider)
    adaptation = Adaptation(FRONTS[front], wire_for(front), wire.model, wire.model, "key", None, wire)
    assert adaptation.of(dict(untidy_cases(Samples(wire)))[name]).level == level


def test_a_case_that_ends_at_a_look_up_of_the_models_is_left_out():
    wire = wire_for("devin")
    adaptation = Adaptation(FRONTS["anthropic"], wire_for("anthropic"), wire.model, wire.model, "key", None, wire)
    with pytest.raises(NotApplicable):
        adaptation.of(Samples(wire).cassettes["catalog-out-of-plan"])
