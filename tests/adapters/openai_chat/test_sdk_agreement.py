"""The official SDK, as an outside reader of our cassettes and our encoder."""

import json
import re

import httpx2
import openai
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ocx.harness.subjects.features import FEATURES
from ocx.harness.suite.samples import Samples
from ocx.harness.suite.strategies import scripts
from ocx.harness.wires import wire_for

PROVIDER = Samples(wire_for("openai-chat"))
ANSWERS = {
    name: each for name, each in PROVIDER.cassettes.items() if each.exchanges and each.steps[-1].op == "generate"
}
# Dialects that the SDK has no reading of, or hands on undecided.
BEYOND_THE_SDK = {"clinepass-envelope", "mistral-typed-parts", "text-stream-ignored", "error-finish-reason"}
BEYOND_THE_SDK |= {"clinepass-envelope-fields", "error-event-as-text", "frame-of-another-shape", "text-other-choice"}
BEYOND_THE_SDK |= {"reasoning-typed-part-as-text", "tools-legacy-function-call", "usage-one-count"}
# It hands a block with no data to its JSON parser, so it reads such a cassette without those blocks.
EMPTY_BLOCKS = re.compile(rb"(?m)^(data: ?|id: .*|retry: .*)\n\n")
RESPONSES = []
CLIENT = openai.OpenAI(
    base_url="http://127.0.0.1:9/v1",
    api_key="k",
    max_retries=0,
    http_client=httpx2.Client(transport=httpx2.MockTransport(lambda request: RESPONSES.pop())),
)


def read_by_sdk(cassette):
    response, request = cassette.response, cassette.steps[cassette.answer.step].request
    RESPONSES.append(
        httpx2.Response(
            response.status,
            headers={"content-type": response.content_type},
            content=EMPTY_BLOCKS.sub(b"", response.body),
        )
    )
    if "prompt" in request:
        chunks = CLIENT.completions.create(model="m", prompt="", stream=True)
        return "".join(chunk.choices[0].text for chunk in chunks), "", [], None
    stream = bool(response.frame_ends()) if response.status == 200 else request.get("stream", True)
    answer = CLIENT.chat.completions.create(model="m", messages=[], stream=stream)
    text, reasoning, calls, slots, usage = "", "", [], {}, None
    for chunk in answer if stream else [answer]:
        usage = chunk.usage or usage
        for delta in filter(None, (choice.delta if stream else choice.message for choice in chunk.choices)):
            text += (delta.content or "") + (delta.refusal or "")
            reasoning += getattr(delta, "reasoning_content", None) or getattr(delta, "reasoning", None) or ""
            for piece in delta.tool_calls or ():
                index = getattr(piece, "index", None)
                if piece.function.name or not calls:
                    calls.append([piece.function.name, ""])
                    slots[index] = calls[-1]
                slots[index][1] += piece.function.arguments or ""
    return text.encode("utf-16", "surrogatepass").decode("utf-16"), reasoning, calls, usage


def assert_agrees(cassette):
    expect = cassette.steps[cassette.answer.step].expect
    text, reasoning, calls, usage = read_by_sdk(cassette)
    assert (text, reasoning) == (expect.text or "", expect.reasoning or reasoning)
    # The SDK passes on calls that were cut off; they come last.
    whole = [(name, json.loads(arguments or "{}") or {}) for name, arguments in calls[: len(expect.calls)]]
    assert whole == [("__".join(filter(None, (call.namespace, call.name))), call.arguments) for call in expect.calls]
    if expect.usage:
        counts = (expect.usage["inputTokens"], expect.usage["inputTokens"] + expect.usage["outputTokens"])
        assert (usage.prompt_tokens, usage.total_tokens) == counts


@pytest.mark.filterwarnings("ignore:deprecated")
@pytest.mark.parametrize("name", sorted(ANSWERS.keys() - BEYOND_THE_SDK))
def test_the_sdk_reads_each_cassette_as_it_expects(name):
    cassette = ANSWERS[name]
    if cassette.response.status != 200 or name == "error-in-stream-rate-limit":
        with pytest.raises(openai.APIError) as raised:
            read_by_sdk(cassette)
        assert cassette.expect.error
        assert getattr(raised.value, "status_code", 200) == cassette.response.status
    elif name == "malformed-frame":
        with pytest.raises(json.JSONDecodeError):
            read_by_sdk(cassette)
    else:
        assert_agrees(cassette)


@given(st.builds(PROVIDER.scripted, scripts(PROVIDER.wire, frozenset(FEATURES)), stream=st.booleans()))
def test_the_sdk_reads_what_the_encoder_writes(cassette):
    assert_agrees(cassette)
