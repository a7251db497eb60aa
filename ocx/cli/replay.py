"""`ocx replay`."""

from pathlib import Path
from typing import Annotated

import typer

from ocx.cli._exit import fail

_FAULTS = (
    "truncate, cut, reset, goaway, stall or keep-alive, each midway or at :BYTES; silence; split:BYTES; status:CODE."
)


def replay(
    files: Annotated[list[Path], typer.Argument(help="Cassettes, or folders of them.")],
    port: Annotated[int, typer.Option(min=0, max=65535, help="On 127.0.0.1. Default: any free one.")] = 0,
    realtime: Annotated[bool, typer.Option("--realtime", help="Keep the recorded gaps.")] = False,
    once: Annotated[bool, typer.Option("--once", help="Serve each exchange one time only.")] = False,
    fault: Annotated[str | None, typer.Option(help=_FAULTS)] = None,
    fault_times: Annotated[int | None, typer.Option(min=1, help="Only so many requests get the fault.")] = None,
) -> None:
    """Serve cassettes to any client. A miss is a 400 with the difference."""
    import asyncio

    from ocx.cli._listen import listen, warn
    from ocx.harness.cassette import storage
    from ocx.harness.replay.faults import FaultPlan
    from ocx.harness.replay.matcher import ExchangeMatcher
    from ocx.harness.replay.replayer import Replayer

    try:
        cassettes = [(path.name, storage.load(path)) for given in files for path in storage.cassette_paths(given)]
        injected = FaultPlan(fault, times=fault_times) if fault else None
    except (storage.CassetteError, ValueError) as error:
        fail(error)
    replayer = Replayer(ExchangeMatcher(cassettes, repeats=not once), warn, realtime, injected)
    asyncio.run(listen(replayer.handle, port, "Replaying"))
