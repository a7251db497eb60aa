import json
from copy import deepcopy
from itertools import permutations

import pytest
from msgspec.structs import replace

from ocx.framing import connect
from ocx.harness.cassette import storage
from ocx.harness.cassette.model import Exchange, WireRequest, json_response
from ocx.harness.tools.drift import report
from ocx.harness.tools.drift.changes import Drift
from ocx.harness.wires import wire_for

from .answers import (
    FORMS,
    TEXT_WIRES,
    WEATHER,
    WIRES,
    answer,
    between,
    breaking,
    cassette,
    connect_frames,
    events_of,
    replaced,
    responding,
    unknown_field,
    with_events,
)

JSON_FORMS = [form for form in FORMS if form[0] not in ("cursor", "devin")]


def behaviours(wire, stream):
    ways = {
        "text": {},
        "one piece": {"text": ["Yes."]},
        "prose and a call": {"calls": [WEATHER]},
        "a call alone": {"text": [], "calls": [WEATHER]},
        "three calls": {"text": [], "calls": [{"type": "x", "content": None}, {"index": [{"role": 1}]}, {}]},
        "reasoning": {"thinking": ["Let me", " see."]},
        "reasoning and a call": {"text": [], "thinking": ["Hm."], "calls": [WEATHER]},
    } | {finish: {"finish": finish} for finish in wire_for(wire).finishes}
    return {name: answer(wire, **way, stream=stream) for name, way in ways.items()}


# What only the model did.


@pytest.mark.parametrize(("wire", "stream"), FORMS)
def test_no_way_in_which_the_model_behaves_is_drift_from_any_other(wire, stream):
    drifts = {(a, b): between(old, new) for (a, old), (b, new) in permutations(behaviours(wire, stream).items(), 2)}
    assert {pair: drift for pair, drift in drifts.items() if drift.changes or drift.trouble} == {}


@pytest.mark.parametrize("wire", WIRES)
def test_more_exchanges_and_another_order_are_not_drift(wire):
    streams, wholes = (list(behaviours(wire, stream).values()) for stream in (True, wire not in TEXT_WIRES))
    few, many = [streams[2], wholes[0]], [*wholes, *reversed(streams)]
    assert between(few, many).changes == between(many, few).changes == []
    assert between(few, many).compared == len(many)


@pytest.mark.parametrize(
    ("wire", "heartbeat"),
    [
        *((wire, wire_for(wire).keep_alive) for wire in WIRES if wire_for(wire).keep_alive),
        ("openai-responses", b'event: keepalive\ndata: {"type":"keepalive","sequence_number":3}\n\n'),
        ("openai-chat", b'event: ping\ndata: {"time":1}\n\n'),
    ],
)
def test_a_heartbeat_is_not_drift(wire, heartbeat):
    old = answer(wire)
    body, at = old.response.body, old.response.frame_ends()[1]
    new = responding(old, body=heartbeat + body[:at] + heartbeat + body[at:])
    assert between(old, new).changes == between(new, old).changes == []


def test_a_call_may_start_in_the_first_chunk_or_in_the_second():
    parallel = replaced(answer("openai-chat", [], [WEATHER]), b'"content":""', b'"content":null')
    opening, call, *rest = events_of(parallel)
    call[1]["choices"][0]["delta"] |= opening[1]["choices"][0]["delta"]
    single = with_events(parallel, [call, *rest])
    assert between(single, parallel).changes == between(parallel, single).changes == []


def test_a_longer_history_is_no_change_of_the_clients():
    old, new = answer("openai-chat"), answer("openai-chat")
    asked = json.loads(new.request.body)
    asked["messages"] += [
        {"role": "assistant", "content": None, "tool_calls": []},
        {"role": "tool", "tool_call_id": "a"},
    ]
    new.request.body = json.dumps(asked).encode()
    assert between(old, [old, new]).changes == between([old, new], old).changes == []


