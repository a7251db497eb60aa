"""`ocx report`."""

from pathlib import Path
from typing import Annotated

import typer

from ocx.cli._exit import fail


def report(
    files: Annotated[list[Path], typer.Argument(help="JSON reports.")],
    out: Annotated[Path, typer.Option(help="An .html or .md file.")],
) -> None:
    """Merge reports into one side-by-side page."""

    from ocx.harness import reports

    if out.suffix.lower() not in (".html", ".md"):
        fail(f"{out}: the ending must be .html or .md")
    loaded = []
    for path in files:
        try:
            loaded.append(reports.load(path))
        except (OSError, ValueError) as error:
            fail(f"{path} is not a readable JSON report: {error}")
    reports.write(loaded, out)
