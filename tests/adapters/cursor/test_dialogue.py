import pytest
from hypothesis import given
from hypothesis import strategies as st

from ocx import AppError, Usage
from ocx.adapters.cursor import blobs
from ocx.adapters.cursor.catalog import CLIENT
from ocx.adapters.cursor.dialogue import CLOSING_SECONDS, SIBLING_SECONDS
from ocx.adapters.cursor.values import to_args
from ocx.framing.connect import Detail, RpcError, encode, encode_end
from ocx.protos.cursor import agent_pb2 as pb

END, ENDED = encode_end(), {"turn_ended": {}}
SCHEMA = {"properties": {"n": {"type": "integer"}, "s": {"type": "string"}, "l": {"anyOf": [{"type": "array"}]}}}
TOOLS = [{"name": "f", "parameters": SCHEMA}]


def args(call_id="c", name="f", raw=(), **values):
    pairs = [*to_args(values), *({"key": key, "value": value} for key, value in raw)]
    return {"tool_name": name, "tool_call_id": call_id, "provider_identifier": CLIENT, "args": pairs}


def update(kind, call_id="c", **values):
    return {
        f"tool_call_{kind}": {"call_id": call_id, "tool_call": {"mcp_tool_call": {"args": args(call_id, **values)}}}
    }


def execute(*given, **values):
    return {"exec_server_message": {"mcp": args(*given, **values)}}


def partial(text):
    return {"partial_tool_call": {"call_id": "c", "args_text_delta": text}}


def checkpoint(used):
    return {"conversation_checkpoint_update": {"token_details": {"used_tokens": used}}}


def code_of(action):
    with pytest.raises(AppError) as caught:
        action()
    return caught.value.code


def test_the_protocols_byte_vectors_make_a_turn(talk):
    answer = talk().hear(bytes.fromhex("00 00000008 0a060a040a026869 00 00000004 0a027200 02 00000002 7b7d")).answer
    assert (answer.text, answer.terminal.finish) == ("hi", "stop")


def test_a_bare_eof_after_text_does_not_end_the_turn(talk):
    run = talk().hear("half")
    run.dialogue.close()
    assert run.turn.terminal is None


@pytest.mark.parametrize(
    "said", [[], ["half"], [{"thinking_delta": {"text": "hm"}}], [update("started")], [execute("a"), update("started")]]
)
def test_an_end_frame_without_turn_ended_is_a_dropped_run(talk, said):
    assert code_of(lambda: talk(tools=TOOLS).hear(*said, END)) == "STREAM_TRUNCATED"


@pytest.mark.parametrize("after", [encode_end(RpcError("internal")), b"\xffjunk!", b"\x00\x00\x00\x00\x09cut"])
def test_nothing_after_turn_ended_fails_the_turn(talk, after):
    run = talk().hear("whole", ENDED)
    assert run.dialogue.pause[0] == CLOSING_SECONDS
    run.hear("late", after).dialogue.close()
    assert (run.answer.text, run.turn.terminal.finish) == ("whole", "stop")


@pytest.mark.parametrize(
    ("messages", "arguments"),
    [
        ([update("started"), update("completed", n=1), execute(n=2)], {"n": 1}),
        ([update("started"), update("completed"), execute(n=2)], {"n": 2}),
        ([update("started"), partial('{"n":3}'), partial('{"n"'), {"tool_call_completed": {"call_id": "c"}}], {"n": 3}),
        ([update("started"), partial('{"n":3}'), execute(n=4)], {"n": 4}),
        ([update("started", n=5), {"tool_call_completed": {"call_id": "c"}}], {"n": 5}),
        ([execute(name=f"mcp_{CLIENT}_f")], {}),
        ([execute(n="6", s="7", l="[1]", other="8")], {"n": 6, "s": "7", "l": [1], "other": "8"}),
        ([execute(raw=[("l", b'[1, "a"]'), ("s", b"plain words")])], {"l": [1, "a"], "s": "plain words"}),
        ([execute(o={"a": [1.5, None, True, {}], "b": []})], {"o": {"a": [1.5, None, True, {}], "b": []}}),
    ],
)
def test_a_call_is_released_once_and_its_exec_is_not_answered(talk, messages, arguments):
    run = talk(tools=TOOLS).hear(*messages)
    assert [event.type for event in run.turn.events] == ["tool_call_start", "tool_call_delta", "tool_call_end"]
    assert repr(run.answer.calls[0].arguments) == repr(arguments)
    assert run.dialogue.replies == []


