"""`ocx promote`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ocx.cli._convert import ForceOption, OutOption, convert, write
from ocx.cli._exit import fail
from ocx.cli._providers import ConfigOption

if TYPE_CHECKING:
    from ocx.harness.cassette.model import Cassette


def promote(
    out: OutOption,
    files: Annotated[list[Path] | None, typer.Argument(help="Recordings or imports, or folders of them.")] = None,
    provider: Annotated[str | None, typer.Option(help="The wire. Default: guessed from each path.")] = None,
    live: Annotated[bool, typer.Option("--live", help="Record five short turns with --model instead.")] = False,
    model: Annotated[str | None, typer.Option(help="With --live: <provider>/<model>, as configured.")] = None,
    config: ConfigOption = None,
    force: ForceOption = False,
) -> None:
    """Make conformance cases from real traffic, with expectations to review."""
    import asyncio

    from ocx.harness.cassette import storage
    from ocx.harness.cassette.compare import terminal_safe
    from ocx.harness.tools.promote import promote_recording
    from ocx.harness.wires import wire_for

    def cases(path: Path) -> "list[Cassette]":
        recording = storage.load(path)
        if name := provider or recording.provider:
            wire_for(name)  # An unknown or broken kit is an error before any exchange is looked at.
        return asyncio.run(
            promote_recording(recording, provider, lambda text: typer.echo(terminal_safe(f"{path}: {text}"), err=True))
        )

    if live == bool(files) or live != bool(model):
        fail("Give recordings, or else --live with --model <provider>/<model>.")
    if files:
        convert(files, out, cases, force=force)
    else:
        asyncio.run(_live(config, model or "", out, force=force))
    typer.echo(f"Review each `expect`, then run: ocx certify --cassettes {out}")


async def _live(path: Path | None, model: str, out: Path, *, force: bool) -> None:
    from ocx.adapters.config_file import default_config_path, load_providers
    from ocx.contract.errors import AppError
    from ocx.harness.cassette.compare import terminal_safe
    from ocx.harness.tools.record_live import record_live

    name, _, own_id = model.partition("/")
    if not force and (earlier := next(out.glob("live-*.yaml"), None)):
        fail(f"{earlier} already exists; give --force to replace it")
    try:
        configs = load_providers(path or default_config_path())
        if name not in configs or not own_id:
            fail(f"{model!r} is not <provider>/<model>. The providers: {', '.join(configs) or 'none'}.")
        async for title, case in record_live(configs[name], own_id):
            write(case, out / f"live-{title}.yaml", force=force)
    except (AppError, ValueError, OSError) as error:
        fail(terminal_safe(error.message if isinstance(error, AppError) else str(error)))
