"""How one new answer differs from the old ones in its kinds of event and object, its enumerations and its order.

A new kind is an addition, unless it has the keys of an old kind: then it is that kind under another name.
"""

from collections.abc import Callable, Iterator

from ocx.harness.tools.drift import vocabulary
from ocx.harness.tools.drift.changes import Change, at, listed
from ocx.harness.tools.drift.evidence import Evidence, keys_of
from ocx.harness.tools.drift.sequences import precedences
from ocx.harness.tools.drift.shape import Shape
from ocx.harness.tools.drift.vocabulary import field_at

_BOOKKEEPING = frozenset({"type", "(event name)", "sequence_number", "index", "output_index", "item_id"})


def event_changes(old: Evidence, new: Evidence, shape: Shape) -> Iterator[Change]:
    """Events that are new, renamed, or hold another type of data."""
    has_waited = all(unfinished for kind, unfinished in old.spans if kind == "stream")
    for event, kind in sorted(shape.roots):
        if event in old.roots:
            if kind not in old.roots[event]:
                yield Change("event retyped" if event else "body retyped", "", event, listed(old.roots[event]), kind)
        elif not _is_optional(event) or "#" in event:
            if not (has_waited and vocabulary.TURN_ENDS.fullmatch(event)):
                yield Change("event added", event=event or "(unnamed)", breaking=False)
                if former := _former_event(old, new, event):
                    yield Change("event removed", event=former, note=f"perhaps renamed to {event or '(unnamed)'}")


def _is_optional(event: str) -> bool:
    return vocabulary.part_of_event(event) is not None or bool(vocabulary.OCCASIONAL_EVENTS.fullmatch(event))


def _former_event(old: Evidence, new: Evidence, event: str) -> str | None:
    gone = [each for each in sorted(old.roots) if each not in new.roots]
    if "#" in event:  # Protobuf gives a new event a number, and no keys that we could read.
        stem = event.rpartition(".")[0]
        return next((each for each in gone if vocabulary.part_of_event(each) and each.startswith(stem)), None)
    # Any other event that is renamed leaves a gap in its span.
    repeated = {name for events in old.spans.values() for name in events.repeated}
    kept = [each for each in sorted(old.roots) if each in new.roots and (each in repeated or _is_optional(each))]
    return next((each for each in gone + kept if _has_keys_of(old, f"{each}:", new, f"{event}:")), None)


def _has_keys_of(old: Evidence, former: str, new: Evidence, place: str) -> bool:
    if former not in old.at or place not in new.at:
        return False
    before = old.at[former]
    for fields in new.at[place].layouts:
        keys = keys_of(fields) - {"(event name)"}
        is_within = keys <= before.types.keys() or former not in new.at
        if keys & before.types.keys() - _BOOKKEEPING and before.always - {"(event name)", "type"} <= keys and is_within:
            return True
    return False


def span_changes(old: Evidence, shape: Shape, *, left: bool) -> Iterator[Change]:
    """Events that are missing or out of order. `left` says that the client hung up at the last event."""
    for span in sorted(shape.spans):
        if not (before := old.events_like(span)):
            continue
        for event in sorted(before.always - set(span.events)):
            if not (vocabulary.OCCASIONAL_EVENTS.fullmatch(event) or (left and event == "end")):
                yield Change("event removed", event=event)
        # An event that comes once is a landmark, and the others keep to their side of it.
        once = {name for name in span.events if span.events.count(name) == 1} - before.repeated
        landmarks = {name for name in once if name == "finish" or not vocabulary.OCCASIONAL_EVENTS.fullmatch(name)}
        for a, b in sorted(precedences(span.events) - before.precedences):
            if (b, a) in before.precedences and landmarks & {a, b}:
                yield Change("order changed", old=f"{b} before {a}", new=f"{a} before {b}")
                break


def type_changes(old: Evidence, new: Evidence, shape: Shape, excused: Callable[[str], bool]) -> Iterator[Change]:
    """Objects whose `type` is new, or gone."""
    for holder, tag, place in sorted(shape.tags):
        before = old.tags.get(holder)
        if not before or tag in before or excused(holder) or (tag and vocabulary.part_of_type(holder, tag) is not None):
            continue
        where = f"{holder}[].type" if place.endswith("[]") else f"{holder}.type"
        if not tag:
            yield at(where, "field removed", "string")
            continue
        gone = [each for each in sorted(before) if each not in new.tags[holder]]
        renamed = [each for each in (*gone, *sorted(before)) if _has_keys_of(old, before[each], new, place)]
        replaced = [each for each in gone if vocabulary.part_of_type(holder, each) is None]
        if former := renamed or replaced:
            yield at(where, "value changed", former[0], tag)
        else:
            yield at(where, "value added", new=tag, breaking=False)


def value_changes(old: Evidence, new: Evidence, shape: Shape, excused: Callable[[str], bool]) -> Iterator[Change]:
    """New values of enumerations."""
    for holder, key, value in sorted(shape.values):
        place, before = field_at(holder, key), old.values.get((holder, key))
        finishes = vocabulary.finishes_at(place)
        if not before or value in before or value in finishes or excused(place):
            continue
        known = frozenset[str]() if finishes else vocabulary.known_values(key, before)
        if value.lower() in known and value.lower() not in map(str.lower, before):
            continue
        is_fixed = vocabulary.presence(holder, key) is vocabulary.Presence.FIXED
        if finishes:
            yield at(place, "value changed", "a known finish reason", value)
        elif is_fixed and known:
            yield at(place, "value changed", f"a known {key}", value)
        elif is_fixed and (key in vocabulary.CONSTANT_KEYS or before - new.values[holder, key]):
            yield at(place, "value changed", listed(before), value)
        elif is_fixed:
            yield at(place, "value added", new=value, breaking=False)
