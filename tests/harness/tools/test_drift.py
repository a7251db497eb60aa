import json

import pytest
from msgspec.structs import replace

from ocx.contract.request import Message, Request
from ocx.framing import connect
from ocx.harness.cassette.model import Cassette, Provenance
from ocx.harness.kit.script import Script, ScriptedCall
from ocx.harness.playback.response import play
from ocx.harness.server import Server
from ocx.harness.tools.drift import drift, report
from ocx.harness.tools.drift.resend import resent
from ocx.harness.wires import wire_for


def recording(provider, text=("Hi", " there"), arguments=None):
    calls = [ScriptedCall("call_1", "f", arguments, [json.dumps(arguments)])] if arguments else []
    script = Script(list(text), calls=calls, finish="tool_calls" if calls else "stop")
    exchanges = wire_for(provider).exchanges(script, Request("m", [Message("user", "Hi")]))
    return Cassette(version=1, provider=provider, provenance=Provenance("recorded"), exchanges=exchanges)


def edited(cassette, **changes):
    return replace(cassette, exchanges=[replace(cassette.answer, response=replace(cassette.response, **changes))])


async def between(old, new):
    return await drift({"": old}, {"": new})


@pytest.mark.parametrize(
    "provider", ["openai-chat", "openai-responses", "anthropic", "google", "ollama-native", "kiro", "devin"]
)
async def test_prose_chunk_counts_and_arguments_are_not_drift(provider):
    old, new = recording(provider, ["a", "b"], {"type": "x"}), recording(provider, ["c", "d", "e"], {"n": [1]})
    assert await between(old, new) == []


@pytest.mark.parametrize(
    ("provider", "before", "after", "kind", "breaking"),
    [
        ("openai-chat", b'"content"', b'"text"', "field removed", True),
        ("openai-chat", b'"usage"', b'"counts"', "field removed", True),
        ("openai-chat", b'"object"', b'"thing"', "field removed", False),
        ("openai-chat", b'"choices"', b'"extra":1,"choices"', "field added", False),
        ("openai-chat", b'"prompt_tokens":11', b'"prompt_tokens":{}', "field retyped", True),
        ("openai-chat", b'"stop"', b'"finished"', "value added", None),
        ("openai-chat", b"data: [DONE]\n\n", b"", "event removed", False),
        ("openai-chat", b"data: ", b"", "framing changed", True),
        ("anthropic", b"content_block_delta", b"block_delta", "event removed", True),
        (
            "anthropic",
            b"event: message_stop",
            b'event: x\ndata: {"type":"x"}\n\nevent: message_stop',
            "event added",
            False,
        ),
        (
            "anthropic",
            b"event: message_start",
            b'event: message_stop\ndata: {"type":"message_stop"}\n\nevent: message_start',
            "order changed",
            True,
        ),
        ("google", b'"finishReason"', b'"finish"', "field removed", True),
        ("ollama-native", b'"eval_count"', b'"count"', "field removed", True),
    ],
)
async def test_a_planted_change_is_found_and_weighed(provider, before, after, kind, breaking):
    old = recording(provider)
    assert before in old.response.body
    found = await between(old, edited(old, body=old.response.body.replace(before, after), chunks=[]))
    weights = {change.breaking for change in found if change.kind == kind}
    assert weights and breaking in (None, any(weights)), found


async def test_a_new_status_is_one_breaking_change():
    old = recording("openai-chat")
    [change] = await between(old, edited(old, status=400, body=b'{"error":{}}'))
    assert (change.kind, change.breaking) == ("status changed", True)


async def test_a_protobuf_field_that_the_schema_lacks_is_found():
    old = recording("devin")
    [change] = await between(old, edited(old, body=connect.encode(b"\xf8\x3f\x01") + old.response.body))
    assert (change.kind, change.place, change.breaking) == ("field added", "#1023", False)


async def test_a_providers_text_stays_text():
    old = recording("openai-chat")
    found = await between(old, edited(old, body=old.response.body.replace(b'"object"', b'"\\u001b<b>|"')))
    assert "\x1b" not in report.as_text(found)
    assert "<b>" not in report.as_markdown(found)
    assert json.loads(report.as_json(found))["drift"]


async def test_resending_fills_the_masked_slot_and_keeps_no_key():
    old, key, heard = recording("openai-chat"), "a-key-from-the-environment", {}
    old.answer.request.headers = {"authorization": "REDACTED", "cookie": "REDACTED"}

    async def handle(channel):
        await channel.body()
        heard.update(channel.headers)
        await play(channel, old.response)

    async with Server(handle) as server:
        new = await resent(old, server.url, key, {})
    assert (heard["authorization"], heard.get("cookie")) == (f"Bearer {key}", None)
    assert key not in repr(new)
    assert await between(old, new) == []
