"""`ocx drive`."""

from typing import Annotated

import typer

from ocx.cli._exit import fail


def drive(
    adapter: Annotated[
        str | None, typer.Option(help="A Python factory (MODULE:NAME or an entry point), in place of ours.")
    ] = None,
    provider: Annotated[list[str] | None, typer.Option(help="Its wire, if the factory does not declare one.")] = None,
) -> None:
    """Serve adapters as a subject program on stdin and stdout."""
    import asyncio

    from ocx.contract.errors import AppError
    from ocx.harness.subjects import drive_command
    from ocx.harness.wires import wire_names

    try:
        asyncio.run(drive_command.drive(adapter, provider or (), wire_names()))
    except AppError as error:
        fail(error.message)
