"""One response's numbered SSE frames and snapshots. A delta costs one encoded string and one template."""

import os
import time
from typing import Any, Protocol

import msgspec

from ocx.contract.events import Error, Event, Usage
from ocx.contract.shape import Json

HEARTBEAT = b'event: response.heartbeat\ndata: {"type":"response.heartbeat"}\n\n'
"""An event, since Codex's idle timer does not count comments."""
END = b"data: [DONE]\n\n"

_encode = msgspec.json.Encoder().encode


class Rendering(Protocol):
    """An adapter's events as Responses frames, with exactly one terminal."""

    ended: bool
    error: Error | None
    """Why it failed, if it did."""

    def feed(self, event: Event) -> bytes: ...

    def keep_alive(self) -> bytes: ...

    def whole(self) -> bytes:
        """The finished response, for a client that does not stream."""


def new_id(prefix: str) -> str:
    return f"{prefix}_{os.urandom(16).hex()}"


def new_response(body: Json) -> Json:
    """The first snapshot of the answer to this request."""
    return {
        "id": new_id("resp"),
        "object": "response",
        "created_at": int(time.time()),
        "status": "in_progress",
        "model": body.get("model"),
        "output": [],
        "error": None,
        "incomplete_details": None,
        "usage": None,
        "parallel_tool_calls": body.get("parallel_tool_calls") is not False,
        "tool_choice": body.get("tool_choice") or "auto",
        "tools": body.get("tools") or [],
    }


def usage_of(usage: Usage | None) -> Json | None:
    """Codex refuses a response whose usage lacks any of these."""
    if usage is None:
        return None
    cached = {"cached_tokens": usage.cached_input_tokens or 0, "cache_write_tokens": usage.cache_write_tokens or 0}
    return {
        "input_tokens": usage.input_tokens,
        "input_tokens_details": cached,
        "output_tokens": usage.output_tokens,
        "output_tokens_details": {"reasoning_tokens": usage.reasoning_tokens or 0},
        "total_tokens": usage.input_tokens + usage.output_tokens,
    }


class Frames:
    def __init__(self, first_number: int = 0) -> None:
        self._number = first_number - 1
        self._written: list[bytes] = []

    def write(self, name: str, /, **fields: Any) -> None:
        self._number += 1
        kind = f"response.{name}"
        data = _encode({"type": kind, "sequence_number": self._number, **fields})
        self._written.append(b"event: %b\ndata: %b\n\n" % (kind.encode(), data))

    def write_raw(self, frame: bytes) -> None:
        self._written.append(frame)

    def delta(self, template: bytes, text: str) -> bytes:
        """The next frame, which is returned and not kept."""
        self._number += 1
        return template % (self._number, _encode(text))

    def take(self) -> bytes:
        written, self._written = self._written, []
        return b"".join(written)


def delta_template(name: str, place: Json) -> bytes:
    """`place` holds our own ids and indexes, and so no percent sign."""
    head = _encode({"type": f"response.{name}", **place})[:-1]
    return b'event: response.%b\ndata: %b,"sequence_number":%%d,"delta":%%b}\n\n' % (name.encode(), head)
