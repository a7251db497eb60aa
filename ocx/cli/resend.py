"""`ocx resend`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ocx.cli._convert import ForceOption
from ocx.cli._exit import fail
from ocx.cli.diff import AcceptedOption, BreakingOption, Format, FormatOption, Report, WriteAcceptedOption

if TYPE_CHECKING:
    from ocx.harness.tools.drift.resend import Resend


def resend(
    recordings: Annotated[Path, typer.Argument(help="A cassette or a folder.")],
    upstream: Annotated[str, typer.Option(help="The live server. Each recorded path is appended to it.")],
    key_env: Annotated[str | None, typer.Option(help="The variable that holds the key for that server.")] = None,
    header_env: Annotated[list[str] | None, typer.Option(help="HEADER=VARIABLE, for another masked header.")] = None,
    host: Annotated[str | None, typer.Option(help="Of several recorded hosts, the one whose requests to send.")] = None,
    allow: Annotated[
        list[str] | None, typer.Option(help="Also send requests that change something, such as 'POST /v1/files'.")
    ] = None,
    jobs: Annotated[int, typer.Option(min=1, help="How many requests run side by side.")] = 4,
    retries: Annotated[int, typer.Option(min=0, help="Further tries after an outage that may pass.")] = 2,
    timeout: Annotated[
        float | None, typer.Option(help="Seconds for one answer. By default 60, plus three times the recorded time.")
    ] = None,
    deadline: Annotated[float, typer.Option(help="Seconds for the whole run.")] = 900,
    out: Annotated[Path | None, typer.Option(help="A folder in which to keep the new recordings.")] = None,
    force: ForceOption = False,
    form: FormatOption = Format.TEXT,
    breaking_only: BreakingOption = False,
    accepted: AcceptedOption = None,
    write_accepted: WriteAcceptedOption = None,
) -> None:
    """Send recorded requests to a live server again, and report drift. Exit status: 0 none, 1 drift, 2 trouble."""
    import asyncio

    from ocx.harness.cassette.compare import terminal_safe
    from ocx.harness.cassette.storage import CassetteError
    from ocx.harness.tools.drift import load
    from ocx.harness.tools.drift.resend import Options, Resend
    from ocx.harness.tools.drift.sending import Upstream
    from ocx.runtime.addresses import url_problem

    if problem := url_problem(upstream):
        fail(f"--upstream {problem}")
    if not (deadline > 0 and (timeout is None or timeout > 0)):
        fail("--timeout and --deadline must be more than 0")
    key = None if key_env is None else _variable(key_env)
    headers = {name.lower(): _variable(held) for name, _, held in (pair.partition("=") for pair in header_env or ())}
    options = Options(host=host, allow=allow or (), jobs=jobs, retries=retries, timeout=timeout, deadline=deadline)
    try:
        report, old = Report(form, breaking_only, accepted, write_accepted), load(recordings)
        targets = {name: _target(out, name or recordings.stem) for name in old} if out else {}
        if not force and (taken := [target for target in targets.values() if target.exists()]):
            raise ValueError(f"{taken[0]} already exists; give --force to replace it")
        run = Resend(old, Upstream(upstream, key, headers), options, _say)
        drift = asyncio.run(run.run())
        unsaved = [name for name, target in targets.items() if not _save(run, name, target)]
        status = report.give(drift, run.old, run.new)
    except (CassetteError, ValueError) as error:
        fail(terminal_safe(str(error)))
    raise typer.Exit(2 if unsaved else status)


def _target(out: Path, name: str) -> Path:
    return out / f"{name}.yml" if (out / f"{name}.yml").exists() else out / f"{name}.yaml"


def _save(run: "Resend", name: str, target: Path) -> bool:
    from ocx.harness.cassette import storage

    try:
        if not (cassette := run.refreshed(name, replaces=target.exists())):
            _say(f"ocx: {target} is not written, since a request in it got no good answer")
            return False
        if run.has_answers(name) or not target.exists():
            storage.save(cassette, target)
    except (ValueError, OSError) as error:
        _say(f"ocx: {target}: {error}")
        return False
    return True


def _say(line: str) -> None:
    from ocx.harness.cassette.compare import terminal_safe

    typer.echo(terminal_safe(" ".join(line.split())), err=True)


def _variable(name: str) -> str:
    # The name is not repeated: it may be a key given by mistake.
    if not (value := os.environ.get(name, "").strip()):
        fail("--key-env and --header-env need the name of a variable that is set")
    if not (value.isascii() and value.isprintable()):
        fail("a variable of --key-env or --header-env holds a character that a header cannot carry")
    return value
