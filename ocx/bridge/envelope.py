"""What a wire needs next turn, carried by the client in `encrypted_content`. It opens only for its own provider."""

import base64

import msgspec

from ocx.contract.errors import AppError
from ocx.contract.request import Part, TextPart
from ocx.contract.shape import Json, Shape
from ocx.runtime.payloads import UNREADABLE
from ocx.translate.responses.envelope import ENVELOPE_PREFIX

Mark = tuple[int, str | Part]
"""An offset in a message's text, and the signature or the unseen part that came there."""


class Envelope(Shape):
    issuer: str = ""
    marks: list[Mark] = []
    """For the message before it. They keep an answer in one item, however often the wire interrupts it."""
    parts: list[Part] = []
    call_signatures: dict[str, str] = {}
    """For calls after it, by id."""
    state: Json | None = None


def seal(envelope: Envelope) -> str:
    return ENVELOPE_PREFIX + base64.b64encode(msgspec.json.encode(envelope)).decode()


def unseal(sealed: str, issuer: str) -> Envelope | None:
    """None if another provider issued it."""
    try:
        envelope = msgspec.json.decode(base64.b64decode(sealed.removeprefix(ENVELOPE_PREFIX)), type=Envelope)
    except UNREADABLE:
        raise AppError("INVALID_REQUEST", "A reasoning item's `encrypted_content` is damaged.") from None
    return envelope if envelope.issuer == issuer else None


def split_at(marks: list[Mark], whole: TextPart) -> list[Part]:
    """The parts that the wire gave, from the one text that the client saw."""
    parts: list[Part] = []
    start = 0
    for end, mark in marks:
        text, start = whole.text[start:end], end
        if isinstance(mark, str):
            parts.append(TextPart(text, whole.phase, mark))
        else:
            parts += [TextPart(text, whole.phase), mark] if text else [mark]
    return [*parts, TextPart(whole.text[start:], whole.phase)] if whole.text[start:] else parts
