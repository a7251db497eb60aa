"""Replies that hold half a surrogate pair, as a JavaScript subject's do when it splits or cuts a string."""

import json
import re
from typing import Any

import msgspec

from ocx.harness.subjects.protocol import Reply

_REPLY = msgspec.json.Decoder(Reply)
_ESCAPED_HALF = re.compile(rb"\\u[dD][89a-fA-F]")


class ReplyDecoder:
    """A half that ends a delta waits for the next delta of that call. Any other half becomes U+FFFD."""

    def __init__(self) -> None:
        self._waiting: dict[str, str] = {}

    def decode(self, line: bytes) -> Reply:
        """Raises ValueError or RecursionError."""
        try:
            return _REPLY.decode(line)
        except msgspec.DecodeError:
            if not _ESCAPED_HALF.search(line):
                raise
        reply = json.loads(line)
        if isinstance(reply, dict) and isinstance(event := reply.get("event"), dict):
            self._join(event, repr((reply.get("id"), event.get("type"), event.get("id"))))
        halves = json.dumps(reply, ensure_ascii=False).encode("utf-16", "surrogatepass")
        return _REPLY.decode(halves.decode("utf-16", "replace"))

    def _join(self, event: dict[str, Any], stream: str) -> None:
        field = "arguments" if "arguments" in event else "text"
        if isinstance(event.get(field), str):
            event[field] = text = self._waiting.pop(stream, "") + event[field]
            if "\ud800" <= text[-1:] <= "\udbff":
                event[field], self._waiting[stream] = text[:-1], text[-1]
