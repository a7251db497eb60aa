"""A client in a child process under a memory cap, against a loopback server in this one. Linux only."""

import asyncio
import json
import multiprocessing
import re
import resource
import time
from contextlib import aclosing
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import ocx
from ocx.bridge.passthrough import Passthrough
from ocx.contract.limits import MIB
from ocx.harness.kit.request import ReceivedRequest
from ocx.harness.kit.script import Script, ScriptedCall
from ocx.harness.kit.wire import Wire
from ocx.harness.server import Server
from ocx.harness.wires import PROVIDERS, wire_for
from ocx.harness.wires.cursor.protocol import APPEND
from ocx.harness.wires.kiro.requests import COMPLETION

ADDRESS_SPACE = 2048 * MIB
"""What a child may map beyond what it starts with. Threads reserve far more than they touch."""
PATIENCE = 240
TOOL = ocx.Tool("write", "Write a file.", {"type": "object", "properties": {"text": {"type": "string"}}})


class Route(NamedTuple):
    """A wire, over one of its transports."""

    name: str
    wire: Wire
    config: dict
    relayed: bool = False
    """Whether turns take the bridge's passthrough in place of `generate()`."""

    def turn(self, adapter, signal=None, **fields):
        request = self.request(**fields)
        return _relay(adapter, request.stream, signal) if self.relayed else adapter.generate(request, signal)

    def adapter(self, url, **config):
        return ocx.create({**self.wire.config(url, "sk-made-up-for-the-rig"), **self.config, **config})

    def request(self, **fields):
        return ocx.Request(self.wire.model, **{"messages": [ocx.Message("user", "hi")], "tools": [TOOL], **fields})

    def answer(self, **script):
        if self.wire.name == "kiro" and "calls" not in script:
            # With tools on, the adapter takes plain text for a progress note.
            answer = {"answer": "".join(script.pop("text", ()))}
            script["calls"] = [ScriptedCall("tooluse_answer", COMPLETION, answer, [json.dumps(answer)])]
        finish = "tool_calls" if "calls" in script else "stop"
        return self.wire.encode(Script(**script, finish=finish), self.request())

    def unfinished(self, **script):
        """An answer's frames, without those that complete it."""
        response = self.answer(**script)
        point = self.wire.completion_point(response) or len(response.body) + 1
        return [response.body[start:end] for start, end in pairwise([0, *response.frame_ends()]) if end < point]

    def serving(self, respond):
        """A handler that answers the wire's side requests, and leaves generation to `respond`."""

        async def handle(channel):
            body = b"" if channel.is_duplex else await channel.body()
            if channel.path == APPEND:
                channel.start(200, {})
                await channel.finish()
            elif side := self.wire.standing_response(
                ReceivedRequest(channel.method, channel.path, channel.headers, body)
            ):
                await send(channel, side)
            else:
                await respond(channel)

        return handle


async def _relay(adapter, stream, signal):
    body = {"model": "m", "input": "hi", "stream": stream}
    passthrough = Passthrough(body, codex=True)
    async with aclosing(adapter.relay(body, signal=signal)) as events:
        async for event in events:
            passthrough.feed(event)
            yield passthrough.error or event
            if passthrough.ended:
                return


def routes(names=()):
    providers = [name for name in PROVIDERS if not names or name in {each.partition("/")[0] for each in names}]
    found = [
        Route(f"{wire.name}/{label}".rstrip("/"), wire, variant.config)
        for wire in map(wire_for, providers)
        for label, variant in wire.variants.items()
    ]
    found += [
        route._replace(name=f"{route.name}/relay", relayed=True) for route in found if route.name == "openai-responses"
    ]
    found += [
        route._replace(name=f"{route.name}/aiohttp", config={"transport": "aiohttp"})
        for route in found
        if route.name == "openai-chat"
    ]
    for route in found:
        # Loaded once here, so that no child is charged for it.
        route.adapter("http://127.0.0.1:9")
    return [route for route in found if not names or route.name in names]


def call(text, call_id="call_1", piece=None):
    """A call of TOOL, in fragments of `piece` characters."""
    pieces = [text[at : at + piece] for at in range(0, len(text), piece)] if piece else [text]
    return ScriptedCall(call_id, TOOL.name, {"text": text}, ['{"text":"', *pieces, '"}'])


async def send(channel, response, piece=64 * 1024):
    channel.start(response.status, response.headers)
    for at in range(0, len(response.body), piece):
        await channel.write(response.body[at : at + piece])
        await asyncio.sleep(0)
    await channel.finish(response.ending)


def ending(event):
    return event.code if isinstance(event, ocx.Error) else event.finish


def memory(field):
    return int(re.search(rf"{field}:\s+(\d+)", Path("/proc/self/status").read_text())[1]) * 1024


def run(client, handler=None):
    """The findings of `await client(url)`, with the child's CPU seconds and the growth of its peak memory."""
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()
    child = context.Process(target=_child, args=(client, theirs))
    child.start()
    theirs.close()

    async def serve():
        async with Server(handler) as server:
            ours.send(server.url)
            answered = await asyncio.to_thread(ours.poll, PATIENCE)
        if server.crashes:
            raise server.crashes[0]
        return ours.recv() if answered else {"fault": "hung"}

    try:
        return asyncio.run(serve())
    except EOFError:
        return {"fault": "died"}
    finally:
        child.kill()
        child.join()


def _child(client, pipe):
    cap = memory("VmSize") + ADDRESS_SPACE
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, files))
    url, resident, began = pipe.recv(), memory("VmRSS"), time.process_time()
    findings = asyncio.run(client(url))
    pipe.send({"cpu": round(time.process_time() - began, 2), "mib": (memory("VmHWM") - resident) // MIB, **findings})
