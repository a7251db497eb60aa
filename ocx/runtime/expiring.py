"""A bounded table in process memory. An entry goes when it has been idle too long, or is the oldest of too many."""

import math
import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Expiring(Generic[K, V]):
    """Holds each value for `seconds` after it was last put or got, within a count and a total weight."""

    def __init__(self, clock: Callable[[], float], seconds: float, entries: int, weight: float = math.inf) -> None:
        self._clock = clock
        self._seconds = seconds
        self._most_entries = entries
        self._most_weight = weight
        self._weight = 0
        self._entries: OrderedDict[K, tuple[float, int, V]] = OrderedDict()
        # Event loops in several threads share the process's tables.
        self._lock = threading.RLock()

    def get(self, key: K) -> V | None:
        """The value, which counts as used."""
        with self._lock:
            self._trim()
            if entry := self._entries.get(key):
                self.put(key, entry[2], entry[1])
            return entry[2] if entry else None

    def peek(self, key: K) -> V | None:
        """The value, which expires no later for it."""
        with self._lock:
            self._trim()
            return self._entries[key][2] if key in self._entries else None

    def items(self) -> list[tuple[K, V]]:
        with self._lock:
            self._trim()
            return [(key, value) for key, (_, _, value) in self._entries.items()]

    def put(self, key: K, value: V, weight: int = 0) -> bool:
        """Say whether the value is held. One that could never fit pushes nothing out."""
        if weight > self._most_weight:
            return False
        with self._lock:
            self.drop(key)
            self._entries[key] = (self._clock(), weight, value)
            self._weight += weight
            self._trim()
        return True

    def drop(self, key: K) -> None:
        with self._lock:
            if entry := self._entries.pop(key, None):
                self._weight -= entry[1]

    def _trim(self) -> None:
        while self._entries:
            key, (used, _, _) = next(iter(self._entries.items()))
            fits = len(self._entries) <= self._most_entries and self._weight <= self._most_weight
            if fits and self._clock() - used < self._seconds:
                return
            self.drop(key)
