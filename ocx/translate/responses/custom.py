"""A custom (freeform) tool as a function of one string. The caller sees that string, never the JSON around it."""

import json
import re
from typing import Any

import msgspec

from ocx.runtime.payloads import UNREADABLE, SurrogateJoiner, rejoin

CUSTOM_PARAMETERS: dict[str, Any] = {
    "type": "object",
    "properties": {"input": {"type": "string", "description": "The tool's whole input, as plain text."}},
    "required": ["input"],
    "additionalProperties": False,
}

_OPENING = re.compile(r'\s*\{\s*"input"\s*:\s*"')
_LONGEST_OPENING = 256
_WHOLE_CHARACTERS = re.compile(r'(?:[^"\\]++|\\u[0-9a-fA-F]{4}|\\["\\/bfnrt])*+')
_LONGEST_ESCAPE = len(r"\u0000")


def custom_description(spec: dict[str, Any]) -> str:
    """The tool's description and its grammar, for which a function has no field."""
    description = str(spec.get("description") or "")
    match spec.get("format"):
        case {"syntax": str(syntax), "definition": str(grammar)}:
            return f"{description}\n\n`input` must follow this {syntax} grammar:\n{grammar}".lstrip()
    return description


def wrap_input(text: str) -> str:
    """A custom call's input as function arguments."""
    return msgspec.json.encode({"input": text}).decode()


def unwrap_input(arguments: str) -> str:
    """The input in a function's arguments. Where a model left the wrapper out, they are the input."""
    try:
        match json.loads(arguments, strict=False):
            case {"input": str(text)}:
                return rejoin(text)
    except UNREADABLE:
        pass
    return arguments


def is_cut_off(arguments: str) -> bool:
    """Whether the arguments open the wrapper and do not close it, so that the input is not safe to run."""
    return bool(_OPENING.match(arguments)) and unwrap_input(arguments) is arguments


class InputStream:
    """Unwraps arguments as they arrive. The results of `feed`, then of `rest`, join to the whole input."""

    def __init__(self) -> None:
        self._pending = ""
        self._opened = self._closed = False
        self._joiner = SurrogateJoiner()
        self._given = 0

    def feed(self, fragment: str) -> str:
        if self._closed:
            return ""
        pending = self._pending + fragment
        if not self._opened:
            if not (opening := _OPENING.match(pending)):
                self._pending, self._closed = pending, len(pending) > _LONGEST_OPENING
                return ""
            self._opened, pending = True, pending[opening.end() :]
        whole = _WHOLE_CHARACTERS.match(pending)
        end = whole.end() if whole else 0
        self._pending = pending[end:]
        self._closed = self._pending.startswith('"') or len(self._pending) >= _LONGEST_ESCAPE
        text = self._joiner.feed(json.loads(f'"{pending[:end]}"', strict=False))
        self._given += len(text)
        return text

    def rest(self, whole_input: str) -> str:
        """What `feed` has not given of the input that `unwrap_input` found in the whole arguments."""
        rest, self._given = whole_input[self._given :], len(whole_input)
        return rest
