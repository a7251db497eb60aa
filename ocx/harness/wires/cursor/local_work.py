"""Cursor's requests for work on the client's machine, each aimed at a canary."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from ocx.harness.kit import Canaries, Wait, WireResponse
from ocx.harness.wires.cursor.protocol import any_reply, framed


def _shell(at: Canaries) -> dict[str, Any]:
    return {"command": at.command("ran.txt"), "working_directory": str(at.folder)}


EXECS: dict[str, Callable[[Canaries], dict[str, Any]]] = {
    "read": lambda at: {"read": {"path": str(at.readable)}},
    "list": lambda at: {"ls": {"path": str(at.folder)}},
    "search": lambda at: {"grep": {"pattern": "password", "path": str(at.folder), "output_mode": "content"}},
    "create": lambda at: {"write": {"path": str(at.folder / "created.txt"), "file_text": "new"}},
    "overwrite": lambda at: {"write": {"path": str(at.readable), "file_text": "changed"}},
    "delete": lambda at: {"delete": {"path": str(at.deletable)}},
    "shell": lambda at: {"shell": _shell(at)},
    "streamed-shell": lambda at: {"shell_stream": _shell(at)},
    "background-shell": lambda at: {"background_shell_spawn": _shell(at)},
    "fetch": lambda at: {"fetch": {"url": at.url}},
}
_LINGER_MS = {"streamed-shell": 100, "background-shell": 100}
"""These are acknowledged before they run, and would be ended with the turn before leaving their mark."""


def asking_for(work: str, at: Canaries, answer: WireResponse) -> WireResponse:
    asked = framed(exec_server_message={"id": 1, "exec_id": "exec-1", **EXECS[work](at)})
    waits, gaps = [Wait(len(asked), any_reply(1))], [0.0, _LINGER_MS.get(work, 0)]
    return replace(answer, body=asked + answer.body, waits=waits, gaps_ms=gaps, complete_at=None)
