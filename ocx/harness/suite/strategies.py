"""Generated turns and conversations. Expectations are made together with the bytes, never by an adapter."""

import json
from itertools import count, pairwise
from typing import Any

from hypothesis import strategies as st

from ocx.contract.request import (
    ImagePart,
    Message,
    NamedTool,
    Part,
    Reasoning,
    Request,
    TextPart,
    ThinkingPart,
    Tool,
    ToolCallPart,
    ToolResultPart,
)
from ocx.harness.cassette.model import WireResponse
from ocx.harness.kit.wire import Script, ScriptedCall, Wire

# What has broken parsers: line separators other than LF, quotes, escapes, astral characters, a frame's own keywords.
_AWKWARD = ["\u2028", "\u2029", "\x85", "\n", "\r\n", "\n\n", '"', "\\", "é", "字", "🙂", " ", "data: ", "[DONE]", "}"]
_PIECES = st.lists(st.sampled_from(["a", "word", *_AWKWARD]), min_size=1, max_size=4).map("".join)
_VALUES = st.recursive(
    st.booleans() | st.integers(-1000, 1000) | _PIECES,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["x", "ключ"]), inner, max_size=2),
    max_leaves=3,
)
_ARGUMENTS = st.dictionaries(st.sampled_from(["city", "note"]), _VALUES, max_size=2)
_PIXEL = (
    "data:image/png;base64,"
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
_SCHEMA = {"type": "object", "properties": {"n": {"type": "integer", "description": "A number."}}, "required": ["n"]}
_TOOLS = [Tool("get_weather", "The weather.", _SCHEMA), Tool("look-up", "Finds a thing.", _SCHEMA)]


@st.composite
def scripts(draw: st.DrawFn, wire: Wire, features: frozenset[str]) -> Script:
    # A first word keeps the answer from being blank, which some wires treat as no answer.
    text = ["So", *draw(st.lists(_PIECES, max_size=4))]
    reasons = wire.has_reasoning and "reasoning" in features and draw(st.booleans())
    thinking = ["Hm", *draw(st.lists(_PIECES, max_size=2))] if reasons else []
    calls = []
    for index, arguments in enumerate(draw(st.lists(_ARGUMENTS, max_size=3)) if "tools" in features else ()):
        spelled = json.dumps(arguments, ensure_ascii=draw(st.booleans()))
        edges = sorted({0, len(spelled), *draw(st.lists(st.integers(0, len(spelled)), max_size=3))})
        fragments = [spelled[start:end] for start, end in pairwise(edges)]
        calls.append(ScriptedCall(f"call_{index}", "get_weather", arguments, fragments))
    finish = "tool_calls" if calls else draw(st.sampled_from(wire.finishes))
    return Script(text, thinking, calls, finish, draw(st.integers(1, 9999)), draw(st.integers(1, 9999)))


def offsets(response: WireResponse, last: int) -> st.SearchStrategy[int]:
    """Any offset up to `last`. Small numbers are drawn most, so they are counted back from a frame's end."""
    ends = sorted({last, *(end for end in response.frame_ends() if end < last)}, reverse=True)
    back = st.just(0) | st.integers(0, last)
    return st.builds(lambda end, distance: (end - distance) % (last + 1), st.sampled_from(ends), back)


@st.composite
def conversations(draw: st.DrawFn, wire: Wire, features: frozenset[str]) -> Request:
    """Every text is unique, so that a lost or misplaced one can be named."""
    serial = count(1)

    def say(who: str) -> str:
        return f"{who} says <{next(serial)}>."

    def maybe(feature: str) -> bool:
        return feature in features and draw(st.booleans())

    def user() -> Message:
        return Message("user", [TextPart(say("User")), ImagePart(_PIXEL)] if maybe("vision") else say("User"))

    def result(call_id: str) -> Message:
        content: Any = [TextPart(say("Tool")), ImagePart(_PIXEL)] if maybe("vision") else say("Tool")
        return Message("tool", [ToolResultPart(call_id, content, is_error=draw(st.booleans()))])

    def tool_round() -> list[Message]:
        ids = [f"{draw(st.sampled_from(['call_', 'fc.x|']))}{next(serial)}" for _ in range(draw(st.integers(1, 3)))]
        parts: list[Part] = [ThinkingPart(say("Mind"))] if maybe("reasoning") else []
        parts += [TextPart(say("Assistant"))] if draw(st.booleans()) else []
        parts += [ToolCallPart(id_, draw(st.sampled_from(_TOOLS)).name, {"n": next(serial)}) for id_ in ids]
        # Results may be missing, out of order, or behind a message that came between.
        answered = draw(st.permutations(ids))[: len(ids) - draw(st.integers(0, 1))]
        between = [user()] if draw(st.integers(0, 3)) == 3 else []
        return [Message("assistant", parts), *between, *map(result, answered)]

    with_tools = {"tools", "toolHistory"} <= features
    messages = [Message("system", say("System"))] if draw(st.booleans()) else []
    messages.append(user())
    kinds = ["user", "assistant", "developer", *(("round", "round", "orphan") if with_tools else ())]
    for kind in draw(st.lists(st.sampled_from(kinds), max_size=4)):
        if kind == "round":
            messages += tool_round()
        elif kind == "orphan":
            messages.append(result(f"lost_{next(serial)}"))
        else:
            messages.append(user() if kind == "user" else Message(kind, say(kind.title())))  # type: ignore[arg-type]
    if messages[-1].role not in ("user", "tool"):
        messages.append(user())
    request = Request(wire.model, messages, tools=_TOOLS if with_tools else [])
    request.max_tokens = draw(st.sampled_from([None, 64, 4000]))
    if with_tools and maybe("toolChoice"):
        request.tool_choice = draw(st.sampled_from(["auto", "none", "required", NamedTool("look-up")]))
    if maybe("reasoning"):
        request.reasoning = Reasoning(draw(st.sampled_from(["low", "medium", "high"])))
    return request
