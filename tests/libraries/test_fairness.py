"""A library answers for its own part, and not for its caller's mistakes."""

import pytest

from ocx.harness.cassette.storage import load, shipped
from ocx.harness.suite.library import Library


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


def test_an_sdk_is_not_blamed_for_the_request_that_its_caller_wrote(certify):
    cases = [f"openai-responses/request.valid/{name}" for name in ("history-long-call-id", "text")]
    done = certify("--library=openai", *(f"--case={case}" for case in cases))
    assert (done.returncode, done.outcomes) == (0, dict(zip(cases, ("skipped", "passed"), strict=True)))
