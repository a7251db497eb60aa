"""Client CPU on each wire. This process is the server; each contender has its own, and they take turns."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import msgspec

import ocx
from benchmarks.clients.vendor import SDKS
from benchmarks.job import KEY, Job
from benchmarks.tables import ROOT, duration, ratio, table
from benchmarks.workloads import WORKLOADS, Workload
from ocx.contract.shape import Json
from ocx.harness.cassette.model import FORMAT_VERSION, Cassette, Provenance, Step
from ocx.harness.kit.player import Player
from ocx.harness.kit.timeline import Timeline
from ocx.harness.kit.wire import Wire
from ocx.harness.server import Channel, Server
from ocx.harness.wires import wire_for
from ocx.runtime.http.request import HttpRequest
from ocx.runtime.turn import Access

WIRES = (*SDKS, "kiro", "cursor", "devin")
_MOST_TOOLS = {"kiro": 48}


class Row(NamedTuple):
    wire: str
    workload: str
    variant: str = ""


_STREAMS = ("short", "long")
_WITHOUT_SDK = (("kiro", ""), ("devin", ""), ("cursor", "http1"), ("cursor", ""))
ROWS = {
    "streams": [Row(wire, workload) for workload in _STREAMS for wire in SDKS],
    "other-turns": [Row("openai-chat", workload) for workload in WORKLOADS if workload not in _STREAMS],
    "other-wires": [Row(wire, workload, variant) for workload in _STREAMS for wire, variant in _WITHOUT_SDK],
}


class Contender(NamedTuple):
    family: str
    transport: str = "default"


CONTENDERS = {
    "Bare httpx": Contender("bare"),
    "ocx": Contender("reference"),
    "SDK": Contender("vendor"),
    "SDK on aiohttp": Contender("vendor", "aiohttp"),
    "ocx on aiohttp": Contender("reference", "aiohttp"),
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
async def working(contender: Contender) -> AsyncIterator[Worker]:
    pipe = asyncio.subprocess.PIPE
    command = (sys.executable, "-m", "benchmarks.worker", *contender)
    process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, cwd=ROOT)
    try:
        yield Worker(process)
    finally:
        assert process.stdin
        process.stdin.close()
        await process.wait()


@asynccontextmanager
async def serving(wire: Wire, workload: Workload, variant: str = "") -> AsyncIterator[Job]:
    """The suite's own strict server, which refuses an invalid request and sends one HTTP chunk an event."""
    request = ocx.Request(wire.model, workload.messages, max_tokens=1024, tools=workload.tools)
    exchanges = wire.exchanges(workload.script, request)
    for response in (exchange.response for exchange in exchanges):
        response.chunks = [end - start for start, end in pairwise([0, *response.chunk_ends()])]
        response.gaps_ms = [workload.gap_ms] * len(response.chunks) if workload.gap_ms else []
    cassette = Cassette(version=FORMAT_VERSION, provenance=Provenance("authored"), steps=[Step()], exchanges=exchanges)
    tools = min(len(request.tools), _MOST_TOOLS.get(wire.name, len(request.tools)))
    problems: set[str] = set()
    players: dict[str | None, Player] = {}

    async def handle(channel: Channel) -> None:
        # Over HTTP/1.1, one turn on Cursor is several requests with the same id.
        turn = channel.headers.get("x-request-id")
        player = players.get(turn) or wire.player(cassette, KEY, Timeline())
        if variant:
            players[turn] = player
        await player.handle(channel)
        if workload.tools:
            for seen in filter(None, map(wire.read_request, (each for each in player.requests if each.exchange))):
                # Wires merge or drop a few messages, but a contender that left out the history would show.
                if len(seen.tools) < tools or len(seen.messages) < len(request.messages) // 3:
                    problems.add(f"a request held only {len(seen.messages)} messages and {len(seen.tools)} tools")

    async with Server(handle) as server:
        config = wire.config(server.url, KEY) | wire.variants[variant].config
        yield _job(wire, workload, request, server.url, config)
    if problems or server.crashes:
        raise SystemExit(f"{wire.name}, {workload.title}: {problems or server.crashes[0]!r}")


def _job(wire: Wire, workload: Workload, request: ocx.Request, origin: str, config: Json) -> Job:
    """The others are handed the body that the adapter builds, so all send the same and only ocx pays to translate."""
    native = ocx.create(config).build_request(request, Access(KEY)) if wire.name in SDKS else HttpRequest(origin)
    return Job(
        wire=wire.name,
        origin=origin,
        config=config,
        request=msgspec.to_builtins(request),
        url=native.url,
        headers=dict(native.headers),
        body=msgspec.json.decode(native.body or b"{}"),
        concurrency=workload.concurrency,
        text="".join(workload.script.text),
    )


async def costs_of(row: Row, workers: dict[str, Worker], rounds: int) -> dict[str, float]:
    """Each worker's median CPU seconds. They take turns in each round, so that a busy machine slows all alike."""
    workload = WORKLOADS[row.workload]
    async with serving(wire_for(row.wire), workload, row.variant) as job:
        await asyncio.gather(*(worker.ask(job) for worker in workers.values()))
        samples = [{name: await worker.ask() for name, worker in workers.items()} for _ in range(rounds)]
    events = len(workload.script.text) if workload.per_event else 1
    return {name: median(sample[name] for sample in samples) / events for name in workers}


async def measure(rows: list[Row], rounds: int) -> str:
    """A table of rows that all have an SDK, or all have none."""
    names = list(CONTENDERS) if rows[0].wire in SDKS else ["ocx", "ocx on aiohttp"]
    lines = []
    async with AsyncExitStack() as stack:
        workers = {name: await stack.enter_async_context(working(CONTENDERS[name])) for name in names}
        for row in rows:
            # Cursor's HTTP/2 has one transport.
            taking_part = {"ocx": workers["ocx"]} if (row.wire, row.variant) == ("cursor", "") else workers
            lines.append(_cells(row, names, await costs_of(row, taking_part, rounds)))
    return table(lines)


def _cells(row: Row, names: list[str], costs: dict[str, float]) -> dict[str, str]:
    cells = {"Turn": WORKLOADS[row.workload].title, "Wire": f"`{row.wire}` {row.variant}".strip()}
    cells |= {name: duration(costs[name]) if name in costs else "" for name in names}
    if "SDK" in costs:
        cells["ocx ÷ bare"] = ratio(costs["ocx"], costs["Bare httpx"])
        cells["SDK ÷ ocx"] = ratio(costs["SDK"], costs["ocx"])
        cells["SDK ÷ ocx on aiohttp"] = ratio(costs["SDK"], costs["ocx on aiohttp"])
    return cells
