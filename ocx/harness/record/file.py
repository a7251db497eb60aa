"""A cassette that grows on disk. Each finished exchange is scrubbed and saved atomically, so a kill loses none."""

import asyncio
from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import NamedTuple

from filelock import Timeout
from msgspec.structs import replace

from ocx.harness.cassette import storage
from ocx.harness.cassette.model import FORMAT_VERSION, Cassette, Exchange, Provenance
from ocx.harness.cassette.scrub import Scrubber, slots
from ocx.harness.cassette.yaml import dump_yaml, join_yaml
from ocx.harness.record.lock import cassette_lock
from ocx.runtime.private_files import write_atomically


class _Entry(NamedTuple):
    exchange: Exchange
    """As it came, not scrubbed."""
    text: bytes = b""
    """As the file holds it; empty until it is first written."""
    searched: bytes = b""
    """All that scrubbing it searched, inflated frames and joined deltas included."""


class Recording:
    """The one writer of a cassette, from its construction to `close`."""

    def __init__(self, path: Path, upstream: str, *, append: bool = False, secrets: Iterable[str] = ()) -> None:
        """With `append`, what the file holds is kept. The file is not touched before the first exchange.

        Raises ValueError if another recorder has the file, and CassetteError if it cannot be appended to.
        """
        self.path = path
        self._file_lock = cassette_lock(path)
        try:
            self._file_lock.acquire(blocking=False)
        except Timeout:
            raise ValueError(f"{path} is being written by another recorder. Stop it, or name another file.") from None
        provenance = Provenance("recorded", upstream.partition("?")[0].rstrip("/"), date.today().isoformat())
        self._cassette = Cassette(version=FORMAT_VERSION, provenance=provenance)
        try:
            if append and path.exists():
                self._cassette = replace(storage.load(path), version=FORMAT_VERSION)
        except BaseException:
            self.close()
            raise
        self._scrubber = Scrubber([*secrets, *slots.in_url(upstream)])
        self._entries = [_Entry(exchange) for exchange in self._cassette.exchanges]
        self._anchors_applied = 0
        self._lock = asyncio.Lock()

    def close(self) -> None:
        """Let another recorder have the file."""
        self._file_lock.release()

    def __len__(self) -> int:
        return len(self._entries)

    async def add(self, exchange: Exchange) -> None:
        """Raises ValueError or OSError if it cannot be stored. Other streams flow while it is written."""
        async with self._lock:
            await asyncio.to_thread(self._add, exchange)

    def _add(self, exchange: Exchange) -> None:
        try:
            self._scrubber.learn(exchange)
            self._save([*self._entries, _Entry(exchange)])
        except ValueError:
            # It is not kept, but it may have shown a secret that the file holds.
            if self._entries and len(self._scrubber.secrets.anchors) > self._anchors_applied:
                self._save(self._entries)
            raise

    def _save(self, entries: list[_Entry]) -> None:
        anchors = self._scrubber.secrets.anchors
        new_anchors = anchors[self._anchors_applied :]
        entries = [self._current(entry, new_anchors) for entry in entries]
        head = storage.to_document(self._scrubber.value(replace(self._cassette, exchanges=[]), Cassette))
        data = join_yaml(dump_yaml(head).encode(), b"exchanges:\n", *(entry.text for entry in entries))
        if len(data) > storage.CASSETTE_BYTES:
            raise ValueError(f"the cassette would pass its limit of {storage.CASSETTE_BYTES} bytes")
        write_atomically(self.path, data, private=False)
        self._entries, self._anchors_applied = entries, len(anchors)

    def _current(self, entry: _Entry, new_anchors: list[bytes]) -> _Entry:
        """An earlier exchange may hold a secret that has only now been recognised."""
        if entry.text and not any(anchor in entry.searched for anchor in new_anchors):
            return entry
        with self._scrubber.secrets.searches() as searched:
            clean = self._scrubber.exchange(entry.exchange)
        document = storage.to_document(replace(self._cassette, steps=[], exchanges=[clean]))
        return _Entry(entry.exchange, dump_yaml(document["exchanges"]).encode(), b"".join(searched))
