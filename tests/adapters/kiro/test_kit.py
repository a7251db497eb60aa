"""The fake and its frames, checked from outside."""

import json

import httpx
import pytest
from botocore.eventstream import ChecksumMismatch, EventStreamBuffer, ParserError
from hypothesis import given
from hypothesis import strategies as st

import ocx
from ocx.framing.eventstream import EventStreamParser
from ocx.harness.kit.timeline import Timeline
from ocx.harness.server import Server
from ocx.harness.suite.samples import Samples
from ocx.harness.suite.strategies import scripts
from ocx.harness.wires.kiro import WIRE

CASSETTES = Samples(WIRE).cassettes
DAMAGED = {
    "fault-bad-crc": ChecksumMismatch,
    "fault-bad-prelude-crc": ChecksumMismatch,
    "fault-oversized-frame": ParserError,
}


def by_botocore(body):
    buffer = EventStreamBuffer()
    buffer.add_data(body)
    return [(message.headers, message.payload) for message in buffer]


def test_botocore_reads_every_cassette_as_we_do():
    responses = (each.response for name in CASSETTES.keys() - DAMAGED for each in CASSETTES[name].exchanges)
    streams = [response for response in responses if response.notation]
    for response in streams:
        frames = by_botocore(response.body)
        assert frames == [(frame.headers, frame.payload) for frame in EventStreamParser().feed(response.body)]
        assert len(frames) == len(response.frame_ends()) > 0
    assert len(streams) > 80


@pytest.mark.parametrize("name", DAMAGED)
def test_botocore_refuses_the_damaged_frames_too(name):
    with pytest.raises(DAMAGED[name]):
        by_botocore(CASSETTES[name].response.body)


@given(st.data())
def test_botocore_reads_a_script_back_from_the_encoder(data):
    script = data.draw(scripts(WIRE, frozenset({"tools", "reasoning"})))
    frames = by_botocore(WIRE.encode(script, ocx.Request("m")).body)

    def values(kind, key):
        payloads = (json.loads(payload) for headers, payload in frames if headers[":event-type"] == kind)
        return [payload[key] for payload in payloads if key in payload]

    assert values("assistantResponseEvent", "content") == script.text
    assert values("reasoningContentEvent", "text") == script.thinking
    assert values("toolUseEvent", "input") == [fragment for call in script.calls for fragment in call.fragments]


def user(content="Hi.", images=(), **context):
    return {"userInputMessage": {"content": content, "images": images, "userInputMessageContext": context}}


def assistant(content="So.", *ids, **more):
    uses = [{"toolUseId": each, "name": "look", "input": {}} for each in ids]
    return {"assistantResponseMessage": {"content": content, "toolUses": uses, **more}}


def results(*ids, text="Seen."):
    return user("", toolResults=[{"toolUseId": each, "content": [{"text": text}]} for each in ids])


def tool(name="look", **schema):
    return {"toolSpecification": {"name": name, "description": "Looks.", "inputSchema": {"json": schema}}}


async def post(entries):
    state = {"chatTriggerType": "MANUAL", "history": entries[:-1], "currentMessage": entries[-1]}
    headers = {"x-amz-target": "AmazonCodeWhispererStreamingService.GenerateAssistantResponse"}
    player = WIRE.player(CASSETTES["text"], "key", Timeline())
    async with Server(player.handle) as server, httpx.AsyncClient(verify=False, trust_env=False) as client:
        return await client.post(server.url, headers=headers, json={"conversationState": state})


@pytest.mark.parametrize(
    "reasoning",
    [{"signature": ".KTR~~a"}, {"reasoningText": {"text": "", "signature": "a"}}, {"redactedContent": "YQ=="}],
)
async def test_the_fake_takes_a_well_formed_history(reasoning):
    entries = [user(), assistant("", "a", "b", reasoningContent=reasoning), results("b", "a"), assistant()]
    assert (await post([*entries, user(tools=[tool(type="object")])])).status_code == 200


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ([user(), user()], "alternate"),
        ([assistant(), user()], "alternate"),
        ([user(), assistant()], "alternate"),
        ([user() | assistant()], "alternate"),
        ([user(" ")], "user turn is empty"),
        ([user(), assistant(""), user()], "assistant turn is empty"),
        ([user(), assistant("", "a"), user()], "have no results"),
        ([user(), assistant("", "a"), results("a", "a")], "answers no open"),
        ([results("a")], "answers no open"),
        ([user(), assistant("", "a"), results("a", text=" ")], "result is blank"),
        ([user(), *[assistant("", "a"), results("a")] * 2], "unique id"),
        ([user(), assistant("", "a|b"), results("a|b")], "unique id"),
        ([user(), assistant(reasoningContent={"redactedContent": ".KTR~~a"}), user()], "not base64"),
        ([user(images=[{"format": "jpg", "source": {"bytes": "YQ=="}}])], "unknown format"),
        ([user(images=[{"format": "png", "source": {"bytes": "data:image/png;base64,YQ=="}}])], "bare base64"),
        ([user(tools=[tool("look up", type="object")])], "name that matches"),
        ([user(tools=[tool(type="object", anyOf=[])])], "no union"),
        ([user(tools=[tool(type="object")] * 2)], "declared twice"),
        ([{"userInputMessage": {}}], "shape"),
    ],
)
async def test_the_fake_refuses_a_malformed_history_with_400(entries, cause):
    response = await post(entries)
    assert (response.status_code, response.json()["__type"]) == (400, "ValidationException")
    assert cause in response.json()["message"]
