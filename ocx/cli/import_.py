"""`ocx import`."""

from pathlib import Path
from typing import Annotated

import typer

from ocx.cli._convert import ForceOption, OutOption, convert


def import_(
    files: Annotated[list[Path], typer.Argument(help="Files or folders.")], out: OutOption, force: ForceOption = False
) -> None:
    """Convert vcrpy, Ruby VCR, HAR and httpmock files to scrubbed cassettes."""
    from ocx.harness.tools.interop import imported

    convert(files, out, lambda path: [imported(path)], force=force)
