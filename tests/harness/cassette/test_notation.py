"""Binary bodies as text: readable where that is exact, and exact always."""

import base64
import json
import os
from pathlib import Path

import pytest
from google.protobuf.struct_pb2 import Value
from hypothesis import example, given, settings
from hypothesis import strategies as st

from ocx.framing import connect, eventstream
from ocx.harness.cassette.notation import frame_ends, notation_for, to_bytes, to_text
from ocx.protos.cursor import agent_pb2

SERVER = "connect:ocx.cursor.AgentServerMessage"
ARGS = "proto:ocx.cursor.McpArgs"
HI = bytes.fromhex("00 00000008 0a060a040a026869")
HI_LINE = 'interaction_update { text_delta { text: "hi" } }'
EVENT = eventstream.encode_event("metadataEvent", b'{"stopReason":"TOOL_USE"}')
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def mcp_args(value):
    return agent_pb2.McpArgs(args=[{"key": "k", "value": value}]).SerializeToString()


def text_delta(text):
    return agent_pb2.AgentServerMessage(interaction_update={"text_delta": {"text": text}}).SerializeToString()


@pytest.mark.parametrize(
    ("notation", "line", "body"),
    [
        (SERVER, HI_LINE, HI),
        (SERVER, f"gzip {HI_LINE}", connect.encode(HI[5:], compressed=True)),
        (SERVER, "empty", bytes(5)),
        (SERVER, "end {}", bytes.fromhex("02 00000002 7b7d")),
        (SERVER, "end {not json", connect.encode(b"{not json", end=True)),
        (SERVER, "gzip end {}", connect.encode_end(compressed=True)),
        (SERVER, "kv_server_message { id: 0 }", connect.encode(bytes.fromhex("22020800"))),
        (SERVER, HI_LINE.replace("hi", "héllo 世界"), connect.encode(text_delta("héllo 世界"))),
        ("proto:ocx.devin.GetChatMessageResponse", "stop_reason: TOOL_CALLS", b"\x28\x0a"),
        ("proto:ocx.devin.GetChatMessageResponse", "stop_reason: 99", b"\x28\x63"),
        (ARGS, 'args { key: "k" value { string_value: "v" } }', mcp_args(Value(string_value="v").SerializeToString())),
        (ARGS, 'args { key: "k" value: "not a Value" }', mcp_args(b"not a Value")),
        ("eventstream", 'metadataEvent {"stopReason":"TOOL_USE"}', EVENT),
        ("eventstream", "ping", eventstream.encode_event("ping", b"")),
        ("eventstream", "exception Throttling {}", eventstream.encode_exception("Throttling", b"{}")),
        ("eventstream", 'headers {"a":"b c","n":1} {}', eventstream.encode({"a": "b c", "n": 1}, b"{}")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_line_and_its_frame_convert_both_ways(notation, line, body):
    assert to_text(notation, body) == f"{line}\n"
    assert to_bytes(notation, line) == body


@pytest.mark.parametrize("keys", ["abc", "cab"])
def test_the_order_of_a_map_is_kept(keys):
    body = b"".join(b"\x0a\x07\x0a\x01%b\x12\x02\x20\x01" % key.encode() for key in keys)
    line = " ".join(f'fields {{ key: "{key}" value {{ bool_value: true }} }}' for key in keys)
    assert to_text("proto:google.protobuf.Struct", body) == f"{line}\n"


@pytest.mark.parametrize(
    ("notation", "body", "comment"),
    [
        (SERVER, connect.encode(HI[5:] + b"\xf8\x01\x01"), HI_LINE),
        (SERVER, connect.encode(b"\xff"), "not a valid ocx.cursor.AgentServerMessage"),
        (SERVER, HI[:-1], "not a whole frame"),
        (SERVER, b"<html>Bad gateway</html>", "Bad gateway"),
        ("eventstream", EVENT[:-1] + b"\0", "wrong checksum"),
        ("eventstream", eventstream.encode_event("e", b'{\n"a":1}'), '"a":1'),
    ],
    ids=["unknown-field", "not-protobuf", "cut", "html", "bad-crc", "newline"],
)
def test_a_frame_with_no_exact_line_is_raw_under_a_comment(notation, body, comment):
    note, raw = to_text(notation, body).splitlines()
    assert note.startswith("# ") and comment in note
    assert raw == f"raw {base64.b64encode(body).decode()}"


def test_frames_after_a_damaged_one_stay_readable():
    assert to_text("eventstream", EVENT[:-1] + b"\0" + EVENT).endswith('\nmetadataEvent {"stopReason":"TOOL_USE"}\n')


def test_the_message_inside_an_append_is_shown():
    body = agent_pb2.BidiAppendRequest(data="3a00").SerializeToString()
    assert to_text("proto:ocx.cursor.BidiAppendRequest", body) == '# data: client_heartbeat { }\ndata: "3a00"\n'


def test_text_as_people_save_it_is_read():
    assert to_bytes(SERVER, f"\ufeff# a greeting\r\n\r\n  {HI_LINE}  \r\nend  {{}} \r\n") == HI + connect.encode_end()


@pytest.mark.parametrize(
    ("notation", "line", "cause"),
    [
        (SERVER, "interaction_updat { }", "interaction_updat"),
        (SERVER, "interaction_update {", "Expected"),
        (SERVER, "raw not base64!", "base64"),
        ("eventstream", '{"content":"hi"}', "event type"),
        ("eventstream", "headers [] {}", "JSON object"),
    ],
)
def test_bad_text_names_its_line_and_cause(notation, line, cause):
    with pytest.raises(ValueError, match=f"line 3 .*{cause}"):
        to_bytes(notation, f"# fine\n\n{line}\n")


@pytest.mark.parametrize("notation", ["sse", "connect", "connect:no.Such"])
def test_an_unknown_notation_is_refused(notation):
    with pytest.raises(ValueError, match=notation.split(":")[-1]):
        to_text(notation, b"")


def test_frame_ends_count_whole_frames_only():
    assert frame_ends(SERVER, HI + HI + HI[:-1]) == [13, 26]
    assert frame_ends("eventstream", EVENT + b"garbage that is no prelude") == [124]
    assert frame_ends(ARGS, b"abc") == [3]
    assert frame_ends(ARGS, b"") == []


@pytest.mark.parametrize(
    ("path", "content_type", "is_request", "notation"),
    [
        ("/agent.v1.AgentService/Run", "application/connect+proto", True, "connect:ocx.cursor.AgentClientMessage"),
        ("/agent.v1.AgentService/RunSSE", "text/event-stream; charset=utf-8", False, SERVER),
        ("/agent.v1.AgentService/Run", "application/json", False, None),
        ("/eu/exa.auth_pb.AuthService/GetUserJwt?a=/", "Application/Proto", True, "proto:ocx.devin.GetUserJwtRequest"),
        ("/other.Service/Call", "application/connect+proto", False, "connect:google.protobuf.Empty"),
        ("/", "application/vnd.amazon.eventstream", False, "eventstream"),
        ("/v1/messages", "text/event-stream", False, None),
    ],
)
def test_the_notation_follows_from_path_and_content_type(path, content_type, is_request, notation):
    assert notation_for(path, content_type, request=is_request) == notation


payloads = st.binary(max_size=20) | st.text(max_size=20).map(str.encode) | st.text(max_size=20).map(text_delta)
kinds = st.sampled_from(["raw", "headers", "exception", "#", "", "a b"]) | st.text(max_size=5)
connect_frames = st.builds(connect.encode, payloads, end=st.booleans(), compressed=st.booleans())
event_frames = st.builds(eventstream.encode_event, kinds, payloads) | st.builds(
    eventstream.encode, st.dictionaries(kinds, kinds | payloads | st.booleans(), max_size=2), payloads
)


@pytest.mark.parametrize(
    ("notation", "frames"),
    [(SERVER, connect_frames), ("eventstream", event_frames), (ARGS, payloads.map(mcp_args))],
    ids=["connect", "eventstream", "proto"],
)
@seeded
@given(data=st.data())
def test_any_bytes_come_back_exactly(notation, frames, data):
    body = b"".join(data.draw(st.lists(frames, max_size=3))) + data.draw(st.binary(max_size=20))
    assert to_bytes(notation, to_text(notation, body)) == body


@seeded
@given(st.text())
@example('\x1b[2J\x85\u2028\ufeff\r\n"\\7 # ')
def test_any_text_in_a_message_stays_one_readable_line(text):
    [line] = to_text(SERVER, connect.encode(text_delta(text))).splitlines()
    assert line.startswith("interaction_update") and "\x1b" not in line


@pytest.mark.skipif("OCX_CORPUS" not in os.environ, reason="OCX_CORPUS is not set")
def test_real_event_streams_need_no_raw_line():
    lines = Path(os.environ["OCX_CORPUS"], "aws-eventstream.jsonl").read_bytes().splitlines()
    responses = [json.loads(line)["response"] for line in lines]
    body = b"".join(base64.b64decode(response.get("body_base64", "")) for response in responses)
    text = to_text("eventstream", body)
    assert body and to_bytes("eventstream", text) == body
    assert "raw" not in {line.split()[0] for line in text.splitlines()}
