"""Stored logins. One private file names them all, and holds each credential or the keyring slot that does.

Replacing that file is the only step that changes what is stored. A slot is filled before the file names it, is never
rewritten, and is emptied after the file drops it: so a crash loses nothing, and readers need no lock.
"""

import asyncio
import codecs
import os
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from ocx.contract.credential import Credential
from ocx.contract.errors import AppError
from ocx.contract.shape import Shape, StrictShape
from ocx.runtime.private_files import config_dir, write_atomically

if TYPE_CHECKING:
    from filelock import BaseFileLock

Refresh = Callable[[Credential], Awaitable[Credential]]

_VERSION = 1
_KEYRING_SERVICE = "ocx"
_WRITE_LOCK_SECONDS = 60
_POLL_SECONDS = 0.02
# How long a refresh goes on after its caller is cancelled: the provider may have spent the old token already.
_GRACE_SECONDS = 10.0

# The event loop holds its tasks weakly.
_refreshes: set[asyncio.Task[Credential | None]] = set()
# A slot never changes, so one visit to the keyring serves every store on the same file.
_slots_read: dict[Path, dict[str, Credential]] = {}


class _Entry(StrictShape):
    login: int
    """The same through refreshes and renames, and new with each `put`."""
    held: Credential | str
    """The credential, or its slot in the keyring."""


class _Versioned(Shape):
    version: int


class _Index(StrictShape):
    version: int
    entries: dict[str, _Entry]
    dropped: list[str] = []
    """Slots that may still hold an old secret. Each write tries to empty them."""


class CredentialStore:
    """Credentials by provider name. All methods but `fresh` may block. A storage failure is `CONFIG_INVALID`."""

    def __init__(self, folder: Path | None = None) -> None:
        self.path = (folder or config_dir()) / "credentials.json"
        self._decoded: tuple[bytes, _Index] | None = None

    def names(self) -> list[str]:
        return sorted(self._read().entries)

    def get(self, name: str) -> Credential | None:
        return self._find(name)[1]

    def put(self, name: str, credential: Credential) -> None:
        self._read()  # Nothing enters the keyring for a file that we cannot write.
        entry = _Entry(int.from_bytes(os.urandom(6)), _hold(credential))
        with self._edit() as index:
            index.entries[name] = entry

    def delete(self, name: str) -> bool:
        """Forget a credential, and say whether there was one."""
        if name not in self._read().entries:
            return False
        with self._edit() as index:
            return index.entries.pop(name, None) is not None

    def rename(self, old: str, new: str) -> bool:
        """Move a credential, and say whether it moved. If `new` has one already, both stay."""
        if old not in self._read().entries:
            return False
        with self._edit() as index:
            movable = old in index.entries and new not in index.entries
            if movable:
                index.entries[new] = index.entries.pop(old)
            return movable

    async def fresh(
        self, name: str, refresh: Refresh, *, margin: float, rejected: str | None = None
    ) -> Credential | None:
        """The credential, refreshed first if it can be and it expires within `margin` seconds or was `rejected`.

        Tasks and processes share one refresh. Cancellation returns at once, while a refresh that has begun gets a
        few seconds more to be stored.
        """
        while True:
            entry, credential = await self._find_without_blocking(name)
            if not (entry and credential and _is_due(credential, margin, rejected)):
                return credential
            with ExitStack() as locked:
                lock = await self._lock_login(entry.login)
                locked.callback(lock.release)
                latest, credential = await self._find_without_blocking(name)
                if not (latest and credential and latest.login == entry.login):
                    continue
                if latest != entry:  # Refreshed while we waited.
                    return credential
                task = asyncio.create_task(self._refresh(entry, credential, refresh, locked.pop_all()))
            if renewed := await _wait_with_grace(task):
                return renewed

    async def _refresh(self, entry: _Entry, old: Credential, refresh: Refresh, locked: ExitStack) -> Credential | None:
        with locked:
            new = await refresh(old)
            if not new.refresh_token:  # In OAuth, an answer without one leaves the old one valid.
                new = msgspec.structs.replace(new, refresh_token=old.refresh_token)
            # The thread takes over the lock, so that no cancellation frees it before the write is done.
            stored = asyncio.get_running_loop().run_in_executor(None, self._renew, entry, new, locked.pop_all())
        return new if await asyncio.shield(stored) else None

    def _renew(self, entry: _Entry, credential: Credential, locked: ExitStack) -> bool:
        """Store a refresh's result, unless the user logged out, or in again, meanwhile."""
        with locked:
            held = _hold(credential)
            with self._edit() as index:
                names = [name for name, other in index.entries.items() if other.login == entry.login]
                index.entries.update(dict.fromkeys(names, _Entry(entry.login, held)))
                if not names and isinstance(held, str):
                    index.dropped.append(held)
            return bool(names)

    async def _find_without_blocking(self, name: str) -> tuple[_Entry | None, Credential | None]:
        entry = self._read().entries.get(name)
        if entry is None:
            return None, None
        known = _slots_read.get(self.path, {}).get(entry.held) if isinstance(entry.held, str) else entry.held
        return (entry, known) if known else await asyncio.to_thread(self._find, name)

    def _find(self, name: str) -> tuple[_Entry | None, Credential | None]:
        missed = None
        # A second look, because a writer may empty the slot between our reading the file and the keyring.
        while (entry := self._read().entries.get(name)) and entry != missed:
            if not isinstance(entry.held, str):
                return entry, entry.held
            if credential := _read_slot(entry.held, name):
                named = _slots_of(self._read())
                kept = {slot: known for slot, known in _slots_read.get(self.path, {}).items() if slot in named}
                _slots_read[self.path] = kept | {entry.held: credential}
                return entry, credential
            missed = entry
        return None, None

    def _read(self) -> _Index:
        # The bytes are compared: two quick writes can leave the same size, time and inode.
        try:
            data = self.path.read_bytes()
        except FileNotFoundError:
            return _Index(_VERSION, {})
        except OSError as error:
            raise self._unusable(f"cannot be read: {error.strerror}.") from error
        decoded = self._decoded
        if decoded is None or decoded[0] != data:
            decoded = self._decoded = data, self._decode(data.removeprefix(codecs.BOM_UTF8))
        return decoded[1]

    def _decode(self, data: bytes) -> _Index:
        # The decoder's error may quote the file, so ours does not chain it.
        with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
            if msgspec.json.decode(data, type=_Versioned).version > _VERSION:
                raise self._unusable("was written by a newer ocx. Upgrade ocx to use it.")
            return msgspec.json.decode(data, type=_Index)
        raise self._unusable("is damaged. Repair it, or move it away and log in again.")

    @contextmanager
    def _edit(self) -> Iterator[_Index]:
        """A copy of the index, stored when the block ends. Other writers wait."""
        with self._writing(), self._lock("write").acquire(timeout=_WRITE_LOCK_SECONDS, poll_interval=_POLL_SECONDS):
            before = self._read()
            index = _Index(_VERSION, dict(before.entries), [slot for slot in before.dropped if not _empty_slot(slot)])
            yield index
            index.dropped.extend(_slots_of(before) - _slots_of(index))
            write_atomically(self.path, msgspec.json.format(msgspec.json.encode(index)) + b"\n", private=True)
        for slot in index.dropped:
            _empty_slot(slot)

    async def _lock_login(self, login: int) -> "BaseFileLock":
        with self._writing():
            # A lock file cannot be removed safely, so logins share a bounded set of them.
            lock = await asyncio.to_thread(self._lock, f"refresh-{login % 4096:03x}")
            while True:
                with suppress(TimeoutError):
                    lock.acquire(blocking=False)
                    return lock
                await asyncio.sleep(_POLL_SECONDS)

    def _lock(self, purpose: str) -> "BaseFileLock":
        from filelock import FileLock

        folder = self.path.parent / "locks"
        folder.parent.mkdir(0o700, parents=True, exist_ok=True)
        folder.mkdir(0o700, exist_ok=True)
        return FileLock(folder / f"credentials-{purpose}.lock", mode=0o600, thread_local=False)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except TimeoutError as error:
            raise self._unusable("is locked by another process.") from error
        except OSError as error:
            raise self._unusable(f"cannot be written: {error.strerror}.") from error

    def _unusable(self, why: str) -> AppError:
        return AppError("CONFIG_INVALID", f"The credential file {self.path} {why}")


