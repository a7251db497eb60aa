"""`ocx run`."""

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

CONTEXT = {"allow_interspersed_args": False}


def run(
    command: Annotated[list[str], typer.Argument(help="The program and its arguments, after --.")],
    cassette: Annotated[Path, typer.Option(help="The cassette to replay or record.")],
    record: Annotated[str, typer.Option(metavar="MODE", help="none, once, new_episodes or all.")] = "none",
    ignore: IgnoreOption = None,
    mask: MaskOption = None,
    match_on: MatchOnOption = None,
    scrub_env: ScrubEnvOption = None,
    host: Annotated[list[str] | None, typer.Option(help="A loopback host to catch, such as localhost:11434.")] = None,
    ignore_host: Annotated[list[str] | None, typer.Option(help="A host to leave alone.")] = None,
    all_played: AllPlayedOption = False,
    allow_repeats: Annotated[bool, typer.Option("--allow-repeats", help="Serve an exchange more than once.")] = False,
    realtime: RealtimeOption = False,
    fault: FaultOption = None,
    fault_at: FaultAtOption = None,
    fault_times: FaultTimesOption = None,
) -> None:
    """Run a program with its HTTP and HTTPS replayed or recorded. Exits with its status, or 1 after a miss."""
    from ocx.cli._listen import warn
    from ocx.harness.cassette.storage import CassetteError
    from ocx.harness.record.merge import NotSaved
    from ocx.harness.replay.program import run_program
    from ocx.harness.replay.session import Session
    from ocx.harness.replay.settings import Settings

    try:
        settings = Settings(
            record_mode=record,
            realtime=realtime,
            allow_repeats=allow_repeats,
            all_played=all_played,
            fault=fault,
            fault_at=fault_at or None,
            fault_times=fault_times,
            ignore=ignore or (),
            mask=mask or (),
            match_on=words(match_on),
            scrub_env=scrub_env or (),
            hosts=host or (),
            ignore_hosts=ignore_host or (),
        )
        session = Session(cassette, settings)
    except (ValueError, CassetteError) as error:
        fail(error)
    try:
        status, was_stopped = run_program(command, session)
    except OSError as error:
        warn(f"cannot run {command[0]}: {error.strerror}")
        raise typer.Exit(127 if isinstance(error, FileNotFoundError) else 126) from None
    session.check_faults()
    if status == 0:
        session.check_played()
    # A server is stopped with a signal, and what it recorded is wanted, though not at the price of an older recording.
    if session.recorded and not session.problems and (status == 0 or (was_stopped and not session.replaces)):
        try:
            session.save()
            warn(f"exchanges recorded in {cassette}: {len(session.recorded)}")
        except NotSaved as error:
            session.problems.append(str(error))
    elif session.recorded:
        warn(f"{cassette} is unchanged, since the run failed.")
    for problem in dict.fromkeys(session.problems):
        warn(problem)
    if session.replayer.has_missed and not session.records:
        warn(f"To record, run with --record {'all' if cassette.exists() else 'once'}.")
    raise typer.Exit(1 if session.problems else status)