def test_a_sibling_revokes_the_pause_and_a_heartbeat_does_not(talk):
    run = talk(tools=TOOLS).hear(execute("a"))
    pause = run.dialogue.pause
    assert pause[0] == SIBLING_SECONDS
    assert run.hear({"heartbeat": {}}, checkpoint(9)).dialogue.pause == pause
    assert run.hear(update("started", "b")).dialogue.pause is None
    assert run.hear(execute("b")).dialogue.pause not in (None, pause)


@pytest.mark.parametrize("last", [ENDED, execute(), execute("d", name="never_offered")])
def test_a_call_that_is_not_whole_or_not_offered_is_never_released(talk, last):
    run = talk(tools=TOOLS).hear(update("started"), partial('{"n":'))
    assert code_of(lambda: run.hear(last)) == "PROTOCOL_ERROR"
    assert run.turn.events == []


@pytest.mark.parametrize("call_id", ["call_1\nfc_2", "cursor64_AAAA"])
def test_an_awkward_call_id_comes_back_as_cursor_wrote_it(talk, call_id):
    [call] = talk(tools=TOOLS).hear(execute(call_id)).answer.calls
    assert call.id.isprintable()
    history = [{"role": "tool", "content": [{"type": "tool_result", "id": call.id, "content": "ok"}]}]
    assert talk(history, "auto").steps[0].tool_call.mcp_tool_call.args.tool_call_id == call_id


@pytest.mark.parametrize("case", [field.name for field in pb.ExecServerMessage.DESCRIPTOR.oneofs[0].fields])
def test_every_exec_is_answered_in_its_own_case_and_none_runs(talk, case):
    dialogue = talk().hear({"exec_server_message": {"id": 3, "exec_id": "x", case: {}}}).dialogue
    reply = dialogue.replies[0].exec_client_message
    assert (reply.id, reply.exec_id, reply.WhichOneof("message"), dialogue.execs) == (3, "x", case, [])
    assert ("success" in str(reply)) == (case == "request_context")


def test_the_blob_store_says_when_it_is_full(talk, monkeypatch):
    monkeypatch.setattr(blobs, "MOST_BLOBS", 1)
    sets = [{"kv_server_message": {"set_blob_args": {"blob_id": key}}} for key in (b"a", b"a", b"b")]
    gets = [{"kv_server_message": {"get_blob_args": {"blob_id": key}}} for key in (b"a", b"b")]
    replies = [reply.kv_client_message for reply in talk().hear(*sets, *gets).dialogue.replies]
    assert [reply.set_blob_result.HasField("error") for reply in replies[:3]] == [False, False, True]
    assert [reply.get_blob_result.HasField("blob_data") for reply in replies[3:]] == [True, False]


@pytest.mark.parametrize(
    ("counts", "usage"),
    [
        (
            {"input": 900, "output": 40, "cache_read": 700, "cache_write": 0, "reasoning": 30},
            Usage(900, 40, 700, 0, 30),
        ),
        ({"input": 14, "output": 4, "cache_read": 700, "cache_write": 6}, Usage(720, 4, 700, 6)),
        ({"input": 900, "output": 0}, Usage(900, 0)),
        ({"input": 900}, Usage(900, 10, estimated=True)),
        ({"output": 40}, Usage(460, 40, estimated=True)),
        ({"input": 0, "output": -1, "cache_read": -1}, Usage(490, 10, estimated=True)),
    ],
)
def test_the_counts_of_turn_ended_are_used_and_only_a_missing_one_is_estimated(talk, counts, usage):
    ended = {"turn_ended": {f"{name}_tokens": count for name, count in counts.items()}}
    assert talk().hear("a", {"token_delta": {"tokens": 10}}, ended, checkpoint(500), END).turn.terminal.usage == usage


