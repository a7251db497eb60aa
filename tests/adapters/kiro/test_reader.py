import json
from itertools import pairwise

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import ocx
from ocx.framing.eventstream import encode_event
from ocx.runtime.turn import Turn

ADAPTER = ocx.create({"adapter": "kiro", "baseUrl": "http://127.0.0.1:9"})
TAGGED = " \n<think>a <b </thin c</think>\n\nd\n<think>e"
KINDS = ["assistantResponseEvent", "reasoningContentEvent", "toolUseEvent", "metadataEvent", "contextUsageEvent"]
FIELDS = {
    "content": st.sampled_from(["a", "<think>", "\ud83d"]),
    "text": st.just("b"),
    "name": st.sampled_from(["look", "codex_kiro_final_answer"]),
    "toolUseId": st.sampled_from(["a", "b"]),
    "input": st.sampled_from(["{", "}", '{"answer":"c"}', "[]", 1]),
    "stop": st.booleans(),
    "stopReason": st.sampled_from(["END_TURN", "TOOL_USE", "MAX_TOKENS", ""]),
    "contextUsagePercentage": st.floats(-1e308, 1e308),
}


def read(events, tools=()):
    turn = Turn(ocx.Request("glm-5", [ocx.Message("user", "Hi.")], tools=list(tools)))
    body = b"".join(encode_event(kind, json.dumps(payload).encode()) for kind, payload in events)
    ADAPTER.parse_response(body, turn)
    return ocx.fold([*turn.events, turn.terminal])


def said(*texts):
    return [("assistantResponseEvent", {"content": text}) for text in texts]


@given(st.sets(st.integers(0, len(TAGGED))))
def test_where_events_split_the_tags_changes_nothing(cuts):
    answer = read(said(*(TAGGED[start:end] for start, end in pairwise(sorted({0, len(TAGGED), *cuts})))))
    assert (answer.reasoning, answer.text) == ("a <b </thin c", "d\n<think>e")


@pytest.mark.parametrize(
    ("text", "reasoning", "answer"), [("<thi", "", "<thi"), (" <b>", "", " <b>"), ("<reasoning>a</rea", "a</rea", "")]
)
def test_what_only_began_like_a_tag_is_not_lost(text, reasoning, answer):
    seen = read(said(*text))
    assert (seen.reasoning, seen.text) == (reasoning, answer)


@pytest.mark.parametrize(("text", "tokens"), [("a" * 27, 10), ("字" * 15, 10), ("a" * 13 + "한" * 3, 7)])
def test_output_is_estimated_from_its_characters(text, tokens):
    usage = read(said(text)).terminal.usage
    assert (usage.output_tokens, usage.estimated) == (tokens, True)


def test_counts_that_are_all_missing_do_not_replace_the_estimate():
    assert read([*said("Fine."), ("metadataEvent", {"tokenUsage": {}})]).terminal.usage.estimated


@given(st.lists(st.tuples(st.sampled_from(KINDS), st.fixed_dictionaries({}, optional=FIELDS)), max_size=5))
@example([("metadataEvent", {"contextUsagePercentage": -1e308})])
def test_any_events_give_a_stable_code_and_never_show_the_completion_tool(events):
    try:
        outcome = {call.name for call in read(events, [ocx.Tool("look")]).calls}
    except ocx.AppError as error:
        outcome = {error.code}
    assert outcome <= {"look", "PROTOCOL_ERROR", "STREAM_TRUNCATED"}


async def test_a_real_answer_is_read(kiro, capture):
    kiro.answers = [kiro.stream(capture("kiro-tool-call.eventstream"))]
    answer = await kiro.turn(model="deepseek-3.2", tools=[ocx.Tool("plobi_probe_read")])
    [call], done = answer.calls, answer.terminal
    assert (call.name, [*call.arguments], len(call.id)) == ("plobi_probe_read", ["path"], 30)
    assert (done.finish, done.reason, len(kiro.requests)) == ("tool_calls", "TOOL_USE", 1)
    assert answer.text.endswith("function_calls")
    # The capture reports that 2.5018% of the window of 128,000 tokens is in use.
    assert done.usage.input_tokens + done.usage.output_tokens == 3203
