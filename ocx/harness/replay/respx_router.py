"""A cassette on a respx router, for unit tests of httpx clients. Chunks and broken endings are kept, gaps are not."""

from collections.abc import AsyncIterator, Iterator
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import httpx

from ocx.harness.cassette import storage
from ocx.harness.cassette.model import WireRequest, WireResponse
from ocx.harness.cassette.notation import notation_for
from ocx.harness.playback.response import HOP_HEADERS
from ocx.harness.replay.matching.matcher import ExchangeMatcher, Miss
from ocx.harness.replay.matching.settings import Matching

if TYPE_CHECKING:
    import respx

# No socket can stall here, so a stall is the timeout that it would end in.
_FAILURES = {"reset": httpx.ReadError, "stall": httpx.ReadTimeout, "abandoned": httpx.ReadTimeout}


def mount(
    router: "respx.Router", path: str | PathLike[str], base_url: str = "", matching: Matching | None = None
) -> "respx.Route":
    """Answer every request below `base_url` from the cassette. A miss raises AssertionError with the difference.

    Hosts are not compared, since the router has already chosen by them.
    """
    matcher = ExchangeMatcher(
        [(Path(path).name, storage.load(Path(path)))], repeats=True, matching=matching or Matching()
    )
    prefix = httpx.URL(base_url).path.rstrip("/")

    def answer(request: httpx.Request) -> httpx.Response:
        target = request.url.raw_path.decode().removeprefix(prefix)
        notation = notation_for(target, request.headers.get("content-type", ""), request=True)
        try:
            stored = matcher.find(
                WireRequest(request.method, target, dict(request.headers), notation, request.content)
            ).response
        except Miss as miss:
            raise AssertionError(f"ocx: {miss}") from None
        if stored.status is None:
            raise _failure(stored)
        headers = {
            name: value for name, value in stored.headers.items() if name not in (*HOP_HEADERS, "content-encoding")
        }
        return httpx.Response(stored.status, headers=headers, stream=_Chunks(stored))

    route = router.route(url__startswith=base_url.rstrip("/")) if base_url else router.route()
    return route.mock(side_effect=answer)


class _Chunks(httpx.SyncByteStream, httpx.AsyncByteStream):
    def __init__(self, response: WireResponse) -> None:
        self._response = response

    def __iter__(self) -> Iterator[bytes]:
        yield from (self._response.body[start:end] for start, end in pairwise([0, *self._response.chunk_ends()]))
        if self._response.ending != "clean":
            raise _failure(self._response)

    async def __aiter__(self) -> AsyncIterator[bytes]:
        for chunk in self:
            yield chunk


def _failure(response: WireResponse) -> httpx.TransportError:
    return _FAILURES.get(response.ending, httpx.RemoteProtocolError)(f"ocx: the recorded ending is {response.ending}")
