"""`ocx resend`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from ocx.cli._convert import ForceOption
from ocx.cli._exit import fail
from ocx.cli.diff import BreakingOption, Format, FormatOption, report


def resend(
    recordings: Annotated[Path, typer.Argument(help="A cassette or a folder.")],
    upstream: Annotated[str, typer.Option(help="The live server. Each recorded path is appended to it.")],
    key_env: Annotated[str | None, typer.Option(help="The variable that holds the key for that server.")] = None,
    header_env: Annotated[list[str] | None, typer.Option(help="HEADER=VARIABLE, for another masked header.")] = None,
    out: Annotated[Path | None, typer.Option(help="A folder in which to keep the new recordings.")] = None,
    force: ForceOption = False,
    form: FormatOption = Format.TEXT,
    breaking_only: BreakingOption = False,
) -> None:
    """Send recorded requests to a live server again, and report drift. Exit status: 0 none, 1 drift, 2 trouble."""
    import asyncio

    from ocx.harness.cassette import storage
    from ocx.harness.cassette.compare import terminal_safe
    from ocx.harness.plugins import KitError
    from ocx.harness.tools.drift import drift, load
    from ocx.harness.tools.drift.resend import resent
    from ocx.runtime.addresses import url_problem

    if problem := url_problem(upstream):
        fail(f"--upstream {problem}")
    key = None if key_env is None else _variable(key_env)
    headers = {name.lower(): _variable(held) for name, _, held in (pair.partition("=") for pair in header_env or ())}
    try:
        old = load(recordings)
    except storage.CassetteError as error:
        fail(terminal_safe(str(error)))
    targets = {name: out / f"{name or recordings.stem}.yaml" for name in old} if out else {}
    if not force and (taken := [target for target in targets.values() if target.exists()]):
        fail(f"{taken[0]} already exists; give --force to replace it")
    new = {}
    for name, cassette in old.items():
        try:
            new[name] = asyncio.run(resent(cassette, upstream, key, headers))
            if out:
                storage.save(new[name], targets[name])
        except (ValueError, OSError) as error:
            typer.echo(terminal_safe(f"ocx: {recordings / name}: {error}"), err=True)
    if not new:
        raise typer.Exit(2)
    try:
        found = asyncio.run(drift({name: old[name] for name in new}, new))
    except KitError as error:
        fail(terminal_safe(str(error)))
    status = report(found, form, breaking_only=breaking_only)
    raise typer.Exit(status if len(new) == len(old) else 2)


def _variable(name: str) -> str:
    # The name is not repeated: it may be a key given by mistake.
    return os.environ.get(name, "").strip() or fail(
        "--key-env and --header-env need the name of a variable that is set"
    )
