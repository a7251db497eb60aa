"""Fuzzes one parser with atheris, starting from the cassettes: `python tests/fuzz/fuzz.py TARGET [libFuzzer flags]`.

A target is a key of TARGETS or a provider. Whatever escapes it is a finding.
"""

import asyncio
import json
import os
import random
import re
import sys
import tempfile
import zlib
from contextlib import suppress
from functools import partial
from pathlib import Path

import atheris
import httpx
import msgspec
import yaml

TARGET = sys.argv[1]

with atheris.instrument_imports(include=["ocx"], exclude=["ocx.harness.server", "ocx.harness.wires"]):
    import ocx
    from ocx.bridge.passthrough import Passthrough
    from ocx.bridge.request import read_request
    from ocx.contract.answer import fold
    from ocx.framing import connect, eventstream, inflate, ndjson, sse
    from ocx.harness.cassette import notation, scrub, storage
    from ocx.harness.cassette.model import Exchange, WireRequest, WireResponse
    from ocx.harness.kit.request import ReceivedRequest
    from ocx.harness.tools.interop import imported
    from ocx.harness.tools.interop.export import as_vcrpy
    from ocx.harness.wires import PROVIDERS, wire_for
    from ocx.runtime.adapter import Adapter
    from ocx.runtime.payloads import decode_json
    from ocx.runtime.turn import Turn

    if TARGET in (*PROVIDERS, "relay"):
        WIRE = wire_for("openai-responses" if TARGET == "relay" else TARGET)
        CONFIG = WIRE.config("http://127.0.0.1:9", "sk-made-up-for-fuzzing")
        ADAPTER = ocx.create(CONFIG)

CASSETTES = Path(__file__).parents[2] / "cassettes"
NOTATIONS = ("eventstream", "connect:ocx.cursor.AgentServerMessage", "connect:ocx.devin.GetChatMessageResponse")
VALUES = (b"null", b"[]", b"{}", b"[1]", b"[{}]", b'{"a":1}', b'""', b'"\\ud83d"', b"-1", b"1e999", b"true", b"9" * 30)
# With a tool of each kind that is lowered, and an item of each kind that a history holds.
RESPONSES_REQUEST = {
    "model": "m",
    "stream": True,
    "tools": [
        {"type": "custom", "name": "get_weather", "format": {"type": "text"}},
        {"type": "namespace", "name": "files", "tools": [{"type": "function", "name": "read", "parameters": {}}]},
        {"type": "tool_search", "execution": "client", "parameters": {"type": "object"}},
    ],
    "tool_choice": {"type": "allowed_tools", "mode": "auto", "tools": [{"type": "custom", "name": "get_weather"}]},
    "input": [
        {"role": "user", "content": [{"type": "input_image", "image_url": "data:image/png;base64,AA=="}]},
        {"type": "reasoning", "summary": [{"type": "summary_text", "text": "Hm"}], "encrypted_content": "AA"},
        {"type": "custom_tool_call", "call_id": "a", "name": "get_weather", "input": "Paris"},
        {"type": "custom_tool_call_output", "call_id": "a", "output": "Rain"},
        {"type": "function_call", "call_id": "b", "namespace": "files", "name": "read", "arguments": "{}"},
        {"type": "function_call_output", "call_id": "b", "output": [{"type": "input_text", "text": "x"}]},
        {"type": "tool_search_call", "call_id": "c", "execution": "client", "arguments": {"query": "q"}},
        {"type": "tool_search_output", "call_id": "c", "tools": [{"type": "function", "name": "found"}]},
        {"type": "additional_tools", "role": "developer", "tools": [{"type": "function", "name": "more"}]},
    ],
}
HAR_ENTRY = {
    "request": {"method": "POST", "url": "http://a/b?c=d", "headers": [], "postData": {"text": "{}"}},
    "response": {
        "status": 200,
        "headers": [{"name": "a", "value": "b"}],
        "content": {"text": "", "encoding": "base64"},
    },
}
HAR = {"log": {"entries": [HAR_ENTRY]}}
OBJECT = msgspec.json.Decoder(dict)
LOOP = asyncio.new_event_loop()


