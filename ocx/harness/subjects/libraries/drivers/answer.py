"""A library's answer as the protocol's events.

A driver reports deltas as they come, and then the library's final message. What the deltas have already told is not
told again, so a streamed answer and an unstreamed one end in the same way.
"""

import json
from collections.abc import Callable, Iterable
from typing import Any
from uuid import uuid4

# The words with which libraries end a turn. Any other word tells a caller that the answer is not a normal one.
_FINISHES = {
    "stop": "stop end_turn stop_sequence completed complete eos tool_calls tool_call tool_use function_call",
    "length": "length max_tokens max_output_tokens model_length model_context_window_exceeded",
    "content_filter": "content_filter content_filtered refusal safety recitation blocklist prohibited_content spii "
    "image_safety guardrail_intervened",
}
_BY_WORD = {word: finish for finish, words in _FINISHES.items() for word in words.split()}


class Reported(Exception):
    """A provider's failure that the library hands over as a value, and does not raise."""


def finish_of(word: str | None) -> str:
    """A library that returns with no finish reason and no error has, for its caller, ended normally."""
    return _BY_WORD.get(str(word).lower(), "incomplete") if word else "stop"


class Answer:
    """The events of one turn."""

    def __init__(self, emit: Callable[[dict[str, Any]], None]) -> None:
        self.emit = emit
        self._told: dict[str, list[str]] = {"text": [], "thinking": []}
        self._opaque: set[str] = set()
        self._released = False

    def add(self, parts: Iterable[dict[str, Any]]) -> None:
        """Report pieces of a stream, each shaped as a message's part. Calls wait for the final message."""
        for part in parts:
            kind, text = part["type"], part.get("text") or ""
            if kind not in self._told:
                continue
            self._told[kind].append(text)
            signature = self._new(part.get("signature"))
            if kind == "text" and (text or signature):
                self.emit({"type": "text_delta", "text": text, "signature": signature, "phase": part.get("phase")})
            elif text:
                self.emit({"type": "thinking_delta", "text": text})
            if kind == "thinking" and signature:
                self.emit({"type": "thinking_signature", "signature": signature})
            if data := self._new(part.get("redacted")):
                self.emit({"type": "redacted_thinking", "data": data})

    def end(self, parts: list[dict[str, Any]], word: str | None, usage: dict[str, Any] | None) -> None:
        """Report the final message. `word` is the library's finish reason.

        A finish reason tells a caller which calls to run: all after a normal end, all but the one that a token limit
        has cut, and otherwise none. A call's part says `runs` where the library itself tells.
        """
        if word in ("error", "failed"):
            raise Reported(f"The finish reason is `{word}`.")
        finish = finish_of(word)
        last_call = next((part for part in reversed(parts) if part["type"] == "tool_call"), None)
        skip = {kind: len("".join(told)) for kind, told in self._told.items()}
        for kind, told in self._told.items():
            if not "".join(part.get("text") or "" for part in parts if part["type"] == kind).startswith("".join(told)):
                skip[kind] = -1  # The caller has shown the deltas, and this is no continuation of them.
        for part in parts:
            if (kind := part["type"]) == "tool_call":
                if part.get("runs", finish == "stop" or (finish == "length" and part is not last_call)):
                    self._release(part)
            elif skip[kind] < 0:
                self.add([{**part, "text": ""}])
            else:
                text = part.get("text") or ""
                self.add([{**part, "text": text[skip[kind] :]}])
                skip[kind] = max(0, skip[kind] - len(text))
        counts = {name: count for name, count in (usage or {}).items() if isinstance(count, int)}
        self.emit(
            {
                "type": "done",
                "finish": "tool_calls" if finish == "stop" and self._released else finish,
                "usage": {"inputTokens": 0, "outputTokens": 0, **counts} if counts else None,
            }
        )

    def _release(self, part: dict[str, Any]) -> None:
        self._released = True
        call = {"id": part["id"] or f"call_{uuid4().hex}"}  # The protocol needs an id, also where a wire has none.
        arguments = part["arguments"]
        text = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
        json.loads(text.strip() or "{}")  # A caller who is handed text parses it, and cannot run what does not parse.
        self.emit({"type": "tool_call_start", **call, "name": part["name"] or "", "signature": part.get("signature")})
        self.emit({"type": "tool_call_delta", **call, "arguments": text})
        self.emit({"type": "tool_call_end", **call})

    def _new(self, value: str | None) -> str | None:
        if not value or value in self._opaque:
            return None
        self._opaque.add(value)
        return value


def usage(total_in: Any, total_out: Any, cached: Any = None, written: Any = None, reasoning: Any = None) -> Any:
    """Token counts under the protocol's names. Libraries write 0 for a detail that they do not know."""
    details = {"cachedInputTokens": cached, "cacheWriteTokens": written, "reasoningTokens": reasoning}
    return {"inputTokens": total_in, "outputTokens": total_out} | {name: n for name, n in details.items() if n}


def dig(value: Any, *path: str) -> Any:
    """An attribute or key some levels down, or None. Libraries leave out whatever the provider left out."""
    for name in path:
        value = value.get(name) if isinstance(value, dict) else getattr(value, name, None)
    return value