@pytest.mark.parametrize(
    ("query", "response"),
    [("0803 4a00", "0803 4a02 0a00"), ("0803 2a00", "0803"), ("0803 3200", "0803")],
    ids=["9 is approved in field 9", "5 is unknown", "6 is unknown"],
)
def test_a_query_is_answered_in_cursors_own_bytes(talk, query, response):
    [reply] = talk().hear(encode(bytes.fromhex(f"3a04 {query}"))).dialogue.replies
    assert reply.interaction_response.SerializeToString() == bytes.fromhex(response)


def test_used_tokens_is_the_total_and_carries_to_a_turn_with_no_checkpoint(talk):
    tokens = {"token_delta": {"tokens": 10}}
    done = talk().hear("a", tokens, checkpoint(500), tokens, checkpoint(400), ENDED, END).turn.terminal
    assert (done.usage.input_tokens, done.usage.output_tokens, done.usage.estimated) == (480, 20, True)
    assert done.usage.cached_input_tokens is None
    assert talk(state=done.state).hear("b", tokens, ENDED, END).turn.usage.input_tokens == 490
    talk(state=done.state, purpose="compaction")
    assert talk(state=done.state).hear("b", ENDED, END).turn.usage.input_tokens < 100


@pytest.mark.parametrize(
    ("message", "progressed"),
    [
        ({"heartbeat": {}}, False),
        (checkpoint(1), False),
        ({"token_delta": {}}, True),
        ({"tool_call_started": {}}, True),
    ],
)
def test_only_work_counts_as_progress(talk, message, progressed):
    assert talk().hear(message).turn.progressed is progressed


def explained(**fields):
    return (Detail("aiserver.v1.ErrorDetails", pb.ErrorDetails(**fields).SerializeToString()),)


@pytest.mark.parametrize(
    ("error", "used", "code"),
    [
        (RpcError("resource_exhausted", "Too many requests, payload too large"), 0, "RATE_LIMITED"),
        (RpcError("resource_exhausted", "Too many tools"), 0, "INVALID_REQUEST"),
        (RpcError("resource_exhausted", "Error"), 135_999, "RATE_LIMITED"),
        (RpcError("resource_exhausted", "Error"), 136_000, "CONTEXT_LENGTH_EXCEEDED"),
        (RpcError("resource_exhausted", "Error", explained(details={"title": "Usage limit"})), 10**6, "QUOTA_EXCEEDED"),
        (RpcError("failed_precondition", "Error", explained(error=58)), 0, "MODEL_NOT_FOUND"),
        (RpcError("internal", "Expired token"), 0, "UNAUTHORIZED"),
        (RpcError("unknown", "Server is busy: invalid state"), 0, "SERVER_ERROR"),
        (RpcError("unknown", "Upstream timeout"), 0, "TIMEOUT"),
        (RpcError("canceled"), 0, "SERVER_ERROR"),
    ],
)
def test_an_error_in_the_end_frame_is_classified(talk, error, used, code):
    assert code_of(lambda: talk().hear(checkpoint(used), encode_end(error))) == code


@given(st.lists(st.tuples(st.sampled_from(b"\x0a\x12\x1a\x22\x3a"), st.binary(max_size=24)), max_size=4), st.binary())
def test_arbitrary_frames_raise_only_protocol_errors(talk, fields, tail):
    try:
        talk().hear(*(encode(bytes([tag, len(body)]) + body) for tag, body in fields), tail).dialogue.close()
    except AppError as error:
        assert error.code in ("PROTOCOL_ERROR", "STREAM_TRUNCATED")


def test_a_server_that_fetches_blobs_without_end_is_stopped(talk, monkeypatch):
    monkeypatch.setattr(blobs, "_MOST_SERVED_BYTES", 1000)
    run = talk()
    get = {
        "kv_server_message": {"get_blob_args": {"blob_id": run.sent.conversation_state.root_prompt_messages_json[0]}}
    }
    assert code_of(lambda: run.hear(*[get] * 100)) == "PROTOCOL_ERROR"
