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
from ocx.harness.server import Channel, Ending
from ocx.runtime.addresses import join_url
from ocx.runtime.call import NETWORK_ERRORS
from ocx.runtime.transport import proxy_for, shared_ssl_context

_DUPLEX_TYPES = ("application/connect+", "application/grpc")
"""On HTTP/2, such a request may stay open and answer what the response asks."""


class _Upload:
    """A duplex request's body, passed on as it comes, with how much of the response had gone out before each piece."""

    def __init__(self, channel: Channel) -> None:
        self.answered = 0
        self._channel = channel
        self._body = bytearray()
        self._arrivals: list[tuple[int, int]] = []

    async def __aiter__(self) -> AsyncIterator[bytes]:
        while data := await self._channel.read():
            self._body += data
            self._arrivals.append((len(self._body), self.answered))
            yield data

    def store(self, exchange: Exchange) -> None:
        from ocx.harness.conversation import waits_of

        request = exchange.request
        request.body = bytes(self._body)
        if request.notation and exchange.response.notation:
            exchange.response.waits = waits_of(request.notation, request.body, self._arrivals)


class Recorder:
    """`handle` serves a `Server`. `on_exchange` hears each exchange, scrubbed, as it finishes."""

    def __init__(self, upstream: str, on_exchange: Callable[[Exchange], None]) -> None:
        self._upstream = upstream
        self._on_exchange = on_exchange
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=20)
        proxy = proxy_for(httpx.URL(upstream))
        self._transport = httpx.AsyncHTTPTransport(verify=shared_ssl_context(), limits=limits, proxy=proxy)
        self._http2: httpx.AsyncBaseTransport | None = None

    async def aclose(self) -> None:
        await self._transport.aclose()
        if self._http2:
            await self._http2.aclose()

    async def handle(self, channel: Channel) -> None:
        content_type = channel.headers.get("content-type", "")
        upload = _Upload(channel) if channel.http2 and content_type.startswith(_DUPLEX_TYPES) else None
        request = WireRequest(channel.method, channel.path, dict(channel.headers))
        request.body = b"" if upload else await channel.body()
        request.notation = notation_for(channel.path, content_type, request=True)
        response = WireResponse(status=None, ending="abandoned")
        exchange = Exchange(http2=channel.http2, request=request, response=response)
        pieces: list[bytes] = []
        forwarding = asyncio.create_task(self._forward(channel, exchange, pieces, upload))
        leaving = asyncio.create_task(channel.gone.wait())
        try:
            await asyncio.wait((forwarding, leaving), return_when=asyncio.FIRST_COMPLETED)
        finally:
            leaving.cancel()
            forwarding.cancel()
            exchange.response.body = b"".join(pieces)
            exchange.response.chunks = [len(piece) for piece in pieces]
            if upload:
                upload.store(exchange)
            self._on_exchange(scrubbed(exchange))
            await asyncio.wait([forwarding])
        await channel.finish(response.ending, response.trailers)

    def _transport_for(self, channel: Channel) -> httpx.AsyncBaseTransport:
        """The upstream is spoken to in the client's version of HTTP."""
        if not channel.http2:
            return self._transport
        if self._http2 is None:
            from ocx.adapters.cursor.http2 import DuplexTransport

            self._http2 = DuplexTransport(httpx.URL(self._upstream))
        return self._http2

    async def _forward(self, channel: Channel, exchange: Exchange, pieces: list[bytes], upload: _Upload | None) -> None:
        sent, stored = exchange.request, exchange.response
        headers = {name: value for name, value in sent.headers.items() if name not in HOP_HEADERS and name != "host"}
        if "accept-encoding" in headers:
            headers["accept-encoding"] = "gzip" if "gzip" in headers["accept-encoding"] else "identity"
        if channel.http2 and "te" in sent.headers:
            headers["te"] = "trailers"
        url = join_url(self._upstream, sent.path)
        request = httpx.Request(sent.method, url, headers=headers, content=upload or sent.body)
        last = time.monotonic()

        def lap() -> float:
            nonlocal last
            before, last = last, time.monotonic()
            return round((last - before) * 1000, 1)

        response = None
        try:
            response = await self._transport_for(channel).handle_async_request(request)
            stored.status, stored.headers, stored.headers_after_ms = response.status_code, dict(response.headers), lap()
            stored.notation = notation_for(sent.path, stored.content_type, request=False)
            passed = {name: value for name, value in stored.headers.items() if name not in HOP_HEADERS}
            channel.start(response.status_code, passed)
            inflater = Inflater() if stored.headers.get("content-encoding", "").lower() in ENCODINGS else None
            async for data in cast(AsyncIterator[bytes], response.stream):
                if piece := b"".join(inflater.feed(data)) if inflater else data:
                    pieces.append(piece)
                    stored.gaps_ms.append(lap())
                    if upload:
                        upload.answered += len(piece)
                await channel.write(data)
            stored.ending, stored.trailers = "clean", dict(response.extensions.get("get_trailers", dict)())
        except NETWORK_ERRORS as error:
            stored.ending = _ending(error, http2=channel.http2)
        finally:
            if response:
                await response.aclose()


def _ending(error: Exception, *, http2: bool) -> Ending:
    if not http2:
        return "reset" if isinstance(error, httpx.ReadError) else "cut"
    from pyqwest import StreamError

    return "reset" if isinstance(error.__cause__, StreamError) else "cut"
