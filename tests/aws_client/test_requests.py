"""The adapter's requests survive the client's serialiser, and what that writes passes our validator."""

import asyncio
import json

import pytest

from ocx.harness.kit import ReceivedRequest
from ocx.harness.subjects.reference import ReferenceSubject
from ocx.harness.suite.conversations.listed import untidy_cases
from ocx.harness.suite.samples import Samples
from ocx.harness.trial.run import run_trial
from ocx.harness.wires.kiro import WIRE


@pytest.fixture(scope="module")
def ours():
    """The body of each request that the adapter sends for the cassettes and for the listed conversations."""
    samples = Samples(WIRE)
    # A cassette that ends in an error adds no kind of request, and may take time.
    cassettes = {name: each for name, each in samples.cassettes.items() if not each.expect.error}
    cassettes |= {f"untidy-{name}": each for name, each in untidy_cases(samples)}

    async def play():
        subject = ReferenceSubject()
        trials = {name: await run_trial(subject, WIRE, cassette) for name, cassette in cassettes.items()}
        await subject.stop()
        return trials

    sent = {
        (name, at): each.json for name, t in asyncio.run(play()).items() for at, each in enumerate(t.player.requests)
    }
    return {key: body for key, body in sent.items() if "conversationState" in body}


@pytest.fixture(scope="module")
def theirs(ours, referee):
    results = referee({key: {"input": body} for key, body in ours.items()})
    return {
        key: ReceivedRequest(**r["request"] | {"body": r["request"]["body"].encode()}) for key, r in results.items()
    }


def test_no_field_of_ours_is_dropped_or_renamed(ours, theirs):
    for key, body in ours.items():
        assert theirs[key].json == body, key
    everything = json.dumps([*ours.values()])
    for name in (
        "reasoningText",
        "redactedContent",
        "cachePoint",
        "images",
        "additionalModelRequestFields",
        "profileArn",
    ):
        assert f'"{name}"' in everything


def test_its_requests_pass_the_validator(theirs):
    assert {(each.route, each.headers.get("x-amz-target")) for each in theirs.values()} == {
        ("/generateAssistantResponse", None)
    }
    assert {key: found for key, each in theirs.items() if (found := list(WIRE.problems(each)))} == {}


def test_it_drops_a_bare_signature(referee):
    user = {"userInputMessage": {"content": "Hi."}}
    answer = {"assistantResponseMessage": {"content": "So.", "reasoningContent": {"signature": "c2ln"}}}
    state = {"chatTriggerType": "MANUAL", "history": [user, answer], "currentMessage": user}
    [result] = referee({"": {"input": {"conversationState": state}}}).values()
    assert "So." in result["request"]["body"] and "c2ln" not in result["request"]["body"]
