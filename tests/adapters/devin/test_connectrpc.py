"""An outside implementation of Connect on each side of ours."""

import asyncio
import socket
from contextlib import asynccontextmanager

import pytest
import uvicorn
from connectrpc.client import ConnectClient
from connectrpc.code import Code
from connectrpc.compat import google_protobuf_binary_codec, google_protobuf_codecs
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.server import ConnectASGIApplication, Endpoint

import ocx
from ocx.harness.cassette.storage import load, shipped
from ocx.harness.kit.timeline import Timeline
from ocx.harness.server import Server
from ocx.harness.wires import wire_for
from ocx.protos.devin import chat_pb2 as pb

pytest.importorskip("google.protobuf", minversion="5.29")  # connectrpc gives it a bytearray, which 4.25 refuses.

KEY = "devin-session-token$made-up"


def method(name, service="exa.api_server_pb.ApiServerService"):
    messages = {"input": getattr(pb, f"{name}Request"), "output": getattr(pb, f"{name}Response")}
    kind = StreamType.SERVER_STREAM if name == "GetChatMessage" else StreamType.UNARY
    return MethodInfo(
        name=name, service_name=service, idempotency_level=IdempotencyLevel.UNKNOWN, stream_type=kind, **messages
    )


CHAT, CATALOG = method("GetChatMessage"), method("GetCascadeModelConfigs")
JWT = method("GetUserJwt", "exa.auth_pb.AuthService")


@asynccontextmanager
async def their_client(cassette):
    wire = wire_for("devin")
    player = wire.player(load(shipped("cassettes") / "devin" / f"{cassette}.yaml"), KEY, Timeline())
    async with (
        Server(player.handle) as server,
        ConnectClient(server.url, codec=google_protobuf_binary_codec()) as client,
    ):
        yield client


async def chat(client, **fields):
    asking = {"chat_message_prompts": [{"source": "USER", "prompt": "Hi."}], "chat_model_uid": "swe-1-6", **fields}
    request = pb.GetChatMessageRequest(metadata={"api_key": KEY}, **asking)
    return "".join([frame.delta_text async for frame in client.execute_server_stream(request=request, method=CHAT)])


async def test_their_client_reads_our_fake():
    async with their_client("text") as client:
        assert await chat(client) == "Hello there."
        catalog = await client.execute_unary(request=CATALOG.input(metadata={"api_key": KEY}), method=CATALOG)
        assert catalog.client_model_configs[0].model_uid == "swe-1-6"


async def test_their_client_reads_our_fakes_compressed_frames():
    async with their_client("frames-gzip") as client:
        assert await chat(client) == "Grüße, 世界"


async def test_their_client_reads_our_fakes_error():
    async with their_client("error-exhausted") as client:
        with pytest.raises(ConnectError) as caught:
            await chat(client)
    assert caught.value.code == Code.RESOURCE_EXHAUSTED


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"configuration": {"max_tokens": 9}}, "temperature"),
        ({"chat_message_prompts": [{"source": 3}]}, "unknown source"),
        ({"tools": [{"name": "a.b"}]}, "tool name"),
        ({"tools": [{"name": "t", "description": "Takes a task_id parameter identifying the task"}]}, "blocked"),
        ({"tools": [{"name": "t"}], "chat_model_uid": "claude-opus-5-high"}, "system text"),
    ],
)
async def test_our_fake_refuses_what_cognition_would(fields, problem):
    async with their_client("text") as client:
        with pytest.raises(ConnectError, match=problem):
            await chat(client, **fields)


class TheirService(ConnectASGIApplication):
    path = "/"

    def __init__(self):
        served = {
            CHAT: Endpoint.server_stream(method=CHAT, function=self.chat),
            CATALOG: Endpoint.unary(method=CATALOG, function=self.catalog),
            JWT: Endpoint.unary(method=JWT, function=self.jwt),
        }.items()
        endpoints = {f"/{each.service_name}/{each.name}": endpoint for each, endpoint in served}
        super().__init__(service=self, endpoints=lambda _: endpoints, codecs=google_protobuf_codecs())

    async def jwt(self, request, context):
        if request.metadata.api_key != KEY:
            raise ConnectError(Code.UNAUTHENTICATED, "Who?")
        return JWT.output(user_jwt="jwt")

    async def catalog(self, request, context):
        return CATALOG.output(client_model_configs=[{"model_uid": f"for-{request.metadata.user_jwt}-high"}])

    async def chat(self, request, context):
        said = request.chat_message_prompts[0].prompt
        yield CHAT.output(delta_text=f"{request.chat_model_uid} heard ")
        if said == "fail":
            raise ConnectError(Code.PERMISSION_DENIED, f"{KEY}: your limit will reset in 2 minutes")
        yield CHAT.output(delta_text=said, stop_reason="STOP")


async def test_our_adapter_talks_to_their_server():
    server = uvicorn.Server(uvicorn.Config(TheirService(), lifespan="off", log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        config = {"adapter": "devin", "baseUrl": f"http://127.0.0.1:{listener.getsockname()[1]}"}
        serving = asyncio.create_task(server.serve([listener]))
        try:
            async with (
                ocx.create({**config, "apiKey": KEY}) as ours,
                ocx.create({**config, "apiKey": "no"}) as stranger,
            ):
                assert [model.id for model in await ours.list_models()] == ["for-jwt"]
                requests = (ocx.Request("for-jwt", [ocx.Message("user", text)]) for text in ("世界" * 999, "fail"))
                whole, failed = [ocx.fold([event async for event in ours.generate(each)]) for each in requests]
                with pytest.raises(ocx.AppError, match="UNAUTHORIZED"):
                    await stranger.list_models()
        finally:
            server.should_exit = True
            await serving
    assert (whole.text, whole.terminal.finish) == ("for-jwt-high heard " + "世界" * 999, "stop")
    assert (failed.terminal.code, failed.terminal.params.retry_after) == ("RATE_LIMITED", 120)
    assert KEY not in repr(failed.terminal)
