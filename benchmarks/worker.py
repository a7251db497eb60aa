"""One contender in a process of its own. A job on stdin starts a series; each blank line after it asks for a round."""

import asyncio
import gc
import sys
import time
from contextlib import AsyncExitStack, redirect_stdout
from importlib import import_module

import msgspec

from benchmarks.job import Job, Turn

ROUND_SECONDS = 0.08


async def cpu_of_a_turn(job: Job, turn: Turn) -> float:
    """The mean over as many turns as fill a round. Every thread of the process counts."""
    answers = []
    gc.collect()
    began, cpu = time.monotonic(), time.process_time()
    while time.monotonic() - began < ROUND_SECONDS:
        answers += (
            await asyncio.gather(*(turn() for _ in range(job.concurrency))) if job.concurrency > 1 else [await turn()]
        )
    cpu = time.process_time() - cpu
    if any("".join(filter(None, answer)) != job.text for answer in answers):
        raise SystemExit(f"{' '.join(sys.argv[1:])} got a wrong answer on {job.wire}")
    return cpu / len(answers)


async def serve(family: str, transport: str) -> None:
    connect = import_module(f"benchmarks.clients.{family}").connect
    results = sys.stdout
    # Some libraries print, and stdout is for results.
    with redirect_stdout(sys.stderr):
        async with AsyncExitStack() as stack:
            while line := await asyncio.to_thread(sys.stdin.buffer.readline):
                if line.strip():
                    await stack.aclose()
                    job = msgspec.json.decode(line, type=Job)
                    turn = connect(job, stack, transport)
                    await turn()
                    # A library is not charged for the collector's walks over its own modules.
                    gc.collect()
                    gc.freeze()
                print(0 if line.strip() else await cpu_of_a_turn(job, turn), file=results, flush=True)


if __name__ == "__main__":
    asyncio.run(serve(*sys.argv[1:]))