def test_a_blocked_prompt_and_an_empty_answer_are_the_models_doing():
    old = answer("google", stream=False)
    [[_, body]] = events_of(old)
    blocked = {key: value for key, value in body.items() if key != "candidates"}
    assert not breaking(old, with_events(old, [[None, blocked | {"promptFeedback": {"blockReason": "SAFETY"}}]]))
    old = answer("ollama-native", ["Hi"], stream=False)
    assert not breaking(old, replaced(replaced(old, b'"Hi"', b'""'), b'"eval_count":7', b'"eval_count":1'))


def test_the_keys_of_a_map_are_not_fields():
    def listing(*ids):
        return Exchange(request=WireRequest("GET", "/things"), response=json_response({id: {"n": 1} for id in ids}))

    assert between(listing("llama3.2:1b", "17"), listing("a/b")).changes == []


def test_a_client_that_hangs_up_early_is_no_change_of_the_providers():
    old = answer("anthropic")
    left = responding(old, body=old.response.body[: old.response.frame_ends()[2] + 45], ending="abandoned")
    assert between(old, left).changes == []
    assert not breaking(left, old)


def test_what_the_old_recordings_show_to_be_optional_or_nullable_breaks_nothing():
    plain = answer("openai-chat", stream=False)
    tiered, null = (replaced(plain, b'"choices"', b'"tier":%b,"choices"' % value) for value in (b'"a"', b"null"))
    assert breaking(tiered, plain) == {("field removed", "tier")}
    assert breaking(tiered, null) == {("field retyped", "tier")}
    assert [change.severity for change in between([tiered, plain], plain).changes] == ["harmless"]
    assert not breaking([tiered, null], null)
    assert breaking([tiered, plain], replaced(tiered, b'"a"', b"1")) == {("field retyped", "tier")}


# What the provider did.


def fields(value):
    if isinstance(value, list):
        for item in value:
            yield from fields(item)
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield value, key
            if key not in ("args", "arguments", "input"):
                yield from fields(inner)


EDITS = {
    "remove": lambda holder, key: holder.pop(key),
    "null": lambda holder, key: holder.update({key: None}),
    "retype": lambda holder, key: holder.update({key: 1 if isinstance(holder[key], str) else "1"}),
    "rename": lambda holder, key: holder.update({f"{key}2": holder.pop(key)}),
    "move": lambda holder, key: holder.update(inner={key: holder.pop(key)}),
}


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("way", [{}, {"text": [], "calls": [WEATHER, WEATHER]}], ids=["text", "calls"])
@pytest.mark.parametrize(("wire", "stream"), JSON_FORMS)
def test_each_field_of_each_single_event_is_missed_by_no_edit(wire, stream, way, edit):
    old = answer(wire, **way, stream=stream)
    events, missed = events_of(old), []
    for index, (holder, key) in enumerate(fields([data for _, data in events])):
        if holder[key] is not None or edit not in ("null", "retype"):
            edited = deepcopy(events)
            EDITS[edit](*list(fields([data for _, data in edited]))[index])
            if not breaking(old, with_events(old, edited)):
                missed.append((key, holder))
    assert missed == []


@pytest.mark.parametrize("wire", ["anthropic", "openai-responses", "kiro"])
def test_each_single_event_that_is_renamed_is_breaking(wire):
    old = answer(wire, calls=[WEATHER, WEATHER], thinking=["Hm", "."])
    for index, (name, data) in enumerate(events_of(old)):
        edited = events_of(old)
        edited[index] = [f"{name}2", data | {"type": f"{name}2"} if "type" in data else data]
        assert name == "ping" or breaking(old, with_events(old, edited)), name


@pytest.mark.parametrize("wire", ["openai-chat", "anthropic", "openai-responses", "kiro"])
def test_each_single_event_of_a_call_that_is_removed_is_breaking(wire):
    old = answer(wire, text=[], calls=[WEATHER])
    events = events_of(old)
    missed = [
        data
        for index, (_, data) in enumerate(events)
        if not breaking(old, with_events(old, events[:index] + events[index + 1 :]))
    ]
    # Without these, the call is still whole.
    opening = {"name": "f", "toolUseId": "call_0"}
    assert [
        data
        for data in missed
        if data not in (opening, {"type": "ping"}) and data.get("delta", {}).get("partial_json") != ""
    ] == []


