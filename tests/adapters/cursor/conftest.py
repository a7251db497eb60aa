import asyncio
import json
from contextlib import AsyncExitStack

import msgspec
import pytest

import ocx
from ocx.adapters.cursor.catalog import Catalog
from ocx.adapters.cursor.conversation import Conversation, Memory
from ocx.adapters.cursor.dialogue import Dialogue
from ocx.adapters.cursor.models import select
from ocx.adapters.cursor.request import Setting, build_run
from ocx.framing import connect
from ocx.harness.server import Server
from ocx.protos.cursor import agent_pb2 as pb
from ocx.runtime.turn import Access, Turn


def frames(messages):
    """A dict is a server message, or else the update in one; a string is text; bytes are sent as they are."""
    for message in messages:
        message = {"text_delta": {"text": message}} if isinstance(message, str) else message
        if isinstance(message, dict):
            if next(iter(message)) in pb.InteractionUpdate.DESCRIPTOR.fields_by_name:
                message = {"interaction_update": message}
            message = connect.encode(pb.AgentServerMessage(**message).SerializeToString())
        yield message


def request_of(messages="Hi", model="gpt-5.5", **fields):
    messages = [{"role": "user", "content": messages}] if isinstance(messages, str) else messages
    return msgspec.convert({"model": model, "messages": messages, **fields}, ocx.Request)


class Talk:
    """One run, with no socket."""

    def __init__(self, memory, request, access):
        self.turn = Turn(request, access)
        setting = Setting(request, select(request.model, request.effort), Catalog(request))
        self.conversation = Conversation(memory, request, access, setting.model.family)
        self.run = build_run(setting, self.conversation.id, self.conversation.resumption)
        self.sent = self.run.message.run_request
        self.dialogue = Dialogue(self.turn, setting, self.conversation, self.run)

    def hear(self, *messages):
        self.dialogue.feed(b"".join(frames(messages)))
        return self

    @property
    def answer(self):
        return ocx.fold([*self.turn.events, *filter(None, [self.turn.terminal])])

    @property
    def roots(self):
        roots = (
            json.loads(self.run.blobs.get(each)) for each in self.sent.conversation_state.root_prompt_messages_json
        )
        return [(r["role"], r["content"] if r["role"] == "system" else r["content"][0]["text"]) for r in roots]

    @property
    def steps(self):
        blob = self.run.blobs.get
        turns = (pb.ConversationTurnStructure.FromString(blob(each)) for each in self.sent.conversation_state.turns)
        return [pb.ConversationStep.FromString(blob(s)) for turn in turns for s in turn.agent_conversation_turn.steps]


@pytest.fixture
def clock():
    return [0.0]


@pytest.fixture
def memory(clock):
    return Memory(lambda: clock[0])


@pytest.fixture
def talk(memory):
    def begin(*args, token="token", incoming=None, **fields):
        return Talk(memory, request_of(*args, **fields), Access(token, incoming=incoming or {}))

    return begin


class Peer:
    """The server's end of one run, on either transport."""

    def __init__(self, channel):
        self.channel = channel
        self.inbox = asyncio.Queue()

    async def say(self, *messages):
        await self.channel.write(b"".join(frames(messages)))

    async def ask(self, **case):
        await self.say({"exec_server_message": {"id": 7, "exec_id": "e", **case}})
        return getattr((await self.inbox.get()).exec_client_message, next(iter(case)))

    async def end(self):
        await self.say({"turn_ended": {}}, connect.encode_end())
        await self.channel.finish()


class Cursor:
    """A scripted server. `script(peer)` runs once the run request is in `peer.request`."""

    def __init__(self, script):
        self.script = script
        self.peers = []
        self.seqnos = []
        self.append_status = 200
        self.models = ["composer-2.5"]
        self.listed_for = []

    async def __call__(self, channel):
        if channel.path.endswith("/GetUsableModels"):
            self.listed_for.append(channel.headers["authorization"])
            listing = pb.GetUsableModelsResponse(models=[{"model_id": each} for each in self.models])
            channel.start(200, {})
            await channel.write(listing.SerializeToString())
            return await channel.finish()
        if channel.path.endswith("/BidiAppend"):
            append = pb.BidiAppendRequest.FromString(await channel.body())
            self.seqnos.append(append.append_seqno)
            channel.start(self.append_status, {})
            await channel.finish()
            return self.peers[-1].inbox.put_nowait(pb.AgentClientMessage.FromString(bytes.fromhex(append.data)))
        self.peers.append(peer := Peer(channel))
        channel.start(200, {"content-type": "application/connect+proto"})
        return await asyncio.gather(self._listen(peer), self._play(peer))

    async def _play(self, peer):
        peer.request = (await peer.inbox.get()).run_request
        await self.script(peer)

    async def _listen(self, peer):
        parser = connect.ConnectParser()
        while peer.channel.http2 and (data := await peer.channel.read()):
            for frame in parser.feed(data):
                peer.inbox.put_nowait(pb.AgentClientMessage.FromString(frame.payload))

    async def ask(self, *args, signal=None, **fields):
        answer = ocx.fold([event async for event in self.adapter.generate(request_of(*args, **fields), signal)])
        assert not self.server.crashes
        return answer


@pytest.fixture
async def cursor():
    """`await cursor(script, **config)` gives a scripted server, with an adapter that points at it."""
    async with AsyncExitStack() as stack:

        async def start(script, **config):
            scripted = Cursor(script)
            scripted.server = await stack.enter_async_context(Server(scripted))
            config = {"adapter": "cursor", "baseUrl": scripted.server.url, "apiKey": "cursor-test-key", **config}
            scripted.adapter = await stack.enter_async_context(ocx.create(config))
            return scripted

        yield start


@pytest.fixture(params=["h2", "h1"])
def version(request):
    return request.param
