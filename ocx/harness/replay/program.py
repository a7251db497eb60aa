"""Running another program with its traffic caught."""

import os
import signal
import subprocess
from contextlib import suppress

from ocx.harness.replay.session import Session


def run_program(command: list[str], session: Session) -> tuple[int, bool]:
    """Its exit status as a shell gives it, and whether a signal to ocx stopped it. Raises OSError."""
    heard: list[int] = []

    def pass_on(number: int, _: object) -> None:
        heard.append(number)
        if number != signal.SIGINT or not _terminal_signals_both():
            process.send_signal(number)

    try:
        with session.catching():
            # It inherits every descriptor that ocx was given, as it would from a shell.
            process = subprocess.Popen(command, close_fds=False)
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, pass_on)
            status = process.wait()
    finally:
        session.stop()
    return (status if status >= 0 else 128 - status), bool(heard)


def _terminal_signals_both() -> bool:
    """Whether Ctrl-C has reached the program too. Many programs take a second one as an order to stop at once."""
    with suppress(OSError), open("/dev/tty", "rb", buffering=0) as terminal:
        return os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
    return False
