"""Answers that pass a limit. Each must be refused, by name, before the server runs out of it."""

import asyncio
import struct
import zlib
from collections.abc import Iterable
from functools import cache
from itertools import chain, count, repeat
from typing import NamedTuple

import stage
from stage import call

from ocx.contract.limits import MIB
from ocx.framing import connect
from ocx.harness.wires.anthropic.answers import event as anthropic_event
from ocx.harness.wires.cursor import protocol as cursor
from ocx.harness.wires.devin import answers as devin
from ocx.harness.wires.openai_responses.answers import frame as responses_event

SUPPLY = 384 * MIB
PEAK_MIB = 256
_BLOCK = "a" * (MIB // 4)
_BYTES = _BLOCK.encode()
_GZIP = {"content-encoding": "gzip"}
_JSON = {"content-type": "application/json"}


class Flood(NamedTuple):
    pieces: Iterable[bytes]
    headers: dict = {}
    status: int = 200


def _calls(route, text, suffix=""):
    def frames(number):
        return b"".join(route.unfinished(calls=[call(text, f"call_{number:06}{suffix}")]))

    # Encoding is slow, so the first call is copied, unless its frames have checksums.
    first, is_checked = frames(0), _framing(route) == "eventstream"
    for number in count():
        yield frames(number) if is_checked else first.replace(b"call_000000", b"call_%06d" % number)


def _is_large(frame):
    return _BYTES in frame


def _one_call(route):
    frames = route.unfinished(calls=[call(_BLOCK)])
    at = next(index for index, frame in enumerate(frames) if _is_large(frame))
    return Flood(chain(frames[:at], repeat(frames[at])))


def _huge_frame(route):
    lengths = struct.pack(">II", 2**32 - 1, 0)
    prefix = lengths + zlib.crc32(lengths).to_bytes(4) if _framing(route) == "eventstream" else b"\0\xff\xff\xff\xff"
    return Flood(chain([prefix], repeat(_BYTES)))


@cache
def _bomb(filler):
    """Gzip data for 1 GiB. After a full flush, one block can be repeated."""
    packer = zlib.compressobj(wbits=31)
    first, later = (packer.compress(filler * (MIB // len(filler))) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return first + later * 1023


def _packed_frame(route):
    return Flood([struct.pack(">BI", connect.COMPRESSED, len(_bomb(b"a"))) + _bomb(b"a")])


def _items(route):
    added = {"type": "response.output_item.added"}
    return Flood(responses_event(added | {"item": {"type": "message", "id": f"{n}{_BLOCK[:30_000]}"}}) for n in count())


def _blocks(route):
    block = {"type": "server_tool_use", "input": {"query": _BLOCK * 4}}
    return Flood(anthropic_event("content_block_start", index=n, content_block=block) for n in count())


def _restated_arguments(route):
    def started(number, value):
        args = {"name": "write", "provider_identifier": cursor.IDENTIFIER, "args": [{"key": "text", "value": value}]}
        return cursor.update(tool_call_started={"call_id": str(number), "tool_call": {"mcp_tool_call": {"args": args}}})

    return Flood(started(n, b"") + started(n, _BYTES * 4) for n in count())


_TEXT = ("sse", "ndjson")
_WITH_IDS = ("openai-chat", "openai-responses", "anthropic", "ndjson", "connect", "eventstream")
_SHARED = ("line", "event", "whole body", "error body", "gzip bomb", "gzip error", "gzip padding", "frame bomb")
_PASSED_ON = ("arguments", "large calls")
"""A relay keeps no arguments, so they are as free as text."""
# A flood's name: the framings or wires that it applies to, with none for all; and how to make it.
FLOODS = {
    "line": (_TEXT, lambda route: Flood(chain([b"data: "], repeat(_BYTES)))),
    "event": (("sse",), lambda route: Flood(repeat(b"data: %b\n" % _BYTES[:1000] * 256))),
    "whole body": (_TEXT, lambda route: Flood(chain([b'{"a":"'], repeat(_BYTES)), _JSON)),
    "error body": ((), lambda route: Flood(repeat(_BYTES), _JSON, 400)),
    "arguments": ((*_TEXT, "eventstream", "devin"), _one_call),
    "calls": ((), lambda route: Flood(_calls(route, "a"))),
    "large calls": ((), lambda route: Flood(_calls(route, _BLOCK * 4))),
    # Gemini's calls have no ids.
    "call ids": (_WITH_IDS, lambda route: Flood(_calls(route, "a", _BLOCK * 4))),
    "gzip bomb": ((), lambda route: Flood([_bomb(b"a")], _GZIP)),
    "gzip error": ((), lambda route: Flood([_bomb(b"a")], _GZIP | _JSON, 400)),
    "gzip padding": (_TEXT, lambda route: Flood([_bomb(b" " * 254 + b"\n\n")], _GZIP)),
    "frame bomb": (("connect",), _packed_frame),
    "4 GiB frame": (("connect", "eventstream"), _huge_frame),
    "items": (("openai-responses", "azure-openai"), _items),
    "open blocks": (("anthropic", "anthropic-sdk"), _blocks),
    "signature": (("devin",), lambda route: Flood(repeat(devin.framed(delta_signature=_BLOCK)))),
    "text": (("cursor", "kiro"), lambda route: Flood(repeat(next(filter(_is_large, route.unfinished(text=[_BLOCK])))))),
    "restated calls": (("cursor",), _restated_arguments),
    "questions": (
        ("cursor",),
        lambda route: Flood(repeat(cursor.framed(exec_server_message={"id": 1, "request_context": {}}) * 1000, 500)),
    ),
}


def _framing(route):
    response = route.answer(text=["a"])
    return (response.notation or ("sse" if response.content_type == "text/event-stream" else "ndjson")).split(":")[0]


def check(routes, small):
    """If `small`, a flood that only shared code meets runs on one route of each framing."""
    met = set()
    for route in routes:
        framing = _framing(route)
        for name, (scope, make) in FLOODS.items():
            if route.relayed and name in _PASSED_ON:
                continue
            if (not scope or {framing, route.wire.name} & set(scope)) and (name, framing) not in met:
                yield name, route.name, _refusal(route, name, make(route))
                if small and name in _SHARED:
                    met.add((name, framing))


def _refusal(route, name, flood):
    async def pour(channel):
        channel.start(flood.status, route.answer(text=["a"]).headers | flood.headers)
        left = SUPPLY
        for piece in flood.pieces:
            if channel.gone.is_set() or (left := left - len(piece)) < 0:
                break
            await channel.write(piece)
            await asyncio.sleep(0)
        # A client that has taken it all meets its idle deadline, which is not the refusal that is wanted.
        await channel.finish("stall")

    async def client(url):
        async with route.adapter(url, timeouts={"idle": 60}) as adapter:
            async for event in route.turn(adapter, stream=name != "whole body"):
                last = event
        return {"ending": stage.ending(last), "message": getattr(last, "message", "")}

    found = stage.run(client, route.serving(pour))
    wanted = "PROTOCOL_ERROR" if flood.status == 200 else "INVALID_REQUEST"
    if "fault" not in found and (found["ending"] != wanted or "The adapter failed" in found["message"]):
        found["fault"] = "not refused"
    elif found.get("mib", 0) > PEAK_MIB:
        found["fault"] = "too much memory"
    return found
