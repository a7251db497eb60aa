"""Generated turns. Expectations are made together with the bytes, never by an adapter."""

import json
from itertools import pairwise

from hypothesis import strategies as st

from ocx.harness.cassette.model import WireResponse
from ocx.harness.kit.script import Script, ScriptedCall
from ocx.harness.kit.wire import Wire

# What has broken parsers: line separators other than LF, quotes, escapes, astral characters, a frame's own keywords.
_AWKWARD = ["\u2028", "\u2029", "\x85", "\n", "\r\n", "\n\n", '"', "\\", "é", "字", "🙂", " ", "data: ", "[DONE]", "}"]
_PIECES = st.lists(st.sampled_from(["a", "word", *_AWKWARD]), min_size=1, max_size=4).map("".join)
_VALUES = st.recursive(
    st.booleans() | st.integers(-1000, 1000) | _PIECES | st.sampled_from([None, "", 0.5, 2**40, "1", '{"a":1}']),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["x", "ключ"]), inner, max_size=2),
    max_leaves=3,
)
_ARGUMENTS = st.dictionaries(st.sampled_from(["city", "note"]), _VALUES, max_size=2)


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
