"""Making files from files: nothing is overwritten unasked, and one bad file does not lose the others."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from ocx.harness.cassette.model import Cassette

ForceOption = Annotated[bool, typer.Option("--force", help="Replace existing files.")]
OutOption = Annotated[Path, typer.Option(help="The folder to write to.")]
_ENDING = re.compile(r"\.(?:ya?ml|json|har)(?:\.gz)?\Z")


def convert(given: list[Path], out: Path, make: "Callable[[Path], Iterable[Cassette | str]]", *, force: bool) -> None:
    """A folder's layout is kept. Exit status 2 if any file failed."""
    from ocx.harness.cassette.storage import CassetteError

    sources = [pair for each in given for pair in _sources(each)]
    taken, failed = {path.resolve() for path, _ in sources}, False
    for path, relative in sources:
        try:
            made = list(make(path))
            for number, content in enumerate(made, 1):
                stem = Path(relative.name.removesuffix(".gz")).stem + (f"-{number}" if len(made) > 1 else "")
                target = out / relative.parent / f"{stem}.yaml"
                if target.resolve() in taken:
                    raise ValueError(f"{target} is an input or another output of this run; name another folder")
                write(content, target, force=force)
                taken.add(target.resolve())
        except (CassetteError, ValueError, OSError) as error:
            failed = True
            report(path, error)
    if failed:
        raise typer.Exit(2)


def report(path: Path, error: Exception) -> None:
    """One line on stderr for a file that failed."""
    from ocx.harness.cassette.compare import terminal_safe
    from ocx.harness.cassette.storage import CassetteError

    typer.echo(
        terminal_safe(f"ocx: {error}" if isinstance(error, CassetteError) else f"ocx: {path}: {error}"), err=True
    )


def write(content: "Cassette | str", target: Path, *, force: bool) -> None:
    from ocx.harness.cassette import storage
    from ocx.harness.cassette.compare import terminal_safe
    from ocx.runtime.private_files import write_atomically

    if target.exists() and not force:
        raise ValueError(f"{target} already exists; give --force to replace it")
    if isinstance(content, str):
        write_atomically(target, content.encode(), private=False)
    else:
        storage.save(content, target)
    typer.echo(terminal_safe(f"Wrote {target}"))


def _sources(given: Path) -> list[tuple[Path, Path]]:
    below = sorted(path for path in given.rglob("*") if _ENDING.search(path.name)) if given.is_dir() else []
    return [(path, path.relative_to(given)) for path in below] or [(given, Path(given.name))]
