"""Finding the stored requests that fit a live one, at a cost that does not grow with their number.

There are two indexes. The first goes by the address and the body's bytes, and needs no parsing. The second goes by
meaning, and is built only when the first has failed. In it, a request with a wildcard cannot be found by its text, so
it is filed under its rarest word, which every request that fits it must hold.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ocx.harness.cassette.model import Exchange
from ocx.harness.replay.matching.request_key import RequestKey
from ocx.harness.replay.matching.wildcards import SECRET, fits, fits_as_echo, masked_spans, words

_Spans = tuple[tuple[int, int], ...]
_EVERY_ORIGIN = _EVERY_SELECTOR = "*"


@dataclass(eq=False)
class Entry:
    """A stored exchange, and how often it has been played."""

    number: int
    name: str
    exchange: Exchange
    keys: list[RequestKey]
    """Its request, under each path that it may be asked for."""
    played: int = 0


@dataclass
class Queue:
    """Entries with equal requests, in the recorded order."""

    entries: list[Entry] = field(default_factory=list)
    _next: int = 0

    def fresh(self) -> Entry | None:
        """The first that has not been played."""
        while self._next < len(self.entries) and self.entries[self._next].played:
            self._next += 1
        return self.entries[self._next] if self._next < len(self.entries) else None


_ByOrigin = dict[tuple[str, str], Queue]
"""By the origin, and by the headers that select an answer."""


class Index:
    """Some entries. Each look-up gives lists of queues: the closest fit first, and equally close ones together."""

    def __init__(self) -> None:
        self.is_empty = True
        self._waiting_for_bytes: list[Entry] = []
        self._waiting_for_meaning: list[Entry] = []
        self._by_bytes: dict[tuple[str, int], dict[_Spans, dict[bytes, _ByOrigin]]] = defaultdict(dict)
        self._by_meaning: dict[str, _ByOrigin] = {}
        self._meanings: dict[str, Any] = {}
        self._by_word: dict[str, list[tuple[str, Any]]] = defaultdict(list)
        self._word_counts: Counter[str] = Counter()
        self._open_origins: set[str] = set()

    def add(self, entry: Entry) -> None:
        """Costs nothing until the next look-up."""
        self.is_empty = False
        self._waiting_for_bytes.append(entry)
        self._waiting_for_meaning.append(entry)

    def same_bytes(self, seen: RequestKey) -> Iterator[list[Queue]]:
        """The entries whose body is the very same, or differs only where a secret was overwritten."""
        for entry in _taken(self._waiting_for_bytes):
            for key in entry.keys:
                body = key.request.body
                spans = tuple(masked_spans(body.decode("latin-1")))
                bodies = self._by_bytes[_spelled(key.address), len(body)].setdefault(spans, {})
                self._file(bodies.setdefault(_outside(body, spans), {}), key, entry)
        body = seen.request.body
        layouts = self._by_bytes.get((_spelled(seen.address), len(body)), {})
        for spans in sorted(layouts, key=lambda spans: sum(end - start for start, end in spans)):
            yield self._queues(layouts[spans].get(_outside(body, spans), {}), seen)

    def same_meaning(self, seen: RequestKey) -> Iterator[list[Queue]]:
        """The entries whose request means the same."""
        self._index_meanings()
        if with_body := seen.with_body:
            # Requests that are sent side by side arrive in any order, and each should get its own answer.
            yield self._queues(self._by_meaning.get(_spelled(with_body), {}), seen)
        yield self._queues(self._by_meaning.get(_spelled(seen.meaning), {}), seen)
        if self._by_word:
            candidates = [each for word in ("", *words(seen.meaning)) for each in self._by_word.get(word, ())]
            fitting: dict[int, list[Queue]] = defaultdict(list)
            for text, meaning in candidates:
                if fits(meaning, seen.meaning):
                    fitting[len(text) - text.count(SECRET)] += self._queues(self._by_meaning[text], seen)
            # The more of it is spelled out, the closer the fit.
            yield from (fitting[size] for size in sorted(fitting, reverse=True))

    def echoes(self, seen: RequestKey) -> Iterator[list[Queue]]:
        """The entries that hold real text where the live request holds a mask. This is rare, and has no index."""
        if SECRET in _spelled(seen.meaning):
            self._index_meanings()
            texts = (text for text, meaning in self._meanings.items() if fits_as_echo(meaning, seen.meaning))
            yield [queue for text in texts for queue in self._queues(self._by_meaning[text], seen)]

    def _index_meanings(self) -> None:
        with_wildcards = []
        for entry in _taken(self._waiting_for_meaning):
            for key in entry.keys:
                text = _spelled(key.meaning)
                if SECRET in text and text not in self._by_meaning:
                    with_wildcards.append((text, key.meaning, found := words(key.meaning)))
                    self._word_counts.update(found)
                self._meanings[text] = key.meaning
                self._file(self._by_meaning.setdefault(text, {}), key, entry)
                if with_body := key.with_body:
                    self._file(self._by_meaning.setdefault(_spelled(with_body), {}), key, entry)
        for text, meaning, found in with_wildcards:
            self._by_word[min(found, key=self._word_counts.__getitem__, default="")].append((text, meaning))

    def _file(self, queues: _ByOrigin, key: RequestKey, entry: Entry) -> None:
        origin = key.origin() or SECRET
        if SECRET in origin:
            self._open_origins.add(origin)
        for name in (origin, _EVERY_ORIGIN):
            for selector in (_spelled(key.selectors), _EVERY_SELECTOR) if key.selectors else ("",):
                queues.setdefault((name, selector), Queue()).entries.append(entry)

    def _queues(self, queues: _ByOrigin, seen: RequestKey) -> list[Queue]:
        origin = seen.origin()
        names = {origin, *(each for each in self._open_origins if fits(each, origin))} if origin else {_EVERY_ORIGIN}
        # A selector counts only if both requests have one, but a request that is like the live one comes first.
        for selector in (_spelled(seen.selectors), "") if seen.selectors else ("", _EVERY_SELECTOR):
            if found := [queues[name, selector] for name in names if (name, selector) in queues]:
                return found
        return []


def _taken(waiting: list[Entry]) -> list[Entry]:
    taken, waiting[:] = waiting[:], []
    return taken


def _spelled(value: Any) -> str:
    return json.dumps(value, sort_keys=True, ensure_ascii=False)


def _outside(body: bytes, spans: _Spans) -> bytes:
    edges = [0, *(edge for span in spans for edge in span), len(body)]
    return b"".join(body[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
