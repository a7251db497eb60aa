"""Figures as Markdown tables, and their places in the manual. Only what lies between two markers is rewritten."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
PAGE = ROOT / "docs" / "benchmarks.md"


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-4 else (1e6, "µs")
    value = seconds * scale
    return f"{value:.{0 if value >= 10 else 1 if value >= 1 else 2}f} {unit}"


def ratio(dividend: float, divisor: float) -> str:
    value = dividend / divisor
    return f"**{value:.{0 if value >= 10 else 1 if value >= 2 else 2}f}**"


def table(rows: list[dict[str, str]]) -> str:
    rule = ["---", *["--:"] * (len(rows[0]) - 1)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [rows[0], rule, *(row.values() for row in rows)])


def publish(name: str, text: str) -> None:
    opening, closing = f"<!-- {name} -->", f"<!-- /{name} -->"
    page, found = re.subn(
        f"{opening}.*?{closing}", lambda _: f"{opening}\n{text}\n{closing}", PAGE.read_text("utf-8"), flags=re.DOTALL
    )
    if not found:
        raise SystemExit(f"{PAGE} has no markers for {name}.")
    PAGE.write_text(page, "utf-8")
