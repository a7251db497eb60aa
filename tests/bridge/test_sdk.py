"""OpenAI's SDK reads the bridge's streams as the cassettes and the scripts say that it should."""

import asyncio
import json
from functools import cache, partial

import httpx2
import msgspec
import openai
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from openai.types.responses import ResponseStreamEvent
from pydantic import TypeAdapter

import ocx
from ocx.bridge.providers import Provider
from ocx.bridge.request import read_request
from ocx.contract import events as ev
from ocx.contract.answer import fold
from ocx.contract.request import TextPart
from ocx.harness.kit.timeline import Timeline
from ocx.harness.playback.response import play
from ocx.harness.server import Server
from ocx.harness.subjects.reference import ReferenceSubject
from ocx.harness.suite.samples import Samples
from ocx.harness.suite.strategies import scripts
from ocx.harness.trial.keys import new_key
from ocx.harness.trial.run import case_config, run_trial
from ocx.harness.wires import PROVIDERS, wire_for

RELAYED = ("openai-responses", "azure-openai")
# A relay passes bytes on as they are, and the SDK's stream helper refuses or misreads these irregular streams.
IRREGULAR = {
    "end-event-against-status",
    "end-event-alone",
    "fields-of-the-wrong-type",
    "hosted-tool-failed",
    "text-items-paired",
    "tools-contradicted",
    "tools-final-arguments",
    "tools-never-finished",
    "tools-share-an-index",
}
spelled = partial(json.dumps, sort_keys=True)
TERMINALS = ("response.completed", "response.incomplete", "response.failed")


@cache
def kit_of(provider):
    return Samples(wire_for(provider))


def declared(calls):
    """The tools that these calls need."""
    tools = []
    for name, namespace in dict.fromkeys((call.name, getattr(call, "namespace", None)) for call in calls):
        tool = {"type": "function", "name": name, "parameters": {"type": "object"}, "strict": False}
        tools.append(
            {"type": "namespace", "name": namespace, "description": "", "tools": [tool]} if namespace else tool
        )
    return tools


async def sdk_turn(asking, adapter, tools, model="m"):
    """The SDK's events, and the last of them; neither if the answer was an HTTP error."""
    http = asking(adapter, library=httpx2)
    client = openai.AsyncOpenAI(base_url=str(http.base_url), api_key="unused", http_client=http, max_retries=0)
    asked = {"model": f"p/{model}", "input": "Say something.", "tools": tools, "reasoning": {"summary": "auto"}}
    try:
        async with client, client.responses.stream(**asked) as stream:
            events = [event async for event in stream]
    except openai.APIStatusError:
        return [], None
    assert [event for event in events if event.type in TERMINALS] == events[-1:]
    return events, events[-1]


def told(events):
    done = [event.item for event in events if event.type == "response.output_item.done"]
    calls = [(item.name, json.loads(item.arguments or "{}")) for item in done if item.type == "function_call"]
    kinds = ("response.output_text.delta", "response.refusal.delta")
    return "".join(event.delta for event in events if event.type in kinds), calls


def assert_agrees(events, last, expect, name):
    text, calls = told(events)
    expected = [(call.name, call.arguments) for call in expect.calls]
    # With a finish too, either ending will do.
    if expect.error is not None and not (expect.finish and last and last.type != "response.failed"):
        assert last is None or last.type == "response.failed", name
        assert all(call in expected for call in calls), name
        return
    assert last.type != "response.failed", name
    # Calls that stream side by side may be announced in any order.
    assert sorted(map(spelled, calls)) == sorted(map(spelled, expected)), name
    if expect.text is not None:
        parts = (part for item in last.response.output if item.type == "message" for part in item.content)
        whole = "".join(part.text if part.type == "output_text" else part.refusal for part in parts)
        assert expect.text == (text or whole), name


def unphased(parts):
    """The bridge gives a phase to text that had none."""
    return [msgspec.structs.replace(part, phase=None) if isinstance(part, TextPart) else part for part in parts]


async def each_of(cassettes, check):
    """Side by side, since some wait out a deadline."""
    room = asyncio.Semaphore(8)

    async def checked(name, cassette):
        async with room:
            await check(name, cassette)

    generating = {name: each for name, each in cassettes.items() if each.steps[0].op == "generate"}
    assert len(generating) >= 20
    results = await asyncio.gather(*(checked(*pair) for pair in generating.items()), return_exceptions=True)
    failures = [f"{name}: {error!r:.400}" for name, error in zip(generating, results, strict=True) if error]
    if failures:
        pytest.fail("\n".join(failures), pytrace=False)


