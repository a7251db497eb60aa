"""The floor on httpx: post a ready body, split lines and decode them with msgspec. It has no deadline or quirk."""

from collections.abc import Callable
from contextlib import AsyncExitStack

import httpx
import msgspec

from benchmarks.job import Job, Pieces, Turn
from ocx.contract.shape import Json

_TEXT_OF: dict[str, Callable[[Json], str | None]] = {
    "openai-chat": lambda chunk: chunk["choices"][0]["delta"].get("content") if chunk["choices"] else None,
    "openai-responses": lambda event: event.get("delta"),
    "anthropic": lambda event: event.get("delta", {}).get("text"),
    "google": lambda chunk: (chunk["candidates"][0].get("content", {}).get("parts") or [{}])[0].get("text"),
    "ollama-native": lambda record: record["message"]["content"],
}


def connect(job: Job, stack: AsyncExitStack, transport: str) -> Turn:
    client = httpx.AsyncClient(timeout=None)
    stack.push_async_callback(client.aclose)
    text_of, decode = _TEXT_OF[job.wire], msgspec.json.Decoder().decode

    async def turn() -> Pieces:
        pieces: Pieces = []
        rest = b""
        body = msgspec.json.encode(job.body)
        async with client.stream("POST", job.url, content=body, headers=job.headers) as response:
            async for data in response.aiter_raw():
                *lines, rest = (rest + data).split(b"\n")
                for line in lines:
                    if line.endswith((b"}", b"}\r")):
                        pieces.append(text_of(decode(line.removeprefix(b"data: "))))
        return pieces

    return turn
