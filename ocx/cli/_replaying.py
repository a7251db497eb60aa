"""The options that `ocx record`, `ocx replay` and `ocx run` share."""

from typing import Annotated

import typer

_FAULTS = "A fault to put into the answers, such as cut, truncate, stall, error or status:429."

FaultOption = Annotated[str | None, typer.Option(help=_FAULTS)]
FaultAtOption = Annotated[list[int] | None, typer.Option(min=1, help="The number of a request that gets the fault.")]
FaultTimesOption = Annotated[int | None, typer.Option(min=1, help="Only so many requests in a row get the fault.")]
RealtimeOption = Annotated[bool, typer.Option("--realtime", help="Keep the recorded gaps.")]
AllPlayedOption = Annotated[bool, typer.Option("--all-played", help="Exit with 1 if an exchange was never played.")]
IgnoreOption = Annotated[list[str] | None, typer.Option(help="A field that need not match, such as messages.*.name.")]
MaskOption = Annotated[list[str] | None, typer.Option(help="A regular expression for text that need not match.")]
MatchOnOption = Annotated[list[str] | None, typer.Option(help="The parts that must match, such as method,url.")]
ScrubEnvOption = Annotated[list[str] | None, typer.Option(help="A variable whose value is a secret too.")]


def words(given: list[str] | None) -> list[str] | None:
    """An option that may be repeated, or hold several words."""
    return " ".join(given).replace(",", " ").split() if given else None
