"""Kiro reports no token counts, so usage is a guess from characters, and is marked as one."""

import math
import re
from collections.abc import Iterable

import msgspec

from ocx.adapters.kiro.conversation import Side
from ocx.adapters.kiro.models import WINDOWS
from ocx.adapters.kiro.reader import KiroReader
from ocx.adapters.kiro.tools import Catalog
from ocx.contract.events import Usage
from ocx.contract.shape import Json

_CJK = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+")
_TOKENS_A_TURN, _TOKENS_AN_IMAGE = 27, 256


def estimate(texts: Iterable[str], overhead: float = 1) -> int:
    text = "".join(texts)
    other = len(text) if text.isascii() else len(_CJK.sub("", text))
    return math.ceil(overhead * other / 2.8 + (len(text) - other) / 1.5)


def estimate_input(sides: list[Side], tools: list[Json]) -> int:
    """All that was sent, since the contract's `inputTokens` is the whole context."""
    structured = msgspec.json.encode(
        [tools, *([side.uses, side.results] for side in sides if side.uses or side.results)]
    )
    texts = [structured.decode(), *(side.text for side in sides)]
    return estimate(texts, 1.2) + sum(_TOKENS_A_TURN + _TOKENS_AN_IMAGE * len(side.images) for side in sides)


def of_response(seen: KiroReader, sides: list[Side], catalog: Catalog, model: str) -> Usage:
    if seen.counted:
        return seen.counted
    output = estimate([*seen.texts, *seen.thoughts, *(piece for use in seen.uses for piece in use.fragments)])
    reported = math.ceil((WINDOWS.get(model) or 0) * seen.context_share) - output
    return Usage(max(estimate_input(sides, catalog.entries), reported), output, estimated=True)


def summed(first: Usage | None, second: Usage) -> Usage:
    if first is None:
        return second
    return Usage(
        first.input_tokens + second.input_tokens,
        first.output_tokens + second.output_tokens,
        (first.cached_input_tokens or 0) + (second.cached_input_tokens or 0) or None,
        (first.cache_write_tokens or 0) + (second.cache_write_tokens or 0) or None,
        estimated=first.estimated or second.estimated,
    )
