"""Thought signatures, kept on disk for clients that drop them. The cache is private, bounded, and never fails a turn.

Each conversation has a file of its own, so that processes which share the folder keep one another's entries.
"""

import logging
import re
import threading
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from hashlib import sha256

import msgspec

from ocx.contract import events as ev
from ocx.contract.answer import fold
from ocx.contract.content import content_parts_to_text
from ocx.contract.limits import MIB
from ocx.contract.request import Request, ToolCallPart
from ocx.runtime.payloads import UNREADABLE
from ocx.runtime.private_files import config_dir, write_atomically
from ocx.translate.names import digest, flat_name
from ocx.translate.threads import thread_of

LIFETIME_SECONDS = 3600
SESSION_KEYS, SESSION_BYTES = 512, 2 * MIB
SESSIONS, TOTAL_BYTES = 1024, 64 * MIB

_BASE64 = re.compile(r"[A-Za-z0-9+/_=-]+")
# Other wires put item ids where a signature goes, and Google cannot decode them.
_ITEM_ID = re.compile(r"(?:fc|ctc|tsc|call|rs|msg|resp|toolu)_")
_log = logging.getLogger("ocx")
_writing = threading.Lock()


def usable(signature: str | None) -> str | None:
    return signature if signature and _BASE64.fullmatch(signature) and not _ITEM_ID.match(signature) else None


def session_id(request: Request, incoming: Mapping[str, str]) -> str:
    """A thread id comes first, since compaction changes the first user text."""
    openings = (content_parts_to_text(message.content) for message in request.messages if message.role == "user")
    anchor = thread_of(incoming) or request.prompt_cache_key
    hashed = sha256((anchor or next(openings, "")).encode(errors="replace")).digest()
    return f"-{int.from_bytes(hashed[:8]) & (2**63 - 1)}"


def call_keys(call: ToolCallPart) -> tuple[str, str]:
    """A key that tells repeats of a call apart, then one that outlives a client's rewriting of ids."""
    meaning = sha256(msgspec.json.encode([flat_name(call), call.arguments], order="sorted")).hexdigest()[:32]
    return digest(f"{call.id} {meaning}", 0)[:32], meaning


class SignedCalls:
    """Follows a turn's events for calls that have a signature."""

    def __init__(self) -> None:
        self._open: dict[str, list[ev.Event]] = {}

    def among(self, events: Iterable[ev.Event]) -> dict[str, str]:
        """The signatures of the calls that end in these events, by call key."""
        ended: list[ev.Event] = []
        for event in events:
            if isinstance(event, ev.ToolCallStart) and usable(event.signature):
                self._open[event.id] = [event]
            elif isinstance(event, ev.ToolCallDelta) and event.id in self._open:
                self._open[event.id].append(event)
            elif isinstance(event, ev.ToolCallEnd) and event.id in self._open:
                ended += [*self._open.pop(event.id), event]
        return {key: call.signature or "" for call in fold(ended).calls for key in call_keys(call)}


class SignatureFile:
    """One conversation's signatures by call key, oldest first. Every method blocks."""

    def __init__(self, *scope: str | None) -> None:
        self._path = config_dir() / "thought-signatures" / f"{sha256(repr(scope).encode()).hexdigest()}.json"

    def load(self) -> dict[str, str]:
        with suppress(OSError, *UNREADABLE):
            status = self._path.stat()
            if time.time() - status.st_mtime < LIFETIME_SECONDS and status.st_size <= 2 * SESSION_BYTES:
                return msgspec.json.decode(self._path.read_bytes(), type=dict[str, str])
        return {}

    def add(self, signatures: Mapping[str, str]) -> None:
        with _writing:
            older = [(key, value) for key, value in self.load().items() if key not in signatures]
            fitting = [(key, value) for key, value in signatures.items() if len(value) <= SESSION_BYTES]
            kept = [*older, *fitting][-SESSION_KEYS:]
            size = sum(len(value) for _, value in kept)
            while size > SESSION_BYTES:
                size -= len(kept.pop(0)[1])
            try:
                self._path.parent.parent.mkdir(0o700, parents=True, exist_ok=True)
                write_atomically(self._path, msgspec.json.encode(dict(kept)), private=True)
                self._prune()
            except OSError as error:
                _log.warning("Thought signatures cannot be saved in %s: %s", self._path.parent, error.strerror)

    def clear(self) -> None:
        with _writing, suppress(OSError):
            self._path.unlink()

    def _prune(self) -> None:
        files = []
        for path in self._path.parent.glob("*.json"):
            with suppress(FileNotFoundError):  # Another process may be pruning too.
                status = path.stat()
                files.append((path == self._path, status.st_mtime, status.st_size, path))
        total, oldest = 0, time.time() - LIFETIME_SECONDS
        for rank, (_, written, size, path) in enumerate(sorted(files, reverse=True)):
            total += size
            if rank >= SESSIONS or total > TOTAL_BYTES or written < oldest:
                path.unlink(missing_ok=True)
