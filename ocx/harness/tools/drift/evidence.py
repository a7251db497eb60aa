"""What a set of messages shows about its wire: which fields are always there, with which types, and in what order."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable

from ocx.harness.tools.drift.checks import Check
from ocx.harness.tools.drift.sequences import Span, precedences
from ocx.harness.tools.drift.shape import EMPTY, Layout, Shape


class Fields:
    """The keys of several objects."""

    def __init__(self) -> None:
        self.layouts: set[frozenset[tuple[str, str]]] = set()
        self.always: set[str] = set()
        self.types: dict[str, set[str]] = {}
        self.holds: set[str] = set()

    def add(self, layout: Layout) -> None:
        self.holds.add(layout.holds)
        if layout.fields not in self.layouts:
            keys = keys_of(layout.fields)
            self.always = self.always & keys if self.layouts else keys
            self.layouts.add(layout.fields)
            for key, kind in layout.fields:
                self.types.setdefault(key, set()).add(kind)

    def filled(self, key: str) -> set[str]:
        """The types that the key had when it held something."""
        return self.types.get(key, set()) - EMPTY


class Events:
    """The events of several spans."""

    def __init__(self, events: tuple[str, ...]) -> None:
        self.always = set(events)
        self.repeated: set[str] = set()
        self.precedences: set[tuple[str, str]] = set()

    def add(self, events: tuple[str, ...]) -> None:
        self.always.intersection_update(events)
        self.repeated.update(name for name in events if events.count(name) > 1)
        self.precedences |= precedences(events)


class Evidence:
    """The shapes of several messages, pooled. Each table is narrower than the one before it."""

    def __init__(self) -> None:
        self.at: dict[str, Fields] = defaultdict(Fields)
        self.in_phase: dict[tuple[str, str], Fields] = defaultdict(Fields)
        self.alike: dict[Hashable, Fields] = defaultdict(Fields)
        """By `likeness`."""
        self.once: dict[str, set[str]] = {}
        """For each place, the keys that every stream of chunks filled at least once."""
        self.roots: dict[str, set[str]] = defaultdict(set)
        self.tags: dict[str, dict[str, str]] = defaultdict(dict)
        """For each field that holds objects, the place of each of their types."""
        self.values: dict[tuple[str, str], set[str]] = defaultdict(set)
        self.spans: dict[tuple[str, bool], Events] = {}
        self.checks: Counter[tuple[Check, bool]] = Counter()
        """How often each check held, and how often it did not."""
        self.parts: set[frozenset[str]] = set()
        self.always_finished = True

    def add(self, shape: Shape, checks: Iterable[tuple[Check, bool]] = (), *, complete: bool = True) -> None:
        """A message that its client left early shows what its frames are like, but not what an answer always has."""
        for layout in shape.layouts:
            self.at[layout.place].add(layout)
            self.in_phase[layout.place, layout.phase].add(layout)
            self.alike[likeness(layout, shape)].add(layout)
        for event, kind in shape.roots:
            self.roots[event].add(kind)
        for holder, tag, place in shape.tags:
            self.tags[holder][tag] = place
        for place, key, value in shape.values:
            self.values[place, key].add(value)
        if not complete:
            return
        self.parts.add(shape.parts)
        self.always_finished &= bool(shape.finishes)
        for place, keys in filled_keys(shape).items():
            self.once[place] = self.once.get(place, keys) & keys
        for span in shape.spans:
            self._add_span((span.kind, span.unfinished), span.events)
            if span.is_block:
                self._add_span(("block", span.unfinished), (span.events[0], span.events[-1]))
        self.checks.update(checks)

    def always(self, check: Check, *, holds: bool) -> bool:
        """Whether the check had this result often enough, and never the other."""
        return self.checks[check, holds] >= check.least and not self.checks[check, not holds]

    def untagged(self) -> set[str]:
        """The fields whose objects never had a `type`."""
        return {holder for holder, tags in self.tags.items() if set(tags) == {""}}

    def events_like(self, span: Span) -> Events | None:
        """What the spans of its kind had. A finished one has all that an unfinished one has."""
        kinds = (span.kind, "block") if span.is_block else (span.kind,)
        keys = ((kind, unfinished) for kind in kinds for unfinished in (span.unfinished, True))
        return next((self.spans[key] for key in keys if key in self.spans), None)

    def _add_span(self, key: tuple[str, bool], events: tuple[str, ...]) -> None:
        self.spans.setdefault(key, Events(events)).add(events)


def likeness(layout: Layout, shape: Shape) -> Hashable:
    """The same for two objects only if the model did the same in them, in their frames and in their answers."""
    return layout.place, layout.phase, layout.parts, layout.frame_parts, shape.behaviour


def keys_of(fields: Iterable[tuple[str, str]]) -> set[str]:
    """Without those that may come or go with the data: a list's items, a map's entries, and protobuf's zeros."""
    return {key for key, kind in fields if not key.endswith(("[]", "}")) and kind != "unknown number"}


def filled_keys(shape: Shape) -> dict[str, set[str]]:
    """For each place in a stream of chunks, the keys that held something in at least one chunk."""
    found: dict[str, set[str]] = defaultdict(set)
    for layout in shape.layouts if shape.is_chunked else ():
        found[layout.place] |= keys_of(field for field in layout.fields if field[1] not in EMPTY)
    return found
