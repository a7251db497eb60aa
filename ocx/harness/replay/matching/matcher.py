"""Choosing the recorded exchange for a request.

Three look-ups are tried in turn, each dearer than the last: by the request's bytes, by its meaning, and by its meaning
once it is scrubbed as its recording was. Equal requests get their answers in the recorded order.
"""

import threading
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from urllib.parse import urlsplit

from msgspec.structs import replace

from ocx.harness.cassette.model import Cassette, Exchange, Provenance, WireRequest, WireResponse
from ocx.harness.cassette.scrub import Scrubber, masks, unpacked
from ocx.harness.replay.matching.index import Entry, Index, Queue
from ocx.harness.replay.matching.miss import Explanation, Miss, Redaction, address, explain, explain_repeat
from ocx.harness.replay.matching.request_key import RequestKey
from ocx.harness.replay.matching.settings import Matching
from ocx.harness.replay.matching.wildcards import SECRET, fits

__all__ = ["ExchangeMatcher", "Miss"]

_DEFAULT = Matching()
_REMEMBERED = 32


class ExchangeMatcher:
    """The exchanges of some cassettes, and how often each has been played."""

    def __init__(
        self,
        cassettes: Iterable[tuple[str, Cassette]],
        *,
        repeats: bool,
        matching: Matching = _DEFAULT,
        secrets: Iterable[str] = (),
        test: str = "",
    ) -> None:
        """With `repeats`, a request that comes more often than it was recorded gets its last answer again.

        `secrets` are further values to mask. With `test`, the exchanges that this test recorded are preferred.
        """
        self._repeats, self._matching, self._secrets, self._test = repeats, matching, tuple(secrets), test
        self._entries: list[Entry] = []
        self._own, self._others = Index(), Index()
        self._origins: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._open_addresses: set[tuple[str, str]] = set()
        # A key that an earlier request carried in a header may turn up in the text of one that misses.
        self._recent: deque[Exchange] = deque(maxlen=_REMEMBERED)
        self._has_played_a_mask = False
        self._lock = threading.Lock()
        for name, cassette in cassettes:
            for number, exchange in enumerate(cassette.exchanges, 1):
                requests = _spellings(exchange.request, cassette.provenance)
                self._enter(f"exchange {number} of {name}", exchange, requests, cassette.provenance.kind)

    def add(self, exchange: Exchange) -> None:
        """Makes an exchange that was just recorded, and is not scrubbed, playable."""
        with self._lock:
            self._recent.append(replace(exchange, response=WireResponse(headers=exchange.response.headers)))
            self._enter("an exchange of this run", exchange, [unpacked(exchange.request)], "")

    def unplayed(self) -> list[str]:
        """A line for each exchange that was never played, unless it is optional or another test's."""
        return [
            f"{entry.name} ({address(Redaction(self._secrets).key(entry.keys[0]))})"
            for entry in self._entries
            if not (entry.played or entry.exchange.optional)
            and (not self._test or entry.exchange.test in ("", self._test))
        ]

    def find(self, request: WireRequest, *, spend: bool = True) -> Exchange:
        """Raises `Miss`. Unless it is spent, the exchange is still the next for such a request."""
        with self._lock:
            self._recent.append(Exchange(request=replace(request, body=b""), response=WireResponse()))
            try:
                entry = self._choose(RequestKey(unpacked(request), self._matching))
            except (ValueError, RecursionError) as error:
                raise Miss(f"the request's body cannot be read: {error}") from None
            entry.played += spend
            self._has_played_a_mask = self._has_played_a_mask or _holds_a_mask(entry.exchange.response)
            return entry.exchange

    def _enter(self, name: str, exchange: Exchange, requests: list[WireRequest], source: str) -> None:
        keys = [RequestKey(request, self._matching, source) for request in requests]
        self._entries.append(entry := Entry(len(self._entries), name, exchange, keys))
        (self._own if self._test and exchange.test == self._test else self._others).add(entry)
        for key in keys:
            self._origins[key.method, key.path].add(key.origin(whole=True) or SECRET)
            if SECRET in key.path:
                self._open_addresses.add((key.method, key.path))

    def _choose(self, seen: RequestKey) -> Entry:
        spent: list[list[Queue]] = []
        for index in (self._own, self._others):
            for queues in filter(None, self._fitting(index, seen)):
                if fresh := [entry for queue in queues if (entry := queue.fresh())]:
                    return min(fresh, key=_number)
                spent.append(queues)
            if spent and self._repeats:
                return max((queue.entries[-1] for queue in spent[0]), key=_number)
        known_address = bool(spent) or self._knows(seen)
        raise Miss(partial(self._explain, seen, spent), known_address=known_address)

    def _fitting(self, index: Index, seen: RequestKey) -> Iterator[list[Queue]]:
        if not index.is_empty:
            yield from index.same_bytes(seen)
            yield from index.same_meaning(seen)
            clean = Redaction(self._secrets).key(seen)
            if (clean.request.path, clean.request.body) != (seen.request.path, seen.request.body):
                yield from index.same_meaning(clean)
            if self._has_played_a_mask:
                yield from index.echoes(seen)

    def _knows(self, seen: RequestKey) -> bool:
        asked, origin = (seen.method, seen.path), seen.origin(whole=True)
        addresses = [asked, *(each for each in self._open_addresses if fits(list(each), list(asked)))]
        return any(
            not origin or origin in origins or any(fits(each, origin) for each in origins)
            for each in addresses
            if (origins := self._origins.get(each))
        )

    def _explain(self, seen: RequestKey, spent: list[list[Queue]]) -> Explanation:
        redaction = Redaction(self._secrets, tuple(self._recent))
        try:
            if played := {entry for queues in spent for queue in queues for entry in queue.entries}:
                return explain_repeat(max(played, key=_number), len(played), redaction)
            return explain(seen, self._entries, redaction, repeats=self._repeats)
        except (ValueError, RecursionError) as error:
            return Explanation(f"no recorded request matches, and the request's body cannot be read: {error}")


def _holds_a_mask(response: WireResponse) -> bool:
    texts = [*response.headers.values(), response.body.decode("latin-1")]
    return any(masks.MASK in text or masks.DIGITS in text for text in texts)


def _number(entry: Entry) -> int:
    return entry.number


def _spellings(request: WireRequest, provenance: Provenance) -> list[WireRequest]:
    """A stored request as a client may send it. One that was stored without its origin has to be completed."""
    if provenance.kind == "authored" and request.body:
        # Nothing has scrubbed a file that was written by hand.
        with suppress(ValueError):
            return [Scrubber().request(request)]
    if request.origin:
        return [request]
    if provenance.kind == "imported" and (host := request.headers.get("host")) and masks.MASK not in host:
        return [replace(request, origin=f"{SECRET}://{host.removesuffix(':443').removesuffix(':80')}")]
    upstream = (provenance.source or "").partition(" ")[0]
    if provenance.kind == "recorded" and "://" in upstream and (prefix := urlsplit(upstream).path.rstrip("/")):
        return [request, replace(request, path=prefix + request.path)]
    return [request]
