"""How the objects of one new answer differ from those of the old answers.

A field is required if every old object at its place had it, in the same phase of the stream. A field that depends on
the model is required only if every old object had it when the model did the same. Such a field can also be missing
because it was renamed or moved, which shows as an unknown field that stands in for it.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator

from ocx.harness.tools.drift import vocabulary
from ocx.harness.tools.drift.changes import Change, at, listed
from ocx.harness.tools.drift.evidence import Evidence, Fields, filled_keys, keys_of, likeness
from ocx.harness.tools.drift.shape import EMPTY, Layout, Shape
from ocx.harness.tools.drift.vocabulary import Presence, field_at

# If no old stream had a phase: the one to compare it with, and the keys in which the two differ.
_NEAREST = {
    "opening": ("middle", ()),
    "middle": ("opening", ("role",)),
    "closing": ("only", ("role",)),
    "only": ("closing", ()),
    "trailing": ("middle", None),
    "later": ("first", ("id", "type", "name", "toolUseId")),
}
_ENDS = ("", "closing", "only")
_BASE_TYPES = {"empty array": "array", "false": "boolean", "unknown number": "number"}


class FieldChanges:
    """`new` is the evidence of all the new answers, and `excused` says which places the request accounts for."""

    def __init__(self, old: Evidence, new: Evidence, shape: Shape, excused: Callable[[str], bool]) -> None:
        self._old, self._new, self._shape, self._excused = old, new, shape, excused
        # Without the finish reason, the last chunks cannot be told from the others.
        self._has_phases = bool(shape.finishes) or not old.always_finished
        self._layouts = sorted(shape.layouts, key=lambda each: (each.place, each.phase, sorted(each.fields)))
        self._strangers = self._unknown_fields()

    def changes(self, *, complete: bool) -> Iterator[Change]:
        """Some may come more than once."""
        for layout in self._layouts:
            if layout.place in self._old.at:
                yield from self._present(layout)
                missing = list(self._missing(layout))
                yield from missing or self._hollow(layout)
        if complete:
            yield from self._never_filled()

    def _presence(self, layout: Layout, key: str) -> Presence:
        midway = layout.phase not in _ENDS
        return vocabulary.presence(layout.place, key.removesuffix("[]"), cut=self._shape.cut, midway=midway)

    def _basis(self, layout: Layout, key: str) -> Fields | None:
        """The old objects that say whether this one must fill the key."""
        presence = self._presence(layout, key)
        if presence is Presence.FREE or self._excused(field_at(layout.place, key)):
            return None
        if presence is Presence.VARYING:
            return self._old.alike.get(likeness(layout, self._shape))
        if found := self._old.in_phase.get((layout.place, layout.phase)):
            return found
        phase, unlike = _NEAREST.get(layout.phase, ("", ()))
        differs = key != "choices" if unlike is None else key in unlike
        return None if differs else self._old.in_phase.get((layout.place, phase))

    def _present(self, layout: Layout) -> Iterator[Change]:
        known = self._old.at[layout.place]
        for key, kind in sorted(layout.fields):
            place, before = field_at(layout.place, key), known.types.get(key, set())
            if self._excused(place) or vocabulary.ANY_TYPE.search(place):
                continue
            is_fixed, filled = self._presence(layout, key) is Presence.FIXED, _base(before - {"null"})
            if not before:
                if is_fixed and not key.endswith(("[]", "}")):
                    yield at(place, "field added", new=listed(_base({kind})), breaking=False)
            elif not filled:
                if kind != "null" and is_fixed:
                    yield at(place, "field retyped", "null", listed(_base({kind})), breaking=False)
            elif kind != "null" and not _base({kind}) <= filled | ({"number"} if "fraction" in filled else set()):
                yield at(place, "field retyped", listed(filled), listed(_base({kind})))
            elif kind in EMPTY and self._was_never(layout, key, kind):
                yield at(place, "field retyped", listed(filled), kind)

    def _was_never(self, layout: Layout, key: str, empty: str) -> bool:
        """Whether the old objects give a client no reason to expect this key to be null, or an empty list."""
        if empty != "null" and not self._has_phases:
            return False
        if (basis := self._basis(layout, key)) and (before := basis.types.get(key)):
            return bool(before - {"null"}) and empty not in before
        place = field_at(layout.place, key)
        if self._presence(layout, key) is Presence.FIXED or empty != "null" or vocabulary.may_be_null(place):
            return False
        return empty not in self._old.at[layout.place].types[key]

    def _missing(self, layout: Layout) -> Iterator[Change]:
        known = self._old.at[layout.place]
        alike = self._old.alike.get(likeness(layout, self._shape))
        for key in sorted(keys_of((key, min(kinds)) for key, kinds in known.types.items()) - keys_of(layout.fields)):
            basis = self._basis(layout, key)
            is_required = basis and key in basis.always
            # The model may have left it out, unless it did the same as before, or another field stands in for it.
            is_suspect = key in alike.always if alike else self._is_choice(layout, key)
            is_part = key in vocabulary.parts_held(layout.place) and self._is_choice(layout, key)
            if is_required or is_suspect or is_part:
                # Where the model may well have left it out, one new text beside it is too little to go by.
                is_likely = is_required or is_suspect or not self._new.at[layout.place].filled(key)
                note = self._stand_in(layout, key, by_type=bool(is_likely))
                if is_required or note:
                    change = at(field_at(layout.place, key), "field removed", listed(_base(known.types[key])))
                    change.note = note
                    yield change

    def _is_choice(self, layout: Layout, key: str) -> bool:
        in_phase = self._old.in_phase.get((layout.place, layout.phase))
        return bool(in_phase and in_phase.filled(key)) and self._presence(layout, key) is not Presence.FIXED

    def _unknown_fields(self) -> dict[str, list[str]]:
        """The places of the fields that no old answer had, and of those inside them, by their keys."""
        found: dict[str, list[str]] = defaultdict(list)
        outermost: set[str] = set()
        for layout in self._layouts:  # An object comes before those inside it.
            known = self._old.at.get(layout.place)
            if known or layout.place.removesuffix("[]") in outermost:
                for key in sorted(keys_of(layout.fields)):
                    if not known or key not in known.types:
                        found[key].append(place := field_at(layout.place, key))
                        if not known or self._presence(layout, key) is Presence.FIXED:
                            outermost.add(place)
        return found

    def _stand_in(self, layout: Layout, key: str, *, by_type: bool) -> str | None:
        """Where a missing field seems to have gone. `by_type` takes an unknown field of its type as a sign."""
        known, event = self._old.at[layout.place], layout.place.rpartition(":")[0]
        if moved := [place for place in self._strangers.get(key, ()) if place.rpartition(":")[0] == event]:
            return f"perhaps moved to {moved[0].rpartition(':')[2]}"
        held = vocabulary.parts_held(layout.place)
        if key in held and layout.holds == "something" and layout.place.endswith(".parts[]"):
            return None  # One of Google's parts holds one thing.
        for other, kind in sorted(layout.fields):
            if other in known.types or other in vocabulary.CONSTANT_KEYS or other.endswith("[]"):
                continue
            if kind not in known.filled(key) and other[0] != "#":
                continue
            if self._presence(layout, other) is not Presence.FIXED and held.get(other, "") != held.get(key):
                continue  # It is a field of its own, and no synonym.
            before = _keys_inside(self._old, field_at(layout.place, key)) if key in held and other[0] != "#" else None
            if not (before & _keys_inside(self._new, field_at(layout.place, other)) if before else by_type):
                continue
            together = (fields for fields in self._new.at[layout.place].layouts if (other, kind) in fields)
            if not any(key in keys_of(fields) for fields in together):
                return f"perhaps renamed to {other}"
        return None

    def _hollow(self, layout: Layout) -> Iterator[Change]:
        """An object that is there only to hold what the model wrote, and holds nothing."""
        before = self._old.in_phase.get((layout.place, layout.phase))
        if layout.holds not in ("nothing", "blank") or not before or layout.holds in before.holds:
            return
        held = vocabulary.parts_held(layout.place) or vocabulary.DEVIN_PARTS
        keys = [key for key in held if before.filled(key) and (key, "string") not in layout.fields]
        # An empty text is only an odd chunk, except from a server that puts one beside each other part.
        is_filler = "content" in before.always and not before.types["content"] & EMPTY
        is_filler &= layout.phase == "middle" or (layout.phase, layout.place) == ("opening", ":message")
        if not self._has_phases or (layout.holds == "blank" and not (is_filler and keys)):
            return
        if self._shape.cut and layout.phase in _ENDS and layout.place != "reasoningContentEvent:":
            return
        # The first and last chunks of a chat stream carry text or nothing, as the answer happens to begin and end.
        is_edge = layout.phase != "middle" or ("role" in dict(layout.fields) and "role" not in before.always)
        # OpenAI starts a single call in the first chunk, and parallel calls in the second.
        is_unlike = self._shape.parts not in self._old.parts or before.filled("tool_calls")
        if is_edge and layout.place.endswith((".delta", ":")) and is_unlike:
            return
        gone = [key for key in keys if not self._new.at[layout.place].filled(key)]
        key = (gone or keys or ["*"])[0]
        change = at(field_at(layout.place, key), "field removed", listed(before.filled(key)))
        if (key, "null") in layout.fields:
            change.kind, change.new = "field retyped", "null"
        if not gone and keys[1:]:
            change.note = f"or {' or '.join(keys[1:])}: it holds none of them"
        yield change

    def _never_filled(self) -> Iterator[Change]:
        """What every old stream had in some chunk, and this one has in none."""
        for place, filled in sorted(filled_keys(self._shape).items()):
            for key in sorted(self._old.once.get(place, set()) - filled):
                is_fixed = vocabulary.presence(place, key, cut=self._shape.cut) is Presence.FIXED
                if is_fixed and not self._excused(field_at(place, key)):
                    change = at(field_at(place, key), "field removed", listed(_base(self._old.at[place].filled(key))))
                    here = (each.fields for each in self._layouts if each.place == place)
                    if left := {kind for fields in here for name, kind in fields if name == key}:
                        change.kind, change.new = "field retyped", min(left)
                    yield change


def optional_fields_gone(old: Evidence, new: Evidence) -> Iterator[Change]:
    """Fields that only some old objects had, and no new one has."""
    for (place, phase), before in old.in_phase.items():
        if (place, phase) in new.in_phase:
            keys = keys_of((key, min(kinds)) for key, kinds in before.types.items())
            for key in sorted(keys - before.always - new.at[place].types.keys()):
                if vocabulary.presence(place, key) is Presence.FIXED:
                    change = at(field_at(place, key), "field removed", listed(_base(before.types[key])), breaking=False)
                    change.note = "it was optional"
                    yield change


def _keys_inside(evidence: Evidence, place: str) -> set[str]:
    """The keys of the object at this place, or of the objects in its list."""
    inside = (fields for at, fields in evidence.at.items() if re.fullmatch(rf"{re.escape(place)}(?:\[[^]]*\])?", at))
    return {key for fields in inside for key in fields.types}


def _base(types: set[str]) -> set[str]:
    return {_BASE_TYPES.get(kind, kind) for kind in types}
