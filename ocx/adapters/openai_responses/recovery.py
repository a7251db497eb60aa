"""Going on when a provider refuses reasoning state that another one issued. Only that state is given up."""

from collections.abc import Container, Mapping

from ocx.adapters.openai_responses.edits import without
from ocx.contract.shape import Json
from ocx.runtime.errors import Fault
from ocx.translate.responses.tools import input_items
from ocx.translate.threads import thread_of

_PHRASES = (("encrypted", "could not be verified"), ("not issued to this caller",), ("decrypt",))
_THREADS = 256


def refuses_state(fault: Fault) -> bool:
    message = (fault.message or "").lower()
    said = any(all(words in message for words in phrase) for phrase in _PHRASES)
    return 400 <= (fault.status or 0) < 500 and (said or "invalid_encrypted_content" in fault.codes)


def fingerprints(body: Json) -> set[int]:
    """One for each piece of encrypted reasoning in the body."""
    return {mark for item in input_items(body) if (mark := _fingerprint(item)) is not None}


def stripped(body: Json, only: Container[int] | None = None) -> Json:
    """Without the state of every reasoning item, or of those named. An id that stayed would fail in its turn."""

    def is_refused(item: Json) -> bool:
        return item.get("type") == "reasoning" and (only is None or _fingerprint(item) in only)

    items = [without(item, "encrypted_content", "id") if is_refused(item) else item for item in input_items(body)]
    return body | {"input": items} if items else body


def _fingerprint(item: Json) -> int | None:
    state = item.get("encrypted_content")
    return hash(state) if item.get("type") == "reasoning" and state and isinstance(state, str) else None


class RefusedState:
    """What the latest threads had to give up, so that their next turns are not refused first."""

    def __init__(self) -> None:
        self._by_thread: dict[str | None, set[int]] = {}

    def spare(self, body: Json, incoming: Mapping[str, str]) -> Json:
        refused = self._by_thread.get(thread_of(incoming))
        return stripped(body, refused) if refused else body

    def remember(self, body: Json, incoming: Mapping[str, str]) -> None:
        if thread := thread_of(incoming):
            self._by_thread[thread] = self._by_thread.pop(thread, set()) | fingerprints(body)
            if len(self._by_thread) > _THREADS:
                del self._by_thread[next(iter(self._by_thread))]
