"""Counting tokens locally. A count is `approximate` unless an exact tokenizer really produced it."""

import re
from collections.abc import Callable
from contextlib import suppress

import msgspec

from ocx.contract.content import content_parts_to_text
from ocx.contract.request import Request, ThinkingPart, ToolCallPart
from ocx.contract.shape import Shape

_TOKENS_A_MESSAGE = 4
# (a class of characters, how many make a token); the first match wins, and the rest take 4.
_DENSITIES = (
    (r"[\U0001f000-\U0001faff\u2600-\u27bf]+", 1.1),
    (r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+", 1.7),
    (r"\d+", 2),
    (r"[\s!-/:-@\[-`{-~]+", 3),
    (r"[\u0400-\u04ff]+", 4),
    (r"[^\W\d_]+", 4.6),
)


class TokenCount(Shape):
    """The size of a request in tokens."""

    tokens: int
    approximate: bool


class Tokenizer(msgspec.Struct, frozen=True):
    """Counts tokens for the models that it matches."""

    id: str
    matches: Callable[[str], bool]
    count: Callable[[str], int]
    priority: int = 0
    approximate: bool = False


def estimate_tokens(text: str) -> int:
    """A guess from the kinds of character in the text."""
    if not text:
        return 0
    tokens = 0.0
    for pattern, density in _DENSITIES:
        rest = re.sub(pattern, "", text)
        tokens += (len(text) - len(rest)) / density
        text = rest
    return max(1, round(tokens + len(text) / 4))


class TokenizerRegistry:
    """Chooses the tokenizer for a model."""

    def __init__(self) -> None:
        self._tokenizers: dict[object, Tokenizer] = {}

    def register(self, tokenizer: Tokenizer) -> Callable[[], None]:
        """Add a tokenizer, and return the function that removes it."""
        if not tokenizer.id.strip():
            raise ValueError("A tokenizer needs an id.")
        ticket = object()
        self._tokenizers[ticket] = tokenizer

        def undo() -> None:
            self._tokenizers.pop(ticket, None)

        return undo

    def resolve(self, model: str) -> Tokenizer | None:
        """The match with the highest priority, earliest first. A matcher that raises is skipped."""
        for tokenizer in sorted(self._tokenizers.values(), key=lambda each: -each.priority):
            with suppress(Exception):
                if tokenizer.matches(model):
                    return tokenizer
        return None

    def count(self, model: str, text: str) -> TokenCount:
        if tokenizer := self.resolve(model):
            with suppress(Exception):
                tokens = tokenizer.count(text)
                if type(tokens) is int and tokens >= 0:
                    return TokenCount(tokens, tokenizer.approximate)
        return TokenCount(estimate_tokens(text), approximate=True)

    def count_request(self, request: Request) -> TokenCount:
        """Only plain text can be exact: how a provider renders tools, calls and images is its own."""
        texts = [request.prompt or "", request.assistant_prefill or ""]
        structured: list[object] = [*request.tools]
        plain = not request.tools
        for message in request.messages:
            texts.append(content_parts_to_text(message.content))
            structured += [part for part in message.parts if isinstance(part, ToolCallPart | ThinkingPart)]
            plain = plain and isinstance(message.content, str)
        texts += [msgspec.json.encode(item).decode() for item in structured]
        counts = [self.count(request.model, text) for text in texts if text]
        tokens = sum(count.tokens for count in counts) + _TOKENS_A_MESSAGE * len(request.messages)
        return TokenCount(tokens, not plain or not counts or any(count.approximate for count in counts))


TOKENIZERS = TokenizerRegistry()
"""The registry that `ocx.registry` hosts and `count_tokens` consults."""
