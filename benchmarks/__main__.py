"""`python -m benchmarks [PART...]`. A table is printed, and replaces its copy in the manual if it is a full one."""

import argparse
import asyncio
import os
import platform
import subprocess
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path

from benchmarks import cassettes, commands, wires
from benchmarks.tables import publish
from benchmarks.workloads import WORKLOADS

ROUNDS = 5
PARTS = ("wires", "startup", "replay", "recording", "certify")
_PACKAGES = ("httpx", "aiohttp", "msgspec", "openai", "anthropic", "google-genai", "ollama", "vcrpy", "cassetter")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks", description="Measure ocx beside its alternatives.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; by default all")
    parser.add_argument("--wire", action="append", choices=wires.WIRES, help="only this wire; repeatable")
    parser.add_argument("--workload", action="append", choices=WORKLOADS, help="only this one; writes nothing")
    parser.add_argument("--rounds", type=int, default=ROUNDS, help=f"fewer than {ROUNDS} write nothing")
    parser.add_argument("--litellm", metavar="PYTHON", help="an interpreter with litellm and msgspec installed")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"unknown part {unknown.pop()!r}; choose from {', '.join(PARTS)}")
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    options.parts = options.parts or (["wires"] if options.wire or options.workload else PARTS)
    return options


def sections(options: argparse.Namespace) -> dict[str, Callable[[], str]]:
    def wire(name: str) -> str:
        return asyncio.run(wires.measure(name, options.workload or WORKLOADS, options.rounds, options.litellm))

    others = {
        "startup": partial(commands.startup, options.rounds),
        "replay": lambda: asyncio.run(cassettes.replay(options.rounds)),
        "recording": lambda: asyncio.run(cassettes.recording(options.rounds)),
        "certify": commands.certify,
    }
    chosen = {name: partial(wire, name) for name in options.wire or wires.WIRES if "wires" in options.parts}
    return chosen | {name: run for name, run in others.items() if name in options.parts}


def machine(litellm: str | None) -> str:
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    model = next((line.partition(": ")[2] for line in lines if line.startswith("model name")), platform.machine())
    packages = [f"{name} {version(name)}" for name in _PACKAGES]
    if litellm:
        ask = "from importlib.metadata import version; print(version('litellm'))"
        packages.append(f"litellm {subprocess.check_output([litellm, '-c', ask], text=True).strip()}")
    system = f"{model}, {os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}"
    return f"{system}.\n{', '.join(packages)}."


def main() -> None:
    options = parse_options()
    # No contender may send loopback traffic to a proxy.
    os.environ.update(NO_PROXY="*", no_proxy="*")
    is_full = options.rounds >= ROUNDS and not options.workload
    for name, run in sections(options).items():
        text = run()
        print(f"{name}\n\n{text}\n", flush=True)
        if is_full:
            publish(name, text)
    if is_full and "wires" in options.parts and not options.wire:
        publish("machine", machine(options.litellm))


main()
