"""The one step that every write path takes. Credentials go, and a model's content stays.

- A *slot* is a credential's place, such as a header or a field of a tool's settings. It is always masked.
- A *secret* is a value from a slot, or one that looks like a key. It is removed everywhere, also from content.
  Only long values are looked for, since people use keys such as `k`.
- A *guess* is a value that may be private: an account's id from a header such as `openai-organization`, or a value
  under a name such as `key` whose looks do not settle it. It is removed everywhere but from content.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import accumulate, pairwise
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from ocx.harness.cassette.bodies import decoded
from ocx.harness.cassette.model import Cassette, Exchange, WireRequest, WireResponse
from ocx.harness.cassette.scrub import formats, masks, names, slots, values
from ocx.harness.cassette.scrub.bodies import Body
from ocx.harness.cassette.scrub.secrets import Secrets

T = TypeVar("T")

SEARCHED_LENGTH = 12
_USERINFO = re.compile(r"(?<=://)[^/]*@")


class Scrubber:
    """Let it `learn` every exchange first: a token that one of them hands out may be echoed in any other."""

    def __init__(self, known: Iterable[str] = ()) -> None:
        self.forms: list[bytes] = []
        """What all that it has learned looks like in the data that `searches` collects, in the order learned."""
        self.secrets, self._guesses = Secrets(), Secrets()
        self._add(self.secrets, known)

    def learn(self, exchange: Exchange) -> None:
        """Note the exchange's secrets. Raises ValueError if a body cannot be unpacked."""
        request, response = exchange.request, exchange.response
        url = request.origin + request.path
        found = list(slots.url_slots(_bytes(url)))
        texts = [url]
        for headers in (request.headers, response.headers, response.trailers):
            for name, value in headers.items():
                texts.append(value)
                found += slots.header_slots(name, _bytes(value))
                if names.is_private_header(name) and not names.is_credential_header(name):
                    self._add(self._guesses, filter(values.is_identifier, [value]))
        self._add(self.secrets, formats.keys_in(_bytes("\n".join(texts))))
        self._note((slot.secrets, slot.verdict) for slot in found)
        self._note(Body(response).secrets())
        self._note(Body(unpacked(request)).secrets())

    def exchange(self, exchange: Exchange) -> Exchange:
        """The exchange as it may be stored."""
        return replace(exchange, request=self.request(exchange.request), response=self._response(exchange.response))

    def request(self, request: WireRequest) -> WireRequest:
        """The request as it may be stored."""
        request = unpacked(request)
        body, _ = Body(request).scrubbed(self.secrets, self._guesses)
        origin = self.secrets.overwritten(_bytes(_USERINFO.sub("", request.origin))).decode()
        headers = _resized(self._headers(request.headers, is_read=False), request.body, body)
        in_headers = (slots.header_slots(name, _bytes(value)) for name, value in request.headers.items())
        known = {secret for found in in_headers for slot in found for secret in slot.secrets}
        target = _bytes(request.path)
        path = self._line(target, slots.url_slots(target, request.origin, known), is_read=False)
        return replace(request, origin=origin, path=path, headers=headers, body=body)

    def text(self, text: str) -> str:
        """A URL, or any other text."""
        return self._line(_bytes(text), slots.url_slots(_bytes(text)), is_read=False)

    def value(self, value: T, kind: type[T]) -> T:
        """Anything that can be JSON, such as a cassette's steps."""
        return msgspec.json.decode(self.secrets.overwritten(msgspec.json.encode(value)), type=kind)

    @contextmanager
    def searches(self) -> Iterator[list[bytes]]:
        """Collects what is left of all that is scrubbed in the block, inflated frames and joined deltas included."""
        with self.secrets.searches() as searched:
            yield searched

    def _note(self, found: Iterable[tuple[Iterable[str], values.Verdict]]) -> None:
        for texts, verdict in found:
            self._add(self.secrets if verdict == "secret" else self._guesses, texts)

    def _add(self, to: Secrets, texts: Iterable[str]) -> None:
        # At its edge, one of these could be the syntax of the JSON around it.
        for value in (value.rstrip("\\").strip('"') for value in texts):
            is_mask = masks.MASKED.fullmatch(value) or value.startswith(masks.MASK)
            if len(value) >= SEARCHED_LENGTH and not is_mask:
                self.forms += to.add(value)

    def _headers(self, headers: Mapping[str, str], *, is_read: bool) -> dict[str, str]:
        return {
            name: self._line(_bytes(value), slots.header_slots(name, _bytes(value)), is_read=is_read)
            for name, value in headers.items()
        }

    def _line(self, data: bytes, found: Iterable[slots.Slot], *, is_read: bool) -> str:
        parts, done = [], 0
        for (start, end), mask in slots.masked(data, found, is_read=is_read):
            # Outside a body, the length need not be kept.
            parts += [data[done:start], mask.rstrip(b"x") if mask.startswith(masks.MASK.encode()) else mask]
            done = end
        clean = self.secrets.overwritten(b"".join([*parts, data[done:]]), is_read=is_read)
        return self._guesses.overwritten(clean).decode(errors="replace")

    def _response(self, response: WireResponse) -> WireResponse:
        body, moved = Body(response).scrubbed(self.secrets, self._guesses)
        headers = _resized(self._headers(response.headers, is_read=True), response.body, body)
        clean = replace(response, headers=headers, trailers=self._headers(response.trailers, is_read=True), body=body)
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


def _resized(headers: dict[str, str], old: bytes, new: bytes) -> dict[str, str]:
    return headers | {"content-length": str(len(new))} if headers.get("content-length") == str(len(old)) else headers


def _bytes(text: str) -> bytes:
    return text.encode(errors="replace")
