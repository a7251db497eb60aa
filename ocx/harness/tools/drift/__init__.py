"""Drift between two sets of recordings: changes of shape only, each marked as breaking or not."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from ocx.contract.registry import ALIASES
from ocx.harness.cassette import storage
from ocx.harness.cassette.model import Cassette, Exchange
from ocx.harness.tools.drift.changes import Change, changes
from ocx.harness.tools.drift.effects import mark_breaking
from ocx.harness.tools.drift.shape import MessageShape
from ocx.harness.wires import wire_names, wire_of

_VARYING = re.compile(r"(?<=/models/)[^:/]+|(?<=/)[\w-]*\d[\w-]{11,}(?=/|$)")


def load(given: Path) -> dict[str, Cassette]:
    """A folder's cassettes by name; a single file has no name. Raises CassetteError."""
    found = storage.load_folder(given) if given.is_dir() else {"": storage.load(given)}
    if not found:
        raise storage.CassetteError(f"{given}: holds no cassette")
    return found


async def drift(old: Mapping[str, Cassette], new: Mapping[str, Cassette]) -> list[Change]:
    found = [Change("cassette removed", side="", exchange=name) for name in old if name not in new]
    found += [Change("cassette added", side="", exchange=name, breaking=False) for name in new if name not in old]
    for name in (name for name in old if name in new):
        for number, (before, after) in enumerate(_pairs(old[name].exchanges, new[name].exchanges), 1):
            if before and after:
                own = await _compared(old[name], before, after)
            else:
                own = [Change("exchange removed" if before else "exchange added", side="", breaking=bool(before))]
            for change in own:
                change.exchange = f"{name} #{number} {_address(before or after)}".strip()
            found += own
    return found


def _address(exchange: Exchange | None) -> str:
    return f"{exchange.request.method} {_VARYING.sub('*', exchange.request.path.partition('?')[0])}" if exchange else ""


def _pairs(old: list[Exchange], new: list[Exchange]) -> Iterator[tuple[Exchange | None, Exchange | None]]:
    """Concurrent exchanges are saved as they end, so the same request is looked for before the same place."""
    left, partners = dict(enumerate(new)), dict[int, Exchange]()
    for key in (lambda each: (_address(each), each.request.body), _address, lambda each: each.request.method):
        waiting: dict[object, list[int]] = {}
        for index in reversed(left):
            waiting.setdefault(key(left[index]), []).append(index)
        for index, exchange in enumerate(old):
            if index not in partners and (fitting := waiting.get(key(exchange))):
                partners[index] = left.pop(fitting.pop())
    yield from ((exchange, partners.get(index)) for index, exchange in enumerate(old))
    yield from ((None, exchange) for exchange in left.values())


async def _compared(recording: Cassette, old: Exchange, new: Exchange) -> list[Change]:
    asked = (
        list(changes(MessageShape(old.request), MessageShape(new.request)))
        if old.request.body != new.request.body
        else []
    )
    if _address(old) != _address(new):
        asked.append(Change("path changed", old=_address(old), new=_address(new)))
    for change in asked:
        change.side = "request"
    answered = list(_answer_changes(old, new))
    provider = ALIASES.get(recording.provider or "", recording.provider)
    if answered and (wire := wire_of(old.request, provider if provider in wire_names() else None)):
        await mark_breaking(answered, wire, recording, old, new)
    return asked + answered


def _answer_changes(old: Exchange, new: Exchange) -> Iterator[Change]:
    before, after = old.response, new.response
    if before.status != after.status:
        yield Change("status changed", old=str(before.status), new=str(after.status))
        if 200 in (before.status, after.status):
            return  # An error's body has nothing in common with an answer's.
    if before.content_type != after.content_type:
        yield Change("content type changed", old=before.content_type, new=after.content_type)
    # A client that hangs up at the last event is no change of the server's.
    if before.ending != after.ending and "abandoned" not in (before.ending, after.ending):
        yield Change("ending changed", old=before.ending, new=after.ending)
    yield from changes(MessageShape(before), MessageShape(after))