@pytest.mark.parametrize("provider", [name for name in PROVIDERS if name != "anthropic-sdk"])
async def test_every_cassette_translates_and_comes_back_whole(provider, asking, playing):
    kit, subject, outcomes = kit_of(provider), ReferenceSubject(), {}
    names = [name for name, each in kit.cassettes.items() if each.steps[0].op == "generate"]
    for batch in (names[start : start + 8] for start in range(0, len(names), 8)):
        trials = await asyncio.gather(*(run_trial(subject, kit.wire, kit.cassettes[name]) for name in batch))
        outcomes |= {name: trial.outcomes for name, trial in zip(batch, trials, strict=True)}
    await subject.stop()

    async def check(name, cassette):
        for step, outcome in zip(cassette.steps, outcomes[name], strict=True):
            if step.op != "generate":
                continue
            adapter = playing(*outcome.events)
            tools = declared(event for event in outcome.events if isinstance(event, ev.ToolCallStart))
            events, last = await sdk_turn(asking, adapter, tools)
            assert_agrees(events, last, step.expect, name)
            answer = fold(outcome.events)
            if not outcome.error and not any(call.namespace for call in answer.calls):
                items = [item.to_dict(warnings=False) for item in last.response.output]
                body = {"input": [{"role": "user", "content": "Hi."}, *items], "tools": tools}
                request, _ = read_request(body, "m", Provider("p", adapter).issuer)
                parts = [part for message in request.messages[1:] for part in message.parts]
                assert (unphased(parts), request.state) == (unphased(answer.parts), answer.terminal.state), name

    await each_of(kit.cassettes, check)


async def answer_with(response, channel):
    await channel.body()
    await play(channel, response)


@pytest.mark.parametrize("provider", RELAYED)
async def test_every_responses_cassette_relays(provider, asking):
    kit = kit_of(provider)

    async def check(name, cassette):
        for index, step in enumerate(cassette.steps):
            for exchange in [each for each in cassette.exchanges if each.step == index and not each.optional][-1:]:
                async with (
                    Server(partial(answer_with, exchange.response)) as server,
                    ocx.create(case_config(kit.wire, cassette, server.url, new_key(kit.wire))) as adapter,
                ):
                    events, last = await sdk_turn(asking, adapter, declared(step.expect.calls))
                assert_agrees(events, last, step.expect, name)

    await each_of({name: each for name, each in kit.cassettes.items() if name not in IRREGULAR}, check)


@pytest.mark.parametrize("provider", PROVIDERS)
@settings(max_examples=10, phases=[Phase.generate])
@given(data=st.data())
def test_generated_turns_cross_the_wire_and_the_bridge(provider, asking, data):
    wire = wire_for(provider)
    script = data.draw(scripts(wire, frozenset({"tools", "reasoning"})))
    cassette = kit_of(provider).scripted(script)

    async def run():
        player = wire.player(cassette, new_key(wire), Timeline())
        async with (
            Server(player.handle) as server,
            ocx.create(case_config(wire, cassette, server.url, player.key)) as adapter,
        ):
            turn = await sdk_turn(asking, adapter, declared(script.calls), wire.model)
        assert player.invalid == []
        return turn

    events, last = asyncio.run(run())
    assert_agrees(events, last, cassette.expect, provider)
    assert (last.type == "response.completed") == (script.finish in ("stop", "tool_calls"))


async def test_every_kind_of_frame_meets_the_sdks_own_types(asking, playing, events_in):
    calls = {"f": "{}", "patch": '{"input": "a\\nb"}', "tool_search": '{"query": "x"}'}
    played = [ev.ThinkingDelta("Hm"), ev.ThinkingSignature("s"), ev.TextDelta("Hi")]
    for name, arguments in calls.items():
        played += [ev.ToolCallStart(name, name), ev.ToolCallDelta(name, arguments), ev.ToolCallEnd(name)]
    tools = [
        {"type": "function", "name": "f", "parameters": {}, "strict": False},
        {"type": "custom", "name": "patch"},
        {"type": "tool_search", "execution": "client"},
    ]
    body = {"model": "p/m", "input": "x", "stream": True, "tools": tools, "reasoning": {"effort": "low"}}
    reply = await asking(playing(*played, ev.Done("tool_calls", usage=ev.Usage(3, 2)))).post("/responses", json=body)
    events, types = events_in(reply.content), TypeAdapter(ResponseStreamEvent)
    assert [types.validate_python(event).sequence_number for event in events] == list(range(len(events)))
    assert len({event["type"] for event in events}) == 17
