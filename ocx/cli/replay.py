"""`ocx replay`."""

from pathlib import Path
from typing import Annotated

import typer

from ocx.cli._exit import fail
from ocx.cli._replaying import (
    AllPlayedOption,
    FaultAtOption,
    FaultOption,
    FaultTimesOption,
    IgnoreOption,
    MaskOption,
    MatchOnOption,
    RealtimeOption,
    ScrubEnvOption,
    words,
)


def replay(
    files: Annotated[list[Path], typer.Argument(help="Cassettes, or folders of them.")],
    port: Annotated[int, typer.Option(min=0, max=65535, help="On 127.0.0.1. Default: any free one.")] = 0,
    ignore: IgnoreOption = None,
    mask: MaskOption = None,
    match_on: MatchOnOption = None,
    scrub_env: ScrubEnvOption = None,
    all_played: AllPlayedOption = False,
    realtime: RealtimeOption = False,
    once: Annotated[bool, typer.Option("--once", help="Serve each exchange one time only.")] = False,
    fault: FaultOption = None,
    fault_at: FaultAtOption = None,
    fault_times: FaultTimesOption = None,
) -> None:
    """Serve cassettes to any client. A miss is a 400 with the difference, and makes the exit status 1."""
    import asyncio

    from ocx.cli._listen import listen, warn
    from ocx.harness.cassette import storage
    from ocx.harness.replay.replayer import Replayer
    from ocx.harness.replay.settings import Settings

    if empty := [given for given in files if not storage.cassette_paths(given)]:
        fail(f"{empty[0]} holds no cassette.")
    problems: list[str] = []

    def report(problem: str) -> None:
        problems.append(problem)
        warn(problem)

    try:
        settings = Settings(
            allow_repeats=not once,
            fault=fault,
            fault_at=fault_at or None,
            fault_times=fault_times,
            ignore=ignore or (),
            mask=mask or (),
            match_on=words(match_on),
            scrub_env=scrub_env or (),
        )
        cassettes = [(path.name, storage.load(path)) for given in files for path in storage.cassette_paths(given)]
        replayer = Replayer(settings.matcher(cassettes), report, realtime, settings.fault_plan())
    except (storage.CassetteError, ValueError) as error:
        fail(error)
    crashed = asyncio.run(listen(replayer.handle, port, "Replaying"))
    replayer.check_faults()
    if all_played:
        replayer.check_played()
    raise typer.Exit(1 if problems or crashed else 0)
