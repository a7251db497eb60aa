"""Turns that go wrong at random, on both sides. Afterwards no socket, stream, task or memory may be left."""

import asyncio
import gc
import os
import random
import socket
import sys
from collections import Counter
from contextlib import suppress

import httpx
import stage
from msgspec.structs import replace

import ocx

_AT_ONCE = 16
_KEPT_BLOCKS = 3000
"""What bounded caches may still gain after the warm-up. A turn that is kept alive holds over a hundred."""
_TIMEOUTS = dict.fromkeys(("connect", "idle", "read"), 0.25)


def check(routes, small):
    turns = 96 if small else 1000
    for route in routes:
        yield f"{turns:,} unruly turns", route.name, _churn(route, turns)


def _churn(route, turns):
    chance, streams = random.Random(1), set()
    answers = [route.answer(text=["word "] * 20), route.answer(calls=[stage.call("a" * 40, piece=4)])]

    async def respond(channel):
        if channel.path == "/streams":
            await stage.send(channel, replace(answers[0], body=b"%d" % len(streams)))
            return
        answer = chance.choice(answers)
        part = answer.body[: chance.randrange(len(answer.body))]
        faults = [
            *(replace(answer, body=part, ending=how) for how in ("clean", "cut", "reset", "goaway", "stall")),
            replace(answer, body=part + chance.randbytes(50) + b"\n\n"),
            route.wire.refusal(chance.choice((400, 401, 429, 500)), "No."),
            replace(route.wire.refusal(400, "No."), ending="stall"),
            replace(answer, ending="stall"),
        ]
        streams.add(channel)
        if chance.random() < 0.05:
            await channel.finish(chance.choice(("stall", "reset")))
        else:
            await stage.send(channel, chance.choice([answer] * 6 + faults), piece=200)
        streams.discard(channel)

    async def client(url):
        complaints, endings = [], Counter()
        asyncio.get_running_loop().set_exception_handler(lambda _, context: complaints.append(context["message"]))

        async def batch(adapter, count):
            async def worker():
                for _ in range(-(-count // _AT_ONCE)):
                    endings[await _turn(route, adapter, chance)] += 1

            await asyncio.gather(*(worker() for _ in range(_AT_ONCE)))

        async def open_streams():
            async with httpx.AsyncClient(trust_env=False, verify=False) as asker:
                return int((await asker.get(f"{url}/streams")).text)

        async def tasks():
            return len(asyncio.all_tasks()) - 1

        async def sockets():
            return _sockets()

        async with route.adapter(url, timeouts=_TIMEOUTS) as adapter:
            await batch(adapter, turns // 4)
            await _settled(open_streams)
            await _settled(tasks)
            blocks = sys.getallocatedblocks()
            await batch(adapter, turns)
            left = {"streams": await _settled(open_streams), "tasks": await _settled(tasks)}
            kept = sys.getallocatedblocks() - blocks
        left |= {"sockets": await _settled(sockets), "complaints": sorted(set(complaints))}
        left |= {"broken": endings["broken"], "blocks": kept if kept > _KEPT_BLOCKS else 0}
        faults = {name: value for name, value in left.items() if value}
        return {"blocks": kept, "endings": len(endings), **({"fault": str(faults)} if faults else {})}

    return stage.run(client, route.serving(respond))


async def _turn(route, adapter, chance):
    manner = chance.choice(("read", "read", "signal", "cancel", "close", "abandon"))
    signal, patience = asyncio.Event(), chance.randrange(8)

    async def consume():
        events, seen = route.turn(adapter, signal), []
        async for event in events:
            seen.append(event)
            if manner in ("close", "abandon") and len(seen) > patience:
                if manner == "close":
                    await events.aclose()
                return manner
        terminals = [event for event in seen if isinstance(event, ocx.Done | ocx.Error)]
        sound = terminals == seen[-1:] and "The adapter failed" not in getattr(seen[-1], "message", "")
        return stage.ending(seen[-1]) if sound else "broken"

    task = asyncio.create_task(consume())
    if manner in ("signal", "cancel"):
        await asyncio.wait([task], timeout=chance.choice((0, 0.001, 0.02)) * chance.random())
        # A second cancellation lands during the clean-up of the first.
        for _ in range(chance.randint(1, 3)):
            signal.set() if manner == "signal" else task.cancel()
            await asyncio.sleep(0)
    await asyncio.wait([task])
    return "cancel" if task.cancelled() else task.result()


async def _settled(count):
    """What `count` gives once it is zero, or after ten seconds."""
    for _ in range(50):
        gc.collect()
        if not (left := await count()):
            break
        await asyncio.sleep(0.2)
    return left


def _sockets():
    """How many internet sockets this process holds."""
    families = []
    for descriptor in map(int, os.listdir("/proc/self/fd")):
        with suppress(OSError):
            held = socket.socket(fileno=descriptor)
            families.append(held.family)
            held.detach()
    return families.count(socket.AF_INET)