def _is_due(credential: Credential, margin: float, rejected: str | None) -> bool:
    expiring = credential.expires_at is not None and credential.expires_at - time.time() <= margin
    return bool(credential.refresh_token) and (expiring or credential.token == rejected)


async def _wait_with_grace(task: asyncio.Task[Credential | None]) -> Credential | None:
    _refreshes.add(task)
    task.add_done_callback(_refreshes.discard)
    try:
        await asyncio.wait([task])
    except asyncio.CancelledError:
        task.get_loop().call_later(_GRACE_SECONDS, task.cancel)
        task.add_done_callback(lambda _: task.cancelled() or task.exception())  # Nobody is left to hear a failure.
        raise
    return task.result()


def _slots_of(index: _Index) -> set[str]:
    return {entry.held for entry in index.entries.values() if isinstance(entry.held, str)}


# Keyring backends raise whatever their platform does (D-Bus, Win32), so these three catch every exception.


def _hold(credential: Credential) -> Credential | str:
    """A new keyring slot with the credential in it, or the credential itself when no keyring keeps it."""
    slot, text = os.urandom(16).hex(), msgspec.json.encode(credential).decode()
    # What we could not read back, such as a number among the details, would make the whole file damaged.
    msgspec.json.decode(text, type=Credential)
    with suppress(Exception):
        import keyring

        keyring.set_password(_KEYRING_SERVICE, slot, text)
        if keyring.get_password(_KEYRING_SERVICE, slot) == text:  # The null backend accepts and forgets.
            return slot
    _empty_slot(slot)
    return credential


def _read_slot(slot: str, name: str) -> Credential | None:
    with suppress(Exception):
        import keyring

        text = keyring.get_password(_KEYRING_SERVICE, slot)
        return None if text is None else msgspec.json.decode(text, type=Credential)
    raise AppError(
        "CONFIG_INVALID",
        f"The credential for {name!r} is in the OS keyring, which cannot be read. "
        "Unlock the keyring, install the keyring extra, or log in again.",
    )


def _empty_slot(slot: str) -> bool:
    with suppress(Exception):
        import keyring

        if keyring.get_password(_KEYRING_SERVICE, slot) is not None:
            keyring.delete_password(_KEYRING_SERVICE, slot)
        return True
    return False
