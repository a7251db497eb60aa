"""A request as it reached the server, and what became of it."""

import asyncio
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import parse_qsl, unquote

import msgspec

from ocx.harness.cassette.compare import differences, shown
from ocx.harness.cassette.model import Exchange, Must
from ocx.runtime.addresses import host_of, is_loopback


@dataclass(eq=False)
class ReceivedRequest:
    """A request as it reached the server. The names of its headers are in lower case."""

    method: str
    path: str
    """With its query."""
    headers: dict[str, str] = field(default_factory=dict)
    body: bytes = b""
    step: int = 0
    exchange: Exchange | None = None
    """The exchange that answered it."""
    gone: asyncio.Event = field(default_factory=asyncio.Event)
    """Set when the client hangs up."""

    @property
    def route(self) -> str:
        """The path, decoded and without its query."""
        return unquote(self.path.partition("?")[0])

    @property
    def is_local(self) -> bool:
        """Whether the client believes that it talks to this machine."""
        return is_loopback(host_of(f"//{self.headers.get('host', '')}"))

    @property
    def query(self) -> dict[str, str]:
        """The parameters of the query, decoded."""
        return dict(parse_qsl(self.path.partition("?")[2], keep_blank_values=True))

    @cached_property
    def json(self) -> Any:
        """None if the body is not JSON."""
        try:
            return json.loads(self.body)
        except (ValueError, RecursionError):
            return None

    def shortfalls(self, must: Must | None, key: str) -> Iterator[str]:
        """How this request falls short of what a cassette demands."""
        if must is None:
            return
        must = msgspec.json.decode(msgspec.json.encode(must).replace(b"{key}", key.encode()), type=Must)
        yield from differences(must.query, self.query, "query")
        yield from differences({name.lower(): value for name, value in must.headers.items()}, self.headers, "headers")
        if must.json is not None:
            yield from differences(must.json, self.json, "body")
        # JSON is written out again, so that the client's choice of escapes and spaces does not matter.
        body = self.body if self.json is None else json.dumps(self.json, ensure_ascii=False).encode(errors="replace")
        yield from (f"body: lacks {shown(text)}" for text in must.contains if text.encode() not in body)
        yield from (f"body: must not hold {shown(text)}" for text in must.lacks if text.encode() in body)
