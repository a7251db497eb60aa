"""A server for clients that believe they talk to another host. Each request's `origin` says which.

A connection may begin with CONNECT, as to a proxy. Then comes TLS or plain text, and in it HTTP/1.1 or HTTP/2. The
first bytes are peeked at on the bare socket, so that whichever of these follows can still read them.
"""

import asyncio
import re
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Self
from urllib.parse import urlsplit

from ocx.harness.intercept.sockets import NO_REPLY, is_address, is_local
from ocx.harness.server.certificates import Authority
from ocx.harness.server.channel import Channel, Handler
from ocx.harness.server.listener import Accepted, Server
from ocx.runtime.addresses import host_of, short_origin

_HEAD_BYTES = 16 * 1024
_TLS_HANDSHAKE = b"\x16"
_METHOD = re.compile(rb"[A-Z]+(?: |\Z)")
GREETING_SECONDS = 5
"""How long a client may stay silent. One that waits to be greeted, as by a database, would wait for ever."""


class ProxyServer(Server):
    """`refused(destination, why)` hears of each connection that could not be read as HTTP."""

    def __init__(self, handler: Handler, refused: Callable[[str, str], None]) -> None:
        super().__init__(handler)
        self.authority = Authority()
        self._refused = refused

    async def __aenter__(self) -> Self:
        listener = socket.create_server(("127.0.0.1", 0), backlog=2048)
        listener.setblocking(False)
        self.port = listener.getsockname()[1]
        self.spawn(self._accept(listener))
        return self

    async def _accept(self, listener: socket.socket) -> None:
        with listener:
            while True:
                try:
                    sock, _ = await asyncio.get_running_loop().sock_accept(listener)
                except OSError:  # No file descriptor is free.
                    await asyncio.sleep(0.1)
                else:
                    self.spawn(self._admit(sock))

    async def _admit(self, sock: socket.socket) -> None:
        loop, destination, admitted = asyncio.get_running_loop(), "", False
        try:
            while (first := await _peek(sock)).startswith(b"CONNECT "):
                _, destination, version = (await _take_head(sock, first)).split(maxsplit=3)[:3]
                if version != NO_REPLY:
                    await loop.sock_sendall(sock, b"HTTP/1.1 200 Connection established\r\n\r\n")
            secure = first.startswith(_TLS_HANDSHAKE)
            if secure or _METHOD.match(first):
                tls = self.authority.context_for(host_of(f"//{destination}") or "localhost") if secure else None
                dispatch = partial(self._dispatch_to, "https" if secure else "http", destination)
                await loop.connect_accepted_socket(lambda: Accepted(self, dispatch), sock, ssl=tls)
                admitted = True
            elif first:
                self._refused(destination, "it does not speak HTTP")
        except TimeoutError:
            if not destination.endswith((":80", ":443")):
                self._refused(destination, "it sent no request")
        except ssl.SSLError as error:
            self._refused(destination, f"it did not accept ocx's certificate ({error.reason})")
        except ValueError:
            self._refused(destination, "that is no name of a host")
        except OSError:
            pass  # The client left.
        finally:
            if not admitted:
                sock.close()

    def _dispatch_to(self, scheme: str, destination: str, channel: Channel) -> None:
        channel.headers.pop("proxy-authorization", None)
        channel.headers.pop("proxy-connection", None)
        named = channel.headers.get("host", "")
        if absolute := re.match(r"https?://[^/?#]*", channel.path):
            channel.origin = short_origin(absolute[0])
            channel.path = "/" + channel.path[absolute.end() :].removeprefix("/")
        elif named and _is_same_host(urlsplit(f"//{destination}").hostname, host_of(f"//{named}")):
            channel.origin = short_origin(f"{scheme}://{named}")
        channel.origin = channel.origin or short_origin(f"{scheme}://{destination}")
        channel.is_diverted = True
        self.dispatch(channel)


def _is_same_host(connected: str | None, named: str) -> bool:
    """Whether the Host header only gives the name of an address that the client had looked up."""
    return connected is None or (is_address(connected) and is_local(connected) == is_local(named))


async def _take_head(sock: socket.socket, arrived: bytes) -> str:
    """A request's line and headers, and no byte of what follows."""
    head = b""
    while (end := (head + arrived).find(b"\r\n\r\n")) < 0:
        head += sock.recv(len(arrived))
        if len(head) > _HEAD_BYTES or not (arrived := await _peek(sock)):
            raise ConnectionError
    return (head + sock.recv(end + 4 - len(head))).decode("latin-1")


async def _peek(sock: socket.socket) -> bytes:
    """The bytes that have arrived, without taking them. Empty if the client has left."""
    with suppress(BlockingIOError):
        return sock.recv(_HEAD_BYTES, socket.MSG_PEEK)
    loop, readable = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(sock, readable.set)
    try:
        async with asyncio.timeout(GREETING_SECONDS):
            await readable.wait()
    finally:
        loop.remove_reader(sock)
    return sock.recv(_HEAD_BYTES, socket.MSG_PEEK)
