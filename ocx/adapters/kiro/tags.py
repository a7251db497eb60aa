"""Telling emulated reasoning from the answer. Only a tag that opens the output counts, and it may straddle events."""

from collections.abc import Callable

_TAGS = ("<thinking>", "<think>", "<reasoning>")
_LEADING_BLANKS = 1000


class TagSplitter:
    def __init__(self, on_text: Callable[[str], None], on_thinking: Callable[[str], None]) -> None:
        self._on_text = on_text
        self._on_thinking = on_thinking
        self._held = ""
        self._closer: str | None = None
        self._in_answer = False
        self._has_thought = False

    def feed(self, text: str) -> None:
        if self._in_answer:
            return self._on_text(text)
        self._held += text
        if self._closer is None and self._has_thought:
            # The line breaks after the closing tag belong to neither side, in whichever events they come.
            self._held = self._held.lstrip("\n")
            return self.close() if self._held else None
        if self._closer is None:
            start = self._held.lstrip()
            if tag := next((tag for tag in _TAGS if start.startswith(tag)), None):
                self._closer, self._held = f"</{tag[1:]}", start[len(tag) :]
            elif len(self._held) > _LEADING_BLANKS or not any(tag.startswith(start) for tag in _TAGS):
                return self.close()
        return self._think(self._closer) if self._closer else None

    def close(self) -> None:
        held, self._held, self._in_answer = self._held, "", True
        (self._on_thinking if self._closer else self._on_text)(held)

    def _think(self, closer: str) -> None:
        thought, found, answer = self._held.partition(closer)
        if found:
            self._on_thinking(thought)
            self._held, self._closer, self._has_thought = "", None, True
            return self.feed(answer)
        # What may be the start of the closing tag waits for the next event.
        waiting = next((size for size in range(len(closer) - 1, 0, -1) if thought.endswith(closer[:size])), 0)
        self._held = thought[len(thought) - waiting :]
        return self._on_thinking(thought[: len(thought) - waiting])
