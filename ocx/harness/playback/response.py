"""Playing one stored response on a channel: its chunks, its pauses and its ending."""

import asyncio
import zlib
from collections.abc import Awaitable, Callable
from contextlib import suppress

from ocx.harness.cassette.model import Wait, WireResponse
from ocx.harness.server import Channel

HOP_HEADERS = frozenset(
    {"connection", "keep-alive", "transfer-encoding", "content-length", "upgrade", "te", "trailer", "proxy-connection"}
)
FILLER_SECONDS = 0.02
_READ_SECONDS = 0.005
_WINDOW_BITS = {"gzip": 31, "x-gzip": 31, "deflate": 15}


async def play(
    channel: Channel,
    response: WireResponse,
    *,
    realtime: bool = False,
    on_wait: Callable[[Wait], Awaitable[None]] | None = None,
    on_chunk: Callable[[bytes], None] | None = None,
    on_sent: Callable[[], None] | None = None,
) -> None:
    """`realtime` keeps the gaps. `on_sent` is called when all but the ending has gone out."""
    if realtime and response.headers_after_ms:
        await _pause(channel, response.headers_after_ms / 1000)
    if response.status is not None:
        await _send_body(channel, response, response.status, realtime, on_wait, on_chunk)
    if on_sent:
        on_sent()
    while response.filler and not channel.gone.is_set():
        await channel.write(response.filler)
        await _pause(channel, FILLER_SECONDS)
    if response.ending in ("reset", "goaway") and response.status is not None:
        # These discard what the client has not read yet.
        await _pause(channel, _READ_SECONDS)
    never_started = response.status is None and response.ending == "clean"
    await channel.finish("cut" if never_started else response.ending, response.trailers)


async def _send_body(
    channel: Channel,
    response: WireResponse,
    status: int,
    realtime: bool,
    on_wait: Callable[[Wait], Awaitable[None]] | None,
    on_chunk: Callable[[bytes], None] | None,
) -> None:
    body = response.body
    headers = {name: value for name, value in response.headers.items() if name not in HOP_HEADERS}
    bits = _WINDOW_BITS.get(headers.get("content-encoding", "").lower())
    squeezer = zlib.compressobj(wbits=bits) if bits else None
    ends = response.chunk_ends()
    if channel.method == "HEAD" and response.headers.get("content-length", "").isdecimal():
        headers["content-length"] = response.headers["content-length"]  # That of the body which a GET would have.
    elif not squeezer:
        headers.pop("content-encoding", None)
        if "content-length" in response.headers and response.ending == "clean" and not response.trailers:
            headers["content-length"] = str(len(body))
    gaps = dict(zip([0, *ends], response.gaps_ms, strict=False)) if realtime else {}
    waits = [wait for wait in response.waits if on_wait and wait.at <= len(body)]
    channel.start(status, headers)
    start = 0
    for end in sorted({0, *ends, *(wait.at for wait in waits)}):
        if chunk := body[start:end]:
            if gap := gaps.get(start):
                await _pause(channel, gap / 1000)
            if channel.gone.is_set():
                return
            if on_chunk:
                on_chunk(chunk)
            await channel.write(squeezer.compress(chunk) + squeezer.flush(zlib.Z_SYNC_FLUSH) if squeezer else chunk)
        start = end
        for wait in waits:
            if wait.at == end and on_wait:
                await on_wait(wait)
    if squeezer and response.ending == "clean":
        await channel.write(squeezer.flush())


async def _pause(channel: Channel, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await channel.gone.wait()
