"""`python -m benchmarks [TABLE...]`. Each table is printed, and a full one replaces its copy in the manual."""

import argparse
import asyncio
import os
import platform
from importlib.metadata import version
from pathlib import Path

from benchmarks import cassettes, marks, wires
from benchmarks.tables import publish
from benchmarks.workloads import WORKLOADS

ROUNDS = 9
TABLES = ("streams", "other-turns", "other-wires", "mark", "replay", "recording", "long-recording")
_PACKAGES = ("httpx", "aiohttp", "pyqwest", "openai", "anthropic", "google-genai", "ollama", "vcrpy", "cassetter")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks", description="Measure ocx beside its alternatives.")
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=f"{', '.join(TABLES)}; by default all")
    parser.add_argument("--wire", choices=wires.WIRES, help="measure only this wire, and write nothing")
    parser.add_argument("--workload", choices=WORKLOADS, default="short", help="what --wire measures")
    parser.add_argument("--rounds", type=int, default=ROUNDS, help=f"fewer than {ROUNDS} write nothing")
    options = parser.parse_args()
    if unknown := set(options.tables) - set(TABLES):
        parser.error(f"unknown table {unknown.pop()!r}; choose from {', '.join(TABLES)}")
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    return options


async def measure(name: str, rounds: int) -> str:
    if name in wires.ROWS:
        return await wires.measure(wires.ROWS[name], rounds)
    if name == "mark":
        return await marks.marks(rounds)
    if name == "long-recording":
        return await cassettes.long_recording(rounds)
    return await (cassettes.replay if name == "replay" else cassettes.recording)(rounds)


def machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    model = next((line.partition(": ")[2] for line in lines if line.startswith("model name")), platform.machine())
    system = f"{model}, {os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}"
    return f"{system}.\n{', '.join(f'{name} {version(name)}' for name in _PACKAGES)}."


def main() -> None:
    options = parse_options()
    # No contender may send loopback traffic to a proxy.
    os.environ.update(NO_PROXY="*", no_proxy="*")
    if options.wire:
        print(asyncio.run(wires.measure([wires.Row(options.wire, options.workload)], options.rounds)))
        return
    for name in options.tables or TABLES:
        text = asyncio.run(measure(name, options.rounds))
        print(f"{name}\n\n{text}\n", flush=True)
        if options.rounds >= ROUNDS:
            publish(name, text)
            publish("machine", machine())


main()
