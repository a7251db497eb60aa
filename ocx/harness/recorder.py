"""A proxy that forwards as it records. It keeps each chunk, each gap and the ending, however the exchange ends."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from typing import cast

import httpx

from ocx.framing.inflate import ENCODINGS, Inflater
from ocx.harness.cassette import Exchange, WireRequest, WireResponse
from ocx.harness.notation import notation_for
from ocx.harness.playback import HOP_HEADERS
from ocx.harness.scrub import scrubbed
from ocx.harness.server import Channel
from ocx.runtime.addresses import join_url
from ocx.runtime.call import NETWORK_ERRORS
from ocx.runtime.transport import proxy_for, shared_ssl_context


class Recorder:
    """`handle` serves a `Server`. `on_exchange` hears each exchange, scrubbed, as it finishes."""

    def __init__(self, upstream: str, on_exchange: Callable[[Exchange], None]) -> None:
        self._upstream = upstream
        self._on_exchange = on_exchange
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=20)
        proxy = proxy_for(httpx.URL(upstream))
        self._transport = httpx.AsyncHTTPTransport(verify=shared_ssl_context(), limits=limits, proxy=proxy)

    async def aclose(self) -> None:
        await self._transport.aclose()

    async def handle(self, channel: Channel) -> None:
        request = WireRequest(channel.method, channel.path, dict(channel.headers), body=await channel.body())
        request.notation = notation_for(channel.path, channel.headers.get("content-type", ""), request=True)
        exchange = Exchange(request=request, response=WireResponse(status=None, ending="abandoned"))
        pieces: list[bytes] = []
        forwarding = asyncio.create_task(self._forward(channel, exchange, pieces))
        leaving = asyncio.create_task(channel.gone.wait())
        try:
            await asyncio.wait((forwarding, leaving), return_when=asyncio.FIRST_COMPLETED)
        finally:
            leaving.cancel()
            forwarding.cancel()
            exchange.response.body = b"".join(pieces)
            exchange.response.chunks = [len(piece) for piece in pieces]
            self._on_exchange(scrubbed(exchange))
            await asyncio.wait([forwarding])
        await channel.finish(exchange.response.ending)

    async def _forward(self, channel: Channel, exchange: Exchange, pieces: list[bytes]) -> None:
        sent, stored = exchange.request, exchange.response
        headers = {name: value for name, value in sent.headers.items() if name not in HOP_HEADERS and name != "host"}
        if "accept-encoding" in headers:
            headers["accept-encoding"] = "gzip" if "gzip" in headers["accept-encoding"] else "identity"
        request = httpx.Request(sent.method, join_url(self._upstream, sent.path), headers=headers, content=sent.body)
        last = time.monotonic()

        def lap() -> float:
            nonlocal last
            before, last = last, time.monotonic()
            return round((last - before) * 1000, 1)

        response = None
        try:
            response = await self._transport.handle_async_request(request)
            stored.status, stored.headers, stored.headers_after_ms = response.status_code, dict(response.headers), lap()
            stored.notation = notation_for(sent.path, stored.content_type, request=False)
            passed = {name: value for name, value in stored.headers.items() if name not in HOP_HEADERS}
            channel.start(response.status_code, passed)
            inflater = Inflater() if stored.headers.get("content-encoding", "").lower() in ENCODINGS else None
            async for data in cast(AsyncIterator[bytes], response.stream):
                if piece := b"".join(inflater.feed(data)) if inflater else data:
                    pieces.append(piece)
                    stored.gaps_ms.append(lap())
                await channel.write(data)
            stored.ending = "clean"
        except NETWORK_ERRORS as error:
            stored.ending = "reset" if isinstance(error, httpx.ReadError) else "cut"
        finally:
            if response:
                await response.aclose()
