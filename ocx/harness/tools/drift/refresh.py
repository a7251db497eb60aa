"""A cassette with today's answers in place of the old ones. A failure never takes the place of a good answer."""

from collections.abc import Mapping, Sequence
from datetime import date

from msgspec.structs import replace

from ocx.harness.cassette.model import Cassette, Provenance
from ocx.harness.cassette.scrub import scrubbed
from ocx.harness.tools.drift import vocabulary
from ocx.harness.tools.drift.frames import STREAMS
from ocx.harness.tools.drift.recorded import Recorded
from ocx.harness.tools.drift.sending import Upstream
from ocx.harness.tools.drift.shape import Shape


def with_answers(
    cassette: Cassette, old: Sequence[Recorded], answers: Mapping[Recorded, Recorded], upstream: Upstream
) -> Cassette:
    """`old` are the cassette's exchanges. Those with no new answer stay."""
    # An outage that was recorded on purpose cannot be had again.
    fresh = {each: new for each, new in answers.items() if not (each.outcome.is_outage and new.outcome.is_success)}
    if not fresh:
        return cassette
    kind = "recorded" if len(fresh) == len(old) else cassette.provenance.kind
    provenance = Provenance(kind, upstream.url.partition("?")[0], date.today().isoformat())
    exchanges = [fresh.get(each, each).exchange for each in old]
    return scrubbed(replace(cassette, provenance=provenance, exchanges=exchanges), upstream.secrets)


def is_worse(old: Recorded, new: Recorded) -> bool:
    """Whether a good answer has become a refusal, a body with no data such as a proxy's page, or half a stream."""
    if not old.outcome.is_success:
        return False
    if not new.outcome.is_success or (old.frames and not new.frames):
        return True
    if new.framing not in STREAMS:
        return False
    before, after = Shape(old.framing, old.frames), Shape(new.framing, new.frames)
    # A stream that has something new may end in a way that ocx does not know yet.
    return _has_end(old, before) and not _has_end(new, after) and _keys(after) <= _keys(before)


def _has_end(each: Recorded, shape: Shape) -> bool:
    return bool(shape.finishes) or any(vocabulary.LAST_EVENTS.fullmatch(frame.event) for frame in each.frames)


def _keys(shape: Shape) -> set[tuple[str, str]]:
    return {(layout.place, key) for layout in shape.layouts for key, _ in layout.fields}
