"""`ocx export`."""

from pathlib import Path
from typing import Annotated

import typer

from ocx.cli._convert import ForceOption, convert, write
from ocx.cli._exit import fail


def export(
    files: Annotated[list[Path], typer.Argument(help="Cassettes or folders.")],
    out: Annotated[Path, typer.Option(help="A folder, or for one cassette a .yaml file.")],
    origin: Annotated[
        str | None, typer.Option(help="The server that the client will call. Default: as recorded.")
    ] = None,
    force: ForceOption = False,
) -> None:
    """Write cassettes in vcrpy's format."""
    from ocx.harness.cassette import storage
    from ocx.harness.tools.interop.export import as_vcrpy
    from ocx.runtime.addresses import url_problem

    if origin and (problem := url_problem(origin)):
        fail(f"--origin {problem}")
    if len(files) > 1 or out.suffix not in (".yaml", ".yml"):
        return convert(files, out, lambda path: [as_vcrpy(storage.load(path), origin)], force=force)
    try:
        return write(as_vcrpy(storage.load(files[0]), origin), out, force=force)
    except storage.CassetteError as error:
        fail(error)
    except (ValueError, OSError) as error:
        fail(f"{files[0]}: {error}")
