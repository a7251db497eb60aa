"""One recorded request, sent again. Credentials go into its masked slots, and only to the upstream that was named."""

import re
import time
from collections.abc import Mapping
from functools import partial
from urllib.parse import quote

import httpx
from msgspec.structs import replace

from ocx.contract.errors import AppError
from ocx.harness.cassette.model import WireRequest, WireResponse
from ocx.harness.cassette.notation import notation_for
from ocx.harness.cassette.scrub import Scrubber, masks
from ocx.harness.playback.response import HOP_HEADERS
from ocx.harness.wires import usable_wires
from ocx.runtime.addresses import join_url, origin_of
from ocx.runtime.call import NETWORK_ERRORS, NEVER_SENT
from ocx.runtime.http.pools import Pools
from ocx.runtime.http.stock import StockTransport

_ANSWER_BYTES = 64 * 1024 * 1024
_KEY_HEADERS = {"authorization": "Bearer {}", "x-api-key": "{}", "api-key": "{}", "x-goog-api-key": "{}"}
_QUERY_SLOT = re.compile(r"(?<=[?&])((?:api[_-]?)?key=)[^&]*")
_BODY_SLOT = re.compile(rf'("api_?[kK]ey"\s*:\s*")(?:{masks.MASKED.pattern}|x*)(?=")'.encode())
_DROPPED = frozenset({*HOP_HEADERS, "host", "expect", "accept-encoding", "idempotency-key"})


class Unreachable(Exception):
    """No connection could be made, so nothing was sent."""


class Upstream:
    """The live server, with the credentials that are meant for it."""

    def __init__(self, url: str, key: str | None, headers: Mapping[str, str]) -> None:
        self.url, self.key, self.headers = url, key, headers
        self.secrets = [*filter(None, [key]), *headers.values()]
        self._pools = Pools(partial(StockTransport, keep_chunks=True))

    async def aclose(self) -> None:
        """Closes its connections."""
        await self._pools.aclose()

    async def send(self, recorded: WireRequest) -> WireResponse:
        """Today's response, not yet scrubbed. Raises Unreachable, or ValueError for what cannot be sent or read."""
        request = self._filled(recorded)
        raw = [(name.encode(), value.encode()) for name, value in request.headers.items()]
        stored, body, last = WireResponse(status=None), bytearray(), time.monotonic()

        def lap() -> float:
            nonlocal last
            before, last = last, time.monotonic()
            return round((last - before) * 1000, 1)

        try:
            url = join_url(self.url, f"/{request.path.removeprefix('/')}")
            response = await self._pools.handle_async_request(
                httpx.Request(request.method, url, headers=raw, content=request.body)
            )
            try:
                stored.status, stored.headers = response.status_code, dict(response.headers)
                stored.headers_after_ms = lap()
                async for data in response.aiter_bytes():
                    body += data
                    stored.chunks.append(len(data))
                    stored.gaps_ms.append(lap())
                    if len(body) > _ANSWER_BYTES:
                        raise ValueError(f"the answer is larger than the limit of {_ANSWER_BYTES} bytes")
            finally:
                await response.aclose()
        except (*NEVER_SENT, AppError) as error:
            cause = error.message if isinstance(error, AppError) else str(error)
            raise Unreachable(f"could not connect to {origin_of(self.url)}: {cause}") from None
        except (httpx.InvalidURL, httpx.LocalProtocolError):
            raise ValueError("the recorded path or headers are not valid HTTP") from None
        except httpx.DecodingError:
            raise ValueError("the answer's content-encoding is damaged") from None
        except NETWORK_ERRORS as error:
            stored.ending = "reset" if isinstance(error, httpx.ReadError) else "cut"
        stored.body, stored.notation = bytes(body), notation_for(request.path, stored.content_type, request=False)
        return stored

    def _filled(self, recorded: WireRequest) -> WireRequest:
        # A cassette that was written or edited by hand may hold a key of another host's.
        request = Scrubber().request(recorded)
        dropped = _DROPPED | {name for name, value in request.headers.items() if masks.MASKED.search(value)}
        kept = {name: value for name, value in request.headers.items() if name not in dropped}
        headers, key = kept | {"accept-encoding": "gzip"}, self.key
        if not key:
            return replace(request, headers=headers | dict(self.headers))
        path = _QUERY_SLOT.sub(lambda slot: slot[1] + quote(key, safe=""), request.path)
        own = next(filter(None, (wire.key_header(request) for wire in usable_wires())), "authorization")
        slots = [name for name in (*_KEY_HEADERS, own) if name in request.headers]
        if not slots and path == request.path:  # Other recorders drop the header altogether.
            slots = [own]
        headers |= {name: _KEY_HEADERS.get(name, "{}").format(key) for name in slots}
        return replace(request, path=path, headers=headers | dict(self.headers), body=_with_key(request.body, key))


def _with_key(body: bytes, key: str) -> bytes:
    """Only the body's own slot is filled. One that lies deeper is for another service, such as a search index."""

    def fill(slot: re.Match[bytes]) -> bytes:
        before = re.sub(rb'"(?:[^"\\]++|\\.)*+"', b"", body[: slot.start()])
        return slot[1] + key.encode() if before.count(b"{") - before.count(b"}") == 1 else slot[0]

    return _BODY_SLOT.sub(fill, body)
