"""The secrets of a recording, in every spelling. Searching costs the size of the data, however many are known."""

import base64
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from ocx.harness.cassette.scrub.masks import mask

_ANCHOR_BYTES = 8
# Up to this many anchors, a search for each is faster than one look-up at every offset.
_FEW_ANCHORS = 256


class Secrets:
    """A server that rotates a cookie gives a long recording a new secret with each exchange."""

    def __init__(self) -> None:
        self.anchors: list[bytes] = []
        """In the order learned. A secret changes no data that holds none of its anchors."""
        self._known: set[str] = set()
        self._by_anchor: dict[bytes, list[_Secret]] = defaultdict(list)
        self._anchor_sizes: set[int] = set()
        self._searched: list[bytes] | None = None

    def add(self, value: str) -> None:
        if value not in self._known:
            self._known.add(value)
            secret = _Secret(value)
            for anchor in secret.anchors():
                self.anchors.append(anchor)
                self._by_anchor[anchor].append(secret)
                self._anchor_sizes.add(len(anchor))

    @contextmanager
    def searches(self) -> Iterator[list[bytes]]:
        """Collects all the data that is searched inside the block."""
        self._searched = []
        try:
            yield self._searched
        finally:
            self._searched = None

    def overwritten(self, data: bytes) -> bytes:
        """Without each secret as it is, escaped for JSON or a URL, in hex, or in base64."""
        if self._searched is not None:
            self._searched.append(data)
        index = self._by_anchor
        if len(index) <= _FEW_ANCHORS:
            anchors = {anchor for anchor in index if anchor in data}
        else:
            anchors = index.keys() & (data[at : at + size] for size in self._anchor_sizes for at in range(len(data)))
        suspects = {secret for anchor in anchors for secret in index[anchor]}
        # Longest first, since one may hold another.
        for secret in sorted(suspects, key=lambda secret: (-len(secret.value), secret.value)):
            data = secret.overwritten(data)
        return data


class _Secret:
    def __init__(self, value: str) -> None:
        self.value = value
        raw = value.encode(errors="replace")
        blank = mask(len(raw))
        self._encoded = {raw.hex().encode(): blank.hex().encode()}
        for encode in (base64.b64encode, base64.urlsafe_b64encode):
            for skip in range(3):
                # Only whole groups of three bytes encode the same wherever they stand.
                whole = slice(skip, skip + (len(raw) - skip) // 3 * 3)
                self._encoded[encode(raw[whole])] = encode(blank[whole])

    def anchors(self) -> set[bytes]:
        """Each form holds one of these. They come from its end, since secrets of one kind start alike."""
        runs = re.findall(rb"[A-Za-z0-9]+", self.value.encode(errors="replace"))
        never_escaped = max(reversed(runs), key=len, default=b"")
        return {form[-_ANCHOR_BYTES:] for form in (never_escaped, *self._encoded)}

    def overwritten(self, data: bytes) -> bytes:
        data = self._spelled.sub(lambda found: mask(len(found[0])), data)
        for form, replacement in self._encoded.items():
            data = data.replace(form, replacement)
        return data

    @cached_property
    def _spelled(self) -> re.Pattern[bytes]:
        # A match that may open with backslashes is not tried again from each backslash of a run.
        start = b"" if self.value[0].isascii() and self.value[0].isalnum() else rb"(?!(?<=\\)\\\\)"
        return re.compile(start + b"".join(map(_spellings, re.findall(r"\\+|.", self.value, re.DOTALL))))


def _spellings(piece: str) -> bytes:
    """The pattern for one character, or for a run of backslashes."""
    if piece[0] == "\\":
        return rb"(?:\\(?:u005[cC])?|%%5[cC]){%d,%d}" % (len(piece), 16 * len(piece))
    plain = re.escape(piece.encode(errors="replace"))
    if piece.isascii() and piece.isalnum():
        return plain
    escapes = {"\n": rb"|\\++n", " ": rb"|\+"}.get(piece, b"")
    return rb"(?:\\*+%b|(?i:%%%02x|\\++u%04x)%b)" % (plain, ord(piece), ord(piece), escapes)
