"""A comparison as text, JSON or Markdown: one line for each distinct change. What a provider wrote stays text."""

import json
from collections.abc import Callable, Iterator
from itertools import groupby

import msgspec
from msgspec.structs import replace

from ocx.harness.cassette.compare import terminal_safe
from ocx.harness.reports.markdown import escaped, table
from ocx.harness.tools.drift.changes import Change, Drift, Remark

_TITLES = {"response": "The provider's changes", "request": "The client's changes"}
_NAMED_EVENTS = 2


def as_text(drift: Drift, breaking_only: bool) -> str:
    """For a terminal."""
    lines = []
    for side, changes in groupby(_shown(drift, breaking_only), lambda change: change.side):
        lines.append(_TITLES[side])
        for endpoint, some in groupby(changes, lambda change: change.endpoint):
            lines.append(f"  {_one_line(endpoint)}")
            for change in some:
                what = _one_line(f"{change.kind}: {change.where}" if change.where else change.kind)
                detail = f" ({_one_line(text)})" if (text := _detail(change)) else ""
                lines.append(f"    {change.severity} {what}{detail} [{_one_line(_seen(change))}]")
    for title, remarks in _remarks(drift):
        lines += [title, *(f"  {_one_line(_remark(each))}" for each in remarks)]
    return "\n".join([*lines, _summary(drift)])


def as_markdown(drift: Drift, breaking_only: bool) -> str:
    """For a CI job's summary."""
    lines = [f"## {_summary(drift)}"]
    for side, changes in groupby(_shown(drift, breaking_only), lambda change: change.side):
        cells = ((each.severity, each.endpoint, each.kind, each.where, _detail(each), _seen(each)) for each in changes)
        head = ("Severity", "Endpoint", "Change", "Where", "Detail", "Seen")
        lines += ["", f"### {_TITLES[side]}", "", *table(head, (list(map(escaped, row)) for row in cells))]
    for title, remarks in _remarks(drift):
        lines += ["", f"### {title}", "", *(f"- {escaped(_remark(each))}" for each in remarks)]
    return "\n".join(lines)


def as_json(drift: Drift, breaking_only: bool) -> str:
    """For a program."""
    merged = _merged(drift.changes)
    breaking = sum(change.breaking for change in merged)
    changes = [
        msgspec.to_builtins(change) | {"exchanges": sorted(change.exchanges), "count": len(change.exchanges)}
        for change in _shown(drift, breaking_only)
    ]
    counts = {"drift": bool(merged), "breaking": breaking, "additive": len(merged) - breaking}
    return json.dumps(counts | msgspec.to_builtins(replace(drift, changes=[])) | {"changes": changes}, indent=2)


FORMATS: dict[str, Callable[[Drift, bool], str]] = {"text": as_text, "json": as_json, "markdown": as_markdown}


def _merged(changes: list[Change]) -> list[Change]:
    """A change that shows in several events, or in streams and whole bodies alike, is one change."""
    groups: dict[object, list[Change]] = {}
    for change in changes:
        side, endpoint, kind, event, _, detail = change.identity
        groups.setdefault((side, endpoint, kind, change.field or event, detail, change.breaking), []).append(change)
    merged = []
    for first, *others in groups.values():
        change = replace(first, exchanges=first.exchanges.union(*(each.exchanges for each in others)))
        if others:
            events = sorted({each.event or "body" for each in (first, *others)})
            change.event = ", ".join(events) if len(events) <= _NAMED_EVENTS else f"{len(events)} kinds of message"
            change.place = first.field
        merged.append(change)
    return merged


def _shown(drift: Drift, breaking_only: bool) -> list[Change]:
    changes = (change for change in _merged(drift.changes) if change.breaking or not breaking_only)
    return sorted(
        changes, key=lambda each: (each.side == "request", not each.breaking, each.endpoint, each.kind, each.field)
    )


def _detail(change: Change) -> str:
    return "; ".join(filter(None, (" -> ".join(filter(None, (change.old, change.new))), change.note, change.effect)))


def _seen(change: Change) -> str:
    return _first_of(change.exchange, len(change.exchanges))


def _first_of(example: str, count: int) -> str:
    return f"{count} exchanges, such as {example}" if count > 1 else example


def _remarks(drift: Drift) -> Iterator[tuple[str, list[Remark]]]:
    yield from (
        (title, remarks) for title, remarks in (("Not sent", drift.skipped), ("Trouble", drift.trouble)) if remarks
    )


def _remark(remark: Remark) -> str:
    seen = f" [{_first_of(remark.exchanges[0], len(remark.exchanges))}]" if remark.exchanges else ""
    return remark.message + seen


def _summary(drift: Drift) -> str:
    merged = _merged(drift.changes)
    breaking = sum(change.breaking for change in merged)
    verdict = f"Drift: {breaking} breaking, {len(merged) - breaking} additive or harmless." if merged else "No drift."
    if drift.trouble and not drift.compared:
        verdict = "Trouble: no answer could be compared."
    elif drift.trouble:
        verdict = f"Trouble: the check is incomplete. {verdict if merged else 'The other answers show no change.'}"
    return f"{verdict} Accepted: {drift.accepted}." if drift.accepted else verdict


def _one_line(text: str) -> str:
    return terminal_safe(" ".join(text.split())).encode(errors="backslashreplace").decode()
