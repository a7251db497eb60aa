"""The secrets of a recording, in every spelling. Searching costs the size of the data, however many are known.

Data and secrets are first folded, which undoes their escapes. Each folded form of a secret is filed under one of its
grams, which are runs of eight bytes. Only a secret whose form is in the folded data is then searched for in earnest.
"""

import base64
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import chain

from ocx.harness.cassette.scrub.masks import mask, mask_like

GRAM_BYTES = 8
# Up to this many forms, a search for each is faster than one look-up at every offset.
_FEW_FORMS = 64
_ASCII_ESCAPE = re.compile(rb"\\u00([0-7][0-9a-fA-F])|%([0-9a-fA-F]{2})")
_WIDE_ESCAPE = re.compile(rb"\\u(?!00[0-7])[0-9a-fA-F]{4}")
_ALIKE = bytes.maketrans(b"\n\r\t+", b"nrt ")
_DROPPED = b"\\" + bytes(range(0x80, 0x100))


def grams(data: bytes, step: int = 1) -> Iterator[int]:
    """Each run of eight bytes that starts at a multiple of `step`, which must divide eight, as a number."""
    views = (memoryview(data)[skip:] for skip in range(0, GRAM_BYTES, step))
    return chain.from_iterable(view[: len(view) - len(view) % GRAM_BYTES].cast("Q") for view in views)


def _folded(data: bytes) -> list[bytes]:
    """What only looks like an escape may be part of a secret, so the data is given both ways."""
    plain = _ASCII_ESCAPE.sub(lambda found: bytes([int(found[1] or found[2], 16)]), _WIDE_ESCAPE.sub(b"", data))
    return [each.translate(_ALIKE, _DROPPED) for each in ([data] if plain == data else [data, plain])]


class Secrets:
    """A server that rotates a cookie gives a long recording a new secret with each exchange."""

    def __init__(self) -> None:
        self._known: set[str] = set()
        self._owners: dict[bytes, list[_Secret]] = defaultdict(list)
        self._by_gram: dict[int, list[bytes]] = {}
        self._too_short: list[bytes] = []
        self._searched: list[bytes] | None = None

    def add(self, value: str) -> set[bytes]:
        """Search for this value from now on, and give its forms if it is new.

        A secret changes no data that, once folded, holds none of its forms.
        """
        if value in self._known:
            return set()
        self._known.add(value)
        secret = _Secret(value)
        forms = secret.forms()
        for form in forms:
            self._owners[form].append(secret)
            if len(form) < GRAM_BYTES:
                self._too_short.append(form)
            elif len(self._owners[form]) == 1:
                # Secrets of one kind share their start or their end, and must not all be filed under that.
                gram = next((gram for gram in grams(form) if gram not in self._by_gram), None)
                gram = gram or min(grams(form), key=lambda gram: len(self._by_gram.get(gram, ())))
                self._by_gram.setdefault(gram, []).append(form)
        return forms

    @contextmanager
    def searches(self) -> Iterator[list[bytes]]:
        """Collects, folded, what is left of all the data that is searched inside the block."""
        self._searched = []
        try:
            yield self._searched
        finally:
            self._searched = None

    def overwritten(self, data: bytes, *, is_read: bool = True) -> bytes:
        """Without each secret as it is, escaped for JSON or a URL, in hex, or in base64. The length stays."""
        if not self._known and self._searched is None:
            return data
        folded = b"\0".join(_folded(data))
        forms: Iterable[bytes] = self._owners
        if len(self._owners) > _FEW_FORMS:
            present = filter(self._by_gram.__contains__, grams(folded))
            forms = [*self._too_short, *(form for gram in set(present) for form in self._by_gram[gram])]
        suspects = {secret for form in forms if form in folded for secret in self._owners[form]}
        # Longest first, since one may hold another.
        for secret in sorted(suspects, key=lambda secret: (-len(secret.raw), secret.raw)):
            data = secret.overwritten(data, is_read=is_read)
        if self._searched is not None:
            self._searched += _folded(data) if suspects else [folded]
        return data


class _Secret:
    def __init__(self, value: str) -> None:
        self._value = value
        self.raw = raw = value.encode(errors="replace")
        blank = mask(len(raw))
        self._encoded = {raw.hex().encode(): blank.hex().encode()}
        for encode in (base64.b64encode, base64.urlsafe_b64encode):
            for skip in range(3):
                # Only whole groups of three bytes encode the same wherever they stand.
                whole = slice(skip, skip + (len(raw) - skip) // 3 * 3)
                self._encoded[encode(raw[whole])] = encode(blank[whole])

    def forms(self) -> set[bytes]:
        return {form for spelling in (self.raw, *self._encoded) for form in _folded(spelling)}

    def overwritten(self, data: bytes, *, is_read: bool) -> bytes:
        def hide(found: re.Match[bytes]) -> bytes:
            if found.string.endswith(b"\\", 0, found.start()) and found[0][0] in b"bfnrt":
                return found[0][:1] + mask(len(found[0]) - 1)  # Its first letter may end an escape of JSON.
            return mask_like(found[0], is_read=is_read)[: len(found[0])]

        if self.raw in data and b"\\" + self.raw not in data and b"\\" not in self.raw:
            data = data.replace(self.raw, mask_like(self.raw, is_read=is_read)[: len(self.raw)])
        # The pattern is slow to compile, and most secrets are never escaped.
        if any(form in folded for folded in _folded(data) for form in _folded(self.raw)):
            data = self._spelled.sub(hide, data)
        for form, replacement in self._encoded.items():
            data = data.replace(form, replacement)
        return data

    @cached_property
    def _spelled(self) -> re.Pattern[bytes]:
        # A match that may open with backslashes is not tried again from each backslash of a run.
        start = b"" if self.raw[:1].isalnum() else rb"(?!(?<=\\)\\\\)"
        return re.compile(start + b"".join(map(_spellings, re.findall(r"\\+|.", self._value, re.DOTALL))))


def _spellings(piece: str) -> bytes:
    """The pattern for one character, or for a run of backslashes."""
    if piece[0] == "\\":
        return rb"(?:\\(?:u005[cC])?|%%5[cC]){%d,%d}" % (len(piece), 16 * len(piece))
    raw = piece.encode(errors="replace")
    if raw.isalnum():
        return raw
    escapes = {"\n": rb"|\\++n", "\r": rb"|\\++r", "\t": rb"|\\++t", " ": rb"|\+"}.get(piece, b"")
    percent = b"".join(b"%%%02x" % byte for byte in raw)
    return rb"(?:\\*+%b|(?i:%b|\\++u%04x)%b)" % (re.escape(raw), percent, ord(piece), escapes)
