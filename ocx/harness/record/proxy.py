"""A proxy that forwards as it records. It keeps each chunk, each gap and the ending, however the exchange ends.

SDKs stop reading at a stream's last event, a moment before its body ends. So the last pieces of an answer are held
back until the exchange is saved, and the upstream is read a little longer after the client has left.
"""

import asyncio
import logging
import ssl
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from functools import partial
from typing import cast
from urllib.parse import urljoin, urlsplit

import httpx

from ocx.contract.errors import AppError
from ocx.harness.cassette.model import Exchange, WireRequest, WireResponse, json_response
from ocx.harness.cassette.notation import notation_for
from ocx.harness.playback.response import HOP_HEADERS, play
from ocx.harness.record import tape as tapes
from ocx.harness.record.tape import Tape, Upload
from ocx.harness.server import Channel, Ending
from ocx.runtime.addresses import join_url, short_origin
from ocx.runtime.call import NETWORK_ERRORS, NEVER_SENT
from ocx.runtime.http.pools import Pools
from ocx.runtime.http.stock import StockTransport
from ocx.runtime.http.transport import duplex_transport

HOLD_SECONDS = 0.5
"""How long the end of a whole answer waits for the end of its body."""
_LINGER_SECONDS = 0.05
_MOCKED = "a library such as respx or vcrpy has patched httpx, and its answer is no recording"
_log = logging.getLogger("ocx.record")


class _Outlet:
    """Passes pieces on to the client in order, and can hold the last ones back."""

    def __init__(self, channel: Channel) -> None:
        self.holding = asyncio.Event()
        self.head: Callable[[], None] | None = None
        """Sends the headers, if they are held back too."""
        self._channel = channel
        self._pieces: deque[bytes] = deque()
        self._may_hold = True
        self._writing = asyncio.Lock()

    async def send(self, data: bytes, *, hold: bool) -> None:
        self._pieces.append(data)
        if hold and self._may_hold:
            self.holding.set()
        else:
            await self._write()

    async def release(self) -> None:
        self._may_hold = False
        if self.head:
            self.head()
            self.head = None
        await self._write()

    async def _write(self) -> None:
        async with self._writing:
            while self._pieces:
                await self._channel.write(self._pieces.popleft())


