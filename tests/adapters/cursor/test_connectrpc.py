"""The adapter against the `connectrpc` package's server, which does all of Connect's framing on that side."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from hashlib import sha256

import pytest
from connectrpc.code import Code
from connectrpc.compat import google_protobuf_codecs
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.server import ConnectASGIApplication, Endpoint

import ocx
from ocx.adapters.cursor.values import to_args
from ocx.harness.server import Server
from ocx.protos.cursor import agent_pb2 as pb

pytest.importorskip("google.protobuf", minversion="5.29")  # connectrpc gives it a bytearray, which 4.25 refuses.

AGENT, BIDI = "agent.v1.AgentService", "aiserver.v1.BidiService"


async def run(requests, context=None):
    """Fetch the first root, say it, then end as the user's message says."""
    request = (await anext(requests)).run_request
    root = request.conversation_state.root_prompt_messages_json[0]
    yield pb.AgentServerMessage(kv_server_message={"id": 1, "get_blob_args": {"blob_id": root}})
    blob = (await anext(requests)).kv_client_message.get_blob_result.blob_data
    assert sha256(blob).digest() == root
    yield pb.AgentServerMessage(interaction_update={"text_delta": {"text": blob.decode()}})
    match request.action.user_message_action.user_message.text:
        case "fail":
            raise ConnectError(Code.RESOURCE_EXHAUSTED, "Rate limit reached")
        case "call":
            [tool] = request.mcp_tools.mcp_tools
            call = {"name": tool.name, "provider_identifier": tool.provider_identifier, "args": to_args({"n": 1})}
            yield pb.AgentServerMessage(exec_server_message={"mcp": call})
            await asyncio.Event().wait()
    yield pb.AgentServerMessage(interaction_update={"turn_ended": {}})


class Cursor(ConnectASGIApplication):
    path = "/"

    def __init__(self):
        self.inboxes = defaultdict(asyncio.Queue)
        rows = [
            (AGENT, "Run", pb.AgentClientMessage, pb.AgentServerMessage, "bidi_stream", run),
            (AGENT, "RunSSE", pb.BidiRequestId, pb.AgentServerMessage, "server_stream", self.run_sse),
            (BIDI, "BidiAppend", pb.BidiAppendRequest, pb.Empty, "unary", self.append),
            (AGENT, "GetUsableModels", pb.Empty, pb.GetUsableModelsResponse, "unary", self.models),
        ]
        endpoints = {
            f"/{service}/{name}": getattr(Endpoint, kind)(
                MethodInfo(
                    name=name,
                    service_name=service,
                    input=given,
                    output=answered,
                    idempotency_level=IdempotencyLevel.UNKNOWN,
                    stream_type=StreamType[kind.upper()],
                ),
                function,
            )
            for service, name, given, answered, kind, function in rows
        }
        super().__init__(service=self, endpoints=lambda _: endpoints, codecs=google_protobuf_codecs())

    async def run_sse(self, request, context):
        async def appended():
            while True:
                yield await self.inboxes[request.request_id].get()

        # This server sends its headers with its first message.
        yield pb.AgentServerMessage(interaction_update={"heartbeat": {}})
        async for message in run(appended()):
            yield message

    async def append(self, request, context):
        self.inboxes[request.request_id.request_id].put_nowait(
            pb.AgentClientMessage.FromString(bytes.fromhex(request.data))
        )
        return pb.Empty()

    async def models(self, request, context):
        if context.request_headers["authorization"] != "Bearer good-key":
            raise ConnectError(Code.UNAUTHENTICATED, "Bad token")
        return pb.GetUsableModelsResponse(models=[{"model_id": "composer-2.5"}])

    async def over(self, channel):
        """ASGI on the harness's server, since uvicorn has no HTTP/2."""
        read_all = False

        async def receive():
            nonlocal read_all
            if read_all:
                await channel.gone.wait()
                return {"type": "http.disconnect"}
            read_all = not (data := await channel.read())
            return {"type": "http.request", "body": data, "more_body": not read_all}

        async def send(message):
            if message["type"] == "http.response.start":
                channel.start(message["status"], {name.decode(): value.decode() for name, value in message["headers"]})
            else:
                await channel.write(bytes(message.get("body", b"")))
                if not message.get("more_body"):
                    await channel.finish()

        headers = [(name.encode(), value.encode()) for name, value in channel.headers.items()]
        scope = {"type": "http", "method": "POST", "scheme": "http", "path": channel.path, "headers": headers}
        with suppress(ConnectError):
            await self(
                {**scope, "root_path": "", "query_string": b"", "http_version": "2" if channel.http2 else "1.1"},
                receive,
                send,
            )


@pytest.fixture
async def config(version):
    async with Server(Cursor().over) as server:
        yield {"adapter": "cursor", "baseUrl": server.url, "apiKey": "good-key", "upstreamHttpVersion": version}


@pytest.mark.parametrize(("asked", "ending"), [("answer", "stop"), ("call", "tool_calls"), ("fail", "RATE_LIMITED")])
async def test_a_conversation(config, asked, ending):
    prompt = "Règles " * 20_000  # More than an HTTP/2 window.
    request = ocx.Request("auto", [ocx.Message("system", prompt), ocx.Message("user", asked)], tools=[ocx.Tool("f")])
    async with ocx.create(config) as adapter:
        answer = ocx.fold([event async for event in adapter.generate(request)])
    assert (answer.terminal.code if answer.terminal.type == "error" else answer.terminal.finish) == ending
    assert prompt in answer.text
    assert [call.arguments for call in answer.calls] == [{"n": 1}] * (asked == "call")


async def test_discovery(config):
    async with ocx.create(config) as adapter, ocx.create({**config, "apiKey": "bad-key"}) as stranger:
        assert (await adapter.list_models())[0].id == "composer-2.5"
        with pytest.raises(ocx.AppError, match="UNAUTHORIZED"):
            await stranger.list_models()
