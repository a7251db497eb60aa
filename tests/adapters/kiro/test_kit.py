"""The fake and its frames, checked from outside."""

import json
from contextlib import asynccontextmanager

import httpx
import pytest
from botocore.eventstream import ChecksumMismatch, EventStreamBuffer, ParserError
from hypothesis import given
from hypothesis import strategies as st

import ocx
from ocx.framing.eventstream import EventStreamParser
from ocx.harness.kit import WireRequest
from ocx.harness.kit.timeline import Timeline
from ocx.harness.replay.scripted import Reply
from ocx.harness.server import Server
from ocx.harness.subjects.features import needed_by
from ocx.harness.suite.samples import Samples
from ocx.harness.suite.strategies import scripts
from ocx.harness.wires.kiro import WIRE
from ocx.harness.wires.kiro.requests import COMPLETION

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


def results(*ids, text="Seen.", **more):
    return user("", toolResults=[{"toolUseId": each, "content": [{"text": text}], **more} for each in ids])


def tool(name="look", description="Looks.", **schema):
    return {"toolSpecification": {"name": name, "description": description, "inputSchema": {"json": schema}}}


TARGET = {"x-amz-target": "AmazonCodeWhispererStreamingService.GenerateAssistantResponse"}


@asynccontextmanager
async def serving(name):
    player = WIRE.player(CASSETTES[name], "key", Timeline())
    async with Server(player.handle) as server, httpx.AsyncClient(verify=False, trust_env=False) as client:
        client.base_url = server.url
        yield client, player


async def post(entries, path="/", headers=TARGET, cassette="text"):
    state = {"chatTriggerType": "MANUAL", "history": entries[:-1], "currentMessage": entries[-1]}
    async with serving(cassette) as (client, _):
        return await client.post(path, headers=headers, json={"conversationState": state})


def kinds(response):
    return [headers[":event-type"] for headers, _ in by_botocore(response.content)]


async def test_a_turn_is_named_by_its_target_or_by_its_path():
    by_target, by_path = await post([user()]), await post([user()], "/generateAssistantResponse", {})
    assert kinds(by_target) == ["initial-response", *kinds(by_path)]
    for path, cause in (
        ("/", "must name"),
        ("/generate", "does not serve"),
        ("/v1/generateAssistantResponse", "serve"),
    ):
        assert cause in (await post([user()], path, {})).json()["message"]


@pytest.mark.parametrize("path", ["/ListAvailableModels", "/List-Available-Models"])
@pytest.mark.parametrize(("query", "is_met"), [({"nextToken": "next"}, True), ({}, False)])
async def test_models_may_be_listed_by_path_with_the_page_in_the_query(path, query, is_met):
    async with serving("models-paged") as (client, player):
        pages = [(await client.get(path, params=params)).json() for params in ({}, query)]
    assert ([page["models"][0]["modelId"] for page in pages], not player.unmet) == (
        ["claude-sonnet-4.5", "glm-5"],
        is_met,
    )


async def test_the_model_uses_the_completion_tool_only_if_it_is_offered():
    plain, through = [
        await post([user(COMPLETION, tools=[tool(name, type="object")])], cassette="tools-unused")
        for name in ("look", COMPLETION)
    ]
    assert kinds(plain) == ["assistantResponseEvent", "metadataEvent"]
    assert kinds(through) == [*["toolUseEvent"] * 3, "metadataEvent"] and b"Fine." in through.content


async def test_a_scripted_reply_needs_no_second_request(kiro):
    async def scripted(request):
        sent = WireRequest("POST", "/", headers=dict(request.headers), body=request.content)
        return kiro.stream(Reply("It is mild.").exchange(sent).response.body)

    kiro.answers = [scripted]
    assert ((await kiro.turn(tools=[ocx.Tool("look")])).text, len(kiro.requests)) == ("It is mild.", 1)


def test_only_cases_behind_presets_have_the_reference_adapters_design():
    for name, cassette in CASSETTES.items():
        expects = [step.expect for step in cassette.steps]
        signs = [
            any(COMPLETION.encode() in each.response.body for each in cassette.exchanges),
            any("phase" in part for each in expects for part in each.parts or ()),
            any("estimated" in (each.usage or ()) or (each.requests or 0) > 1 for each in expects),
        ]
        assert "presets" in needed_by(cassette) or not any(signs), name


async def test_the_fake_takes_what_other_clients_send():
    nulls = {"assistantResponseMessage": {"content": "So.", "toolUses": None}, "userInputMessage": None}
    tools = [tool(description=None, type="object"), {"cachePoint": {"type": "default"}}]
    entries = [user(), assistant("", "a"), results("a", text=""), nulls, user(images=None, tools=tools)]
    assert (await post(entries)).status_code == 200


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
        ([user(), assistant("", "a"), results("a", text=" ", status="error")], "failed tool is blank"),
        ([user(), assistant("", "a"), results("a")], "TOOL_CONFIG_MISSING"),
        ([user(tools=[tool(description="", type="object")])], "description is empty"),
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
