"""One re-armable deadline joined to the caller's signal. The first cause stays, and re-arming makes no timer."""

import asyncio
from types import TracebackType

from ocx.contract.adapter import Signal
from ocx.contract.errors import AppError

_WAITED_FOR = {
    "connect": "response headers",
    "idle": "the next bytes",
    "read": "the whole body",
    "progress": "anything but keep-alives",
}


class DeadlineController:
    """`with controller:` interrupts what the block awaits, and raises `TIMEOUT` or `CANCELLED` in its place."""

    def __init__(self, caller: Signal | None = None) -> None:
        self._loop = asyncio.get_running_loop()
        self._caller = caller
        self._reason: AppError | None = None
        self._signal: Signal | None = None
        self._armed: tuple[float, float, str] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[object] | None = None
        self._cancels_before = 0
        self._interrupted = False
        self._watcher = self._loop.create_task(self._watch(caller)) if caller else None

    @property
    def reason(self) -> AppError | None:
        if self._reason is None and self._caller and self._caller.is_set():
            self._fire(AppError("CANCELLED"))
        return self._reason

    @property
    def signal(self) -> Signal:
        """Set when the caller cancels or the deadline passes."""
        if self._signal is None:
            self._signal = Signal()
        if self.reason:
            self._signal.set()
        return self._signal

    def arm(self, seconds: float, phase: str, *, left: float | None = None) -> None:
        """Replace the deadline. `left` is the part of `seconds` that is not yet spent."""
        when = self._loop.time() + (seconds if left is None else left)
        self._armed = (when, seconds, phase)
        # A timer that is due sooner stays: when it wakes, it sleeps on to the deadline of that moment.
        if self._timer is None or when < self._timer.when():
            self._schedule(when)

    def disarm(self) -> None:
        self._armed = None

    def dispose(self) -> None:
        """Stop the timer and detach from the caller."""
        self._armed = self._caller = None
        for pending in (self._timer, self._watcher):
            if pending:
                pending.cancel()
        self._timer = self._watcher = None

    def __enter__(self) -> None:
        if reason := self.reason:
            raise reason
        self._task = task = asyncio.current_task(self._loop)
        self._cancels_before = task.cancelling() if task else 0

    def __exit__(self, kind: type[BaseException] | None, error: object, traceback: TracebackType | None) -> None:
        task, self._task = self._task, None
        if self._interrupted and task and self._reason:
            self._interrupted = False
            # If someone else cancelled the task too, their cancellation propagates.
            if task.uncancel() <= self._cancels_before:
                raise self._reason from None

    def _schedule(self, when: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_at(when, self._wake, when)

    def _wake(self, due: float) -> None:
        self._timer = None
        if self._armed:
            when, seconds, phase = self._armed
            if when > due:
                self._schedule(when)
            else:
                message = f"Waited {seconds:g} s for {_WAITED_FOR.get(phase, phase)}."
                self._fire(AppError("TIMEOUT", message, phase=phase))

    async def _watch(self, caller: Signal) -> None:
        await caller.wait()
        self._fire(AppError("CANCELLED"))

    def _fire(self, reason: AppError) -> None:
        if self._reason:
            return
        self._reason = reason
        if self._signal:
            self._signal.set()
        if self._task and self._task is not asyncio.current_task(self._loop):
            self._interrupted = True
            self._task.cancel()
