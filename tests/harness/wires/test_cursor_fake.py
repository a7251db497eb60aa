"""The fake, as seen by a client that is none of ours: the `connectrpc` package's, with a tool identifier of its own."""

import asyncio
import json
from base64 import b64encode
from contextlib import asynccontextmanager
from hashlib import sha256
from unittest.mock import ANY

import httpx
import pyqwest
import pytest
from connectrpc.client import ConnectClient
from connectrpc.code import Code
from connectrpc.compat import google_protobuf_binary_codec
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType

from ocx.framing import connect
from ocx.harness.cassette import faults, storage
from ocx.harness.cassette.notation import frame_ends
from ocx.harness.cassette.storage import shipped
from ocx.harness.kit.timeline import Timeline
from ocx.harness.server import Server
from ocx.harness.wires.cursor import WIRE
from ocx.harness.wires.cursor.protocol import SERVER, call_in, server_frames
from ocx.harness.wires.cursor.tool_names import addressed, paired
from ocx.protos.cursor import agent_pb2 as pb

KEY = "a-made-up-key"
AUTH = {"authorization": f"Bearer {KEY}"}
ROOT = json.dumps({"role": "user", "content": [{"type": "text", "text": "Earlier."}]}).encode()
TOOL = {"name": "get_weather", "tool_name": "get_weather", "provider_identifier": "a-total-stranger"}
OFFERED = {"name": "get_weather", "providerIdentifier": "a-total-stranger"}


def method(name, sent, received, kind, service="agent.v1.AgentService"):
    return MethodInfo(
        name=name,
        service_name=service,
        input=sent,
        output=received,
        idempotency_level=IdempotencyLevel.UNKNOWN,
        stream_type=kind,
    )


RUN = method("Run", pb.AgentClientMessage, pb.AgentServerMessage, StreamType.BIDI_STREAM)
RUN_SSE = method("RunSSE", pb.BidiRequestId, pb.AgentServerMessage, StreamType.SERVER_STREAM)
APPEND = method("BidiAppend", pb.BidiAppendRequest, pb.Empty, StreamType.UNARY, "aiserver.v1.BidiService")
MODELS = method("GetUsableModels", pb.Empty, pb.GetUsableModelsResponse, StreamType.UNARY)


def stored(name):
    return storage.load(shipped("cassettes") / "cursor" / f"{name}.yaml")


@asynccontextmanager
async def serving(name, *, http2=True):
    fake = WIRE.player(stored(name), KEY, Timeline())
    version = pyqwest.HTTPVersion.HTTP2 if http2 else pyqwest.HTTPVersion.HTTP1
    async with Server(fake.handle) as server:
        direct = pyqwest.Proxy(server.url, no_proxy="127.0.0.1")
        async with pyqwest.HTTPTransport(http_version=version, proxy=direct) as transport:
            codec = google_protobuf_binary_codec()
            yield fake, ConnectClient(server.url, codec=codec, http_client=pyqwest.Client(transport))
    assert not server.crashes


class Stranger:
    def __init__(self, roots=(ROOT,), **fields):
        self.blobs = {sha256(root).digest(): root for root in roots}
        self.heard = []
        self.context = {"tools": [TOOL]}
        run = {
            "conversation_state": {"root_prompt_messages_json": [sha256(root).digest() for root in roots]},
            "action": {"user_message_action": {"user_message": {"text": "Hello?"}}},
            "model_details": {"model_id": "claude-4.5-sonnet"},
        }
        self.outbox = asyncio.Queue()
        self.say(client_heartbeat={})
        self.say(run_request=run | fields)

    def say(self, **case):
        self.outbox.put_nowait(pb.AgentClientMessage(**case))

    def hear(self, message):
        self.heard.append(message)
        kv, asked = message.kv_server_message, message.exec_server_message
        if kv.HasField("get_blob_args"):
            found = {"blob_data": self.blobs.get(kv.get_blob_args.blob_id)}
            self.say(kv_client_message={"id": kv.id, "get_blob_result": found})
        elif kv.HasField("set_blob_args"):
            self.blobs[kv.set_blob_args.blob_id] = kv.set_blob_args.blob_data
            self.say(kv_client_message={"id": kv.id, "set_blob_result": {}})
        elif asked.HasField("request_context"):
            context = {"success": {"request_context": self.context}}
            self.say(exec_client_message={"id": asked.id, "request_context": context})
        elif message.HasField("interaction_query"):
            self.outbox.put_nowait(None)  # It knows no queries, and stops talking.

    @property
    def text(self):
        return "".join(message.interaction_update.text_delta.text for message in self.heard)

    async def run(self, client):
        async def messages():
            while message := await self.outbox.get():
                yield message

        async for message in client.execute_bidi_stream(request=messages(), method=RUN, headers=AUTH):
            self.hear(message)

    async def run_sse(self, client):
        sent = 0

        async def flush():
            nonlocal sent
            batch = [self.outbox.get_nowait() for _ in range(self.outbox.qsize())]
            numbered, sent = list(enumerate(batch, sent)), sent + len(batch)
            for number, message in reversed(numbered):  # Appends may overtake each other.
                await append(client, number, message.SerializeToString().hex())

        await flush()
        request = pb.BidiRequestId(request_id="r1")
        async for message in client.execute_server_stream(request=request, method=RUN_SSE, headers=AUTH):
            self.hear(message)
            await flush()