def framing(parser, data):
    """Where the reads split changes nothing."""

    def frames(*reads):
        reader = parser()
        with suppress(ocx.AppError):
            found = [frame for read in reads for frame in reader.feed(read)] + list(reader.close())
            return [frame for frame in found if frame != sse.KEEP_ALIVE]

    at = zlib.crc32(data) % (len(data) + 1)
    assert frames(data) == frames(data[:at], data[at:])


def connect_frames(data):
    framing(connect.ConnectParser, data)
    with suppress(ocx.AppError):
        connect.read_error(data[5:])
        connect.read_end(data[5:])


def inflating(data):
    with suppress(ocx.AppError):
        assert all(len(piece) <= 256 * 1024 for piece in inflate.Inflater().feed(data))


def spelling(data):
    for name in NOTATIONS:
        assert notation.to_bytes(name, notation.to_text(name, data)) == data
        with suppress(ValueError):
            notation.to_bytes(name, data.decode(errors="replace"))


def loading(load, data):
    path = Path(os.environ["OCX_CONFIG_DIR"], "cassette.yaml")
    path.write_bytes(data)
    with suppress(storage.CassetteError):
        load(path)


def importing(path):
    """Whatever is imported can be saved and loaded."""
    storage.save(imported(path), path)
    try:
        storage.load(path)
    except storage.CassetteError as error:
        raise AssertionError(error) from None


def asking(data):
    with suppress(ocx.AppError):
        read_request(decode_json(OBJECT, data), "m", "issuer")


def relaying(data):
    """Whatever a provider sends, the bridge's client gets an ending."""
    for changes in ({}, {"stream": False}, {"tools": [], "tool_choice": None, "input": "hi"}):
        body = RESPONSES_REQUEST | changes
        passthrough = Passthrough(body, codex=True)
        for event in LOOP.run_until_complete(_converse(lambda adapter, body=body: adapter.relay(body), data)):
            assert "The adapter failed" not in getattr(event, "message", ""), event
            passthrough.ended or passthrough.feed(event)
        assert passthrough.ended


def scrubbing(data):
    key = "sk-made/up-for-fuzzing"
    for name in (None, *NOTATIONS):
        response = WireResponse(notation=name, body=data + key.encode())
        exchange, scrubber = Exchange(request=WireRequest("POST", "/"), response=response), scrub.Scrubber([key])
        scrubber.learn(exchange)
        assert key.encode() not in scrubber.exchange(exchange).response.body


def reading(data):
    """Only AppError comes out of a reader, and a released call is a whole object."""
    tools = [ocx.Tool(name) for name in ("get_weather", "read_file", "shell")]
    request = ocx.Request(WIRE.model, [ocx.Message("user", "hi")], tools=tools)
    if type(ADAPTER).parse_stream is Adapter.parse_stream:
        events = LOOP.run_until_complete(_converse(lambda adapter: adapter.generate(request), data))
        assert "The adapter failed" not in getattr(events[-1], "message", ""), events[-1]
    else:
        turn = Turn(request)
        with suppress(ocx.AppError):
            if data[:1] == b"{" and b"}\n{" not in data:
                ADAPTER.parse_response(data, turn)
            else:
                (reader := ADAPTER.parse_stream(turn)).feed(data)
                turn.terminal or reader.close()
        events = turn.take()
    for end in (event for event in events if isinstance(event, ocx.ToolCallEnd)):
        pieces = (event.arguments for event in events if isinstance(event, ocx.ToolCallDelta) and event.id == end.id)
        assert isinstance(json.loads("".join(pieces)), dict)
    fold(events)


async def _converse(turn, data):
    def answer(sent):
        side = WIRE.standing_response(ReceivedRequest(sent.method, sent.url.path, dict(sent.headers), sent.content))
        return httpx.Response(200, content=side.body if side else data)

    async with ocx.create(CONFIG, client=httpx.AsyncClient(transport=httpx.MockTransport(answer))) as adapter:
        return [event async for event in turn(adapter)]


