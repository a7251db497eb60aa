"""`ocx diff`, and the report that it shares with `ocx resend`."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ocx.cli._exit import fail

if TYPE_CHECKING:
    from ocx.harness.tools.drift.changes import Drift
    from ocx.harness.tools.drift.recorded import Recorded


class Format(StrEnum):
    """The forms of a drift report."""

    TEXT = "text"
    JSON = "json"
    MARKDOWN = "markdown"


FormatOption = Annotated[Format, typer.Option("--format", help="The form of the report.")]
BreakingOption = Annotated[
    bool, typer.Option("--breaking-only", help="List only breaking changes, and exit with 1 only for them.")
]
AcceptedOption = Annotated[Path | None, typer.Option(help="A file of known changes, which are left out.")]
WriteAcceptedOption = Annotated[Path | None, typer.Option(help="Add the changes of this report to such a file.")]


def diff(
    old: Annotated[Path, typer.Argument(help="A cassette or a folder.")],
    new: Annotated[Path, typer.Argument(help="The same, recorded later.")],
    form: FormatOption = Format.TEXT,
    breaking_only: BreakingOption = False,
    accepted: AcceptedOption = None,
    write_accepted: WriteAcceptedOption = None,
) -> None:
    """Report drift in the wire's shape. Exit status: 0 none, 1 drift, 2 bad input or an outage."""
    from ocx.harness.cassette.compare import terminal_safe
    from ocx.harness.cassette.storage import CassetteError
    from ocx.harness.tools.drift import compare, load
    from ocx.harness.tools.drift.recorded import recorded

    try:
        report = Report(form, breaking_only, accepted, write_accepted)
        before, after = list(recorded(load(old))), list(recorded(load(new)))
        if old.is_dir() != new.is_dir():
            raise ValueError("Give two files or two folders.")
        status = report.give(compare(before, after), before, after)
    except (CassetteError, ValueError) as error:
        fail(terminal_safe(str(error)))
    raise typer.Exit(status)


class Report:
    """How to report. It reads the files of accepted changes at once, and raises ValueError for a bad one."""

    def __init__(self, form: Format, breaking_only: bool, accepted: Path | None, write_accepted: Path | None) -> None:
        from ocx.harness.tools.drift.accepted import read

        self._form, self._breaking_only, self._target = form, breaking_only, write_accepted
        self._accepted = read(accepted) if accepted and accepted != write_accepted else set()
        if write_accepted and write_accepted.exists():
            self._accepted |= read(write_accepted)

    def give(self, drift: "Drift", old: "Sequence[Recorded]", new: "Sequence[Recorded]") -> int:
        """Prints the report, and returns the exit status. Raises ValueError."""
        from ocx.harness.cassette.compare import terminal_safe
        from ocx.harness.tools.drift import accepted
        from ocx.harness.tools.drift.report import FORMATS

        accepted.apply(drift, self._accepted)
        if any(change.breaking for change in drift.changes):
            import asyncio

            from ocx.harness.tools.drift.effects import add_effects

            asyncio.run(add_effects(drift.changes, old, new))
        typer.echo(FORMATS[self._form](drift, self._breaking_only))
        failing = [change for change in drift.changes if change.breaking or not self._breaking_only]
        if self._target and drift.trouble:
            typer.echo(terminal_safe(f"ocx: {self._target} is not written, because of the trouble"), err=True)
        elif self._target:
            added = accepted.write(self._target, failing)
            typer.echo(terminal_safe(f"Wrote {self._target}. Changes added: {added}."), err=True)
            return 0
        return 2 if drift.trouble else int(bool(failing))
