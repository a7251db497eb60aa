"""Which conversation a turn belongs to, and what the process remembers of it. No token or thread header is kept."""

import hmac
import os
import re
import time
from collections.abc import Callable, Iterable, Mapping
from hashlib import sha256
from typing import Any

from ocx.adapters.cursor.blobs import Blobs
from ocx.adapters.cursor.checkpoints import Checkpoints, Owner, Transcript
from ocx.contract.request import Request
from ocx.protos.cursor import agent_pb2 as pb
from ocx.runtime.expiring import Expiring
from ocx.runtime.turn import Access

_ID = re.compile(r"[\w-]{1,128}", re.ASCII)
_HOUR = 3600
_MOST_THREADS = 2048
_MOST_HEADER_BYTES = 512


class Memory:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.checkpoints = Checkpoints(clock)
        self.recovered = Expiring[str, str](clock, _HOUR, _MOST_THREADS)
        """A thread's conversation id, after its first one had to be given up."""
        self.totals = Expiring[str, int](clock, _HOUR, _MOST_THREADS)
        """A conversation's last context size."""
        self._key = os.urandom(32)

    def thread_owner(self, incoming: Mapping[str, str]) -> str | None:
        if parent := incoming.get("x-codex-parent-thread-id", "").strip():
            return f"thread:{parent}"
        desktop = [incoming.get(name, "").strip() for name in ("session-id", "thread-id")]
        if all(0 < len(value) <= _MOST_HEADER_BYTES for value in desktop):
            return "desktop:" + hmac.new(self._key, "\n".join(desktop).encode(), sha256).hexdigest()
        return None


MEMORY = Memory()
"""The process's: a conversation outlives the adapter object that began it."""


class Conversation:
    """One turn's view of its conversation."""

    def __init__(
        self, memory: Memory, request: Request, access: Access, model: str, notices: Iterable[str] = ()
    ) -> None:
        self._memory = memory
        self._request = request
        self._model = model
        self._account = _hash(access.token or "")
        self._transcript = Transcript(request.messages, notices)
        owner = memory.thread_owner(access.incoming)
        self.thread = owner and _hash(self._account, owner)

        remembered, self._ref, fresh = _read_state(request.state)
        threaded = self.thread and (memory.recovered.get(self.thread) or f"cursor_{self.thread}")
        known = remembered or threaded
        self.id = known or _new_id()
        if request.purpose == "compaction":
            memory.totals.drop(self._total_key)
            memory.checkpoints.forget(self.id, self._account)
        if fresh or request.purpose:
            self.restart()
        else:
            self.resumption = memory.checkpoints.find(self._owner, self._transcript, self._ref) if known else None
            self._ref = self.resumption.ref if self.resumption else self._ref

    @property
    def last_total(self) -> int | None:
        return self._memory.totals.get(self._total_key)

    def restart(self) -> None:
        """Leave the conversation for a new one, with a full replay."""
        self.id, self._ref, self.resumption = _new_id(), None, None
        if self.thread and not self._request.purpose:
            self._memory.recovered.put(self.thread, self.id)

    def conclude(
        self, total: int, answer: str, checkpoint: pb.ConversationStateStructure | None, blobs: Blobs
    ) -> dict[str, Any] | None:
        """Remember a finished turn, and give the state for the next. Without a new checkpoint the last one stays."""
        if self._request.purpose:
            return None if self._request.purpose == "compaction" else self._request.state
        checkpoints = self._memory.checkpoints
        if total:
            self._memory.totals.put(self._total_key, total)
        ref = self.resumption.ref if self.resumption else None
        if checkpoint is not None and (
            new := checkpoints.keep(self._owner, self._transcript, answer, checkpoint, blobs)
        ):
            if self._ref:
                checkpoints.forget(self.id, self._account, self._ref)
            ref = new
        return {"cursor": {"conversationId": self.id} | ({"checkpoint": ref} if ref else {})}

    @property
    def _owner(self) -> Owner:
        return Owner(self.id, self._account, self._model)

    @property
    def _total_key(self) -> str:
        return f"{self._account}:{self.id}"


def _read_state(state: Mapping[str, Any] | None) -> tuple[str | None, str | None, bool]:
    """The conversation id, the checkpoint ref, and whether a fresh start is forced. Other wires' state is ignored."""
    ours = (state or {}).get("cursor")
    if not isinstance(ours, dict):
        return None, None, False
    conversation, ref = ours.get("conversationId"), ours.get("checkpoint")
    valid = isinstance(conversation, str) and _ID.fullmatch(conversation)
    return conversation if valid else None, None if ref is None else str(ref), ours.get("fresh") is True


def _hash(*parts: str) -> str:
    return sha256("\n".join(parts).encode()).hexdigest()[:32]


def _new_id() -> str:
    return f"cursor_{os.urandom(16).hex()}"
