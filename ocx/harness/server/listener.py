"""A loopback server that speaks HTTP/1.1 and cleartext HTTP/2 on one port, and can break a response at any byte."""

import asyncio
import re
import socket
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, Self, cast

from ocx.harness.server.channel import Channel, Handler
from ocx.harness.server.http1 import Http1Connection
from ocx.harness.server.http2 import Http2Connection
from ocx.harness.server.link import Link
from ocx.runtime.addresses import short_origin

_HTTP2_PREFACE = b"PRI * HTTP/2"
_ABSOLUTE = re.compile(r"(?:https?:)?//[^/?#]+", re.IGNORECASE)

BASE_URL_PORTS: set[int] = set()
"""The ports of this process that stand for other hosts. What is sent to them needs no catching."""


class Server:
    """`async with Server(handler) as server:` serves at `server.url`. Leaving it ends every connection."""

    def __init__(
        self,
        handler: Handler,
        port: int = 0,
        *,
        listens: bool = True,
        host: str = "127.0.0.1",
        keeps_redirects: bool = False,
    ) -> None:
        """One that does not listen only holds its port, so that connections to it are refused.

        With `keeps_redirects`, a redirect to any host leads back to this server.
        """
        self._keeps_redirects = keeps_redirects
        self._listens = listens
        self._host = host
        self.port = port
        self.links: set[Link] = set()
        self.crashes: list[Exception] = []
        """What handlers raised. Their clients saw a reset."""
        self._handler = handler
        self._tasks: set[asyncio.Task[None]] = set()
        self._listener: asyncio.Server | None = None
        self._stand_ins: dict[str, int] = {}

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    async def __aenter__(self) -> Self:
        loop = asyncio.get_running_loop()
        self._listener = await loop.create_server(
            lambda: Accepted(self, self.dispatch), self._host, self.port, backlog=2048, start_serving=self._listens
        )
        self.port = self._listener.sockets[0].getsockname()[1]
        if self._keeps_redirects:
            BASE_URL_PORTS.add(self.port)
        return self

    async def __aexit__(self, *exc_info: object) -> None:
        if self._listener:
            self._listener.close()
            self._listener = None
            BASE_URL_PORTS.difference_update([self.port, *self._stand_ins.values()])
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for link in list(self.links):
            link.reset()
        await asyncio.sleep(0)

    def dispatch(self, channel: Channel) -> None:
        if self._keeps_redirects:
            channel.relocate = self.local_url
        self.spawn(self._handle(channel))

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Run it until it ends, or the server does."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def local_url(self, url: str) -> str:
        """An absolute URL, moved to a port of this server that stands in for its origin. Any other stays as it is.

        With a port for each origin, a client drops its credentials on the way just as it would for the real host.
        """
        absolute = _ABSOLUTE.match(url)
        origin = absolute and short_origin(f"https:{url}" if url.startswith("//") else url)
        if not (absolute and origin):
            return url
        if origin not in self._stand_ins:
            sock = socket.create_server(("127.0.0.1", 0))
            self._stand_ins[origin] = sock.getsockname()[1]
            BASE_URL_PORTS.add(self._stand_ins[origin])
            self.spawn(self._stand_in(sock, origin))
        return f"http://127.0.0.1:{self._stand_ins[origin]}{url[absolute.end() :]}"

    async def _stand_in(self, sock: socket.socket, origin: str) -> None:
        def dispatch(channel: Channel) -> None:
            channel.origin = origin
            self.dispatch(channel)

        listener = await asyncio.get_running_loop().create_server(partial(Accepted, self, dispatch), sock=sock)
        try:
            await asyncio.Event().wait()
        finally:
            listener.close()

    async def _handle(self, channel: Channel) -> None:
        try:
            await self._handler(channel)
        except Exception as error:
            self.crashes.append(error)
            await channel.finish("reset")


class Accepted(asyncio.Protocol):
    """One connection, which gives each of its requests to `dispatch`."""

    def __init__(self, server: Server, dispatch: Callable[[Channel], None]) -> None:
        self._server = server
        self._dispatch = dispatch
        self._opening = b""
        self._connection: Http1Connection | Http2Connection | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._link = Link(cast(asyncio.Transport, transport), self._dispatch)
        self._server.links.add(self._link)

    def data_received(self, data: bytes) -> None:
        if self._connection is None:
            data = self._opening = self._opening + data
            if len(data) < len(_HTTP2_PREFACE):
                return
            self._connection = (Http2Connection if data.startswith(_HTTP2_PREFACE) else Http1Connection)(self._link)
        self._connection.receive(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self._server.links.discard(self._link)
        self._link.writable.set()
        if self._connection:
            self._connection.lose()

    def pause_writing(self) -> None:
        self._link.writable.clear()

    def resume_writing(self) -> None:
        self._link.writable.set()
