"""The fake takes what other clients send to the live service, and still catches the bugs that lie near it."""

import pytest

from ocx.contract.request import Message, NamedTool, Request, Tool, ToolCallPart, ToolResultPart
from ocx.framing import connect
from ocx.harness.cassette.storage import load
from ocx.harness.kit import ReceivedRequest
from ocx.harness.kit.timeline import Timeline
from ocx.harness.trial.faithful import USUALLY_CARRIED, losses
from ocx.harness.trial.keys import new_key
from ocx.harness.wires.devin import WIRE
from ocx.harness.wires.devin.requests import CHAT, KEY_PREFIX, STREAM_TYPE
from ocx.protos.devin import chat_pb2 as pb

KEY = new_key(WIRE, "test")
HELLO = {"source": "USER", "prompt": "Hello?"}


def chat(headers=(), key=KEY, **fields):
    message = {"metadata": {"api_key": key}, "chat_model_uid": "swe-1-6", "chat_message_prompts": [HELLO]} | fields
    body = connect.encode(pb.GetChatMessageRequest(**message).SerializeToString())
    return ReceivedRequest("POST", CHAT, {"content-type": STREAM_TYPE, **dict(headers)}, body)


def lost(received, *messages, **fields):
    asked = Request("swe-1-6", list(messages), **fields)
    return list(losses(asked, WIRE.read_request(received), (USUALLY_CARRIED | WIRE.carries) - WIRE.unsent))


def played(name, received):
    return WIRE.player(load(WIRE.cassettes / f"{name}.yaml"), KEY, Timeline()).answer(received)


def test_a_client_need_not_add_the_keys_prefix_and_may_not_double_or_drop_it():
    assert KEY.startswith(KEY_PREFIX) and WIRE.carries_key(chat(), KEY) and not list(WIRE.problems(chat()))
    assert list(WIRE.problems(chat(key=KEY.removeprefix(KEY_PREFIX))))
    assert not WIRE.carries_key(chat(key=KEY_PREFIX + KEY), KEY)


def test_system_text_may_ride_as_the_users_but_must_arrive():
    messages = Message("system", "Be brief."), Message("user", "Hello?")
    assert not lost(chat(chat_message_prompts=[HELLO | {"prompt": "<system>Be brief.</system> Hello?"}]), *messages)
    assert lost(chat(), *messages)


def test_a_result_with_no_id_is_taken_and_reported_as_apart_from_its_call():
    call = {"source": "ASSISTANT", "tool_calls": [{"id": "a", "name": "f"}]}
    messages = Message("assistant", [ToolCallPart("a", "f")]), Message("tool", [ToolResultPart("a", "Sunny.")])
    for id_ in ("a", ""):
        received = chat(chat_message_prompts=[call, {"source": "TOOL", "prompt": "Sunny.", "tool_call_id": id_}])
        assert not list(WIRE.problems(received)) and bool(lost(received, *messages)) == (not id_)


def test_a_request_with_no_prompt_is_taken_and_reported_for_the_text_that_it_lost():
    received = chat(chat_message_prompts=[])
    assert not list(WIRE.problems(received)) and lost(received, Message("user", "Hello?"))


@pytest.mark.parametrize(
    ("choice", "sent"),
    [
        ("none", {"option_name": "none"}),
        ("required", {"option_name": "required"}),
        (NamedTool("f"), {"tool_name": "f"}),
    ],
)
def test_a_tool_choice_must_arrive(choice, sent):
    asked, tools = {"tools": [Tool("f"), Tool("g")], "tool_choice": choice}, [{"name": "f"}, {"name": "g"}]
    assert not lost(chat(tools=tools, tool_choice=sent), **asked) and lost(chat(tools=tools), **asked)


def test_models_may_be_listed_by_the_clis_method():
    response = played("models", ReceivedRequest("POST", "/exa.api_server_pb.ApiServerService/GetCliModelConfigs"))
    assert b"kimi-k3" in response.body


@pytest.mark.parametrize(
    ("headers", "compressed"),
    [({}, False), ({"connect-accept-encoding": "gzip"}, True), ({"connect-content-encoding": "gzip"}, True)],
)
def test_frames_are_compressed_only_for_a_client_that_accepts_that(headers, compressed):
    response = played("frames-gzip", chat(headers))
    frames = list(connect.ConnectParser().feed(response.body))
    assert any(frame.compressed for frame in frames) == ("connect-content-encoding" in response.headers) == compressed
    assert (
        "".join(pb.GetChatMessageResponse.FromString(each.payload).delta_text for each in frames[:-1]) == "Grüße, 世界"
    )


def test_the_cassettes_of_literal_bytes_name_no_field():
    """Saving one again would put it in text notation, which follows the schema wherever that goes."""
    bodies = [path.read_text().partition("exchanges:")[2] for path in WIRE.cassettes.glob("bytes-*.yaml")]
    assert bodies and all("raw " in body and "delta_" not in body and "stop_reason" not in body for body in bodies)
