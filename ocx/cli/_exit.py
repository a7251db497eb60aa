"""How a command ends on a mistake of the user's."""

from typing import NoReturn

import typer


def fail(problem: object) -> NoReturn:
    """One line on stderr, and exit status 2."""
    typer.echo(f"ocx: {problem}", err=True)
    raise typer.Exit(2)
