"""The request that a codec builds, in no HTTP library's terms."""

from collections.abc import AsyncIterable, Mapping

import msgspec


class HttpRequest(msgspec.Struct):
    """One HTTP request. A transport sends it once, and never again by itself."""

    url: str
    headers: Mapping[str, str] = {}
    """With lower-case names."""
    body: bytes | AsyncIterable[bytes] | None = None
    method: str = "POST"

    def __repr__(self) -> str:
        return f"HttpRequest({self.method} {self.url.partition('?')[0]})"