@pytest.mark.parametrize("edit", ["null", "rename", "move"])
def test_calls_that_are_lost_are_missed_although_other_old_answers_have_none(edit):
    text, call = (answer("ollama-native", calls=calls, stream=False) for calls in ([], [WEATHER]))
    events = events_of(call)
    EDITS[edit](events[0][1]["message"], "tool_calls")
    found = breaking([text, call], [text, call, with_events(call, events)])
    assert [place for _, place in found] == ["message.tool_calls"]


@pytest.mark.parametrize(("wire", "key"), [("ollama-native", b'"thinking"'), ("openai-chat", b'"reasoning_content"')])
def test_reasoning_that_is_renamed_is_missed_although_other_old_answers_have_none(wire, key):
    text, thought = (answer(wire, thinking=thinking, stream=False) for thinking in ([], ["Hm."]))
    assert breaking([text, thought], [text, replaced(thought, key, b'"musing"')])
    assert not breaking([text, thought], [replaced(text, b'"role"', b'"zone":"eu","role"'), thought])


@pytest.mark.parametrize("added", [b"[]", b'[{"zone":"eu"}]'])
@pytest.mark.parametrize("wire", ["openai-chat", "ollama-native"])
def test_a_new_list_does_not_stand_in_for_calls_that_the_model_did_not_make(wire, added):
    new = replaced(answer(wire, stream=False), b'"role"', b'"notes":%b,"role"' % added)
    assert not breaking(answer(wire, calls=[WEATHER], stream=False), new)


def test_a_new_text_beside_a_call_does_not_stand_in_for_googles_prose():
    new = replaced(answer("google", [], [WEATHER], stream=False), b'"functionCall"', b'"zone":"eu","functionCall"')
    assert not breaking(answer("google", stream=False), new)


@pytest.mark.parametrize(
    ("key", "old", "known"),
    [("status", "completed", "cancelled"), ("reason", "stop", "length"), ("endReason", "END_TURN", "MAX_TOKENS")],
)
def test_an_unknown_status_or_reason_is_breaking_in_one_answer_of_several_on_any_wire(key, old, known):
    def ending(value):
        return Exchange(request=WireRequest("POST", "/talk"), response=json_response({key: value}))

    assert between(ending(old), ending(known)).changes == []
    for value in ("over", old.swapcase()):
        assert breaking(ending(old), [ending(old), ending(value)]) == {("value changed", key)}


def test_one_event_that_loses_both_its_names_is_breaking():
    old = answer("anthropic", ["a", "b", "c"])
    events = events_of(old)
    index = [name for name, _ in events].index("content_block_delta") + 1
    events[index] = [None, {key: value for key, value in events[index][1].items() if key != "type"}]
    assert ("event removed", "content_block_delta") in breaking(old, with_events(old, events))


def test_a_block_that_starts_before_an_earlier_one():
    old = answer("anthropic", calls=[WEATHER])
    events = events_of(old)
    events.insert(1, events.pop(max(at for at, (name, _) in enumerate(events) if name == "content_block_start")))
    assert breaking(old, with_events(old, events)) == {("order changed", "")}


def test_choices_that_become_null():
    old = answer("openai-chat")
    assert breaking(old, replaced(old, b'"choices":[]', b'"choices":null')) == {("field retyped", "choices")}


def test_a_calls_index_that_is_removed():
    old = answer("openai-chat", calls=[WEATHER])
    new = replaced(old, b'"tool_calls":[{"index":0,', b'"tool_calls":[{')
    assert breaking(old, new) == {("field removed", "choices[].delta.tool_calls[].index")}


def test_arguments_that_become_an_object():
    old = answer("openai-chat", calls=[{}], stream=False)
    new = replaced(old, b'"arguments":"{}"', b'"arguments":{}')
    assert breaking(old, new) == {("field retyped", "choices[].message.tool_calls[].function.arguments")}


def test_usage_that_moves_under_the_delta():
    old = answer("anthropic")
    events = events_of(old)
    events[-2][1]["delta"]["usage"] = events[-2][1].pop("usage")
    [change] = [change for change in between(old, with_events(old, events)).changes if change.breaking]
    assert (change.where, change.note) == ("message_delta: usage", "perhaps moved to delta.usage")


