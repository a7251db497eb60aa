"""The order of a stream's events, in a form that does not depend on how much the model wrote.

Events that belong to one block, item or call make a span. The stream itself is a span too, in which all of those count
as `output`. So a text block is compared with text blocks, however many there are and whatever lies between them.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ocx.harness.tools.drift import vocabulary
from ocx.harness.tools.drift.frames import Frame

_MOST_EVENTS = 200


class Span(NamedTuple):
    """The events of one block, item or call, or of the stream."""

    kind: str
    """`stream`, or what the block is."""
    events: tuple[str, ...]
    """In order, with no more than two of a kind in a row."""
    unfinished: bool
    """Whether it may lack its end: the answer was cut short in it, or the server is waiting for the client."""
    is_block: bool = False
    """Whether it is one of the numbered blocks or items, all of which open and close with the same events."""


def spans_of(frames: Sequence[Frame], marks: Sequence[tuple[frozenset[str], bool]], *, cut: bool) -> set[Span]:
    """`marks` has each frame's parts, and whether it has the finish reason."""
    stream: list[str] = []
    events: dict[tuple[str, ...], list[str]] = {}
    kinds: dict[tuple[str, ...], str] = {}
    last: tuple[str, ...] = ()
    has_finished = False
    for frame, (parts, closes) in zip(frames, marks, strict=True):
        event = vocabulary.SAME_EVENTS.get(frame.event, frame.event)
        data = frame.data if isinstance(frame.data, dict) else {}
        if key := _span_key(event, data):
            last = key
            _append(stream, "output")
            _append(events.setdefault(key, []), _member(event, data))
            if len(key) > 2:
                _append(events.setdefault(key[:2], []), "output")
            if kind := _kind(event, data):
                kinds[key] = kind
            if event.endswith(".done") and "" in (data.get("text"), data.get("arguments")):
                events[key].append("empty")
        elif event:
            _append(stream, event if vocabulary.part_of_event(event) is None else "output")
        else:
            names = ["output"] * bool(parts & {"text", "reasoning", "call"}) + ["finish"] * closes
            has_finished |= closes or (data.get("choices") == [] and bool(data.get("usage")))
            for name in names or ["last chunks"] * has_finished:
                _append(stream, name)
    waiting = any(key[0] == "call_id" for key in events) and "interaction_update.turn_ended" not in stream
    spans = {Span("stream", _bounded(stream), waiting)}
    for key, names in events.items():
        kind = kinds.get(key, "") + (" with no text" if "empty" in names else "")
        is_block = key[0] in ("index", "output_index") and len(key) == 2
        names = [name for name in names if name != "empty"]
        spans.add(Span(f"{key[-2]} {kind}", _bounded(names), cut and key in (last, last[:2]), is_block))
    return spans


@lru_cache(maxsize=4096)
def precedences(events: tuple[str, ...]) -> frozenset[tuple[str, str]]:
    """Each pair of kinds of which some first comes before some second."""
    last = {name: index for index, name in enumerate(events) if not vocabulary.UNORDERED_EVENTS.fullmatch(name)}
    first = {name: events.index(name) for name in last}
    return frozenset((a, b) for a in first for b in last if a != b and first[a] < last[b])


def _span_key(event: str, data: dict[str, Any]) -> tuple[str, ...]:
    names = ["output_index", "content_index", "summary_index", "contentBlockIndex", "toolUseId"]
    names += ["index"] if event.startswith("content_block") else []
    if call := data.get("call_id" if event.startswith("interaction_update.") else "tool_call_id"):
        return ("call_id", str(call)) if event else ()
    return tuple(word for name in names if event and name in data for word in (name, str(data[name])))


def _member(event: str, data: dict[str, Any]) -> str:
    if event == "toolUseEvent":
        return f"{event}[stop]" if data.get("stop") else event
    if event == "contentBlockDelta":
        return f"{event}[{_only_key(data.get('delta'))}]"
    return f"{event}[{tag}]" if (tag := _tag(data.get("delta"))) else event


def _kind(event: str, data: dict[str, Any]) -> str:
    if event.startswith("contentBlock"):
        return _only_key(data.get("start") or data.get("delta")).replace("citation", "")
    match data:
        case {"content_block": {"type": str(tag), "caller": {"type": str(caller)}}} if caller != "direct":
            return f"{tag} by a program"  # Its arguments come whole, with no delta.
    return _only_key(data.get("tool_call")) or _tag(data.get("content_block") or data.get("item") or data.get("part"))


def _only_key(union: Any) -> str:
    return next(iter(union), "") if isinstance(union, dict) else ""


def _tag(value: Any) -> str:
    return tag if isinstance(value, dict) and isinstance(tag := value.get("type"), str) else ""


def _append(names: list[str], name: str) -> None:
    if names[-2:] != [name, name]:
        names.append(name)


def _bounded(names: list[str]) -> tuple[str, ...]:
    """Only the first and the last of each kind say anything about the order."""
    last = {name: index for index, name in enumerate(names)}
    first = {name: index for index, name in reversed(list(enumerate(names)))}
    return tuple(names[index] for index in sorted({*first.values(), *last.values()})[:_MOST_EVENTS])
