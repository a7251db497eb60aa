"""The loopback page to which a browser brings an OAuth code. Only a request with our state counts."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress
from urllib.parse import parse_qsl, urlsplit

from ocx.contract.errors import AppError
from ocx.runtime.addresses import host_of, is_loopback

_PAGES = {True: (b"200 OK", b"Return to the terminal.\n"), False: (b"400 Bad Request", b"This is not ocx's login.\n")}


@asynccontextmanager
async def listening(redirect: str, state: str) -> AsyncIterator[Awaitable[dict[str, str]]]:
    """Serve `redirect`, and give the query of the browser's visit."""
    address = urlsplit(redirect)
    if address.scheme != "http" or not is_loopback(host_of(redirect)):
        raise AppError("CONFIG_INVALID", "endpoints.redirect must be an http URL on this machine.")
    visit: asyncio.Future[dict[str, str]] = asyncio.get_running_loop().create_future()
    open_writers: set[asyncio.StreamWriter] = set()

    async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        open_writers.add(writer)
        with suppress(OSError, EOFError, IndexError, asyncio.LimitOverrunError, asyncio.CancelledError):
            path, _, query = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").split(" ")[1].partition("?")
            fields = dict(parse_qsl(query))
            same_state = secrets.compare_digest(fields.get("state", "").encode(), state.encode())
            ours = same_state and path == (address.path or "/") and not visit.done()
            status, text = _PAGES[ours]
            head = b"HTTP/1.1 %b\r\ncontent-type: text/plain\r\ncontent-length: %d\r\nconnection: close\r\n\r\n"
            writer.write(head % (status, len(text)) + text)
            if ours:
                visit.set_result(fields)
        writer.close()
        open_writers.discard(writer)

    try:
        server = await asyncio.start_server(serve, address.hostname, address.port or 80)
    except OSError:
        raise AppError("CONFIG_INVALID", f"Cannot listen on {address.netloc}. Is another login running?") from None
    try:
        yield visit
    finally:
        server.close()
        for writer in open_writers:  # Browsers open spare connections, and say nothing on them.
            writer.close()
