"""`ocx record`."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ocx.cli._exit import fail
from ocx.cli._replaying import ScrubEnvOption

if TYPE_CHECKING:
    from ocx.harness.cassette.model import Exchange


def record(
    upstream: Annotated[str, typer.Option(help="The real server. Each request's path is appended to it.")],
    out: Annotated[Path, typer.Option(help="The cassette to write.")],
    port: Annotated[int, typer.Option(min=0, max=65535, help="On 127.0.0.1. Default: any free one.")] = 0,
    force: Annotated[bool, typer.Option("--force", help="Replace an existing cassette.")] = False,
    append: Annotated[bool, typer.Option("--append", help="Add to an existing cassette.")] = False,
    scrub_env: ScrubEnvOption = None,
) -> None:
    """Record traffic through a loopback proxy until SIGINT or SIGTERM. Exits with 1 if an exchange was lost."""
    import asyncio
    import os

    from ocx.cli._listen import listen, warn
    from ocx.harness.cassette import storage
    from ocx.harness.cassette.scrub import SEARCHED_LENGTH
    from ocx.harness.record.file import Recording
    from ocx.harness.record.proxy import Recorder
    from ocx.runtime.addresses import url_problem

    if problem := url_problem(upstream):
        fail(f"--upstream {problem}")
    if out.is_dir() or (out.exists() and not (force or append)):
        fail(f"{out} already exists. Name another file, or give --append or --force.")
    if short := [name for name in scrub_env or () if len(os.environ.get(name, "")) < SEARCHED_LENGTH]:
        fail(f"--scrub-env {short[0]} is not set, or is shorter than {SEARCHED_LENGTH} characters")
    secrets = [os.environ[name] for name in scrub_env or ()]
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        recording = Recording(out, upstream, append=append, secrets=secrets)
    except (storage.CassetteError, OSError, ValueError) as error:
        fail(error)
    if not os.access(out.parent, os.W_OK):
        fail(f"{out.parent} is not writable")

    lost = 0

    async def keep(exchange: "Exchange") -> None:
        nonlocal lost
        try:
            await recording.add(exchange)
        except (ValueError, OSError):
            lost += 1
            raise
        with suppress(OSError):  # Whoever read the address may have closed the pipe.
            print(_line(len(recording), exchange, secrets), flush=True)

    async def run() -> bool:
        recorder = Recorder(upstream, keep, warn)
        crashed = await listen(recorder.handle, port, "Recording")
        await recorder.aclose()
        return crashed

    crashed = asyncio.run(run())
    recording.close()
    typer.echo(f"Exchanges in {out}: {len(recording)}" if recording else "Nothing was recorded.")
    if lost:
        warn(f"exchanges that could not be saved: {lost}")
    raise typer.Exit(1 if lost or crashed else 0)


def _line(number: int, exchange: "Exchange", secrets: list[str]) -> str:
    """The query is left out, since it may hold a key."""
    from ocx.harness.cassette.compare import terminal_safe
    from ocx.harness.cassette.scrub import Scrubber

    request, response = exchange.request, exchange.response
    address = Scrubber(secrets).text(request.origin + request.path.partition("?")[0])
    outcome = f"{response.status or 'no response'}, {len(response.body)} bytes"
    ending = "" if response.ending == "clean" else f", {response.ending}"
    return terminal_safe(f"{number}: {request.method} {address} -> {outcome}{ending}")
