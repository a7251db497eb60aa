"""Large but lawful turns. Each must come out whole, and ten times the size must cost about ten times as much."""

from functools import cache, partial

import stage
from msgspec.structs import replace
from stage import TOOL, call

import ocx
from ocx.contract.answer import fold

MB = 1_000_000
GROWTH = 25
"""The most that ten times the size may multiply the CPU by. A quadratic cost multiplies it by 100."""


def _event(route, size):
    return {}, {"text": ["a" * size]}


def _arguments(route, size):
    # Cursor repeats all the arguments so far in each fragment.
    return {}, {"calls": [call("a" * size, piece=size // 4 if route.wire.name == "cursor" else 100)]}


def _events(route, size):
    return {}, {"text": ["word "] * size}


def _messages(route, size):
    messages = []
    for n in range(size // 4):
        messages += [
            ocx.Message("assistant", [ocx.ToolCallPart(f"call_{n}", TOOL.name, {"text": "a" * 100})]),
            ocx.Message("tool", [ocx.ToolResultPart(f"call_{n}", "b" * 200)]),
            ocx.Message("assistant", f"answer {n} " * 20),
            ocx.Message("user", f"question {n} " * 20),
        ]
    return {"messages": [ocx.Message("user", "hi"), *messages]}, {"text": ["a"]}


def _tools(route, size):
    # With dots, which most wires must rename.
    return {"tools": [replace(TOOL, name=f"files.write.{n}") for n in range(size)]}, {"text": ["a"]}


# A case's name: how to make its request and its answer, its full size, and the size of the server's writes.
SIZES = {
    "10 MB event": (_event, 10 * MB, 1024),
    "10 MB arguments": (_arguments, 10 * MB, 65536),
    "50,000 events": (_events, 50_000, 65536),
    "5,000 messages": (_messages, 5000, 65536),
    "1,000 tools": (_tools, 1000, 65536),
}


def check(routes, small):
    for route in routes:
        for name, (make, size, piece) in () if route.relayed else SIZES.items():
            yield name, route.name, scaled(partial(_turn, route, make, piece), size, small)


def scaled(measure, size, small):
    """The findings at a tenth of the size if `small`, else at the whole, with how much more CPU that took."""
    tenth = measure(size // 10)
    if small or "fault" in tenth:
        return tenth
    whole = measure(size)
    whole["growth"] = round(whole.get("cpu", 0) / max(tenth["cpu"], 0.02), 1)
    return whole | {"fault": "not linear"} if whole["growth"] > GROWTH else whole


def _turn(route, make, piece, size):
    fields, script = make(route, size)
    response = cache(lambda: route.answer(**script))

    async def client(url):
        async with route.adapter(url) as adapter:
            events = [event async for event in adapter.generate(route.request(**fields))]
        answer = fold(events)
        seen = (answer.text, [each.arguments for each in answer.calls])
        sent = ("".join(script.get("text", ())), [each.arguments for each in script.get("calls", ())])
        return {} if seen == sent and isinstance(events[-1], ocx.Done) else {"fault": repr(events[-1])}

    return stage.run(client, route.serving(lambda channel: stage.send(channel, response(), piece)))
