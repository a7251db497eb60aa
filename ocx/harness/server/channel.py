"""One request and its response as a handler sees them, whichever HTTP version carries them."""

import asyncio
import re
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterator, Mapping
from typing import Literal

Ending = Literal["clean", "cut", "reset", "goaway", "stall", "abandoned"]
"""How a response ends. `cut` closes the socket; `reset` is a TCP reset or RST_STREAM; `goaway` is HTTP/2's, else a
cut; `stall` never ends; `abandoned` records that the client left first, and replays as a stall."""

REQUEST_BYTES = 256 * 1024 * 1024


def header_lines(headers: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Cookies are stored joined, as other repeated headers are, but a client reads only one from each line."""
    for name, value in headers.items():
        for line in re.split(r", (?=[^\s=;,]+=)", value) if name == "set-cookie" else [value]:
            yield name, line


class Channel(ABC):
    """One request and its response, on either HTTP version. The response can be broken at any byte."""

    def __init__(self, method: str, path: str, headers: list[tuple[bytes, bytes]], *, http2: bool) -> None:
        self.method = method
        self.path = path
        self.http2 = http2
        self.origin = ""
        """The host that the request is meant for. Empty if it is this server."""
        self.is_diverted = False
        """Whether the client's connections are led here, so that it believes that it talks to `origin`."""
        self.relocate: Callable[[str], str] = str
        """Gives the address to put in a redirect's place."""
        self.headers: dict[str, str] = {}
        for raw_name, raw_value in headers:
            name, value = raw_name.decode("latin-1").lower(), raw_value.decode("latin-1")
            joint = "; " if name == "cookie" else ", "
            self.headers[name] = f"{self.headers[name]}{joint}{value}" if name in self.headers else value
        self.gone = asyncio.Event()
        """Set when the client hangs up, or the connection ends in any other way."""
        self.complete = False
        """Whether the whole request has arrived."""
        self._unread = b""
        self._inbox: asyncio.Queue[bytes] = asyncio.Queue()
        self._received = 0

    @property
    def is_duplex(self) -> bool:
        """Whether the request may stay open and answer what the response asks."""
        return self.http2 and self.headers.get("content-type", "").startswith(
            ("application/connect+", "application/grpc")
        )

    async def read(self) -> bytes:
        """The next bytes of the request body; empty at its end, or when the client has gone."""
        data, self._unread = self._unread or await self._inbox.get(), b""
        if not data:
            self._inbox.put_nowait(b"")
        return data

    def unread(self, data: bytes) -> None:
        """Give back what was read, for the next handler."""
        self._unread = data + self._unread

    async def body(self) -> bytes:
        pieces = []
        while data := await self.read():
            pieces.append(data)
        return b"".join(pieces)

    def start(self, status: int, headers: Mapping[str, str]) -> None:
        """Send the response headers at once."""
        if 300 <= status < 400 and "location" in headers:
            headers = {**headers, "location": self.relocate(headers["location"])}
        self._start(status, headers)

    @abstractmethod
    def _start(self, status: int, headers: Mapping[str, str]) -> None: ...

    @abstractmethod
    async def write(self, data: bytes) -> None:
        """Send one chunk, waiting while the client is slow. Does nothing once the client has gone."""

    async def finish(self, ending: Ending = "clean", trailers: Mapping[str, str] | None = None) -> None:
        if ending in ("stall", "abandoned"):
            await self.gone.wait()
        elif not self.gone.is_set():
            self._end(ending, trailers or {})

    @abstractmethod
    def _end(self, ending: Ending, trailers: Mapping[str, str]) -> None: ...

    def deliver(self, data: bytes) -> None:
        """For the connection: more of the request body, or its end."""
        self._received += len(data)
        self.complete = not data
        if self._received > REQUEST_BYTES:
            self._end("reset", {})
        else:
            self._inbox.put_nowait(data)

    def lose(self) -> None:
        """For the connection: the client has gone."""
        self.gone.set()
        self._inbox.put_nowait(b"")


Handler = Callable[[Channel], Awaitable[None]]
