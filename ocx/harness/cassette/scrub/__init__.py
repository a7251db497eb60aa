"""The one step that every write path takes: whatever came in a credential's place is removed everywhere.

Those places are always masked. Elsewhere only long values are looked for, since people use keys such as `k`.
"""

import re
from collections.abc import Iterable, Mapping
from itertools import accumulate, pairwise
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from ocx.harness.cassette.bodies import decoded
from ocx.harness.cassette.model import Cassette, Exchange, WireRequest, WireResponse
from ocx.harness.cassette.scrub import bodies, masks, slots
from ocx.harness.cassette.scrub.secrets import Secrets

T = TypeVar("T")

SEARCHED_LENGTH = 12


class Scrubber:
    """Let it `learn` every exchange first: a token that one of them hands out may be echoed in any other."""

    def __init__(self, known: Iterable[str] = ()) -> None:
        self.secrets = Secrets()
        self._add(known)

    def learn(self, exchange: Exchange) -> None:
        request, response = exchange.request, exchange.response
        self._add(slots.in_url(request.path))
        for headers in (request.headers, response.headers, response.trailers):
            self._add(slots.in_headers(headers))
        for message in (unpacked(request), response):
            self._add(slots.in_body(message, bodies.opened(message)))

    def exchange(self, exchange: Exchange) -> Exchange:
        return replace(exchange, request=self.request(exchange.request), response=self._response(exchange.response))

    def request(self, request: WireRequest) -> WireRequest:
        request = unpacked(request)
        body, _ = bodies.scrubbed_body(request, self.secrets)
        return replace(request, path=self.text(request.path), headers=self._headers(request.headers), body=body)

    def text(self, text: str) -> str:
        """A URL, or any other text."""

        def hide(pair: re.Match[str]) -> str:
            return f"{pair[1]}={masks.MASK}" if slots.is_private_parameter(pair[1]) else pair[0]

        text = re.sub(r"(?<=://)[^/@\s]+@", f"{masks.MASK}@", slots.QUERY_PAIR.sub(hide, text))
        return self.secrets.overwritten(text.encode(errors="replace")).decode()

    def value(self, value: T, kind: type[T]) -> T:
        """Anything that can be JSON, such as a cassette's steps."""
        return msgspec.json.decode(self.secrets.overwritten(msgspec.json.encode(value)), type=kind)

    def _add(self, values: Iterable[str]) -> None:
        for value in values:
            if len(value) >= SEARCHED_LENGTH and not masks.MASKED.fullmatch(value):
                self.secrets.add(value)

    def _headers(self, headers: Mapping[str, str]) -> dict[str, str]:
        return {
            name: masks.MASK if slots.is_private_header(name) else self.text(value) for name, value in headers.items()
        }

    def _response(self, response: WireResponse) -> WireResponse:
        body, moved = bodies.scrubbed_body(response, self.secrets)
        clean = replace(
            response, headers=self._headers(response.headers), trailers=self._headers(response.trailers), body=body
        )
        if len(body) != len(response.body) or response.waits or response.notation:
            sizes = [end - start for start, end in pairwise(map(moved, accumulate(response.chunks, initial=0)))]
            clean.chunks = list(filter(None, sizes))
            clean.gaps_ms = (
                [gap for gap, size in zip(response.gaps_ms, sizes, strict=False) if size] if sizes else response.gaps_ms
            )
            clean.waits = [replace(wait, at=moved(wait.at)) for wait in response.waits]
            clean.complete_at = response.complete_at and moved(response.complete_at)
        return clean


def scrubbed(cassette: Cassette, known: Iterable[str] = ()) -> Cassette:
    """Raises ValueError if a body is compressed in a way that cannot be undone, or inflates past the limit."""
    scrubber = Scrubber(known)
    for exchange in cassette.exchanges:
        scrubber.learn(exchange)
    rest = scrubber.value(replace(cassette, exchanges=[]), Cassette)
    return replace(rest, exchanges=[scrubber.exchange(exchange) for exchange in cassette.exchanges])


def unpacked(request: WireRequest) -> WireRequest:
    """With its body's `content-encoding` undone."""
    headers = dict(request.headers)
    encoding = headers.pop("content-encoding", None)
    return replace(request, headers=headers, body=decoded(request.body, encoding)) if encoding else request
