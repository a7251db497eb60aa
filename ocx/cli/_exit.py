"""How a command ends: on a mistake of the user's, or at a signal."""

from typing import NoReturn

import typer


def fail(problem: object) -> NoReturn:
    """One line on stderr, and exit status 2."""
    typer.echo(f"ocx: {problem}", err=True)
    raise typer.Exit(2)


async def until_stopped() -> None:
    """Return at SIGINT or SIGTERM."""
    import asyncio
    import signal

    stopped, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopped.set))
    await stopped.wait()
