"""One small case for each kind of untidiness. A cassette's `about` completes the sentence "It happens when"."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from ocx.contract.request import Message, Reasoning, Request, Tool, ToolCallPart, ToolResultPart
from ocx.harness.cassette.model import Cassette
from ocx.harness.kit.script import Script, ScriptedCall
from ocx.harness.subjects.features import needed_by
from ocx.harness.suite.conversations.histories import HISTORIES, OPENINGS, TOOLS, Talk, closed
from ocx.harness.suite.conversations.schemas import NESTED, SCHEMAS
from ocx.harness.suite.conversations.settings import MISTAKES, SETTINGS, STRICT_TOOL
from ocx.harness.suite.samples import Samples

ANSWER = Script(["Fine."])


def untidy_cases(samples: Samples) -> Iterator[tuple[str, Cassette]]:
    """Every listed conversation, by name."""
    if not samples.wire.can_encode:
        return
    for name, piece in (OPENINGS | HISTORIES).items():
        talk = Talk()
        question = [talk.says("user")]
        messages = piece.messages(talk) + question if name in OPENINGS else question + piece.messages(talk)
        yield name, _case(samples, piece.trigger, closed(talk, messages), tools=[*talk.tools.values()])
    talk = Talk()
    question = [talk.says("user")]
    history = question + talk.round(talk.call())
    yield "calls-without-tools", _case(samples, "the history has calls and there is no tool", history)
    yield (
        "calls-and-choice-none",
        _case(samples, "the history has calls and `toolChoice` is none", history, tools=TOOLS, tool_choice="none"),
    )
    yield "call-last", _case(samples, "the history ends with a call", history[:-1], tools=TOOLS)
    for name, (trigger, schema) in SCHEMAS.items():
        yield f"schema-{name}", _case(samples, trigger, question, tools=[tool_with(name, schema)])
    yield (
        "strict-tool",
        replace(_case(samples, "a tool is strict", question, tools=[STRICT_TOOL]), features=["settings"]),
    )
    for name, (trigger, fields) in (SETTINGS | MISTAKES).items():
        # OpenAI wants the word in a request for JSON mode.
        case = _case(samples, trigger, [Message("user", "Answer in JSON.")], **fields)
        yield name, replace(case, level="recommended") if name in MISTAKES else case
    if samples.wire.has_reasoning:
        yield from _own_answers(samples)


def tool_with(name: str, schema: dict[str, Any]) -> Tool:
    """The tool that has one of `SCHEMAS`."""
    return Tool(name.replace("-", "_"), f"Has the schema <{name}>.", schema)


def control_for(samples: Samples, cassette: Cassette) -> Cassette:
    """A tidy conversation that needs no more than the cassette. What fails here too has another cause."""
    talk, needed = Talk(), needed_by(cassette)
    messages = [talk.says(role) for role in ("system", "user", "assistant", "user")]
    messages += talk.round(talk.call()) if {"tools", "toolHistory"} <= needed else ()
    tools = [*talk.tools.values(), tool_with("nested", NESTED)] if "tools" in needed else []
    return _case(samples, "", messages, tools=tools)


def _case(samples: Samples, trigger: str, messages: list[Message], **fields: Any) -> Cassette:
    return replace(samples.scripted(ANSWER, Request(samples.wire.model, messages, **fields)), about=trigger)


def _own_answers(samples: Samples) -> Iterator[tuple[str, Cassette]]:
    """Two turns, so that the history holds signatures and opaque items in the subject's own form."""
    talk = Talk()
    thinking, call = [talk.text("mind")], ToolCallPart("call_1", TOOLS[0].name, {"n": 1})
    yield (
        "own-reasoning",
        _two_turns(samples, "an answer with reasoning is sent back", Script([talk.text("assistant")], thinking)),
    )
    if "length" in samples.wire.finishes:
        trigger = "an answer that was cut off while reasoning is sent back"
        yield "own-reasoning-only", _two_turns(samples, trigger, Script([], thinking, finish="length"))
    if "calls" not in samples.wire.unsent:
        calls = [ScriptedCall(call.id, call.name, call.arguments, ['{"n":1}'])]
        trigger = "an answer with reasoning and a call is sent back"
        yield "own-reasoning-and-call", _two_turns(samples, trigger, Script([], thinking, calls, "tool_calls"))


def _two_turns(samples: Samples, trigger: str, script: Script) -> Cassette:
    request = Request(samples.wire.model, [Message("user", "Think it over.")], reasoning=Reasoning("low"))
    request.tools = TOOLS if script.calls else []
    results = [Message("tool", [ToolResultPart(call.id, "It is sunny today.")]) for call in script.calls]
    first = samples.scripted(script, request)
    second = samples.scripted(ANSWER, replace(request, messages=results or [Message("user", "Go on.")]))
    steps = [*first.steps, replace(second.steps[0], continues=True)]
    exchanges = [*first.exchanges, *(replace(each, step=1) for each in second.exchanges)]
    return replace(first, about=trigger, steps=steps, exchanges=exchanges)
