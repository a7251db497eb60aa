"""Drift between two sets of recordings: changes of shape only, each marked as breaking or not.

Exchanges are not paired. The old ones of an endpoint are pooled into evidence of what a client could rely on
(`shape`, `evidence`), and each new one is held against that (`answers`). `vocabulary` says what is left to the model.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from ocx.harness.cassette import storage
from ocx.harness.cassette.model import Cassette
from ocx.harness.tools.drift.answers import Answers
from ocx.harness.tools.drift.changes import Change, Drift, Remark, remark
from ocx.harness.tools.drift.outcomes import described
from ocx.harness.tools.drift.recorded import Recorded
from ocx.harness.tools.drift.requests import request_changes


def load(given: Path) -> dict[str, Cassette]:
    """A folder's cassettes by name; a single file has no name. Raises CassetteError."""
    found = storage.load_folder(given) if given.is_dir() else {"": storage.load(given)}
    if not found:
        raise storage.CassetteError(f"{given}: holds no cassette")
    return found


def compare(old: Sequence[Recorded], new: Sequence[Recorded]) -> Drift:
    """Each distinct change once, and the outages among the new exchanges."""
    drift, compared = Drift(), set[Recorded]()
    changes: dict[tuple[str, ...], Change] = {}

    def keep(change: Change, each: Recorded, endpoint: str, side: str) -> None:
        change.endpoint, change.exchange, change.side = endpoint, each.label, side
        change.breaking &= side == "response"
        kept = changes.setdefault(change.identity, change)
        if change.breaking and not kept.breaking:
            kept = changes[change.identity] = change
        if change.breaking == kept.breaking:
            kept.note = kept.note or change.note
            kept.exchanges.add(each.label)

    for endpoint, before, after in _endpoints(old, new):
        if not (before and after):
            for each in before or after:
                keep(Change("endpoint removed" if before else "endpoint added"), each, endpoint, "request")
            continue
        answers = Answers(before)
        outages = dict.fromkeys(answers.outages(after))
        for each in outages:
            remark(drift.trouble, described(each.outcome), each.label)
        for change, each in answers.changes([each for each in after if each not in outages], compared):
            keep(change, each, endpoint, "response")
        for change, each in request_changes(before, after):
            keep(change, each, endpoint, "request")
    drift.changes, drift.compared = list(changes.values()), len(compared)
    if not compared and not drift.trouble and (old or new):
        drift.trouble.append(Remark("No new answer is of a kind that the old recordings have.", []))
    return drift


def _endpoints(
    old: Sequence[Recorded], new: Sequence[Recorded]
) -> Iterator[tuple[str, list[Recorded], list[Recorded]]]:
    """A host that both sets have is compared with itself. The other hosts are compared with each other."""
    sides: dict[str, tuple[list[Recorded], list[Recorded]]] = defaultdict(lambda: ([], []))
    for side, exchanges in enumerate((old, new)):
        for each in exchanges:
            sides[each.endpoint][side].append(each)
    if len(sides) == 2 and old and new and not any(before and after for before, after in sides.values()):
        if old[0].exchange.request.method == new[0].exchange.request.method:
            sides = {new[0].endpoint: (list(old), list(new))}  # One endpoint on each side: it has a new path.
    for endpoint, both in sorted(sides.items()):
        hosts = [{each.exchange.request.origin for each in exchanges} for exchanges in both]
        by_host: dict[str, tuple[list[Recorded], list[Recorded]]] = defaultdict(lambda: ([], []))
        for side, exchanges in enumerate(both):
            for each in exchanges:
                origin = each.exchange.request.origin
                by_host[origin if origin in hosts[1 - side] else ""][side].append(each)
        for host, (before, after) in sorted(by_host.items()):
            yield f"{endpoint} at {host}" if host and len(by_host) > 1 else endpoint, before, after