def test_the_text_event_that_is_renamed():
    old = answer("openai-responses")
    new = replaced(old, b"response.output_text.delta", b"response.text.delta")
    [change] = [change for change in between(old, new).changes if change.breaking]
    assert (change.event, change.note) == ("response.output_text.delta", "perhaps renamed to response.text.delta")


@pytest.mark.parametrize(
    ("wire", "stream", "before", "after", "kind"),
    [
        ("openai-chat", True, b'"stop"', b'"end_turn"', "value changed"),
        ("openai-chat", True, b'"assistant"', b'"model"', "value changed"),
        ("openai-chat", True, b"data: [DONE]\n\n", b"", "event removed"),
        ("openai-chat", True, b"data: ", b"", "framing changed"),
        ("openai-chat", True, b'"prompt_tokens":11', b'"prompt_tokens":11.5', "field retyped"),
        ("openai-chat", True, b'"reasoning_content"', b'"reasoning"', "field removed"),
        ("openai-chat", False, b'"reasoning_content"', b'"reasoning"', "field removed"),
        ("openai-chat", False, b'"reasoning_content"', b'"thoughts"', "field removed"),
        ("anthropic", True, b"event: content_block_delta\n", b"", "field removed"),
        ("anthropic", True, b"event: message_stop", b"event: end", "value changed"),
        ("anthropic", False, b'"type":"thinking"', b'"type":"thought"', "value changed"),
        ("openai-responses", False, b'"output_text"', b'"text"', "value changed"),
        ("openai-responses", True, b'"delta":" mild"', b'"delta":""', "deltas missing"),
        ("google", True, b'"STOP"', b'"stop"', "value changed"),
        ("ollama-native", True, b'"done":true', b'"done":false', "field retyped"),
        ("ollama-native", False, b'"thinking"', b'"reasoning"', "field removed"),
    ],
)
def test_a_planted_change_is_breaking(wire, stream, before, after, kind):
    old = answer(wire, thinking=["Hm."], stream=stream)
    assert kind in {found for found, _ in breaking(old, replaced(old, before, after))}


@pytest.mark.parametrize("wire", ["openai-chat", "anthropic", "openai-responses", "ollama-native", "cursor", "devin"])
def test_an_end_that_comes_before_the_text_is_breaking(wire):
    old = answer(wire)
    *frames, last = connect_frames(old)
    assert "order changed" in {kind for kind, _ in breaking(old, responding(old, body=b"".join([last, *frames])))}


@pytest.mark.parametrize(("wire", "stream"), JSON_FORMS)
def test_a_change_is_found_although_the_model_behaved_differently_too(wire, stream):
    key = {"google": b"promptTokenCount", "ollama-native": b"eval_count", "kiro": b"stopReason"}.get(wire, b"usage")
    old, new = answer(wire, stream=stream), answer(wire, [], [WEATHER], ["Hm."], stream=stream)
    if wire == "kiro":
        new = with_events(new, [[name, {} if name == "metadataEvent" else data] for name, data in events_of(new)])
    else:
        new = replaced(new, b'"%b"' % key, b'"other"')
    assert {(kind, where.endswith(key.decode())) for kind, where in breaking([old] * 3, [old, new, old])} == {
        ("field removed", True)
    }


@pytest.mark.parametrize("way", [{}, {"text": [], "calls": [WEATHER]}], ids=["text", "calls"])
@pytest.mark.parametrize(("wire", "stream"), JSON_FORMS)
def test_a_field_that_is_added_anywhere_breaks_nothing(wire, stream, way):
    old = answer(wire, **way, stream=stream)
    events = events_of(old)
    for holder, _ in list(fields([data for _, data in events])):
        holder["extra"] = "x"
    assert {change.severity for change in between(old, with_events(old, events)).changes} == {"additive"}


