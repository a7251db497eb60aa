"""A connection pool for each event loop and origin. A pool is closed with its loop, or with its owner."""

import asyncio
from collections.abc import AsyncGenerator, Callable

import httpx

KEEP_ALIVE_SECONDS = 30
"""How long an idle connection may be used again."""

TransportFactory = Callable[[httpx.URL], httpx.AsyncBaseTransport]
"""Makes the pool for a URL's origin."""

_Origin = tuple[str, str, int | None]
_Table = dict[tuple[_Origin, bool], httpx.AsyncBaseTransport]


class Pools(httpx.AsyncBaseTransport):
    """A transport that any thread and any event loop may use. A connection serves only the loop that opened it."""

    def __init__(self, factory: TransportFactory) -> None:
        self._factory = factory
        self._loops: dict[asyncio.AbstractEventLoop, tuple[_Table, AsyncGenerator[None, None]]] = {}
        self._without_reuse: set[_Origin] = set()

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        url, table = request.url, await self._table()
        origin = (url.scheme, url.host, url.port)
        if closes := origin in self._without_reuse:
            request.headers["connection"] = "close"
        if (origin, closes) not in table:
            table[origin, closes] = self._factory(url)
        response = await table[origin, closes].handle_async_request(request)
        # llama.cpp closes a connection after each stream without saying so, and a request sent just then is lost.
        if response.headers.get("server") == "llama.cpp":
            self._without_reuse.add(origin)
        return response

    async def aclose(self) -> None:
        """Close this loop's connections now. Each other loop closes its own when it next runs."""
        loops, self._loops = self._loops, {}
        if ours := loops.get(asyncio.get_running_loop()):
            await ours[1].aclose()

    async def _table(self) -> _Table:
        loop = asyncio.get_running_loop()
        if known := self._loops.get(loop):
            return known[0]
        for other in self._loops.copy():
            if other.is_closed():
                self._loops.pop(other, None)
        table: _Table = {}
        closer = _close_at_exit(table)
        self._loops[loop] = (table, closer)
        await anext(closer)
        return table


async def _close_at_exit(table: _Table) -> AsyncGenerator[None, None]:
    """A loop finishes a suspended generator when it shuts down, and when the generator is dropped (PEP 525)."""
    try:
        yield
    finally:
        while table:
            await table.popitem()[1].aclose()
