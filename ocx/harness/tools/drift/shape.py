"""What is left of one message once ids, times, prose, counts and tool arguments are taken away.

Each object in it becomes a `Layout`: its place, its keys with their types, and the circumstances in which it came. A
stream of any length has only a few distinct layouts. The order of its events is kept apart, in `sequences`.
"""

import re
from collections.abc import Container, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ocx.harness.tools.drift import vocabulary
from ocx.harness.tools.drift.frames import STREAMS, WORD, Frame
from ocx.harness.tools.drift.sequences import Span, spans_of
from ocx.harness.tools.drift.vocabulary import field_at

EMPTY = frozenset({"null", "empty array", "false"})
"""The types of a field that is there but holds nothing."""

_DEPTH = 32
_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", int: "number", float: "number"}
_COUNT = re.compile(r"(?i).*(?:index|tokens|count|sequence_number)")
_INDEXED = frozenset({"choices", "candidates", "parts"})
_FRAGMENTS = frozenset({"tool_calls", "delta_tool_calls"})
_UNTAGGED = frozenset({"tool_calls", "error", "choices"})


class Layout(NamedTuple):
    """The keys of one object, and the circumstances in which it came."""

    place: str
    fields: frozenset[tuple[str, str]]
    """Each key with its type. The key `name[]` has the types of a list's items."""
    phase: str
    """In a stream of chunks: opening, middle, closing (with the finish reason), trailing, or only. In a call that
    comes in fragments: first or later. Otherwise empty."""
    holds: str
    """If it is there to hold what the model wrote: something, nothing, or blank (an empty text before any other)."""
    parts: frozenset[str]
    """The parts of the answer in this object."""
    frame_parts: frozenset[str]


