"""The client's own changes at one endpoint. They explain a change of the provider's, and break no client."""

import re
from collections.abc import Iterator, Sequence

from ocx.harness.tools.drift.changes import Change, at, listed
from ocx.harness.tools.drift.evidence import Evidence, keys_of
from ocx.harness.tools.drift.recorded import Recorded
from ocx.harness.tools.drift.shape import EMPTY, Shape
from ocx.harness.tools.drift.vocabulary import field_at

# The history repeats what the model did, so there a field counts only if every object has it, or none.
_HISTORY = re.compile(
    r":(?:request\.)?(?:messages|input|contents|conversationState|chat_message_prompts|previous_response_id)\b|^[^:]"
)


def request_changes(old: Sequence[Recorded], new: Sequence[Recorded]) -> Iterator[tuple[Change, Recorded]]:
    """Each change, with every new exchange that shows it."""
    paths, questions = {each.path for each in old}, {each.question for each in old}
    if paths.isdisjoint(each.path for each in new):
        yield from ((Change("path changed", old=listed(paths), new=each.path), each) for each in new)
    if all(each.question in questions for each in new):
        return
    before, after = Evidence(), Evidence()
    for each in old:
        before.add(Shape(*each.request))
    untagged = before.untagged()
    shapes = [Shape(*each.request, untagged) for each in new]
    for shape in shapes:
        after.add(shape)
    for each, shape in zip(new, shapes, strict=True):
        for layout in sorted(shape.layouts, key=lambda layout: layout.place):
            if layout.place in before.at:
                yield from ((change, each) for change in _changed(before, after, layout.place, layout.fields))


def _changed(old: Evidence, new: Evidence, holder: str, fields: frozenset[tuple[str, str]]) -> Iterator[Change]:
    before, after = old.at[holder], new.at[holder]
    for key in sorted(before.always - after.types.keys()):
        yield at(field_at(holder, key), "field removed", listed(before.types[key]))
    for key in sorted(keys_of(fields)):
        place, types = field_at(holder, key), after.types[key] - EMPTY
        if key not in before.types:
            if key in after.always or not _HISTORY.search(place):
                yield at(place, "field added", new=listed(after.types[key]))
        elif types and before.filled(key) and types.isdisjoint(before.types[key]):
            yield at(place, "field retyped", listed(before.filled(key)), listed(types))