@pytest.mark.parametrize("wire", ["anthropic", "openai-responses", "kiro"])
def test_an_event_that_is_added_breaks_nothing(wire):
    old = answer(wire)
    events = events_of(old)
    events.insert(3, ["notice", {"type": "notice", "index": 0, "level": "low"}])
    assert [(c.kind, c.breaking) for c in between(old, with_events(old, events)).changes] == [("event added", False)]


def test_a_type_that_is_added_hides_no_other_change():
    old = answer("ollama-native", calls=[WEATHER], stream=False)
    new = replaced(old, b'"function":{', b'"function":{"type":"plain",')
    assert not breaking(old, new)
    assert breaking(old, replaced(new, b'"name"', b'"tool"')) == {
        ("field removed", "message.tool_calls[].function.name")
    }


# The protobuf wires.


@pytest.mark.parametrize(("wire", "kind"), [("devin", "field added"), ("cursor", "event added")])
def test_a_protobuf_field_that_the_schema_lacks_is_an_addition(wire, kind):
    old = answer(wire)
    first, *rest = connect_frames(old)
    added = connect.encode(first[5:] + unknown_field(99)[5:]) if wire == "devin" else first + unknown_field(99)
    [change] = between(old, responding(old, body=b"".join([added, *rest]))).changes
    assert (change.kind, change.where, change.breaking) == (kind, "#99", False)


@pytest.mark.parametrize("wire", ["cursor", "devin"])
@pytest.mark.parametrize("way", [{"text": ["Hello there."]}, {"text": [], "calls": [WEATHER]}], ids=["text", "calls"])
def test_each_frame_of_a_protobuf_turn_that_is_removed_or_renumbered_is_breaking(wire, way):
    old = answer(wire, **way)
    frames = connect_frames(old)
    for index, frame in enumerate(frames):
        # Cursor's announcements of a call only repeat the frame that commits it.
        if wire == "devin" or not way.get("calls") or index in (0, len(frames) - 1):
            for other in (b"", unknown_field(99, frame[7:])):
                new = responding(old, body=b"".join([*frames[:index], other, *frames[index + 1 :]]))
                assert breaking(old, new), (index, other)


def test_a_protobuf_field_with_another_number_is_breaking_in_one_frame_of_many():
    old = answer("devin")
    assert breaking(old, replaced(old, b"\x1a\x05 mild", b"\x22\x05 mild")) == {("field removed", "delta_text")}
    old = answer("cursor")
    found = breaking(old, replaced(old, b"\x0a\x05 mild", b"\x7a\x05 mild"))
    assert found == {("field removed", "interaction_update.text_delta: text")}


# Around the body.


@pytest.mark.parametrize("wire", WIRES)
def test_a_refusal_a_content_type_and_an_ending_are_each_one_breaking_change(wire):
    old = answer(wire)
    refused = replace(old, response=wire_for(wire).refusal(400, "No such option."))
    [change] = between(old, refused).changes
    assert (change.kind, change.breaking, change.note) == ("status changed", True, "HTTP 400: No such option.")
    assert breaking(old, responding(old, headers={"content-type": "text/plain"})) == {("content type changed", "")}
    cut = responding(old, body=old.response.body[:-40], ending="cut")
    assert breaking(old, cut) == {("ending changed", "")}


@pytest.mark.parametrize("status", [401, 403, 429, 500, 529])
@pytest.mark.parametrize("wire", WIRES)
def test_an_outage_is_trouble_and_no_drift(wire, status):
    old = answer(wire)
    down = replace(old, response=wire_for(wire).refusal(status, "Not now."))
    drift = between([old, old], [old, down])
    assert (drift.changes, [each.message for each in drift.trouble]) == ([], [f"HTTP {status}: Not now."])
    assert between([down, old], [old, down]) == Drift(compared=2)
    assert between([down, old], down).trouble


@pytest.mark.parametrize("wire", WIRES)
def test_a_failure_inside_a_stream_is_trouble(wire):
    old = answer(wire)
    body = old.response.body[: old.response.frame_ends()[1]] + wire_for(wire).stream_error("It broke.")
    drift = between(old, responding(old, body=body))
    assert (drift.changes, [each.message for each in drift.trouble]) == ([], ["HTTP 200 with an error: It broke."])


