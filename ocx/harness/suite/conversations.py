"""Generated conversations."""

from itertools import count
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
from ocx.harness.kit.wire import Wire

_PIXEL = (
    "data:image/png;base64,"
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
_SCHEMA = {"type": "object", "properties": {"n": {"type": "integer", "description": "A number."}}, "required": ["n"]}
_TOOLS = [Tool("get_weather", "The weather.", _SCHEMA), Tool("look-up", "Finds a thing.", _SCHEMA)]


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
