"""A cassette behind a base URL for the length of a `with` block, served from a thread so that any client can use it."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cache
from os import PathLike
from pathlib import Path

from ocx.harness.cassette import storage
from ocx.harness.replay.faults import FaultPlan
from ocx.harness.replay.matcher import ExchangeMatcher
from ocx.harness.replay.replayer import Replayer
from ocx.harness.server import Server
from ocx.runtime.addresses import url_problem

RECORD_MODES = ("none", "once", "new_episodes", "all")


@dataclass
class Served:
    url: str = ""
    problems: list[str] = field(default_factory=list)
    """Misses, and exchanges that could not be recorded."""


@contextmanager
def use_cassette(
    path: str | PathLike[str],
    *,
    upstream: str | None = None,
    record_mode: str = "none",
    realtime: bool = False,
    allow_repeats: bool = False,
    fault: str | None = None,
    fault_times: int | None = None,
) -> Iterator[Served]:
    """`none` only replays; `once` records if there is no file; `new_episodes` adds misses; `all` records afresh."""
    if record_mode not in RECORD_MODES:
        raise ValueError(f"record_mode must be one of {', '.join(RECORD_MODES)}, not {record_mode!r}.")
    file, served = Path(path), Served()
    stored = storage.load(file) if record_mode != "all" and file.exists() else None
    records = record_mode != "none" and (stored is None or record_mode == "new_episodes")
    if records and (problem := url_problem(upstream) if upstream else "is needed to record"):
        raise ValueError(f"upstream {problem}.")
    matcher = ExchangeMatcher([(file.name, stored)] if stored else [], repeats=allow_repeats)
    replayer = Replayer(
        matcher, served.problems.append, realtime, FaultPlan(fault, times=fault_times) if fault else None
    )
    stack = AsyncExitStack()

    async def start() -> None:
        if records and upstream:
            from ocx.harness.record.file import Recording
            from ocx.harness.record.proxy import Recorder

            recording = Recording(file, upstream, append=stored is not None)
            stack.callback(recording.close)
            recorder = Recorder(upstream, recording.add, served.problems.append)
            stack.push_async_callback(recorder.aclose)
            replayer.otherwise = recorder.handle
        served.url = (await stack.enter_async_context(Server(replayer.handle))).url

    asyncio.run_coroutine_threadsafe(start(), _background_loop()).result()
    try:
        yield served
    finally:
        asyncio.run_coroutine_threadsafe(stack.aclose(), _background_loop()).result()


@cache
def _background_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="ocx-replay", daemon=True).start()
    return loop
