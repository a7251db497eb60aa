"""The turn loop. Whatever its work does, a stream gets exactly one terminal event and a call one clean exception."""

import logging
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

from ocx.contract.adapter import Events, Signal
from ocx.contract.errors import AppError
from ocx.contract.events import Done, Error
from ocx.runtime.call import Call, Steps
from ocx.runtime.redaction import publishable
from ocx.runtime.turn import Turn

T = TypeVar("T")

_log = logging.getLogger("ocx")


async def stream_turn(
    begin: Callable[[], Call], start: Callable[[Call, Turn], Awaitable[Steps]], turn: Turn, signal: Signal | None
) -> Events:
    call = begin()
    deadline = call.deadline
    steps = failure = None
    running = True
    try:
        while running:
            try:
                with deadline:
                    steps = steps or await start(call, turn)
                    await anext(steps)
                deadline.disarm()
            except StopAsyncIteration:
                steps, running = None, False
            except Exception as error:
                failure, running = _failure(error, call.secrets), False
            if not running:
                if turn.terminal and not failure:
                    await call.drain()
                # Hang up before the last events: a consumer may never ask for more after them.
                unfinished, steps = steps, None
                await call.aclose(unfinished)
            for event in turn.take():
                if signal and signal.is_set():
                    break
                yield event
    finally:
        await call.aclose(steps)
    terminal: Done | Error | None = turn.terminal
    if signal and signal.is_set():
        terminal = Error.of(AppError("CANCELLED"), turn.usage)
    elif terminal is None:
        terminal = Error.of(failure or AppError("STREAM_TRUNCATED"), turn.usage)
    if isinstance(terminal, Error):
        _log.debug("turn failed: code=%s status=%s", terminal.code, terminal.params.status)
    yield terminal


async def run_call(call: Call, work: Callable[[Call], Awaitable[T]]) -> T:
    try:
        with call.deadline:
            return await work(call)
    except Exception as error:
        failure = _failure(error, call.secrets)
    finally:
        await call.aclose()
    # Raised out here so that it has no `__context__`, where a key could hide.
    raise failure


def _failure(error: Exception, secrets: Iterable[str]) -> AppError:
    if not isinstance(error, AppError):
        # A codec tripped over input that it did not foresee. The exception's text may quote that input.
        trace = error.__traceback__
        while trace and trace.tb_next:
            trace = trace.tb_next
        place = f"{trace.tb_frame.f_globals.get('__name__')}:{trace.tb_lineno}" if trace else "?"
        error = AppError("PROTOCOL_ERROR", f"The adapter failed with {type(error).__name__} at {place}.")
    return publishable(error, secrets)
