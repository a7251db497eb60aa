"""Client CPU on each wire. This process is the server; each contender has its own, and they take turns."""

import asyncio
import sys
from collections.abc import AsyncIterator, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import msgspec

import ocx
from benchmarks.clients.vendor import SDKS
from benchmarks.job import KEY, Job
from benchmarks.tables import ROOT, duration, table, times
from benchmarks.workloads import WORKLOADS, Workload, megabyte_call
from ocx.harness.cassette.model import FORMAT_VERSION, Cassette, Provenance, Step
from ocx.harness.kit.timeline import Timeline
from ocx.harness.kit.wire import Wire
from ocx.harness.server import Channel, Server
from ocx.harness.wires import wire_for
from ocx.runtime.turn import Access

WIRES = (*SDKS, "kiro", "cursor", "devin")
# Cursor repeats all the arguments so far in each fragment, so 4,000 of them would be 2 GB.
_ADAPTED = {("cursor", "arguments"): replace(WORKLOADS["arguments"], script=megabyte_call(256 * 1024))}
_MOST_TOOLS = {"kiro": 48}


class Contender(NamedTuple):
    family: str
    transport: str = "default"


OCX, SDK, LITELLM, BARE = map(Contender, ("reference", "vendor", "lite", "bare"))
OCX_AIOHTTP, SDK_AIOHTTP, BARE_AIOHTTP = (Contender(each.family, "aiohttp") for each in (OCX, SDK, BARE))
OCX_STOCK = Contender(OCX.family, "stock")
Costs = dict[Contender, float]
# Whose cost a column shows, and the two whose ratio it adds.
_COLUMNS = {
    "SDK": (SDK, None, None),
    "ocx": (OCX, SDK, OCX),
    "ocx, stock httpx": (OCX_STOCK, SDK, OCX_STOCK),
    "Bare httpx": (BARE, None, None),
    "SDK, aiohttp": (SDK_AIOHTTP, None, None),
    "ocx, aiohttp": (OCX_AIOHTTP, SDK_AIOHTTP, OCX_AIOHTTP),
    "Bare aiohttp": (BARE_AIOHTTP, None, None),
    "LiteLLM": (LITELLM, LITELLM, OCX),
}


class Worker:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process

    async def ask(self, job: Job | None = None) -> float:
        """Hand over a job, or else run a round of the last one and return the CPU seconds of a turn."""
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write((msgspec.json.encode(job) if job else b"") + b"\n")
        if answer := await self._process.stdout.readline():
            return float(answer)
        raise RuntimeError("A contender failed; its error is above.")


@asynccontextmanager
async def working(contender: Contender, python: str) -> AsyncIterator[Worker]:
    pipe = asyncio.subprocess.PIPE
    command = (python, "-m", "benchmarks.worker", *contender)
    process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, cwd=ROOT)
    try:
        yield Worker(process)
    finally:
        assert process.stdin
        process.stdin.close()
        await process.wait()


@asynccontextmanager
async def serving(wire: Wire, workload: Workload) -> AsyncIterator[Job]:
    """The suite's own strict server, which refuses an invalid request and sends one HTTP chunk an event."""
    request = ocx.Request(wire.model, workload.messages, workload.stream, max_tokens=1024, tools=workload.tools)
    exchanges = wire.exchanges(workload.script, request)
    for response in (exchange.response for exchange in exchanges):
        response.chunks = [end - start for start, end in pairwise([0, *response.chunk_ends()])]
        response.gaps_ms = [workload.gap_ms] * len(response.chunks) if workload.gap_ms else []
    cassette = Cassette(version=FORMAT_VERSION, provenance=Provenance("authored"), steps=[Step()], exchanges=exchanges)
    tools = min(len(request.tools), _MOST_TOOLS.get(wire.name, len(request.tools)))
    problems: set[str] = set()

    async def handle(channel: Channel) -> None:
        player = wire.player(cassette, KEY, Timeline())
        await player.handle(channel)
        if workload.tools:
            for seen in filter(None, map(wire.read_request, (each for each in player.requests if each.exchange))):
                # Wires merge or drop a few messages, but a contender that left out the history would show.
                if len(seen.tools) < tools or len(seen.messages) < len(request.messages) // 3:
                    problems.add(f"a request held only {len(seen.messages)} messages and {len(seen.tools)} tools")

    async with Server(handle) as server:
        yield _job(wire, workload, request, server.url)
    if problems or server.crashes:
        raise SystemExit(f"{wire.name}, {workload.title}: {problems or server.crashes[0]!r}")


def _job(wire: Wire, workload: Workload, request: ocx.Request, origin: str) -> Job:
    """The others are handed the body that the adapter builds, so all send the same and only ocx pays to translate."""
    config = wire.config(origin, KEY)
    chat = ocx.create(wire_for("openai-chat").config(origin, KEY)).build_request(request, Access(KEY))
    native = ocx.create(config).build_request(request, Access(KEY)) if wire.name in SDKS else chat
    script = workload.script
    return Job(
        wire=wire.name,
        origin=origin,
        config=config,
        request=msgspec.to_builtins(request),
        url=native.url,
        headers=dict(native.headers),
        body=msgspec.json.decode(native.body),
        chat_body=msgspec.json.decode(chat.body),
        stream=workload.stream,
        concurrency=workload.concurrency,
        text="".join(script.text),
        arguments=script.calls[0].arguments if script.calls else None,
    )


async def costs_of(wire: Wire, workload: Workload, workers: dict[Contender, Worker], rounds: int) -> Costs:
    async with serving(wire, workload) as job:
        await asyncio.gather(*(worker.ask(job) for worker in workers.values()))
        samples = [{contender: await worker.ask() for contender, worker in workers.items()} for _ in range(rounds)]
    events = len(workload.script.text) if workload.per_event else 1
    return {contender: median(sample[contender] for sample in samples) / events for contender in workers}


async def measure(name: str, workloads: Iterable[str], rounds: int, litellm: str | None) -> str:
    wire = wire_for(name)
    contenders = [OCX] if name == "cursor" else [OCX, OCX_STOCK, OCX_AIOHTTP]
    if name in SDKS:
        contenders += [SDK, SDK_AIOHTTP, BARE, BARE_AIOHTTP, *([LITELLM] if litellm else [])]
    rows = []
    async with AsyncExitStack() as stack:
        workers = {
            each: await stack.enter_async_context(working(each, (each == LITELLM and litellm) or sys.executable))
            for each in contenders
        }
        for key in workloads:
            workload = _ADAPTED.get((name, key), WORKLOADS[key])
            if workload.stream or wire.has_whole_bodies:
                rows.append(_row(workload, await costs_of(wire, workload, workers, rounds)))
    return table(rows)


def _row(workload: Workload, costs: Costs) -> dict[str, str]:
    row = {"Workload": workload.title + (", an event" if workload.per_event else "")}
    for heading, (contender, theirs, ours) in _COLUMNS.items():
        if contender in costs:
            ratio = f" ({times(costs[theirs], costs[ours])})" if theirs in costs and ours else ""
            row[heading] = duration(costs[contender]) + ratio
    return row
