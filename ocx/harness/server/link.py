"""One accepted socket: writing with back-pressure, and the two ways to break it."""

import asyncio
import socket
import struct
from collections.abc import Callable

from ocx.harness.server.channel import Channel

_GATHERED_BYTES = 64 * 1024


class Link:
    def __init__(self, transport: asyncio.Transport, dispatch: Callable[[Channel], None]) -> None:
        self.dispatch = dispatch
        self.writable = asyncio.Event()
        self.writable.set()
        self._transport = transport
        self._unsent = bytearray()

    def send(self, data: bytes | None) -> None:
        """What is sent with no pause between goes out in one system call."""
        if not self._unsent:
            asyncio.get_running_loop().call_soon(self._flush)
        self._unsent += data or b""
        if len(self._unsent) >= _GATHERED_BYTES:
            self._flush()

    def cut(self) -> None:
        self._flush()
        self._transport.close()

    def reset(self) -> None:
        self._flush()
        if not self._transport.is_closing():
            # With no time to linger, closing sends RST in place of FIN.
            linger = struct.pack("ii", 1, 0)
            self._transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
        self._transport.abort()

    def _flush(self) -> None:
        data, self._unsent = self._unsent, bytearray()
        if data and not self._transport.is_closing():
            self._transport.write(data)
