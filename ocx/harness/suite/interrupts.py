"""Ctrl-C and SIGTERM, as an interrupt that still lets the run end in a summary and reports."""

import asyncio
import signal
from types import FrameType


def install() -> None:
    signal.signal(signal.SIGTERM, _interrupt)
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # A background job ignores it.
        signal.signal(signal.SIGINT, _interrupt)


def _interrupt(number: int, frame: FrameType | None) -> None:
    """Raise between the loop's tasks. From inside one, it would be raised again in each task that awaits that one."""
    signal.signal(number, signal.default_int_handler)  # A second one does not wait for a loop that is stuck.
    try:
        loop = asyncio.get_running_loop()
    except RuntimeError:
        raise KeyboardInterrupt from None
    loop.call_soon_threadsafe(signal.default_int_handler, number, frame)