class Shape:
    """The shape of a message. Where `untagged` has the place, an object's `type` is read as any other field."""

    def __init__(self, framing: str, frames: Sequence[Frame], untagged: Container[str] = ()) -> None:
        self.layouts: set[Layout] = set()
        self.roots: set[tuple[str, str]] = set()
        """Each kind of event, with the type of its data."""
        self.tags: set[tuple[str, str, str]] = set()
        """For each object: the field that holds it, its `type` or nothing, and its own place."""
        self.values: set[tuple[str, str, str]] = set()
        """For each value of an enumeration: the object's place, the key and the value."""
        self.finishes: set[str] = set()
        self.cut = ""
        """`limit` or `filter`, if one of them ended the answer."""
        self._is_stream, self._untagged = framing in STREAMS, untagged
        self._is_protobuf = framing in ("connect", "proto")
        self._opened: set[tuple[str, ...]] = set()
        self._objects: list[tuple[str, frozenset[tuple[str, str]], str, str, frozenset[str]]] = []
        self._choice, self._closes, self._has_text = "", False, False
        read = [self._frame(frame) for frame in frames]
        self.parts = frozenset().union(*(parts for _, parts, _ in read))
        """Which of text, reasoning, calls and so on the answer has."""
        phases = self._phases(frames, [closes for _, _, closes in read])
        for phase, (objects, frame_parts, _) in zip(phases, read, strict=True):
            self.layouts.update(
                Layout(place, fields, own_phase or phase, holds, parts, frame_parts)
                for place, fields, own_phase, holds, parts in objects
            )
        self.is_chunked = any(phases)
        marks = [(parts, closes) for _, parts, closes in read]
        self.spans: set[Span] = spans_of(frames, marks, cut=bool(self.cut)) if self._is_stream else set()

    @property
    def behaviour(self) -> tuple[frozenset[str], frozenset[str]]:
        """What the model did. Two answers that agree in this should agree in nearly every key."""
        return self.parts, frozenset(self.finishes)

    def _phases(self, frames: Sequence[Frame], closing: list[bool]) -> list[str]:
        chunks = [index for index, frame in enumerate(frames) if self._is_stream and not frame.event]
        last = max((index for index in chunks if closing[index]), default=len(frames))
        # Azure's first chunk comes before any choice.
        begun = (
            index
            for index in chunks
            if not (isinstance(data := frames[index].data, dict) and data.get("choices") == [])
        )
        first, phases = next(begun, 0), [""] * len(frames)
        for index in chunks:
            if closing[index]:
                phases[index] = "only" if index <= first else "closing"
            else:
                phases[index] = "opening" if index <= first else "trailing" if index > last else "middle"
        return phases

    def _frame(self, frame: Frame) -> tuple[list[Any], frozenset[str], bool]:
        event, data = vocabulary.SAME_EVENTS.get(frame.event, frame.event), frame.data
        self._objects, self._closes = [], False
        self.roots.add((event, _TYPES.get(type(data), "null")))
        parts = frozenset[str]()
        if isinstance(data, dict):
            phase = self._fragment("toolUseId", data) if event == "toolUseEvent" else ""
            parts = self._object({**data, "(event name)": frame.name} if frame.name else data, f"{event}:", phase, 0)
        elif isinstance(data, list):
            parts = self._object({"(list)": data}, f"{event}:", "", 0)
        return self._objects, parts | ({vocabulary.part_of_event(event) or ""} - {""}), self._closes

    def _fragment(self, key: str, data: dict[str, Any]) -> str:
        """Whether this is the first fragment of its call."""
        call = (self._choice, repr(data.get(key)))
        is_first = call not in self._opened or (key not in data and bool(data.get("id") or data.get("name")))
        self._opened.add(call)
        return "first" if is_first else "later"

    def _object(self, data: dict[str, Any], place: str, phase: str, depth: int) -> frozenset[str]:
        held = vocabulary.DEVIN_PARTS if self._is_protobuf and place == ":" else vocabulary.parts_held(place)
        fields, parts, holds = set[tuple[str, str]](), set[str](), "nothing" if held else ""
        if place == ":choices[]":
            self._choice = repr(data.get("index"))
            if vocabulary.LIMITS.fullmatch(str(data.get("native_finish_reason"))):
                self.cut = "limit"  # OpenRouter finishes a call that was cut short with `tool_calls`.
        for raw_key, value in data.items():
            key, inner, role = _field(place, raw_key)
            kind = _TYPES.get(type(value), "null")
            if kind == "string":
                if role and value:
                    self._value(place, key, value)
            elif kind == "number":
                if isinstance(value, float) and _COUNT.fullmatch(key):
                    kind = "fraction"
                elif self._is_protobuf and key[0] == "#":
                    kind = "unknown number"
            elif kind == "boolean" and inner == ":done":  # Ollama's clients wait for it to be true.
                self._closes |= value
                kind = kind if value else "false"
            elif kind in ("object", "array") and depth < _DEPTH and not vocabulary.is_written(inner):
                inside = self._inside(value, inner, key, phase, depth + 1, fields)
                parts |= inside
                if kind == "array" and not value and key in _INDEXED:
                    kind = "empty array"
                elif key == "content" and held and "reasoning" in inside:
                    fields.add((key, "string"))  # Mistral's text is a list whenever it has reasoning.
                    continue
            fields.add((key, kind))
            if key in held and value:
                parts.add("reasoning" if key == "text" and data.get("thought") else held[key])
            elif key in held and value == "":
                holds = "something" if self._has_text else "blank"
        if held and data.get("thoughtSignature"):
            parts.add("signature")
        if place == ":" and isinstance(data.get("response"), str) and data["response"]:
            parts.add("text")  # Ollama's /api/generate.
        if held and (parts - {"signature"} or parts & set(held.values())):
            holds = "something"
        self._has_text |= "text" in parts
        self._objects.append((place, frozenset(fields), phase, holds, found := frozenset(parts)))
        return found

    def _inside(
        self, value: Any, place: str, key: str, phase: str, depth: int, fields: set[tuple[str, str]]
    ) -> set[str]:
        is_list, parts = isinstance(value, list), set[str]()
        if is_list:
            fields.update((f"{key}[]", _TYPES.get(kind, "null")) for kind in set(map(type, value)))
        for item in value if is_list else [value]:
            if not isinstance(item, dict):
                continue
            tag = item.get("type")
            if not (isinstance(tag, str) and WORD.fullmatch(tag)) or key in _UNTAGGED or place in self._untagged:
                tag = ""
            inner = f"{place}[{tag}]" if is_list or tag else place
            self.tags.add((place, tag, inner))
            in_fragments = key in _FRAGMENTS and self._is_stream and place != ":message.tool_calls"
            parts |= self._object(item, inner, self._fragment("index", item) if in_fragments else phase, depth)
            if tag and (part := vocabulary.part_of_type(place, tag)):
                parts.add(part)
        return parts

    def _value(self, place: str, key: str, value: str) -> None:
        if finishes := vocabulary.finishes_at(field_at(place, key)):
            self.finishes.add(value)
            if finishes.get(value):
                self.cut = "limit" if vocabulary.LIMITS.fullmatch(value) else "filter"
            self._closes = True
        elif key == "type" and place.endswith(f"[{value}]"):
            return  # It is in `tags`.
        elif key == "code" and "error" not in place and place != ":":
            return  # A program that the model wrote.
        word = vocabulary.SAME_EVENTS.get(value, value)
        self.values.add((place, key, word if WORD.fullmatch(word) else "{text}"))


@lru_cache(maxsize=16384)
def _field(place: str, key: str) -> tuple[str, str, bool]:
    """The key, or `{key}` if it is an entry of a map. Then its place, and whether its value is an enumeration."""
    is_name = re.fullmatch(r"[A-Za-z_@$][\w@$-]{0,63}|#\d+|\([a-z ]+\)", key) and len(re.findall(r"\d", key)) < 6
    key = key if is_name else "{key}"
    inner = field_at(place, key)
    return key, inner, bool(vocabulary.ENUM_KEY.fullmatch(key) or vocabulary.finishes_at(inner))
