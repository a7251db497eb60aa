"""Recording and replaying. Each tool records its own cassette from one server, and must give back the same body."""

import asyncio
import json
import os
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractContextManager, asynccontextmanager, contextmanager
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from secrets import token_hex
from statistics import median

import cassetter
import httpx
import vcr

from benchmarks.job import Job
from benchmarks.tables import duration, ratio, table
from benchmarks.wires import serving
from benchmarks.workloads import Workload, words
from ocx.harness.kit.script import Script
from ocx.harness.replay.session import use_cassette
from ocx.harness.server import Channel, Server
from ocx.harness.wires import wire_for

_ECHOES = 500
Tool = Callable[[Path, str, str], AbstractContextManager[str]]
"""Opens a cassette for an upstream in a record mode, and gives the origin to send requests to."""


@contextmanager
def _ocx(path: Path, upstream: str, mode: str) -> Iterator[str]:
    with use_cassette(path, upstream=upstream, record_mode=mode) as served:
        yield served.url


@contextmanager
def _patching(
    use: Callable[..., AbstractContextManager[object]], path: Path, upstream: str, mode: str
) -> Iterator[str]:
    with use(str(path), record_mode=mode):
        yield upstream


TOOLS: dict[str, Tool] = {
    "ocx": _ocx,
    "vcrpy": partial(_patching, vcr.use_cassette),
    "cassetter": partial(_patching, cassetter.use_cassette),
}


def _replay_costs(job: Job, folder: Path, rounds: int) -> dict[str, float]:
    """CPU of the whole process, so the thread that serves an ocx cassette counts."""
    path, tls = job.url.removeprefix(job.origin), httpx.create_ssl_context()

    def through(name: str, mode: str) -> bytes:
        with (
            TOOLS[name](folder / f"{name}.yaml", job.origin, mode) as origin,
            httpx.Client(verify=tls, trust_env=False) as client,
        ):
            return client.post(origin + path, json=job.body, headers=job.headers).content

    expected = httpx.post(job.url, json=job.body, headers=job.headers, trust_env=False).content
    samples: dict[str, list[float]] = {name: [] for name in TOOLS}
    for mode in ["once", *["none"] * rounds]:
        for name in TOOLS:
            began = time.process_time()
            body = through(name, mode)
            samples[name].append(time.process_time() - began)
            if body != expected:
                raise SystemExit(f"{name} gave back another body.")
    return {name: median(series[1:]) for name, series in samples.items()}


async def replay(rounds: int) -> str:
    rows = []
    for workload in (Workload(f"{count:,} events", Script(words(count))) for count in (20, 500, 5000)):
        async with serving(wire_for("openai-chat"), workload) as job:
            with tempfile.TemporaryDirectory() as folder:
                costs = await asyncio.to_thread(_replay_costs, job, Path(folder), rounds * 3)
        cells = {name: duration(cost) for name, cost in costs.items()}
        rows.append({"Cassette": workload.title, **cells, "ocx ÷ vcrpy": ratio(costs["ocx"], costs["vcrpy"])})
    return table(rows)


@asynccontextmanager
async def _recorder(upstream: str) -> AsyncIterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        async with Server(Channel.finish) as unused:
            origin = unused.url
        command = (
            "-m",
            "ocx",
            "record",
            "--upstream",
            upstream,
            "--port",
            str(unused.port),
            "--out",
            f"{folder}/c.yaml",
        )
        process = await asyncio.create_subprocess_exec(
            sys.executable, *command, stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.STDOUT
        )
        try:
            assert process.stdout
            await process.stdout.readline()  # It says that it listens.
            yield origin
        finally:
            process.terminate()
            await process.communicate()


async def recording(rounds: int) -> str:
    """The time from a chunk's being written to its being read. The server writes the next when the last has come."""
    chunk, arrived, written = b"data: %b\n\n" % (b"x" * 150), asyncio.Event(), [0.0]

    async def handle(channel: Channel) -> None:
        await channel.body()
        channel.start(200, {"content-type": "text/event-stream"})
        for _ in range(_ECHOES):
            arrived.clear()
            written[0] = time.perf_counter()
            await channel.write(chunk)
            await arrived.wait()
        await channel.finish()

    async with Server(handle) as server, _recorder(server.url) as proxy, httpx.AsyncClient(trust_env=False) as client:
        delays: dict[str, list[float]] = {server.url: [], proxy: []}
        for origin in [*delays] * rounds:
            async with client.stream("POST", origin, content=b"{}") as response:
                async for data in response.aiter_raw():
                    delays[origin].append(time.perf_counter() - written[0])
                    if data != chunk:
                        raise SystemExit("A chunk did not arrive as it was sent.")
                    arrived.set()
    direct, recorded = map(median, delays.values())
    cells = {"Direct": direct, "Through `ocx record`": recorded, "Added": recorded - direct}
    return table([{"Delay": "A chunk, median", **{name: duration(delay) for name, delay in cells.items()}}])


async def long_recording(rounds: int) -> str:
    """The CPU that `ocx record` takes for 200 and 2,000 exchanges, less that of a run with one. Rounds add nothing."""
    prose = Random(0)

    async def cost(count: int, size: int, rotates: bool) -> float:
        def body() -> bytes:
            text = " ".join(prose.randbytes(prose.randint(1, 4)).hex() for _ in range(size // 6))
            return json.dumps({"model": "m", "messages": [{"role": "user", "content": text}]}).encode()

        async def handle(channel: Channel) -> None:
            cookie = {"set-cookie": f"session={token_hex(24)}; Path=/"} if rotates else {}
            channel.start(200, {"content-type": "application/json", **cookie})
            await channel.write(await channel.body())
            await channel.finish()

        began = _children_cpu()
        async with Server(handle) as server, _recorder(server.url) as proxy, httpx.AsyncClient(trust_env=False) as http:
            for number in range(count):
                headers = {"authorization": f"Bearer made-up-key-{number * rotates:06}-for-benchmarks"}
                (await http.post(proxy, content=body(), headers=headers, timeout=60)).raise_for_status()
        return _children_cpu() - began

    rows = []
    for (title, size), rotates in product({"200 B": 200, "20 KB": 20_000}.items(), (False, True)):
        start, short, long = [await cost(count, size, rotates) for count in (1, 201, 2001)]
        short, long = short - start, long - start
        secrets = "A new key and cookie each time" if rotates else "One key"
        cells = {"200 exchanges": duration(short), "2,000 exchanges": duration(long), "Ratio": ratio(long, short)}
        rows.append({"Each body": title, "Secrets": secrets, **cells})
    return table(rows)


def _children_cpu() -> float:
    times = os.times()
    return times.children_user + times.children_system
