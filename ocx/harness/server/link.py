"""One accepted socket: writing with back-pressure, and the two ways to break it."""

import asyncio
import socket
import struct
from collections.abc import Callable

from ocx.harness.server.channel import Channel


class Link:
    def __init__(self, transport: asyncio.Transport, dispatch: Callable[[Channel], None]) -> None:
        self.dispatch = dispatch
        self.writable = asyncio.Event()
        self.writable.set()
        self._transport = transport

    def send(self, data: bytes | None) -> None:
        if data and not self._transport.is_closing():
            self._transport.write(data)

    def cut(self) -> None:
        self._transport.close()

    def reset(self) -> None:
        if not self._transport.is_closing():
            # With no time to linger, closing sends RST in place of FIN.
            linger = struct.pack("ii", 1, 0)
            self._transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
        self._transport.abort()
