"""How two shapes differ. A change is reported once, at the outermost place where it shows."""

from collections.abc import Iterator
from itertools import permutations

import msgspec

from ocx.harness.tools.drift.shape import MessageShape, Place


class Change(msgspec.Struct):
    kind: str
    place: str = ""
    event: str = ""
    old: str | None = None
    new: str | None = None
    breaking: bool = True
    side: str = "response"
    exchange: str = ""
    effect: str | None = None
    """What it does to the reference adapter's result, where the wire is known."""


def changes(old: MessageShape, new: MessageShape) -> Iterator[Change]:
    """Until an adapter says otherwise, whatever does not merely add is breaking."""
    if old.framing != new.framing:
        yield Change("framing changed", old=old.framing, new=new.framing)
        return
    yield from (Change("event removed", event=kind or "(unnamed)") for kind in sorted(old.kinds - new.kinds))
    yield from (
        Change("event added", event=kind or "(unnamed)", breaking=False) for kind in sorted(new.kinds - old.kinds)
    )
    for event, path in _only_in(old, new):
        yield Change("field removed", path, event, old=_listed(old.types[event, path]))
    for event, path in _only_in(new, old):
        yield Change("field added", path, event, new=_listed(new.types[event, path]), breaking=False)
    for place in sorted(old.types.keys() & new.types.keys()):
        yield from _altered(place, old, new)
    shared = [name for name in old.firsts if name in new.firsts][:200]
    for a, b in permutations(shared, 2):
        if old.firsts[a] < old.firsts[b] and new.firsts[a] > new.firsts[b]:
            yield Change("order changed", old=f"{a} before {b}", new=f"{b} before {a}")
            return


def _only_in(one: MessageShape, other: MessageShape) -> Iterator[Place]:
    for place in sorted(one.types.keys() - other.types.keys()):
        parent = one.parents[place]
        if one.types[parent] & other.types.get(parent, set()) & {"object", "array"}:
            yield place


def _altered(place: Place, old: MessageShape, new: MessageShape) -> Iterator[Change]:
    event, path = place
    # Whether a null comes among the values depends on how many chunks there are.
    before, after = old.types[place] - {"null"}, new.types[place] - {"null"}
    if before != after:
        yield Change("field retyped", path, event, _listed(before), _listed(after), breaking=bool(before))
    elif added := new.values[place] - old.values[place]:
        gone = old.values[place] - new.values[place]
        yield Change("value added", path, event, _listed(gone) if gone else None, _listed(added), breaking=bool(gone))
    elif "true" in old.values[place] - new.values[place]:
        yield Change("value removed", path, event, old="true")


def _listed(words: set[str]) -> str:
    return " | ".join(sorted(words)) or "null"