def mutate(data, most, seed):
    """Blind mutation seldom gets past a checksum or a JSON decoder, so also change one frame or value in place."""
    chance = random.Random(seed)
    for parser in (eventstream.EventStreamParser, connect.ConnectParser):
        with suppress(ocx.AppError):
            if chance.random() < 0.8 and (frames := list(parser().feed(data))):
                frames.insert(chance.randrange(len(frames)), chance.choice(frames))
                frames.pop(chance.randrange(len(frames)))
                changed = chance.randrange(len(frames))
                return b"".join(
                    _framed(frame, _mutate_text(frame.payload, most, chance) if at == changed else frame.payload)
                    for at, frame in enumerate(frames)
                )[:most]
    return _mutate_text(data, most, chance)[:most]


def _framed(frame, payload):
    if isinstance(frame, connect.Frame):
        return connect.encode(payload, end=frame.end)
    return eventstream.encode(frame.headers, payload)


def _mutate_text(data, most, chance):
    values = list(re.finditer(rb'(?=: ?("(?:[^"\\]|\\.)*"|[\w.-]+|\{[^{}]*\}|\[[^][]*\]))', data))
    if values and chance.random() < 0.6:
        start, end = chance.choice(values).span(1)
        return data[:start] + chance.choice((*VALUES, chance.choice(values)[1])) + data[end:]
    return atheris.Mutate(data, most)


def bodies(folder=""):
    cassettes = storage.load_folder(CASSETTES / folder).values()
    return [exchange.response.body for cassette in cassettes for exchange in cassette.exchanges]


def foreign_files():
    recorded = storage.load(CASSETTES / "openai-chat/recorded-ollama-text.yaml")
    exported = as_vcrpy(recorded, "http://127.0.0.1:9")
    return [text.encode() for text in (exported, json.dumps(yaml.safe_load(exported)), json.dumps(HAR))]


# A target: its check, and its first inputs.
TARGETS = {
    "sse": (partial(framing, sse.SseParser), partial(bodies, "openai-chat")),
    "ndjson": (partial(framing, ndjson.NdjsonParser), partial(bodies, "ollama-native")),
    "connect": (connect_frames, partial(bodies, "devin")),
    "eventstream": (partial(framing, eventstream.EventStreamParser), lambda: [eventstream.encode_event("a", b"{}")]),
    "inflate": (inflating, lambda: [zlib.compress(body, wbits=31) * 2 for body in bodies("ollama-native")]),
    "notation": (
        spelling,
        lambda: [*bodies(), *(notation.to_text(NOTATIONS[1], b).encode() for b in bodies("cursor"))],
    ),
    "cassette": (
        partial(loading, storage.load),
        lambda: [path.read_bytes() for path in storage.cassette_paths(CASSETTES)[::5]],
    ),
    "import": (partial(loading, importing), foreign_files),
    "bridge": (asking, lambda: [json.dumps(RESPONSES_REQUEST).encode()]),
    "relay": (relaying, partial(bodies, "openai-responses")),
    "scrub": (scrubbing, bodies),
}

check, inputs = TARGETS.get(TARGET) or (reading, partial(bodies, WIRE.cassettes.name))
# libFuzzer leaves without running Python's clean-up, and writes a failing input here.
os.environ["OCX_CONFIG_DIR"] = folder = tempfile.mkdtemp(prefix=f"ocx-fuzz-{TARGET}-")
(corpus := Path(folder, "corpus")).mkdir()
for number, first in enumerate(inputs()):
    (corpus / str(number)).write_bytes(first)
flags = ["-max_total_time=30", "-max_len=6000", f"-artifact_prefix={folder}/", *sys.argv[2:], str(corpus)]
atheris.Setup([sys.argv[0], *flags], check, custom_mutator=mutate)
atheris.Fuzz()