def test_a_new_request_that_is_refused_is_breaking_only_if_it_took_the_place_of_an_old_one():
    old, refused = answer("openai-chat"), responding(answer("openai-chat", prompt="Other"), status=400, body=b"{}")
    assert (breaking(old, [old, refused]), breaking(old, refused)) == (set(), {("status changed", "")})


def test_reasoning_that_is_counted_and_never_sent_is_breaking_once_several_answers_agree():
    def counted(thinking):
        exchange = answer("openai-chat", thinking=thinking, stream=False)
        [[_, body]] = events_of(exchange)
        body["usage"]["completion_tokens_details"] = {"reasoning_tokens": 3}
        return with_events(exchange, [[None, body]])

    sent, kept_back = counted(["Hm."]), counted([])
    assert breaking([sent] * 3, [kept_back] * 3) == {("reasoning missing", "")}
    assert breaking(sent, kept_back) == breaking([sent] * 3, [sent, *[kept_back] * 3]) == set()


def test_used_up_credit_is_trouble_although_it_is_a_400():
    old = answer("anthropic")
    drift = between(old, replace(old, response=wire_for("anthropic").refusal(400, "Your credit balance is too low.")))
    assert (drift.changes, len(drift.trouble)) == ([], 1)


def test_an_error_body_is_compared_with_that_of_the_same_request():
    def refused(prompt, **error):
        body = {"error": {"message": prompt, "type": "invalid_request_error", "code": "too_long", "param": "n"} | error}
        return replace(answer("openai-chat", prompt=prompt), response=json_response(body, 400))

    old = refused("a")
    assert breaking(old, refused("a", code="longer")) == {("value changed", "error.code")}
    assert breaking(old, refused("a", param=None)) == {("field retyped", "error.param")}
    assert breaking(old, refused("b", type="bad")) == {("value changed", "error.type")}
    assert breaking(old, responding(old, body=b'{"error":"no"}')) == {("field retyped", "error")}
    assert not breaking(old, refused("b", code="other", param=None))


# Endpoints, hosts and the client.


def asking(exchange, path=None, origin="", **settings):
    body = json.dumps(json.loads(exchange.request.body) | settings).encode()
    return replace(
        exchange, request=replace(exchange.request, path=path or exchange.request.path, origin=origin, body=body)
    )


def test_each_host_is_compared_with_itself_and_a_new_host_with_the_one_that_it_replaces():
    plain = answer("openai-chat")
    rich = replaced(plain, b'"choices"', b'"tier":"a","choices"')
    a, b, c = (f"https://{name}.example" for name in "abc")
    old = [asking(rich, origin=a), asking(plain, origin=b)]
    assert between(old, old[::-1]).changes == []
    [change] = between(old, [asking(plain, origin=a), old[1]]).changes
    assert (change.endpoint, change.breaking) == (f"POST /chat/completions at {a}", True)
    assert breaking(old, [asking(plain, origin=c), old[1]]) == {("field removed", "tier")}
    assert [each.kind for each in between(old[0], [old[0], asking(plain, origin=c)]).changes] == ["endpoint added"]


def test_the_clients_changes_stand_apart_and_break_nothing():
    old = asking(answer("openai-chat"), max_tokens=5, stream_options={"include_usage": True})
    events = [event for event in events_of(old) if event[1] == "[DONE]" or event[1]["choices"]]
    new = with_events(asking(answer("openai-chat"), "/openai/v1/chat/completions", seed=1), events)
    assert {(each.side, each.kind, each.place, each.breaking) for each in between(old, new).changes} == {
        ("request", "path changed", "", False),
        ("request", "field added", "seed", False),
        ("request", "field removed", "max_tokens", False),
        ("request", "field removed", "stream_options", False),
    }
    # A client that asks for usage relies on it, whatever other requests get.
    assert breaking([old, new], [with_events(old, events), new]) == {("field removed", "usage")}


def test_the_names_of_models_and_resources_do_not_make_an_endpoint():
    old, other = answer("google"), answer("anthropic")
    new = asking(old, "/v1beta/models/gemini-9.5-pro:streamGenerateContent?alt=sse")
    assert between([old, other], [new, other]).changes == []


