"""`ocx import`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from ocx.cli._convert import ForceOption, convert, report
from ocx.cli._exit import fail


def import_(
    files: Annotated[list[Path], typer.Argument(help="Files or folders.")],
    out: Annotated[Path | None, typer.Option(help="The folder to write to.")] = None,
    in_place: Annotated[
        bool, typer.Option("--in-place", help="Replace each file where it lies, so that the pytest mark finds it.")
    ] = False,
    force: ForceOption = False,
) -> None:
    """Convert vcrpy, Ruby VCR, HAR and httpmock files to scrubbed cassettes."""
    from ocx.harness.tools.interop import imported

    if in_place == bool(out):
        fail("give either --out FOLDER or --in-place")
    if out:
        convert(files, out, lambda path: [imported(path)], force=force)
    else:
        _in_place(files)


def _in_place(given: list[Path]) -> None:
    from ocx.harness.cassette.compare import terminal_safe
    from ocx.harness.cassette.storage import CassetteError
    from ocx.harness.replay.naming import FOLDER
    from ocx.harness.tools.interop.in_place import candidates, convert_in_place

    counts: Counter[str] = Counter()
    elsewhere = set()
    # A link comes last, since the file that it points to may be converted by then.
    for path in sorted(dict.fromkeys(path for each in given for path in candidates(each)), key=Path.is_symlink):
        try:
            kind, target, note = convert_in_place(path)
        except (CassetteError, ValueError, OSError) as error:
            counts["failed"] += 1
            report(path, error)
            continue
        counts[kind] += 1
        if target:
            said = f"Converted {path}" + (f" to {target.name}" if target != path else "")
            typer.echo(terminal_safe(f"{said}. {note}" if note else said))
            if not any(map(FOLDER.fullmatch, target.absolute().parent.parts)):
                elsewhere.add(target.parent)
    for folder in sorted(elsewhere):
        advice = "Move its files to `cassettes` beside the tests, or name each with cassette=."
        typer.echo(terminal_safe(f"The pytest mark does not look in {folder}. {advice}"))
    if counts["converted"]:
        typer.echo("ocx compares bodies, and vcrpy by default does not. For its rule, set: ocx_match_on = method url")
    typer.echo(
        f"Converted: {counts['converted']}. Already converted: {counts['already']}. "
        f"Not cassettes: {counts['other']}. Failed and left as they were: {counts['failed']}."
    )
    if counts["failed"]:
        raise typer.Exit(2)
    if not (counts["converted"] or counts["already"]):
        fail("no cassette was found")