async def append(client, number, data):
    request = pb.BidiAppendRequest(data=data, request_id={"request_id": "r1"}, append_seqno=number)
    await client.execute_unary(request=request, method=APPEND, headers=AUTH)


@pytest.mark.parametrize("http2", [True, False])
async def test_a_whole_conversation_on_each_transport(http2):
    stranger = Stranger()
    async with serving("blob-set-then-fetched", http2=http2) as (fake, client):
        await (stranger.run if http2 else stranger.run_sse)(client)
    assert (stranger.text, fake.invalid, fake.unmet) == ("Stored and read.", [], [])
    heard = WIRE.read_request(fake.requests[0])
    assert [message.parts[0].text for message in heard.messages] == ["Earlier.", "Hello?"]
    assert [tool.name for tool in heard.tools] == ["get_weather"]


async def test_discovery():
    async with serving("models") as (fake, client):
        listing = await client.execute_unary(request=pb.Empty(), method=MODELS, headers=AUTH)
    assert ([model.model_id for model in listing.models], fake.invalid) == (["composer-2.5", "gemini-3.1-pro"], [])


async def test_an_error_in_the_end_frame_is_connects_own():
    async with serving("error-bad-model-name") as (_, client):
        with pytest.raises(ConnectError) as raised:
            await Stranger().run(client)
    assert raised.value.code == Code.NOT_FOUND


async def test_a_call_is_addressed_to_the_identifier_that_the_client_chose():
    stranger = Stranger()
    async with serving("tool-call-prefixed-name") as (fake, client):
        fake.cassette.response.body += connect.encode_end()
        fake.cassette.response.ending = "clean"
        await stranger.run(client)
    (call,) = filter(None, map(call_in, stranger.heard))
    assert (call.provider_identifier, call.name) == ("a-total-stranger", "mcp_a-total-stranger_get_weather")


def test_a_split_stays_inside_its_frame_when_the_identifier_is_longer():
    response = stored("tool-calls-parallel").response
    ends = response.frame_ends()
    moved = addressed(faults.split(response, [ends[0], ends[1] + 2]), {"get_weather": OFFERED}, {})
    new_ends = frame_ends(SERVER, moved.body)
    assert new_ends != ends
    assert moved.chunk_ends() == [new_ends[0], new_ends[1] + 2, len(moved.body)]


@pytest.mark.parametrize(
    ("asked", "offered", "pairs"),
    [
        ({"a": "", "x_a": ""}, {"x_a": "", "x_x_a": ""}, {"x_a": "a", "x_x_a": "x_a"}),
        ({"a": "", "x_a": ""}, {"a": "", "x_a": ""}, {"a": "a", "x_a": "x_a"}),
        ({"a.b": "One.", "c.d": "Two."}, {"t0": "Two.", "t1": "One."}, {"t0": "c.d", "t1": "a.b"}),
        ({"read": "Reads."}, {"read_lints": "Its own.", "mine_read": "Reads."}, {"mine_read": "read"}),
        ({"lost": "Gone.", "kept": "Here."}, {"mine_kept": "Here."}, {"mine_kept": "kept"}),
    ],
)
def test_an_offered_tool_is_known_by_its_name_or_its_description(asked, offered, pairs):
    tools = [{"name": name, "description": text} for name, text in asked.items()]
    found = paired(tools, {name: {"description": text} for name, text in offered.items()})
    assert {wire_name: tool["name"] for wire_name, tool in found.items()} == pairs


async def test_system_text_schemas_and_images_are_read_from_each_field_that_cursor_has_for_them():
    png = b"\x89PNG and so on"
    images = {"selected_images": [{"data": png}, {"blob_id": sha256(png).digest()}]}
    action = {"user_message": {"text": "Now.", "selected_context": images}, "prepend_user_messages": [{"text": "5"}]}
    stranger = Stranger(
        [], custom_system_prompt="0", system_prompt_spec={"append": "1"}, action={"user_message_action": action}
    )
    stranger.blobs[sha256(png).digest()] = png
    rules = {"cloud_rule": "2", "rules": [{"content": "3"}], "non_file_rules": [{"content": "4"}]}
    stranger.context = {"tools": [TOOL | {"input_schema_json": '{"type":"object"}'}], **rules}
    async with serving("text") as (fake, client):
        await stranger.run(client)
    heard = WIRE.read_request(fake.requests[0])
    assert [(each.role, each.parts[0].text) for each in heard.messages] == [
        *(("system", text) for text in "01234"),
        ("user", "5"),
        ("user", "Now."),
    ]
    assert [part.url.rpartition(",")[2] for part in heard.messages[-1].parts[1:]] == [b64encode(png).decode()] * 2
    assert heard.tools[0].parameters == {"type": "object"}


