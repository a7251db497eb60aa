import json

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ocx.bridge.passthrough import relayed_body
from ocx.bridge.request import read_request
from ocx.bridge.translation import Translation
from ocx.contract import events as ev
from ocx.contract.answer import fold
from ocx.contract.request import TextPart, ToolCallPart

USER = {"role": "user", "content": "Hi."}
TOOLS = [
    {"type": "function", "name": "f"},
    {"type": "custom", "name": "patch"},
    {"type": "namespace", "name": "a__b", "tools": [{"type": "function", "name": "c"}]},
    {"type": "tool_search", "execution": "client"},
]


@pytest.fixture(scope="session")
def rendered(events_in):
    """The frames of these events, and the items that a client keeps."""

    def render(*events, codex=False, **settings):
        body = {"input": [USER], "tools": TOOLS, **settings}
        translation = Translation(body, *read_request(body, "m", "ours"), "ours", codex=codex)
        frames = events_in(b"".join(translation.feed(event) for event in events if not translation.ended))
        items = [frame["item"] for frame in frames if frame["type"] == "response.output_item.done"]
        assert [frame["sequence_number"] for frame in frames] == list(range(len(frames)))
        assert frames[-1]["response"]["output"] == items
        return frames, items

    return render


def call(call_id, name="f", *fragments, signature=None):
    deltas = (ev.ToolCallDelta(call_id, fragment) for fragment in fragments)
    return [ev.ToolCallStart(call_id, name, signature), *deltas, ev.ToolCallEnd(call_id)]


def next_turn(items, issuer="ours"):
    return read_request({"input": [USER, *items], "tools": TOOLS}, "m", issuer)[0]


def test_text_is_commentary_before_a_call_and_final_at_the_end(rendered):
    assert rendered(ev.TextDelta("a"), *call("1"), ev.Done("tool_calls"))[1][0]["phase"] == "commentary"
    assert "phase" not in rendered(ev.TextDelta("a"), ev.Done("length"))[1][0]


def test_signatures_do_not_split_the_final_answer(rendered):
    signed = [ev.TextDelta("a", signature="s"), ev.TextDelta("b"), ev.ThinkingSignature("t"), ev.ProviderBlock("w", 1)]
    message, _ = rendered(*signed, ev.Done("stop"))[1]
    assert (message["content"][0]["text"], message["phase"]) == ("ab", "final_answer")


def test_each_call_returns_as_the_kind_of_tool_that_was_declared(rendered):
    events = [
        *call("1", "patch", '{"input": "a\\', 'nb"}'),
        *call("2", "a__b__c"),
        *call("3", "tool_search", '{"q":1}'),
    ]
    frames, (patch, nested, search) = rendered(*events, ev.Done("tool_calls"))
    assert (patch["type"], patch["input"]) == ("custom_tool_call", "a\nb")
    assert "".join(each["delta"] for each in frames if each["type"].endswith("input.delta")) == "a\nb"
    assert (nested["namespace"], nested["name"], nested["arguments"]) == ("a__b", "c", "{}")
    assert (search["type"], search["arguments"]) == ("tool_search_call", {"q": 1})


@pytest.mark.parametrize(
    ("terminal", "status"),
    [(ev.Done("length"), "incomplete"), (ev.Done("stop"), "failed"), (ev.Error("TIMEOUT", "Late.", True), "failed")],
)
def test_a_cut_off_call_is_never_done(rendered, terminal, status):
    frames, items = rendered(*call("cut", "f", '{"a"')[:-1], *call("whole", "f", "{}"), terminal)
    assert [item["call_id"] for item in items] == ["whole"]
    assert frames[-1]["type"] == f"response.{status}"


def test_interleaved_calls_come_out_one_at_a_time(rendered):
    pairs = zip(call("1", "f", '{"n":', "1}"), call("2", "f", '{"n":', "2}"), strict=True)
    frames, items = rendered(*(event for pair in pairs for event in pair), ev.Done("tool_calls"))
    indexes = [frame["output_index"] for frame in frames if "output_index" in frame]
    assert indexes == sorted(indexes)
    assert [json.loads(item["arguments"]) for item in items] == [{"n": 1}, {"n": 2}]


def test_an_undeclared_tool_fails_the_response(rendered):
    frames, items = rendered(*call("1", "unknown"), ev.Done("tool_calls"))
    assert (frames[-1]["type"], items) == ("response.failed", [])


@pytest.mark.parametrize(
    ("asked", "shown"), [(None, 0), ({"summary": "none", "effort": "low"}, 0), ({"effort": "x"}, 1)]
)
def test_reasoning_is_shown_only_if_asked_for(rendered, asked, shown):
    [item] = rendered(ev.ThinkingDelta("Hm"), ev.Done("stop"), reasoning=asked)[1]
    assert item["summary"] == [{"type": "summary_text", "text": "Hm"}] * shown


def test_a_filtered_answer_is_final_for_codex(rendered):
    assert rendered(ev.Done("content_filter"))[0][-1]["response"]["incomplete_details"] == {"reason": "content_filter"}
    assert rendered(ev.Done("content_filter"), codex=True)[0][-1]["response"]["error"]["code"] == "invalid_prompt"


PIECES = st.sampled_from(
    [
        [ev.TextDelta("é🙂", "commentary")],
        [ev.TextDelta("a", "commentary", "secret")],
        [ev.TextDelta("", "commentary", "secret")],
        [ev.ThinkingDelta("Hm")],
        [ev.ThinkingSignature("secret")],
        [ev.RedactedThinking("secret")],
        [ev.ProviderBlock("wire", {"secret": [1]})],
        call("1", "f", '{"n":1}', signature="secret"),
        call("1", "patch", '{"input":"x"}'),
    ]
)


@settings(max_examples=300)
@given(st.lists(PIECES, max_size=7), st.sampled_from([None, {"summary": "auto"}]))
def test_all_that_a_wire_needs_comes_back_to_it_and_to_no_other(rendered, pieces, reasoning):
    events = [*(event for piece in pieces for event in piece), ev.Done("stop", state={"secret": 1})]
    _, items = rendered(*events, reasoning=reasoning)
    request = next_turn(items)
    assert [part for message in request.messages[1:] for part in message.parts] == fold(events).parts
    assert request.state == {"secret": 1}
    foreign = next_turn(items, "theirs")
    assert b"secret" not in msgspec.json.encode(foreign)
    assert all(isinstance(part, TextPart | ToolCallPart) for message in foreign.messages for part in message.parts)
    assert "ocxr1" not in repr(relayed_body({"input": items}, "m"))
