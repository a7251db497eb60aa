"""OpenRouter's `reasoning_details`: signed or encrypted reasoning, which the model needs back in the next turn.

They travel as one provider block. It names its model, and returns to that model alone, since other servers refuse
the field.
"""

from typing import Any

from ocx.contract.events import ProviderBlock
from ocx.contract.request import Part, ProviderBlockPart
from ocx.contract.shape import Json
from ocx.runtime.payloads import rejoin
from ocx.runtime.turn import Turn

_WIRE = "openai-chat"
_TEXT_KEYS = {"reasoning.text": "text", "reasoning.summary": "summary"}


class ReasoningDetails:
    """Joins the pieces of a stream into the details that an unstreamed answer would have."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._details: list[tuple[Json, list[str]]] = []

    def add(self, pieces: list[Any]) -> None:
        """Take one delta's pieces."""
        for piece in pieces:
            if not isinstance(piece, dict):
                continue
            key = _TEXT_KEYS.get(str(piece.get("type")))
            if not (key and self._continues(piece)):
                self._turn.hold(len(str(piece)))
                self._details.append((dict(piece), []))
            fields, texts = self._details[-1]
            if news := {name: value for name, value in piece.items() if value and name != key and not fields.get(name)}:
                self._turn.hold(len(str(news)))
                fields |= news
            if key and isinstance(text := piece.get(key), str) and text:
                self._turn.hold(len(text))
                texts.append(text)

    def block(self) -> ProviderBlock:
        """All that was added."""
        details = [
            fields | {_TEXT_KEYS[fields["type"]]: rejoin("".join(texts))} if texts else fields
            for fields, texts in self._details
        ]
        return ProviderBlock(_WIRE, {"model": self._turn.request.model, "reasoning_details": details})

    def _continues(self, piece: Json) -> bool:
        last = self._details[-1][0] if self._details else {}
        # A signature ends its detail.
        return not last.get("signature") and all(last.get(key) == piece.get(key) for key in ("type", "index"))


def details_to_return(parts: list[Part], model: str) -> list[Any]:
    """The details among an earlier answer's parts that this model made."""
    blocks = (part.data for part in parts if isinstance(part, ProviderBlockPart) and part.wire == _WIRE)
    lists = (block.get("reasoning_details") for block in blocks if block.get("model") == model)
    return [detail for details in lists if isinstance(details, list) for detail in details]
