"""A loopback server that speaks HTTP/1.1 and cleartext HTTP/2 on one port, and can break a response at any byte."""

import asyncio
import socket
from typing import Self, cast

from ocx.harness.server.channel import Channel, Handler
from ocx.harness.server.http1 import Http1Connection
from ocx.harness.server.http2 import Http2Connection
from ocx.harness.server.link import Link

_HTTP2_PREFACE = b"PRI * HTTP/2"


class Server:
    """`async with Server(handler) as server:` serves at `server.url`. Leaving it ends every connection."""

    def __init__(self, handler: Handler, port: int = 0, *, listens: bool = True, host: str = "127.0.0.1") -> None:
        """One that does not listen only holds its port, so that connections to it are refused."""
        self._listens = listens
        self._host = host
        self.port = port
        self.links: set[Link] = set()
        self.crashes: list[Exception] = []
        """What handlers raised. Their clients saw a reset."""
        self._handler = handler
        self._tasks: set[asyncio.Task[None]] = set()
        self._listener: asyncio.Server | None = None

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    async def __aenter__(self) -> Self:
        loop = asyncio.get_running_loop()
        self._listener = await loop.create_server(
            lambda: _Accepted(self), self._host, self.port, backlog=2048, start_serving=self._listens
        )
        self.port = self._listener.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *exc_info: object) -> None:
        if self._listener:
            self._listener.close()
            self._listener = None
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for link in list(self.links):
            link.reset()
        await asyncio.sleep(0)

    def dispatch(self, channel: Channel) -> None:
        task = asyncio.create_task(self._handle(channel))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _handle(self, channel: Channel) -> None:
        try:
            await self._handler(channel)
        except Exception as error:
            self.crashes.append(error)
            await channel.finish("reset")


class _Accepted(asyncio.Protocol):
    def __init__(self, server: Server) -> None:
        self._server = server
        self._opening = b""
        self._connection: Http1Connection | Http2Connection | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._link = Link(cast(asyncio.Transport, transport), self._server.dispatch)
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
