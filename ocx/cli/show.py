"""`ocx show`."""

from pathlib import Path
from typing import Annotated

import typer

from ocx.cli._exit import fail


def show(file: Annotated[Path, typer.Argument(help="A cassette.")]) -> None:
    """Print a cassette's decoded timeline."""
    from ocx.harness.cassette import storage
    from ocx.harness.cassette.compare import terminal_safe
    from ocx.harness.tools.show import timeline

    try:
        typer.echo(timeline(storage.load(file)))
    except storage.CassetteError as error:
        fail(terminal_safe(str(error)))
