"""Choosing the recorded exchange for a request. A miss names the nearest one and the real mismatch."""

import json
from collections import Counter
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import cached_property
from typing import Any

from ocx.harness.cassette.model import Cassette, Exchange, WireRequest, WireResponse, json_response
from ocx.harness.cassette.scrub import Scrubber
from ocx.harness.replay.matching import Matching
from ocx.harness.replay.request_key import key_differences, request_key

_SHOWN = 10
_DEFAULT = Matching()


class Miss(Exception):
    """No recorded request means the same."""

    def __init__(self, message: str, nearest: Any = None, *, known_address: bool = False) -> None:
        super().__init__(message)
        self.known_address = known_address
        """Whether some exchange has the request's method, host and path."""
        # A status that no SDK retries, in the error shape that they all show.
        self.response = json_response(
            {"error": {"type": "ocx_miss", "message": f"ocx: {message}", "nearest": nearest}}, 400
        )


class _Entry:
    def __init__(self, name: str, exchange: Exchange, *, authored: bool) -> None:
        self.name = name
        self.exchange = exchange
        # An authored exchange that spells out no request takes any at its address.
        self.matches_any = authored and not exchange.request.body

    @cached_property
    def key(self) -> dict[str, Any]:
        return request_key(self.exchange.request)

    def differences(self, seen: dict[str, Any]) -> list[str]:
        keys = ("method", "path") if self.matches_any else seen.keys()
        return list(key_differences({key: self.key[key] for key in keys}, {key: seen[key] for key in keys}))

    def is_at(self, request: WireRequest) -> bool:
        return not request.origin or self.exchange.request.origin in ("", request.origin)

    def matches(self, seen: dict[str, Any]) -> bool:
        return not self.differences(seen) if self.matches_any else self.key == seen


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
        """With `repeats`, a request that comes more often than it was recorded gets its last answer again."""
        self._entries = [
            _Entry(f"exchange {number} of {name}", exchange, authored=cassette.provenance.kind == "authored")
            for name, cassette in cassettes
            for number, exchange in enumerate(cassette.exchanges, 1)
        ]
        self._repeats = repeats
        self._played: Counter[_Entry] = Counter()
        self._matching, self._secrets, self._test = matching, tuple(secrets), test

    def add(self, exchange: Exchange) -> None:
        """Makes an exchange that was just recorded playable."""
        scrubber = Scrubber(self._secrets)
        scrubber.learn(exchange)
        self._entries.append(_Entry("a new exchange", scrubber.exchange(exchange), authored=False))

    def unplayed(self) -> list[str]:
        """A line for each exchange of this test that was never played and is not optional."""
        return [
            f"{entry.name} ({entry.key['method']} {entry.key['path']})"
            for entry in self._entries
            if not (self._played[entry] or entry.exchange.optional)
            and (not self._test or entry.exchange.test in ("", self._test))
        ]

    def find(self, request: WireRequest, *, spend: bool = True) -> Exchange:
        """Raises `Miss`. Unless it is spent, the exchange is still the next for such a request."""
        scrubber = Scrubber(self._secrets)
        try:
            scrubber.learn(Exchange(request=request, response=WireResponse()))
            clean = scrubber.request(request)
            seen = request_key(clean)
        except (ValueError, RecursionError) as error:
            raise Miss(f"the request's body cannot be read: {error}") from None
        fitting = [entry for entry in self._entries if entry.matches(seen) and entry.is_at(request)]
        if not fitting:
            miss = self._miss(seen)
            miss.known_address = any(
                entry.is_at(request) and all(entry.key[part] == seen[part] for part in ("method", "path"))
                for entry in self._entries
            )
            raise miss
        # Of requests that differ only in their ids, the very same one comes first.
        fresh = sorted(
            (entry for entry in fitting if not self._played[entry]),
            key=lambda entry: (entry.exchange.test != self._test, entry.exchange.request.body != clean.body),
        )
        if not (fresh or self._repeats):
            times = f"{len(fitting)} time{'s' * (len(fitting) > 1)}"
            raise Miss(
                f"{seen['method']} {seen['path']} matches {fitting[-1].name}, but was recorded only {times}.",
                known_address=True,
            )
        entry = fresh[0] if fresh else fitting[-1]
        self._played[entry] += spend
        return entry.exchange

    def _miss(self, seen: dict[str, Any]) -> Miss:
        said = f"no recorded request matches {seen['method']} {seen['path']}."
        if not self._entries:
            return Miss(f"{said} Nothing has been recorded.")
        spelled = json.dumps(seen)[-2000:]

        def distance(entry: _Entry) -> tuple[bool, int, float]:
            likeness = SequenceMatcher(None, json.dumps(entry.key)[-2000:], spelled).quick_ratio()
            return entry.key["path"] != seen["path"], len(entry.differences(seen)), -likeness

        nearest = min(self._entries, key=distance)
        found = nearest.differences(seen)
        more = [f"and {len(found) - _SHOWN} more"] if len(found) > _SHOWN else []
        address = f"{nearest.key['method']} {nearest.key['path']}"
        lines = [f"{said} The nearest is {nearest.name} ({address}), which differs in:", *found[:_SHOWN], *more]
        return Miss(
            "\n  ".join(lines), json.loads(json.dumps(nearest.key, ensure_ascii=False).encode(errors="replace"))
        )
