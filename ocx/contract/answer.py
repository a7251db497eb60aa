"""Folding a turn's events into the assistant message for the next turn. A call with no end is left out."""

from collections.abc import Iterable

import msgspec

from ocx.contract import events as ev
from ocx.contract.request import Message, Part, ProviderBlockPart, TextPart, ThinkingPart, ToolCallPart


class Answer(msgspec.Struct):
    """A turn's events joined into parts, with the event that ended it."""

    parts: list[Part]
    terminal: ev.Done | ev.Error | None

    @property
    def message(self) -> Message:
        return Message("assistant", self.parts)

    @property
    def text(self) -> str:
        return "".join(part.text for part in self.parts if isinstance(part, TextPart))

    @property
    def reasoning(self) -> str:
        return "".join(part.text for part in self.parts if isinstance(part, ThinkingPart))

    @property
    def calls(self) -> list[ToolCallPart]:
        return [part for part in self.parts if isinstance(part, ToolCallPart)]


def fold(events: Iterable[ev.Event]) -> Answer:
    """Join deltas into parts, in order, signatures included."""
    drafts: list[tuple[Part, list[str]]] = []
    calls: dict[str, list[str]] = {}
    ended: set[int] = set()
    terminal = None
    for event in events:
        last = drafts[-1][0] if drafts else None
        match event:
            case ev.TextDelta():
                if not (isinstance(last, TextPart) and last.phase == event.phase and last.signature is None):
                    drafts.append((last := TextPart("", event.phase), []))
                drafts[-1][1].append(event.text)
                last.signature = event.signature
            case ev.ThinkingDelta() | ev.ThinkingSignature():
                if not (isinstance(last, ThinkingPart) and last.signature is None and last.redacted is None):
                    drafts.append((last := ThinkingPart(), []))
                if isinstance(event, ev.ThinkingDelta):
                    drafts[-1][1].append(event.text)
                else:
                    last.signature = event.signature
            case ev.RedactedThinking():
                drafts.append((ThinkingPart(redacted=event.data), []))
            case ev.ProviderBlock():
                drafts.append((ProviderBlockPart(event.wire, event.data), []))
            case ev.ToolCallStart():
                calls[event.id] = []
                call = ToolCallPart(event.id, event.name, namespace=event.namespace, signature=event.signature)
                drafts.append((call, calls[event.id]))
            case ev.ToolCallDelta() if event.id in calls:
                calls[event.id].append(event.arguments)
            case ev.ToolCallEnd() if event.id in calls:
                ended.add(id(calls.pop(event.id)))
            case ev.Done() | ev.Error():
                terminal = event
    parts = []
    for part, pieces in drafts:
        if isinstance(part, TextPart | ThinkingPart):
            part.text = "".join(pieces)
        elif isinstance(part, ToolCallPart):
            if id(pieces) not in ended:
                continue
            part.arguments = msgspec.json.decode("".join(pieces).strip() or "{}", type=dict | None) or {}
        parts.append(part)
    return Answer(parts, terminal)
