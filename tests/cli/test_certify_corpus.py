"""Every public wire is certified on third-party recordings. What is expected comes from the vendors' SDKs."""

import base64
import json
from typing import get_args

import pytest

from ocx.contract.errors import ErrorCode
from ocx.contract.request import Message, Request, Tool
from ocx.harness.cassette import storage
from ocx.harness.cassette.model import Exchange, Expect, ExpectedCall, Provenance, WireRequest, WireResponse
from ocx.harness.tools.rerun import as_case
from ocx.harness.wires import wire_for

ANY_ERROR = list(get_args(ErrorCode))


def expectation(case):
    """None where the SDK's reading is no verdict on an answer. The adapters' own corpus tests judge those."""
    expect = case["expect"]
    if case["kind"] != "generate" or not expect:
        return None
    if "status" in expect:
        return Expect(error=ANY_ERROR, params={"status": expect["status"]})
    calls = expect["tool_calls"]
    if any("arguments_raw" in call for call in calls) or (calls and expect["finish"] in ("length", "incomplete")):
        return None  # The SDKs hand out a call that was cut off, and the contract never does.
    return Expect(
        text=expect["text"] + (expect.get("refusal") or ""),
        reasoning=expect["reasoning"] or None,
        calls=[
            ExpectedCall(call["name"], call["arguments"] or {}, call.get("id") or None, namespace(case, call))
            for call in calls
        ],
        error=ANY_ERROR if expect["terminal"] == "error" else None,
    )


def namespace(case, call):
    """The corpus leaves out the namespace of a Responses call, so it is read from the item on the wire."""
    lines = case["response"].get("body", "").splitlines()
    items = (json.loads(line[5:]).get("item", {}) for line in lines if line[:5] == "data:" and '"namespace"' in line)
    return next((item.get("namespace") for item in items if item.get("call_id", "") == call.get("id")), None)


def converted(wire, case, expect):
    stored = case["response"]
    body = base64.b64decode(stored["body_base64"]) if "body_base64" in stored else stored["body"].encode()
    headers = stored["headers"] | ({} if stored["status"] == 200 else {"retry-after": "0"})
    response = WireResponse(status=stored["status"], headers=headers, body=body)
    tools = [Tool(name, "A tool.", {"type": "object"}) for name in dict.fromkeys(call.name for call in expect.calls)]
    request = Request(wire.model, [Message("user", "Hello.")], case["stream"], tools=tools)
    exchange = Exchange(request=WireRequest("POST", case["request"]["path"]), response=response)
    cassette = as_case(wire, exchange, request, Provenance("imported", case["source"]["repo"]))
    cassette.steps[0].expect = expect
    return cassette


@pytest.mark.parametrize(
    ("provider", "at_least"),
    [("openai-chat", 200), ("openai-responses", 90), ("anthropic", 80), ("google", 80), ("ollama-native", 18)],
)
def test_the_wire_is_certified_on_real_recordings(corpus, certify, tmp_path, provider, at_least):
    folder, wire = tmp_path / "corpus", wire_for(provider)
    for number, case in enumerate(corpus(provider)):
        if expect := expectation(case):
            storage.save(converted(wire, case, expect), folder / f"{number}.yaml")
    done = certify("--provider", provider, "--cassettes", folder, "--tb=short")
    assert (done.returncode, done.report["certified"]) == (0, True), done.stdout[-6000:]
    cases = [case for case in done.report["cases"] if case.get("provenance") == "imported"]
    assert {case["outcome"] for case in cases} == {"passed"}
    assert len({case["cassette"] for case in cases}) == len(list(folder.iterdir())) >= at_least
