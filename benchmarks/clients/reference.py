"""The reference adapters, through the public API."""

from contextlib import AsyncExitStack

import msgspec

import ocx
from benchmarks.job import Job, Pieces, Turn


def connect(job: Job, stack: AsyncExitStack, transport: str) -> Turn:
    adapter = ocx.create(job.config | ({"transport": "aiohttp"} if transport == "aiohttp" else {}))
    stack.push_async_callback(adapter.aclose)
    request = msgspec.convert(job.request, ocx.Request)

    async def turn() -> Pieces:
        pieces: Pieces = []
        async for event in adapter.generate(request):
            if isinstance(event, ocx.TextDelta):
                pieces.append(event.text)
        if not isinstance(event, ocx.Done):
            raise SystemExit(f"{job.wire}: {event}")
        return pieces

    return turn
