"""`ocx diff`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ocx.cli._exit import fail

if TYPE_CHECKING:
    from ocx.harness.tools.drift.changes import Change


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    MARKDOWN = "markdown"


FormatOption = Annotated[Format, typer.Option("--format")]
BreakingOption = Annotated[bool, typer.Option("--breaking-only", help="Exit with 1 only for a breaking change.")]


def diff(
    old: Annotated[Path, typer.Argument(help="A cassette or a folder.")],
    new: Annotated[Path, typer.Argument(help="The same, recorded later.")],
    form: FormatOption = Format.TEXT,
    breaking_only: BreakingOption = False,
) -> None:
    """Report drift in the wire's shape. Exit status: 0 none, 1 drift, 2 bad input."""
    import asyncio

    from ocx.harness.cassette.compare import terminal_safe
    from ocx.harness.cassette.storage import CassetteError
    from ocx.harness.plugins import KitError
    from ocx.harness.tools.drift import drift, load

    try:
        before, after = load(old), load(new)
        if old.is_dir() != new.is_dir():
            fail("Give two files or two folders.")
        found = asyncio.run(drift(before, after))
    except (CassetteError, KitError) as error:
        fail(terminal_safe(str(error)))
    raise typer.Exit(report(found, form, breaking_only=breaking_only))


def report(found: "list[Change]", form: Format, *, breaking_only: bool) -> int:
    """Prints the changes, and gives the exit status."""
    from ocx.harness.tools.drift.report import FORMATS

    typer.echo(FORMATS[form](found))
    return int(any(change.breaking or not breaking_only for change in found))
