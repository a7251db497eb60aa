"""The kit and its cassettes, held against outsiders: OpenAI's SDK, and requests that real providers took."""

import json

import httpx2
import openai
import pytest
from hypothesis import given, settings

from ocx import Message, Request
from ocx.harness.cassette.storage import load_folder, shipped
from ocx.harness.suite.strategies import scripts
from ocx.harness.wires import wire_for
from ocx.harness.wires.openai_responses.validator import problems

WIRE = wire_for("openai-responses")
FINISHES = {None: ("stop", "tool_calls"), "max_output_tokens": ("length",), "content_filter": ("content_filter",)}
# The SDK parses a block with no data as JSON, and does not know a whole body where it asked for a stream.
UNREADABLE = {"sse-fields-without-data", "sse-empty-data", "text-stream-ignored"}
# In these the last event alone does not give the answer, and this test reads no more than that.
UNREADABLE |= {"end-event-against-status", "end-event-alone", "text-items-paired", "tools-never-finished"}
UNREADABLE.add("hosted-tool-failed")  # It takes any event with an `error` for the end of the answer.
AUTHORED = {
    f"{name}-{exchange.step}": (exchange.response, cassette.steps[exchange.step].expect, cassette.level)
    for name, cassette in load_folder(shipped("cassettes") / WIRE.name).items()
    if cassette.provenance.kind == "authored" and name not in UNREADABLE
    for exchange in cassette.exchanges
    if exchange.response.status == 200 and cassette.steps[exchange.step].expect.finish
    if cassette.steps[exchange.step].op == "generate"
}


def read_by_sdk(response, *, strictly):
    """The final response, and the text that the deltas gave. `strictly` uses the helper, and checks every type."""
    transport = httpx2.MockTransport(lambda _: httpx2.Response(200, headers=response.headers, content=response.body))
    client = openai.OpenAI(
        api_key="k",
        base_url="http://127.0.0.1:9/v1",
        http_client=httpx2.Client(transport=transport),
        _strict_response_validation=strictly,
    )
    if not response.frame_ends():
        return client.responses.create(model="m", input="hi"), None
    stream = client.responses.stream if strictly else lambda **asked: client.responses.create(**asked, stream=True)
    with stream(model="m", input="hi") as events:
        events = list(events)
    final = events[-1].response
    final.output = final.output or [event.item for event in events if event.type == "response.output_item.done"]
    deltas = [event.delta for event in events if event.type in ("response.output_text.delta", "response.refusal.delta")]
    return final, "".join(deltas) or None


def assert_agrees(response, expect, *, strictly):
    final, streamed = read_by_sdk(response, strictly=strictly)

    def text_of(kind):
        items = [item for item in final.output if item.type == kind]
        parts = [part for item in items for part in (*getattr(item, "summary", ()), *(item.content or ()))]
        return "".join(part.refusal if part.type == "refusal" else part.text for part in parts)

    assert text_of("message") == (expect.text or "")
    assert streamed in (None, expect.text)
    assert text_of("reasoning") == (expect.reasoning or "")
    calls = [item for item in final.output if item.type == "function_call" and item.status == "completed"]
    assert [(call.call_id, call.name, json.loads(call.arguments or "{}")) for call in calls] == [
        (call.id, "__".join(filter(None, (call.namespace, call.name))), call.arguments) for call in expect.calls
    ]
    allowed = expect.finish if isinstance(expect.finish, list) else [expect.finish]
    assert set(allowed) & set(FINISHES[final.incomplete_details and final.incomplete_details.reason])
    if usage := expect.usage:
        assert (final.usage.input_tokens, final.usage.output_tokens) == (usage["inputTokens"], usage["outputTokens"])


@pytest.mark.parametrize("name", AUTHORED)
def test_the_sdk_reads_an_authored_answer_as_its_cassette_expects(name):
    response, expect, level = AUTHORED[name]
    assert_agrees(response, expect, strictly=level == "required" and not name.startswith("unknown-events"))


@pytest.mark.parametrize("stream", [True, False])
@settings(max_examples=25)
@given(script=scripts(WIRE, frozenset({"tools", "reasoning"})))
def test_the_sdk_reads_the_encoders_output(script, stream):
    response = WIRE.encode(script, Request("m", [Message("user", "hi")], stream))
    assert_agrees(response, WIRE.expectation(script), strictly=True)


def test_real_requests_that_got_a_200_pass_the_validator(corpus):
    taken = [case for case in corpus(WIRE.name) if case["response"]["status"] == 200 and case["request"]["body"]]
    found = {case["id"]: list(problems(case["request"]["body"])) for case in taken}
    assert len(found) > 80
    assert {name: each for name, each in found.items() if each} == {}


CALL = {"type": "function_call", "call_id": "c", "name": "f", "arguments": "{}"}
OUTPUT = {"type": "function_call_output", "call_id": "c", "output": "ok"}


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ({"input": [CALL]}, "no output"),
        ({"input": [OUTPUT]}, "no call"),
        ({"input": [CALL | {"arguments": {}}, OUTPUT]}, "must be a string"),
        ({"input": [CALL | {"id": "call_1"}, OUTPUT]}, "prefix of its type"),
        ({"input": [each | {"call_id": "c" * 65} for each in (CALL, OUTPUT)]}, "longer than 64"),
        ({"input": [{"role": "tool", "content": "x"}]}, "unknown role"),
        ({"input": [{"role": "assistant", "content": [{"type": "input_text"}]}]}, "not one of"),
        ({"input": [{"type": "reasoning", "id": "rs_1", "summary": []}], "store": False}, "not found"),
        ({"tools": [{"type": "function", "function": {"name": "f"}}]}, "name of its own"),
        ({"tool_choice": "required"}, "needs tools"),
        ({"reasoning": {"summary": "none"}}, "reasoning.summary"),
        ({"max_tokens": 20}, "unknown parameter"),
    ],
)
def test_the_validator_refuses_what_the_provider_refuses(body, complaint):
    assert complaint in " ".join(problems({"model": "m", "input": "hi"} | body))
