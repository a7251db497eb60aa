"""A cassette that grows on disk. Each finished exchange is scrubbed and appended, and a kill loses none.

An exchange is written with NUL as its first byte, which is put right once the rest is on disk. The loader ignores
a last exchange that starts with NUL, so the file opens whenever the writer is killed. The whole file is replaced,
atomically, only for the first exchange, and when an earlier one holds a secret that has only now been recognised.
"""

import asyncio
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from filelock import Timeout
from msgspec.structs import replace

from ocx.harness.cassette import storage
from ocx.harness.cassette.model import FORMAT_VERSION, Cassette, Exchange, empty_recording
from ocx.harness.cassette.scrub import Scrubber, slots
from ocx.harness.cassette.yaml import dump_yaml, end_marker, join_yaml
from ocx.harness.record.index import Index
from ocx.harness.record.lock import cassette_lock
from ocx.runtime.private_files import write_atomically


class _Part(NamedTuple):
    source: Cassette | Exchange
    """The file's head or an exchange, not scrubbed."""
    text: bytes = b""
    """As the file holds it; empty until it is first written."""
    searched: bytes = b""
    """Where a secret that is learned later would show."""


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
        cassette = empty_recording(upstream)
        self._scrubber = Scrubber([*secrets, *slots.in_url(upstream)])
        try:
            if append and path.exists():
                cassette = replace(storage.load(path), version=FORMAT_VERSION)
            for exchange in cassette.exchanges:
                self._scrubber.learn(exchange)
        except BaseException:
            self.close()
            raise
        self._head = replace(cassette, exchanges=[])
        self._parts = [_Part(self._head), *map(_Part, cassette.exchanges)]
        self._index = Index()
        self._forms_applied = 0
        self._left_as: tuple[int, int] | None = None
        """The file's inode and size after our last write."""
        self._lock = asyncio.Lock()

    def close(self) -> None:
        """Let another recorder have the file."""
        self._file_lock.release()

    def __len__(self) -> int:
        """The number of exchanges on disk."""
        return len(self._parts) - 1

    async def add(self, exchange: Exchange) -> None:
        """Raises ValueError or OSError if it cannot be stored. Other streams flow while it is written."""
        async with self._lock:
            await asyncio.to_thread(self._add, exchange)

    def _add(self, exchange: Exchange) -> None:
        if not self._file_lock.is_locked:
            raise ValueError(f"the recording of {self.path} is closed")
        try:
            self._scrubber.learn(exchange)
            self._save(self._scrubbed(exchange))
        except ValueError:
            # It is not kept, but it may have shown a secret that the file holds.
            if len(self) and (stale := self._stale()):
                self._rewrite(stale)
            raise

    def _save(self, new: _Part) -> None:
        stale = self._stale()
        if stale or not self._left_as or self._left_as != _identity(self.path):
            self._rewrite(stale, new)
        else:
            self._append(new, self._left_as)
        self._index.add(new.searched)

    def _stale(self) -> set[int]:
        """The parts that were never scrubbed, or that may hold a secret that was learned since."""
        if not self._left_as:
            return set(range(len(self._parts)))
        forms = list(filter(self._index.may_hold, self._scrubber.forms[self._forms_applied :]))
        return {number for form in forms for number, part in enumerate(self._parts) if form in part.searched}

    def _scrubbed(self, source: Cassette | Exchange) -> _Part:
        with self._scrubber.searches() as searched:
            if isinstance(source, Cassette):
                document = storage.to_document(self._scrubber.value(source, Cassette))
            else:
                alone = replace(self._head, steps=[], exchanges=[self._scrubber.exchange(source)])
                document = storage.to_document(alone)["exchanges"]
        return _Part(source, dump_yaml(document).encode(), b"\0".join(searched))

    def _rewrite(self, stale: set[int], *new: _Part) -> None:
        parts = [self._scrubbed(part.source) if number in stale else part for number, part in enumerate(self._parts)]
        data = join_yaml(parts[0].text, b"exchanges:\n", *(part.text for part in [*parts[1:], *new]))
        _check_size(len(data))
        write_atomically(self.path, data, private=False)
        for number in stale:
            self._index.add(parts[number].searched)
        self._parts, self._left_as = [*parts, *new], _identity(self.path)
        self._forms_applied = len(self._scrubber.forms)

    def _append(self, new: _Part, left_as: tuple[int, int]) -> None:
        inode, size = left_as
        marker = end_marker(self._parts[-1].text)
        start = size - len(marker)
        _check_size(start + len(new.text))
        try:
            _write_at(self.path, start, b"\0" + new.text[1:], sync=True)
            _write_at(self.path, start, new.text[:1])
        except OSError:
            # Neither step needs more room. If they fail too, the file still opens.
            with suppress(OSError):
                os.truncate(self.path, size)
                _write_at(self.path, start, marker)
            raise
        self._parts.append(new)
        self._left_as, self._forms_applied = (inode, start + len(new.text)), len(self._scrubber.forms)


def _write_at(path: Path, offset: int, data: bytes, *, sync: bool = False) -> None:
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)
        file.flush()
        if sync:
            os.fsync(file.fileno())


def _identity(path: Path) -> tuple[int, int] | None:
    """Changes if someone deletes, replaces or edits the file, after which it cannot be appended to."""
    with suppress(FileNotFoundError):
        status = path.stat()
        return status.st_ino, status.st_size
    return None


def _check_size(size: int) -> None:
    if size > storage.CASSETTE_BYTES:
        raise ValueError(f"the cassette would pass its limit of {storage.CASSETTE_BYTES} bytes")