async def test_an_append_may_hold_its_message_as_bytes():
    run = pb.AgentClientMessage(run_request={"conversation_id": "binary"})
    request = pb.BidiAppendRequest(data_binary=run.SerializeToString(), request_id={"request_id": "r1"})
    async with serving("text", http2=False) as (fake, client):
        await client.execute_unary(request=request, method=APPEND, headers=AUTH)
    assert (fake.overheard, fake.invalid) == ([run], [])


@pytest.mark.parametrize(
    ("path", "status", "answer"),
    [
        (
            "/agent.v1.AgentService/GetUsableModels",
            200,
            {"models": [{"modelId": "composer-2.5"}, {"modelId": "gemini-3.1-pro"}]},
        ),
        ("/auth/exchange_user_api_key", 200, {"accessToken": KEY, "refreshToken": KEY}),
        ("/aiserver.v1.ServerConfigService/GetServerConfig", 200, {}),
        ("/agent.v1.AgentService/GetDefaultModelForCli", 200, {}),
        ("/aiserver.v1.BidiService/BidiApend", 400, ANY),
        ("/agent.v1.AgentService/run", 400, ANY),
    ],
)
async def test_side_calls_are_served_in_json_too_and_a_misspelled_method_is_not(path, status, answer):
    fake = WIRE.player(stored("models"), KEY, Timeline())
    async with Server(fake.handle) as server, httpx.AsyncClient(trust_env=False) as client:
        response = await client.post(server.url + path, json={}, headers=AUTH)
    assert (response.status_code, response.json(), bool(fake.invalid)) == (status, answer, status != 200)


def forgetful():
    stranger = Stranger()
    stranger.blobs.clear()
    return stranger


def tampering():
    stranger = Stranger()
    stranger.blobs = dict.fromkeys(stranger.blobs, ROOT + b" ")
    return stranger


GROK = {"model_id": "grok-4.5", "parameters": [{"id": "fast", "value": "true"}]}
IMAGE = {"selected_images": [{"blob_id_with_data": {"blob_id": b"x" * 32, "data": b"png"}}]}
BAD_RUNS = {
    "which the client does not have": forgetful,
    "has the SHA-256": tampering,
    "is not JSON": lambda: Stranger([b"\xff"]),
    "as a list of parts": lambda: Stranger([b'{"role":"user","content":"Hi"}']),
    "whose role is": lambda: Stranger([b'{"role":"developer","content":[]}']),
    "at most 208": lambda: Stranger([ROOT] * 209),
    "names no model": lambda: Stranger(model_details=None),
    "no action": lambda: Stranger(action=None),
    "no conversation_state": lambda: Stranger(conversation_state=None),
    "requested_model alone": lambda: Stranger(model_details={"model_id": "grok-4.5"}, requested_model=GROK),
    "a name of its own": lambda: Stranger(mcp_tools={"mcp_tools": [TOOL, TOOL]}),
    "name is not its digest": lambda: Stranger(
        action={"user_message_action": {"user_message": {"selected_context": IMAGE}}}
    ),
}


@pytest.mark.parametrize("told", BAD_RUNS)
async def test_a_bad_run_is_refused_with_its_cause(told):
    async with serving("text") as (fake, client):
        with pytest.raises(ConnectError, match=told) as raised:
            await BAD_RUNS[told]().run(client)
    assert raised.value.code == Code.INVALID_ARGUMENT
    assert told in fake.invalid[0]


async def test_a_query_that_is_never_answered_is_named():
    async with serving("query-answered") as (fake, client):
        with pytest.raises(ConnectError, match="the server waited for `interaction_response"):
            await Stranger().run(client)
    assert "had closed its side" in fake.invalid[0]


@pytest.mark.parametrize(("number", "data", "told"), [(0, "3a00", "already used"), (1, "OgA=", "in hex")])
async def test_a_bad_append_is_refused(number, data, told):
    async with serving("text", http2=False) as (_, client):
        await append(client, 0, "3a00")
        with pytest.raises(ConnectError, match=told):
            await append(client, number, data)


async def test_run_is_not_served_over_http1():
    async with serving("text", http2=False) as (_, client):
        with pytest.raises(ConnectError, match="RunSSE is"):
            async for _ in client.execute_server_stream(request=pb.AgentClientMessage(), method=RUN, headers=AUTH):
                pass


def test_each_blob_that_a_cassette_sets_is_named_by_its_hash():
    cassettes = storage.load_folder(shipped("cassettes") / "cursor").values()
    bodies = [each.response.body for one in cassettes for each in one.exchanges if each.response.notation == SERVER]
    messages = [frame.message.kv_server_message for body in bodies for frame in server_frames(body)]
    sets = [message.set_blob_args for message in messages if message.HasField("set_blob_args")]
    assert sets
    assert all(each.blob_id == sha256(each.blob_data).digest() for each in sets)


def test_the_stream_stays_open_after_a_call_as_cursors_does():
    closing = [
        name
        for name, cassette in storage.load_folder(shipped("cassettes") / "cursor").items()
        for each in cassette.exchanges
        if cassette.steps[each.step].expect.calls and each.response.ending != "stall"
    ]
    assert closing == ["end-frame-alone"]  # It is about a run that is dropped there.