class Recorder:
    """`handle` serves a `Server`. `keep` gets each exchange, not yet scrubbed, before the client sees its end.

    A request goes to its own origin if it has one, and else to `upstream`. `clients_trust` has the TLS settings
    of a client in this process, by host: the certificates that it trusts are trusted here too.
    """

    def __init__(
        self,
        upstream: str,
        keep: Callable[[Exchange], Awaitable[None]],
        warn: Callable[[str], None] = _log.warning,
        clients_trust: Mapping[str, ssl.SSLContext] | None = None,
    ) -> None:
        self._upstream = upstream
        self._keep = keep
        self._warn = warn
        self._clients_trust = {} if clients_trust is None else clients_trust
        self._redirected: set[str] = set()
        self._http1 = Pools(self._transport)
        self._http2 = Pools(duplex_transport)

    async def aclose(self) -> None:
        await self._http1.aclose()
        await self._http2.aclose()

    def _transport(self, url: httpx.URL) -> StockTransport:
        # Not the context that adapters share: a test may have changed SSL_CERT_FILE since that was made.
        tls = httpx.create_ssl_context() if url.scheme == "https" else None
        if tls and (client := self._clients_trust.get(url.host)):
            tls.load_verify_locations(cadata=b"".join(client.get_ca_certs(binary_form=True)))
        return StockTransport(url, keep_chunks=True, tls=tls)

    async def handle(self, channel: Channel) -> None:
        await self.record(channel)

    async def record(self, channel: Channel) -> Exchange | None:
        """Forward one request, and give its exchange if the upstream was reached."""
        if not channel.origin and channel.path in self._redirected:
            self._redirected.remove(channel.path)
            channel.origin = short_origin(self._upstream)
        upload = Upload(channel) if channel.is_duplex else None
        request = WireRequest(channel.method, channel.path, dict(channel.headers), origin=channel.origin)
        request.body = b"" if upload else await channel.body()
        request.notation = notation_for(channel.path, channel.headers.get("content-type", ""), request=True)
        if not channel.complete and not upload:
            return None  # The client left before it had asked.
        response = WireResponse(status=None, ending="abandoned")
        exchange = Exchange(http2=channel.http2, request=request, response=response)
        tape, outlet = Tape(exchange, upload), _Outlet(channel)
        forwarding = asyncio.create_task(self._forward(channel, exchange, tape, outlet, upload))
        leaving, holding = asyncio.create_task(channel.gone.wait()), asyncio.create_task(outlet.holding.wait())
        try:
            await asyncio.wait((forwarding, leaving, holding), return_when=asyncio.FIRST_COMPLETED)
            await asyncio.wait((forwarding, leaving), timeout=HOLD_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            if not forwarding.done():
                await outlet.release()
                await asyncio.wait((forwarding, leaving), return_when=asyncio.FIRST_COMPLETED)
        finally:
            leaving.cancel()
            holding.cancel()
            # A recorder that is being stopped still saves what it has.
            saving = asyncio.create_task(self._store(forwarding, exchange, tape, upload))
            try:
                ending = await asyncio.shield(saving)
            except asyncio.CancelledError:
                await saving
                raise
        if not ending:
            return None
        await outlet.release()
        await channel.finish(ending, response.trailers)
        return exchange

    async def _store(
        self, forwarding: asyncio.Task[bool], exchange: Exchange, tape: Tape, upload: Upload | None
    ) -> Ending | None:
        """End the forwarding, and keep the exchange. Gives the upstream's ending, or None if it was not reached."""
        await asyncio.wait([forwarding], timeout=HOLD_SECONDS if tape.is_whole else _LINGER_SECONDS)
        forwarding.cancel()
        await asyncio.wait([forwarding])
        if not (forwarding.cancelled() or forwarding.result()):
            return None
        ending = exchange.response.ending
        name = f"{exchange.request.method} {exchange.request.origin}{exchange.request.path.partition('?')[0]}"
        if tape.overflowed:
            self._warn(f"{name}: only the first {tapes.RECORDED_BYTES} bytes of the response are recorded")
        try:
            tape.finish()
            if upload:
                upload.store(exchange)
            await self._keep(exchange)
        except (ValueError, OSError) as error:
            self._warn(f"{name} was forwarded, but not recorded: {error}")
        return ending

    def _outgoing(self, channel: Channel, body: bytes | Upload) -> httpx.Request:
        dropped = {*HOP_HEADERS, "expect", *(() if channel.is_diverted and not channel.http2 else ("host",))}
        headers = {name: value for name, value in channel.headers.items() if name not in dropped}
        if "accept-encoding" in headers:
            headers["accept-encoding"] = "gzip" if "gzip" in headers["accept-encoding"] else "identity"
        if channel.http2 and "te" in channel.headers:
            headers["te"] = "trailers"
        raw = [(name.encode(), value.encode("latin-1")) for name, value in headers.items()]
        url = channel.origin + channel.path if channel.origin else join_url(self._upstream, channel.path)
        return httpx.Request(channel.method, url, headers=raw, content=body)

    def _relocated(self, asked: str, elsewhere: Callable[[str], str], location: str) -> str:
        """A redirect within the upstream stays at this address, so that the client keeps its credentials."""
        if not (location.startswith("/") or urlsplit(location).scheme):
            return location
        target = urljoin(asked, location)
        if short_origin(target) != short_origin(asked):
            return elsewhere(target)
        parts = urlsplit(target)
        path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        if short_origin(asked) == short_origin(self._upstream):
            self._redirected.add(path)  # It is whole: the upstream's own path is not to be put before it.
        return path

    async def _forward(
        self, channel: Channel, exchange: Exchange, tape: Tape, outlet: _Outlet, upload: Upload | None
    ) -> bool:
        """Whether the upstream was reached."""
        stored, response = exchange.response, None
        try:
            request = self._outgoing(channel, upload or exchange.request.body)
            if not channel.is_diverted:
                channel.relocate = partial(self._relocated, str(request.url), channel.relocate)
            # The upstream is spoken to in the client's version of HTTP.
            response = await (self._http2 if channel.http2 else self._http1).handle_async_request(request)
            if not response.extensions.get("from_socket", True):
                await self._report_unreachable(channel, AppError("CONFIG_INVALID", _MOCKED))
                return False
            tape.begin(response, channel.path)
            passed = {
                name: value for name, value in stored.headers.items() if name not in HOP_HEADERS - {"content-length"}
            }
            left = int(passed.get("content-length", -1))
            if left == 0 or channel.method == "HEAD" or response.status_code in (204, 304):
                outlet.head = partial(channel.start, response.status_code, passed)  # It is the whole response.
            else:
                channel.start(response.status_code, passed)
            async for data in cast(AsyncIterator[bytes], response.stream):
                if upload and channel.gone.is_set():
                    return True
                tape.add(data)
                left -= len(data)
                await outlet.send(data, hold=tape.is_whole or not left)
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
        cause = error.message if isinstance(error, AppError) else str(error)
        problem = f"could not connect to {channel.origin or short_origin(self._upstream)}: {cause}".removesuffix(": ")
        self._warn(problem)
        await play(channel, json_response({"error": {"type": "ocx_upstream", "message": f"ocx: {problem}"}}, 502))


def _ending(error: Exception, *, http2: bool) -> Ending:
    if not http2:
        return "reset" if isinstance(error, httpx.ReadError) else "cut"
    from pyqwest import StreamError

    return "reset" if isinstance(error.__cause__, StreamError) else "cut"
