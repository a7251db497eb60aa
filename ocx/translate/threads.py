"""Which of a client's conversations a request belongs to, by the headers that Codex and its kin send."""

from collections.abc import Mapping

_HEADERS = ("thread-id", "x-codex-parent-thread-id", "session-id", "session_id")


def thread_of(incoming: Mapping[str, str]) -> str | None:
    return next(filter(None, map(incoming.get, _HEADERS)), None)
