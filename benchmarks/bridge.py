"""`python -m benchmarks.bridge [--litellm PROGRAM]`: two gateways, one worker each, before the same provider.

Provider, gateway and client are separate processes, and a gateway's CPU and memory are read from Linux's /proc.
A stream counts only if it delivers every delta and `response.completed`.
"""

import argparse
import asyncio
import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import aiohttp

from benchmarks.tables import table
from benchmarks.workloads import words
from ocx import Request
from ocx.harness.kit.script import Script
from ocx.harness.server import Channel, Server
from ocx.harness.wires import wire_for

KEY = "sk-benchmark-key-0000"
_LISTENING = "0A"
CPU_SECONDS = 1.0
"""Each throughput figure rests on at least this much of the gateway's CPU."""


class Load(NamedTuple):
    streams: int
    deltas: int
    gap_ms: int


THROUGHPUT = {"back to back": Load(1, 2000, 0), "10 streams, 10 ms apart": Load(10, 100, 10)}
CROWD = Load(200, 100, 20)
SHORT = Load(1, 1, 0)


class Target(NamedTuple):
    name: str
    url: str
    pid: int

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def resident_mib(self) -> float:
        return int(Path(f"/proc/{self.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


@cache
def frames(deltas: int) -> list[bytes]:
    body = wire_for("openai-chat").encode(Script(words(deltas)), Request("m")).body
    return [frame + b"\n\n" for frame in body.split(b"\n\n") if frame]


async def provide(port: int) -> None:
    """A Chat Completions server. The prompt says how many deltas to send, and how far apart."""

    async def answer(channel: Channel) -> None:
        deltas, gap_ms = map(int, (await channel.body()).split(b"|")[1:3])
        channel.start(200, {"content-type": "text/event-stream"})
        for frame in frames(deltas):
            await channel.write(frame)
            if gap_ms:
                await asyncio.sleep(gap_ms / 1000)
        await channel.finish()

    async with Server(answer, port):
        await asyncio.Event().wait()


async def first_token(session: aiohttp.ClientSession, target: Target, load: Load) -> float:
    """Run one whole stream, and give the seconds to its first text."""
    body = {"model": "fake/m", "input": f"|{load.deltas}|{load.gap_ms}|", "stream": True}
    seen, first, started = b"", None, time.perf_counter()
    async with session.post(f"{target.url}/responses", json=body) as reply:
        async for chunk in reply.content.iter_any():
            seen += chunk
            if first is None and b'" The"' in seen:
                first = time.perf_counter() - started
    whole = seen.count(b'"type":"response.output_text.delta"') >= load.deltas and b'"response.completed"' in seen
    if first is None or not (whole or target.name == "provider"):
        raise SystemExit(f"{target.name} gave an incomplete stream: {seen[-500:]!r}")
    return first


async def run(session: aiohttp.ClientSession, target: Target, load: Load) -> None:
    await asyncio.gather(*(first_token(session, target, load) for _ in range(load.streams)))


async def deltas_per_cpu_second(session: aiohttp.ClientSession, target: Target, load: Load) -> float:
    before, deltas = target.cpu_seconds(), 0
    while (spent := target.cpu_seconds() - before) < CPU_SECONDS:
        await run(session, target, load)
        deltas += load.streams * load.deltas
    return deltas / spent


async def measure(provider: Target, gateways: list[Target]) -> None:
    connector, timeout = aiohttp.TCPConnector(limit=0), aiohttp.ClientTimeout(total=600)
    headers = {"authorization": f"Bearer {KEY}"}
    async with aiohttp.ClientSession(connector=connector, timeout=timeout, headers=headers) as session:
        waits: dict[Target, list[float]] = {target: [] for target in (provider, *gateways)}
        # In turns, so that a busy moment falls on all alike. The first rounds only warm up.
        for _ in range(60):
            for target, taken in waits.items():
                taken.append(await first_token(session, target, SHORT))
        rows = []
        for title, pick in (("median", median), ("fastest", min)):
            added = {each.name: pick(waits[each][10:]) - pick(waits[provider][10:]) for each in gateways}
            cells = {name: f"{seconds * 1000:.1f} ms" for name, seconds in added.items()}
            rows.append({"": f"Added to the first token, {title}", **cells})
        for title, load in THROUGHPUT.items():
            rates = {each.name: f"{await deltas_per_cpu_second(session, each, load):,.0f}" for each in gateways}
            rows.append({"": f"Deltas per CPU second, {title}", **rates})
        print(table(rows), flush=True)
        ours, resident = gateways[0], []
        for _ in range(5):
            await run(session, ours, CROWD)
            resident.append(f"{ours.resident_mib():.1f}")
        print(f"\n{CROWD.streams} streams at once, all whole. MiB resident after each round: {', '.join(resident)}")
    print(f"Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


@contextmanager
def started(name: str, *command: str | Path, **env: str) -> Iterator[Target]:
    """Run a server on a free port, which is its last argument, and wait until it listens."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen([*command, str(port)], env=os.environ | env, stdout=subprocess.DEVNULL) as process:
        try:
            while not listens(process.pid, port):
                if process.poll() is not None:
                    raise SystemExit(f"{name} did not start.")
                time.sleep(0.1)
            yield Target(name, f"http://127.0.0.1:{port}/v1", process.pid)
        finally:
            process.terminate()


def listens(pid: int, port: int) -> bool:
    """Whether this very process does: another may take the port while a slow one starts."""
    rows = (line.split() for line in Path("/proc/net/tcp").read_text().splitlines())
    sockets = {f"socket:[{row[9]}]" for row in rows if row[1].endswith(f":{port:04X}") and row[3] == _LISTENING}
    with suppress(OSError):
        return any(os.readlink(link) in sockets for link in Path(f"/proc/{pid}/fd").iterdir())
    return False


def ocx_serve(folder: Path, provider: Target):
    row = {"adapter": "openai-chat", "baseUrl": provider.url, "apiKey": KEY}
    (config := folder / "ocx.json").write_text(json.dumps({"providers": {"fake": row}}))
    command = (sys.executable, "-m", "ocx", "serve", "--config", config, "--port")
    return started("ocx serve", *command, OCX_BRIDGE_TOKEN=KEY, OCX_CONFIG_DIR=str(folder))


def litellm_proxy(program: str, folder: Path, provider: Target):
    row = {"model": "openai/m", "api_base": provider.url, "api_key": KEY, "use_chat_completions_api": True}
    settings = {
        "model_list": [{"model_name": "fake/m", "litellm_params": row}],
        "litellm_settings": {"telemetry": False},
        "general_settings": {"master_key": KEY},
    }
    (config := folder / "litellm.yaml").write_text(json.dumps(settings))
    command = (program, "--config", config, "--host", "127.0.0.1", "--num_workers", "1", "--port")
    return started("LiteLLM", *command, LITELLM_LOCAL_MODEL_COST_MAP="True", LITELLM_LOG="ERROR")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.bridge", description="Measure ocx serve.")
    parser.add_argument("--litellm", metavar="PROGRAM", help="the `litellm` of an environment with litellm[proxy]")
    parser.add_argument("--provide", type=int, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.provide:
        return asyncio.run(provide(options.provide))
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        provider = stack.enter_context(started("provider", sys.executable, "-m", "benchmarks.bridge", "--provide"))
        gateways = [stack.enter_context(ocx_serve(folder, provider))]
        if options.litellm:
            gateways.append(stack.enter_context(litellm_proxy(options.litellm, folder, provider)))
        return asyncio.run(measure(provider, gateways))


if __name__ == "__main__":
    main()
