"""The floor: post a ready body, split lines and decode them with msgspec. It has no deadline, error or quirk."""

from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack
from typing import Any

import httpx
import msgspec
from aiohttp import ClientSession

from benchmarks.job import Job, Json, Pieces, Turn


def connect(job: Job, stack: AsyncExitStack, transport: str) -> Turn:
    aiohttp = transport == "aiohttp"
    client: Any = ClientSession() if aiohttp else httpx.AsyncClient(timeout=None)
    stack.push_async_callback(client.close if aiohttp else client.aclose)
    read, decode = READERS[job.wire], msgspec.json.Decoder().decode

    async def pieces_of(reads: AsyncIterator[bytes]) -> Pieces:
        pieces: Pieces = []
        held: list[bytes] = []
        async for data in reads:
            held.append(data)
            if b"\n" in data:
                *lines, rest = b"".join(held).split(b"\n")
                held = [rest]
                pieces += [
                    read(decode(line.removeprefix(b"data: "))) for line in lines if line.endswith((b"}", b"}\r"))
                ]
        return pieces if job.stream else [read(decode(b"".join(held)))]

    async def turn() -> Pieces:
        body = msgspec.json.encode(job.body)
        if aiohttp:
            async with client.post(job.url, data=body, headers=job.headers) as response:
                return await pieces_of(response.content.iter_any())
        async with client.stream("POST", job.url, content=body, headers=job.headers) as response:
            return await pieces_of(response.aiter_raw())

    return turn


def _chat(chunk: Json) -> Any:
    for choice in chunk["choices"]:
        said = choice.get("delta") or choice.get("message") or {}
        return said["tool_calls"][0]["function"]["arguments"] if "tool_calls" in said else said.get("content")
    return None


def _responses(event: Json) -> Any:
    return event["output"][0]["content"][0]["text"] if "output" in event else event.get("delta")


def _anthropic(event: Json) -> Any:
    said = event["content"][0] if "content" in event else event.get("delta", {})
    return said.get("text") or said.get("partial_json")


def _google(chunk: Json) -> Any:
    for part in chunk["candidates"][0].get("content", {}).get("parts", ()):
        return part["functionCall"]["args"] if "functionCall" in part else part["text"]
    return None


def _ollama(record: Json) -> Any:
    said = record["message"]
    return said["tool_calls"][0]["function"]["arguments"] if "tool_calls" in said else said["content"]


READERS: dict[str, Callable[[Json], Any]] = {
    "openai-chat": _chat,
    "openai-responses": _responses,
    "azure-openai": _responses,
    "anthropic": _anthropic,
    "google": _google,
    "ollama-native": _ollama,
}
