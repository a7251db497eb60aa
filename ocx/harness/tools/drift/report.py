"""Changes as text, JSON or Markdown. What a provider wrote stays text in each."""

import json
from collections.abc import Callable

import msgspec

from ocx.harness.cassette.compare import terminal_safe
from ocx.harness.reports.markdown import escaped
from ocx.harness.tools.drift.changes import Change


def as_text(found: list[Change]) -> str:
    lines = (terminal_safe(" ".join(" ".join(filter(None, _cells(change))).split())) for change in found)
    return "\n".join([*lines, _summary(found)])


def as_json(found: list[Change]) -> str:
    breaking = sum(change.breaking for change in found)
    counts = {"drift": bool(found), "breaking": breaking, "additive": len(found) - breaking}
    return json.dumps(counts | {"changes": msgspec.to_builtins(found)}, indent=2)


def as_markdown(found: list[Change]) -> str:
    head = ["", "| Severity | Exchange | Change | Where | Detail |", "|---|---|---|---|---|"] if found else []
    rows = (f"| {' | '.join(map(escaped, _cells(change)))} |" for change in found)
    return "\n".join([f"## {_summary(found)}", *head, *rows])


FORMATS: dict[str, Callable[[list[Change]], str]] = {"text": as_text, "json": as_json, "markdown": as_markdown}


def _cells(change: Change) -> list[str]:
    detail = " -> ".join(filter(None, (change.old, change.new)))
    return [
        "BREAKING" if change.breaking else "additive" if change.kind.endswith("added") else "harmless",
        change.exchange,
        f"{change.side} {change.kind}",
        ": ".join(filter(None, (change.event, change.place))),
        "; ".join(filter(None, (detail and f"({detail})", change.effect))),
    ]


def _summary(found: list[Change]) -> str:
    breaking = sum(change.breaking for change in found)
    return f"Drift: {breaking} breaking, {len(found) - breaking} additive or harmless." if found else "No drift."
