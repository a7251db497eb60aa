"""`ocx record`."""

from pathlib import Path
from typing import Annotated

import typer

from ocx.cli._exit import fail


def record(
    upstream: Annotated[str, typer.Option(help="The real server. Each request's path is appended to it.")],
    out: Annotated[Path, typer.Option(help="The cassette to write.")],
    port: Annotated[int, typer.Option(min=0, max=65535, help="On 127.0.0.1. Default: any free one.")] = 0,
    force: Annotated[bool, typer.Option("--force", help="Replace an existing cassette.")] = False,
    append: Annotated[bool, typer.Option("--append", help="Add to an existing cassette.")] = False,
    scrub_env: Annotated[list[str] | None, typer.Option(help="A variable whose value is to be removed too.")] = None,
) -> None:
    """Record traffic through a loopback proxy until SIGINT or SIGTERM."""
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
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        recording = Recording(out, upstream, append=append, secrets=[os.environ[name] for name in scrub_env or ()])
    except (storage.CassetteError, OSError, ValueError) as error:
        fail(error)
    if not os.access(out.parent, os.W_OK):
        fail(f"{out.parent} is not writable")

    async def run() -> None:
        recorder = Recorder(upstream, recording.add, warn)
        await listen(recorder.handle, port, "Recording")
        await recorder.aclose()

    asyncio.run(run())
    recording.close()
    typer.echo(f"Exchanges in {out}: {len(recording)}" if recording else "Nothing was recorded.")
