"""The official SDK, as an outside check on the authored cassettes and on the encoder."""

from pathlib import Path

import anthropic
import httpx2
import pytest

import ocx
from ocx.harness.cassette import storage
from ocx.harness.kit.script import Script, ScriptedCall
from ocx.harness.wires.anthropic import WIRE

CASSETTES = storage.load_folder(Path(__file__).parents[3] / "cassettes" / "anthropic")
# The SDK completes cut arguments, takes a cut stream for a whole one, and needs event names.
# It raises on an event that lacks a part, and has no notion of an incomplete block, or of one that never stops.
READ_DIFFERENTLY = (
    "blocks-never-stopped",
    "events-with-parts-missing",
    "opus-5-5-unsigned",
    "tools-marked-incomplete",
    "text-unknown-reason",
    "cut-",
    "malformed-",
    "sse-unnamed",
    "tools-length",
    "tools-whole-length",
    "tools-broken",
    "tools-schema",
)
ANSWERS = {
    f"{name}-{index}": exchange.response
    for name, cassette in CASSETTES.items()
    for index, exchange in enumerate(cassette.exchanges)
    if exchange.request.path == "/v1/messages" and not name.startswith(READ_DIFFERENTLY)
}
CALL = ScriptedCall("toolu_1", "get_weather", {"city": "Zürich"}, ['{"city":', '"Zürich"}'])
SCRIPTS = [
    Script(["a\u2028", "😀"]),
    Script(["Cut"], finish="length"),
    Script(["No"], finish="content_filter"),
    Script(["So"], ["Hm", "m"], [CALL, ScriptedCall("toolu_2", "now", {}, [])], "tool_calls"),
]
for number, script in enumerate(SCRIPTS):
    for streams in (True, False):
        ANSWERS[f"encoded-{number}-{streams}"] = WIRE.encode(script, ocx.Request("m", stream=streams))


def sdk_for(*responses):
    left = list(responses)

    def answer(request):
        response = left.pop(0)
        return httpx2.Response(response.status, headers=response.headers, content=response.body)

    client = httpx2.Client(transport=httpx2.MockTransport(answer))
    return anthropic.Anthropic(api_key="k", base_url="http://127.0.0.1:9", http_client=client, max_retries=0)


def as_the_sdk_reads(response, streamed):
    messages, asked = sdk_for(response).messages, {"model": "m", "max_tokens": 9, "messages": []}
    try:
        if streamed:
            with messages.stream(**asked) as stream:
                message = stream.get_final_message()
        else:
            message = messages.create(**asked)
    except anthropic.APIStatusError:
        return "error"
    blocks, usage = message.content, message.usage
    return (
        "".join(block.text for block in blocks if block.type == "text"),
        "".join(block.thinking for block in blocks if block.type == "thinking"),
        [block.signature for block in blocks if block.type == "thinking"],
        [(block.id, block.name, block.input) for block in blocks if block.type == "tool_use"],
        message.stop_reason,
        usage.input_tokens + (usage.cache_read_input_tokens or 0) + (usage.cache_creation_input_tokens or 0),
        usage.output_tokens,
    )


@pytest.mark.parametrize("name", ANSWERS)
async def test_the_sdk_reads_an_answer_as_we_do(answering, name):
    response = ANSWERS[name]
    streamed = response.content_type == "text/event-stream"
    given = {"status": response.status, "headers": response.headers, "body": response.body.decode()}
    events = answering({"adapter": "anthropic"}, given).generate(
        ocx.Request("m", [ocx.Message("user", "hi")], streamed)
    )
    answer = ocx.fold([event async for event in events])
    end, ours = answer.terminal, "error"
    if end.type == "done":
        signatures = [part.signature for part in answer.parts if getattr(part, "signature", None)]
        calls = [(call.id, call.name, call.arguments) for call in answer.calls]
        ours = (
            answer.text,
            answer.reasoning,
            signatures,
            calls,
            end.reason,
            end.usage.input_tokens,
            end.usage.output_tokens,
        )
    assert as_the_sdk_reads(response, streamed) == ours


def test_the_sdk_pages_through_the_model_list():
    cassette = CASSETTES["models-paged"]
    sdk = sdk_for(*(exchange.response for exchange in cassette.exchanges))
    assert [model.id for model in sdk.models.list()] == cassette.expect.models
