"""A library answers for its own part, and not for its caller's mistakes."""

import pytest

from ocx.harness.cassette.storage import load, shipped
from ocx.harness.suite.conversations.listed import untidy_cases
from ocx.harness.suite.library import Library
from ocx.harness.suite.samples import Samples
from ocx.harness.wires import wire_for


@pytest.mark.parametrize(
    ("name", "level"),
    [
        ("openai-chat/history-repair", "recommended"),
        ("openai-chat/reasoning", "recommended"),
        ("openai-chat/tools-two-turns", "required"),
        ("openai-responses/history-long-call-id", "required"),
        ("anthropic/thinking", "required"),
    ],
)
def test_a_mistaken_history_or_unpromised_reasoning_is_only_advice(name, level):
    cassette = load(shipped("cassettes") / f"{name}.yaml")
    cassette.level = "required"
    assert Library("litellm", "").adapt(cassette).level == level


@pytest.mark.parametrize(
    ("name", "level"),
    [("odd-tool-name", "recommended"), ("long-tool-name", "recommended"), ("schema-root-any-of", "required")],
)
def test_a_tool_name_that_no_provider_takes_is_only_advice(name, level):
    cassette = dict(untidy_cases(Samples(wire_for("anthropic"))))[name]
    assert Library("litellm", "").adapt(cassette).level == level


def test_an_sdk_is_not_blamed_for_the_request_that_its_caller_wrote(certify):
    cases = [f"openai-responses/request.valid/{name}" for name in ("history-long-call-id", "text")]
    done = certify("--library=openai", *(f"--case={case}" for case in cases))
    assert (done.returncode, done.outcomes) == (0, dict(zip(cases, ("skipped", "passed"), strict=True)))
