"""A proxy that forwards as it records. It keeps each chunk, each gap and the ending, however the exchange ends."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from typing import cast

import httpx

from ocx.contract.errors import AppError
from ocx.framing.inflate import ENCODINGS, Inflater
from ocx.harness.cassette.bodies import decoded
from ocx.harness.cassette.model import Exchange, WireRequest, WireResponse, json_response
from ocx.harness.cassette.notation import notation_for
from ocx.harness.playback.response import HOP_HEADERS, play
from ocx.harness.server import Channel, Ending
from ocx.runtime.addresses import join_url, origin_of
from ocx.runtime.call import NETWORK_ERRORS, NEVER_SENT
from ocx.runtime.http.pools import Pools
from ocx.runtime.http.stock import StockTransport
from ocx.runtime.http.transport import duplex_transport

RECORDED_BYTES = 64 * 1024 * 1024
_LINGER_SECONDS = 0.05
_log = logging.getLogger("ocx.record")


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
        from ocx.harness.playback.duplex import waits_of

        request = exchange.request
        request.body = bytes(self._body)
        if request.notation and exchange.response.notation:
            exchange.response.waits = waits_of(request.notation, request.body, self._arrivals)


class _Tape:
    """One response as it comes in. Past the limit it is still forwarded, but no longer kept."""

    def __init__(self, stored: WireResponse, upload: _Upload | None) -> None:
        self.overflowed = False
        self.held = b""
        """The last piece of a body of known length, which the client gets once the exchange is saved."""
        self._stored = stored
        self._upload = upload
        self._body = bytearray()
        self._last = time.monotonic()
        self._inflater: Inflater | None = None

    def begin(self, response: httpx.Response, path: str) -> None:
        stored = self._stored
        stored.status, stored.headers, stored.headers_after_ms = (
            response.status_code,
            dict(response.headers),
            self._lap(),
        )
        stored.notation = notation_for(path, stored.content_type, request=False)
        self._inflater = Inflater() if stored.headers.get("content-encoding", "").lower() in ENCODINGS else None

    def add(self, data: bytes) -> None:
        before = len(self._body)
        for piece in () if self.overflowed else self._inflater.feed(data) if self._inflater else [data]:
            if len(self._body) + len(piece) > RECORDED_BYTES:
                self.overflowed = True
                break
            self._body += piece
        if size := len(self._body) - before:
            self._stored.chunks.append(size)
            self._stored.gaps_ms.append(self._lap())
            if self._upload:
                self._upload.answered += size

    def finish(self) -> None:
        stored = self._stored
        stored.body = bytes(self._body)
        if not self._inflater and (encoding := stored.headers.get("content-encoding")):
            # An encoding that was not asked for can be undone only as a whole.
            stored.body, stored.chunks, stored.gaps_ms = decoded(stored.body, encoding), [], []
        if self.overflowed:
            stored.ending = "abandoned"

    def _lap(self) -> float:
        before, self._last = self._last, time.monotonic()
        return round((self._last - before) * 1000, 1)


class Recorder:
    """`handle` serves a `Server`. `keep` gets each exchange, not yet scrubbed, before the client sees its end."""

    def __init__(
        self, upstream: str, keep: Callable[[Exchange], Awaitable[None]], warn: Callable[[str], None] = _log.warning
    ) -> None:
        self._upstream = upstream
        self._keep = keep
        self._warn = warn
        self._http1 = Pools(partial(StockTransport, keep_chunks=True))
        self._http2 = Pools(duplex_transport)

    async def aclose(self) -> None:
        await self._http1.aclose()
        await self._http2.aclose()

    async def handle(self, channel: Channel) -> None:
        upload = _Upload(channel) if channel.is_duplex else None
        request = WireRequest(channel.method, channel.path, dict(channel.headers))
        request.body = b"" if upload else await channel.body()
        request.notation = notation_for(channel.path, channel.headers.get("content-type", ""), request=True)
        if not channel.complete and not upload:
            return  # The client left before it had asked.
        response = WireResponse(status=None, ending="abandoned")
        exchange, tape = Exchange(http2=channel.http2, request=request, response=response), _Tape(response, upload)
        forwarding = asyncio.create_task(self._forward(channel, exchange, tape, upload))
        leaving = asyncio.create_task(channel.gone.wait())
        try:
            await asyncio.wait((forwarding, leaving), return_when=asyncio.FIRST_COMPLETED)
            if not forwarding.done():
                # SDKs hang up at a stream's last event, a moment before its body ends.
                await asyncio.wait([forwarding], timeout=_LINGER_SECONDS)
        finally:
            leaving.cancel()
            forwarding.cancel()
            ending = response.ending
            # A recorder that is being stopped still saves what it has.
            saving = asyncio.create_task(self._store(forwarding, exchange, tape, upload))
            try:
                reached = await asyncio.shield(saving)
            except asyncio.CancelledError:
                await saving
                raise
        if reached:
            await channel.write(tape.held)
            await channel.finish(ending, response.trailers)

    async def _store(
        self, forwarding: asyncio.Task[bool], exchange: Exchange, tape: _Tape, upload: _Upload | None
    ) -> bool:
        """Wait for the forwarding to end, and keep the exchange if the upstream was reached. Say whether it was."""
        await asyncio.wait([forwarding])
        if not (forwarding.cancelled() or forwarding.result()):
            return False
        name = f"{exchange.request.method} {exchange.request.path.partition('?')[0]}"
        if tape.overflowed:
            self._warn(f"{name}: only the first {RECORDED_BYTES} bytes of the response are recorded")
        try:
            tape.finish()
            if upload:
                upload.store(exchange)
            await self._keep(exchange)
        except (ValueError, OSError) as error:
            self._warn(f"{name} was forwarded, but not recorded: {error}")
        return True

    def _outgoing(self, channel: Channel, body: bytes | _Upload) -> httpx.Request:
        headers = {
            name: value for name, value in channel.headers.items() if name not in (*HOP_HEADERS, "host", "expect")
        }
        if "accept-encoding" in headers:
            headers["accept-encoding"] = "gzip" if "gzip" in headers["accept-encoding"] else "identity"
        if channel.http2 and "te" in channel.headers:
            headers["te"] = "trailers"
        raw = [(name.encode(), value.encode("latin-1")) for name, value in headers.items()]
        return httpx.Request(channel.method, join_url(self._upstream, channel.path), headers=raw, content=body)

    async def _forward(self, channel: Channel, exchange: Exchange, tape: _Tape, upload: _Upload | None) -> bool:
        """Whether the upstream was reached."""
        stored, response = exchange.response, None
        try:
            request = self._outgoing(channel, upload or exchange.request.body)
            # The upstream is spoken to in the client's version of HTTP.
            response = await (self._http2 if channel.http2 else self._http1).handle_async_request(request)
            tape.begin(response, channel.path)
            passed = {
                name: value for name, value in stored.headers.items() if name not in HOP_HEADERS - {"content-length"}
            }
            channel.start(response.status_code, passed)
            left = int(passed.get("content-length", -1))
            async for data in cast(AsyncIterator[bytes], response.stream):
                if channel.gone.is_set():
                    return True
                tape.add(data)
                if left := left - len(data):
                    await channel.write(data)
                else:
                    tape.held = data
            stored.ending, stored.trailers = "clean", dict(response.extensions.get("get_trailers", dict)())
        except (*NETWORK_ERRORS, AppError) as error:
            if response is None and isinstance(error, (*NEVER_SENT, AppError)):
                await self._report_unreachable(channel, error)
                return False
            stored.ending = _ending(error, http2=channel.http2)
        finally:
            if response:
                await response.aclose()
        return True

    async def _report_unreachable(self, channel: Channel, error: Exception) -> None:
        problem = f"could not connect to {origin_of(self._upstream)}"
        if isinstance(error, AppError):
            problem += f": {error.message}"
        self._warn(problem)
        await play(channel, json_response({"error": {"type": "ocx_upstream", "message": f"ocx: {problem}"}}, 502))


def _ending(error: Exception, *, http2: bool) -> Ending:
    if not http2:
        return "reset" if isinstance(error, httpx.ReadError) else "cut"
    from pyqwest import StreamError

    return "reset" if isinstance(error.__cause__, StreamError) else "cut"
