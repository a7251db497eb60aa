"""Whether a new secret may be in what was recorded before it, in a time that does not grow with the recording.

The index holds the eight bytes at every fourth offset. Wherever a text lies in the data, one of its first four
offsets is such an offset, and then the index holds the grams at that offset and at every fourth one after it.
"""

import sys
from array import array
from collections import defaultdict

from ocx.harness.cassette.scrub.secrets import GRAM_BYTES, grams

_STEP = 4
_BUCKETS = 65_521
_SLICE_BYTES = 1 << 20


class Index:
    """It may say yes wrongly, but never no. It takes up to twice the memory of the data; a set would take twenty."""

    def __init__(self) -> None:
        self._buckets: dict[int, array[int]] = defaultdict(lambda: array("Q"))
        self._waiting: list[bytes] = []

    def add(self, data: bytes) -> None:
        """The work is put off until the next question, which a recording with one key never asks."""
        self._waiting.append(data)

    def may_hold(self, text: bytes) -> bool:
        """Whether any of the data may hold this text."""
        while self._waiting:
            data = self._waiting.pop()
            for start in range(0, len(data), _SLICE_BYTES):
                for gram in set(grams(data[start : start + _SLICE_BYTES + GRAM_BYTES], _STEP)):
                    self._buckets[gram % _BUCKETS].append(gram)
        offsets = range(len(text) - GRAM_BYTES + 1)
        return any(all(self._has(text[at : at + GRAM_BYTES]) for at in offsets[skip::_STEP]) for skip in range(_STEP))

    def _has(self, run: bytes) -> bool:
        bucket = self._buckets.get(int.from_bytes(run, sys.byteorder) % _BUCKETS)
        return bucket is not None and run in bucket.tobytes()
