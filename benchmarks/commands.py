"""Whole processes: starting up, and certifying. Each must exit with 0."""

import os
import subprocess
import sys
import time
from statistics import median
from typing import NamedTuple

from benchmarks.tables import ROOT, duration, table, times

_CREATE = "import ocx; ocx.create({{'adapter': {!r}, 'baseUrl': 'http://127.0.0.1:9', 'apiKey': 'k'}})"
_SDK_MODULES = {"openai-chat": "openai", "anthropic": "anthropic", "google": "google.genai", "ollama-native": "ollama"}


class Cost(NamedTuple):
    wall: float
    cpu: float


def cost_of(*arguments: str) -> Cost:
    # With no bytecode cache, the figure would be that of compiling.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    began, before = time.monotonic(), _children_cpu()
    run = subprocess.run([sys.executable, *arguments], cwd=ROOT, env=environment, capture_output=True, text=True)
    if run.returncode:
        raise SystemExit(f"python {' '.join(arguments)} failed:\n{run.stdout[-2000:]}{run.stderr[-2000:]}")
    return Cost(time.monotonic() - began, _children_cpu() - before)


def _children_cpu() -> float:
    import resource

    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _medians(commands: list[tuple[str, ...]], rounds: int) -> list[float]:
    """The CPU of each. A first round, which fills the caches, is dropped."""
    samples = [[cost_of(*command).cpu for command in commands] for _ in range(rounds + 1)]
    return [median(series) for series in zip(*samples[1:], strict=True)]


def startup(rounds: int) -> str:
    rows = []
    for wire, module in _SDK_MODULES.items():
        ours, theirs = _medians([("-c", _CREATE.format(wire)), ("-c", f"import {module}")], rounds)
        rows.append(
            {
                "Adapter": f"`{wire}`",
                "Importing the SDK": f"`{module}`: {duration(theirs)}",
                "`import ocx` and create it": f"{duration(ours)} ({times(theirs, ours)})",
            }
        )
    others = {
        "`ocx --help`": ("-m", "ocx", "--help"),
        "`import asyncio, httpx, msgspec`": ("-c", "import asyncio, httpx, msgspec"),
        "An empty program": ("-c", ""),
    }
    costs = _medians(list(others.values()), rounds)
    floors = [{"Command": name, "CPU": duration(cost)} for name, cost in zip(others, costs, strict=True)]
    return f"{table(rows)}\n\n{table(floors)}"


def certify() -> str:
    cost = cost_of("-m", "ocx", "certify")
    return table([{"Command": "`ocx certify`", "Wall time": duration(cost.wall), "CPU": duration(cost.cpu)}])