def test_sets_with_nothing_in_common_are_trouble():
    assert between(answer("anthropic"), answer("anthropic", stream=False)).trouble
    assert between([answer("anthropic"), answer("google")], answer("openai-chat")).trouble


# The report.


def test_a_change_has_one_line_however_many_events_and_exchanges_show_it():
    old = [answer("openai-responses", stream=stream) for stream in (True, False)] * 20
    new = [replaced(replaced(each, b'"created_at"', b'"at"'), b'"model":"m"', b'"model":1') for each in old]
    lines = report.as_text(between(old, [asking(each, seed=1) for each in new]), False).splitlines()
    assert [line.split()[:3] for line in lines if "[40 exchanges, such as #1]" in line] == [
        ["BREAKING", "field", "removed:"],
        ["BREAKING", "field", "retyped:"],
        ["additive", "field", "added:"],
        ["additive", "field", "added:"],
    ]
    assert lines[-4:-2] == ["The client's changes", "  POST /responses"]
    assert lines[-1] == "Drift: 2 breaking, 2 additive or harmless."
    assert "added" not in report.as_text(between(old, new), True)


def test_a_providers_text_stays_text():
    old, odd = answer("anthropic"), "\x1b[2J<b>|\ud800"
    named = replaced(old, b"event: message_stop", b"event: \x1b[2J<b>|\ndata: {}\n\nevent: message_stop")
    errors = [responding(old, status=code, body=json.dumps({"message": odd}).encode()) for code in (400, 500)]
    drift = between(old, [named, *errors])
    for form in report.FORMATS.values():
        assert b"\x1b" not in form(drift, False).encode()
    assert report.as_markdown(drift, False).count("<b") == report.as_markdown(drift, False).count("\\<b") == 3
    assert json.loads(report.as_json(drift, False))["drift"]


def test_the_command_gates_and_a_file_accepts_only_the_changes_that_it_names(run_ocx, tmp_path):
    old = answer("openai-chat")
    added, broken = replaced(old, b'"choices"', b'"extra":1,"choices"'), replaced(old, b'"content":', b'"text":')
    down = responding(broken, status=503, body=b"Back soon.")
    for name, exchange in {"old": old, "added": added, "broken": broken, "down": down}.items():
        storage.save(cassette(exchange), tmp_path / name / f"{name}.yaml")

    def status(*arguments):
        return run_ocx("diff", "old", *arguments).returncode

    assert (status("added"), status("added", "--breaking-only")) == (1, 0)
    done = run_ocx("diff", "old", "broken", "--breaking-only", "--format", "json")
    assert (done.returncode, {each["breaking"] for each in json.loads(done.stdout)["changes"]}) == (1, {True})
    assert (status("down", "--write-accepted", "known.txt"), (tmp_path / "known.txt").exists()) == (2, False)
    assert status("added", "--write-accepted", "known.txt") == 0
    assert (status("added", "--accepted", "known.txt"), status("broken", "--accepted", "known.txt")) == (0, 1)
    mine = (tmp_path / "known.txt").read_text() + "# We read neither.\n"
    (tmp_path / "known.txt").write_text(mine)
    assert (status("broken", "--write-accepted", "known.txt"), status("broken", "--accepted", "known.txt")) == (0, 0)
    assert (tmp_path / "known.txt").read_text().startswith(mine)
    (tmp_path / "known.txt").write_text("\nchoices\n")
    done = run_ocx("diff", "old", "old", "--accepted", "known.txt")
    assert (done.returncode, "known.txt:2" in done.stderr) == (2, True)


def test_the_reference_adapter_is_further_evidence(run_ocx, tmp_path):
    old = answer("anthropic")
    storage.save(cassette(old), tmp_path / "old.yaml")
    storage.save(cassette(replaced(old, b'"text":" mild"', b'"text":7')), tmp_path / "new.yaml")
    assert "ocx's adapter ends that answer with PROTOCOL_ERROR" in run_ocx("diff", "old.yaml", "new.yaml").stdout
