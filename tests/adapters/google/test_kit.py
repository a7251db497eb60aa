import json

import httpx
import pytest
from hypothesis import given, settings

import ocx
from ocx.harness.cassette.storage import load_folder, shipped
from ocx.harness.kit.request import ReceivedRequest
from ocx.harness.subjects.features import FEATURES
from ocx.harness.suite.strategies import scripts
from ocx.harness.wires.google import WIRE

genai = pytest.importorskip("google.genai")

# Left out: streamed arguments, Cloud Code Assist, unusual framing, and calls that we withhold or rename.
UNREAD = ("partial-", "code-assist-", "text-json-array", "sse-", "vertex-call-at-the-limit", "tools-renamed")
# It judges no finish reason, and reads neither a frame of null nor a sentinel.
UNREAD += ("text-finish-reasons", "text-whole-without-a-reason", "text-other-candidate")
ANSWERS = {
    f"{name}-{exchange.step}": (exchange.response, ":stream" in exchange.request.path)
    for name, cassette in load_folder(shipped("cassettes") / "google").items()
    for exchange in cassette.exchanges
    if (name == "sse-crlf" or not name.startswith(UNREAD))
    and cassette.steps[exchange.step].expect.finish
    and exchange.response.status == 200
}


@pytest.fixture(scope="module")
def agree(answering):
    served = {}
    transport = httpx.MockTransport(lambda _: httpx.Response(200, **served))
    options = {"base_url": "http://127.0.0.1:9", "httpx_client": httpx.Client(transport=transport)}
    client = genai.Client(api_key="test-key", vertexai=False, http_options=options)

    async def check(response, stream):
        served.update(headers=response.headers, content=response.body)
        asked = {"model": "m", "contents": "hi", "config": {"automatic_function_calling": {"disable": True}}}
        models = client.models
        chunks = list(models.generate_content_stream(**asked)) if stream else [models.generate_content(**asked)]
        adapter = answering({"adapter": "google"}, {"headers": response.headers, "body": response.body.decode()})
        ours = ocx.fold(
            [event async for event in adapter.generate(ocx.Request("m", [ocx.Message("user", "hi")], stream))]
        )
        parts = [part for chunk in chunks for part in chunk.parts or ()]
        assert ours.text == "".join(part.text or "" for part in parts if not part.thought)
        assert ours.reasoning == "".join(part.text for part in parts if part.thought)
        calls = [part.function_call for part in parts if part.function_call]
        assert [(call.name, call.arguments) for call in ours.calls] == [(call.name, call.args or {}) for call in calls]
        reasons = [each.finish_reason for chunk in chunks for each in chunk.candidates or () if each.finish_reason]
        assert ours.terminal.reason == (reasons or [chunks[0].prompt_feedback.block_reason])[-1].value
        for counts in [chunk.usage_metadata for chunk in chunks if chunk.usage_metadata][-1:]:
            output = (counts.candidates_token_count or 0) + (counts.thoughts_token_count or 0)
            usage = ours.terminal.usage
            assert (usage.input_tokens, usage.output_tokens) == (counts.prompt_token_count, output)

    return check


@pytest.mark.parametrize("name", ANSWERS)
async def test_the_sdk_reads_a_cassette_as_we_do(agree, name):
    await agree(*ANSWERS[name])


@pytest.mark.parametrize("stream", [True, False])
@settings(max_examples=25)
@given(script=scripts(WIRE, frozenset(FEATURES)))
async def test_the_sdk_reads_the_encoder_as_we_do(agree, stream, script):
    response = WIRE.encode(script, ocx.Request("m", stream=stream))
    await agree(response, stream)


USER = {"role": "user", "parts": [{"text": "hi"}]}
CALL = {"role": "model", "parts": [{"functionCall": {"name": "f", "args": {}}}]}
RESULT = {"role": "user", "parts": [{"function_response": {"name": "f", "response": {}}}]}


def declaring(name="f", **parameters):
    return {"contents": [USER], "tools": [{"functionDeclarations": [{"name": name, "parameters": parameters}]}]}


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ({"contents": [USER], "stream": True}, "unknown field"),
        ({"contents": [{**USER, "role": "assistant"}]}, "role"),
        ({"contents": [{"role": "user", "parts": []}]}, "must have parts"),
        ({"contents": [USER, CALL, USER]}, "0 function responses"),
        ({"contents": [USER, RESULT]}, "1 function responses"),
        ({"contents": [CALL, RESULT]}, "after a user turn"),
        ({"contents": [USER, CALL, RESULT]}, "thought_signature"),
        (declaring("3d"), "tool name"),
        (declaring(uniqueItems=True), "unknown keyword"),
        (declaring(properties={"a": {"type": ["string", "null"]}}), "one type"),
        (declaring(properties={"a": {"type": "array"}}), "needs items"),
        (declaring(required=["a"]), "not defined"),
        ({"contents": [USER], "generationConfig": {"temperature": 3}}, "temperature"),
    ],
)
def test_the_validator_refuses(body, problem):
    received = ReceivedRequest("POST", "/v1beta/models/gemini-3-pro:generateContent", body=json.dumps(body).encode())
    assert problem in "; ".join(WIRE.problems(received))


def test_the_validator_takes_a_claude_history_as_googles_cli_sends_it():
    call = {"functionCall": {"id": "a", "name": "f"}, "thoughtSignature": "c2ln"}
    contents = [
        {"role": "user", "parts": [{"text": "Hi."}]},
        {"role": "model", "parts": [{"text": "Hm.", "thought": True}, call]},
        {"role": "model", "parts": [{"functionResponse": {"id": "a", "name": "f", "response": {"output": "Done."}}}]},
    ]
    settings = {"maxOutputTokens": 64000, "thinkingConfig": {"includeThoughts": True, "thinkingBudget": 1024}}
    body = {"model": "claude-sonnet-4-6", "request": {"contents": contents, "generationConfig": settings}}
    received = ReceivedRequest("POST", "/v1internal:streamGenerateContent?alt=sse", body=json.dumps(body).encode())
    assert list(WIRE.problems(received)) == []
