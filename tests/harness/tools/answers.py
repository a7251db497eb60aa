"""Answers on every wire, from the kits, and ways to edit them."""

import json

from msgspec.structs import replace

from ocx.contract.request import Message, Request
from ocx.framing import connect
from ocx.framing.eventstream import EventStreamParser, encode_event
from ocx.framing.sse import SseParser, encode_sse
from ocx.harness.cassette.model import Cassette, Provenance
from ocx.harness.kit.script import Script, ScriptedCall
from ocx.harness.tools.drift import compare
from ocx.harness.tools.drift.recorded import Recorded
from ocx.harness.wires import wire_for

TEXT_WIRES = ["openai-chat", "openai-responses", "anthropic", "google", "ollama-native"]
WIRES = [*TEXT_WIRES, "kiro", "cursor", "devin"]
FORMS = [(wire, True) for wire in WIRES] + [(wire, False) for wire in TEXT_WIRES]
WEATHER = {"city": "Oslo"}


def answer(wire, text=("It is", " mild", " today."), calls=(), thinking=(), finish=None, *, stream=True, prompt="Hi"):
    """One exchange. `calls` are the arguments of each call."""
    texts = [json.dumps(arguments) for arguments in calls]
    scripted = [
        ScriptedCall(f"call_{index}", "f", json.loads(text), list(filter(None, [text[:4], text[4:9], text[9:]])))
        for index, text in enumerate(texts)
    ]
    script = Script(list(text), list(thinking), scripted, finish or ("tool_calls" if calls else "stop"))
    exchange = wire_for(wire).exchanges(script, Request("m", [Message("user", prompt)], stream=stream))[-1]
    if wire in TEXT_WIRES:
        asked = {"model": "m", "stream": stream, "messages": [{"role": "user", "content": prompt}]}
        exchange.request.body = json.dumps(asked).encode()
    return exchange


def cassette(*exchanges):
    return Cassette(version=1, provenance=Provenance("recorded"), exchanges=list(exchanges))


def responding(exchange, **changes):
    return replace(exchange, response=replace(exchange.response, chunks=[], complete_at=None, **changes))


def replaced(exchange, old, new, count=-1):
    assert old in exchange.response.body
    return responding(exchange, body=exchange.response.body.replace(old, new, count))


def events_of(exchange):
    """`[name, data]` for each event of a wire that carries JSON."""
    response = exchange.response
    if response.notation:
        return [
            [each.headers[":event-type"], json.loads(each.payload)] for each in EventStreamParser().feed(response.body)
        ]
    if response.content_type != "text/event-stream":
        return [[None, json.loads(line)] for line in response.body.splitlines()]
    events = SseParser().feed(response.body)
    return [
        [name and name.decode(), json.loads(data) if data != b"[DONE]" else "[DONE]"] for name, data in events if data
    ]


def with_events(exchange, events):
    def encoded(name, data):
        payload = b"[DONE]" if data == "[DONE]" else json.dumps(data).encode()
        if exchange.response.notation:
            return encode_event(name, payload)
        return encode_sse(payload, name) if exchange.response.content_type == "text/event-stream" else payload + b"\n"

    return responding(exchange, body=b"".join(encoded(*event) for event in events))


def connect_frames(exchange):
    """The bytes of each frame of a Connect stream."""
    body, ends = exchange.response.body, exchange.response.frame_ends()
    return [body[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def unknown_field(number, payload=b""):
    """A Connect frame with one field that the schema lacks."""
    key = number << 3 | 2
    return connect.encode(bytes([key & 0x7F | 0x80, key >> 7, len(payload)]) + payload)


def between(old, new):
    """The drift between two exchanges, or two lists of them."""
    sides = [each if isinstance(each, list) else [each] for each in (old, new)]
    return compare(*([Recorded(f"#{index}", each) for index, each in enumerate(side, 1)] for side in sides))


def breaking(old, new):
    return {(change.kind, change.where) for change in between(old, new).changes if change.breaking}
