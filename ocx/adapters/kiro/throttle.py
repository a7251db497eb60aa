"""A cooldown that one adapter's callers share: after a 429 one of them probes, and the rest wait for its verdict."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from ocx.contract.errors import AppError
from ocx.runtime.call import Call

T = TypeVar("T")

_SENDS, _USUAL_WAIT, _LONGEST_WAIT = 3, 2, 60


class Throttle:
    def __init__(self) -> None:
        self._until: float | None = None
        self._probe = asyncio.Lock()

    async def send(self, call: Call, attempt: Callable[[], Awaitable[T]]) -> T:
        for _ in range(_SENDS - 1):
            try:
                return await self._in_turn(call, attempt)
            except AppError as error:
                if _wait(error) is None:
                    raise
        return await self._in_turn(call, attempt)

    async def _in_turn(self, call: Call, attempt: Callable[[], Awaitable[T]]) -> T:
        if self._until is not None:
            async with self._probe:
                if self._until is not None:
                    await call.sleep(self._until - asyncio.get_running_loop().time())
                    return await self._noting(attempt, probing=True)
        return await self._noting(attempt, probing=False)

    async def _noting(self, attempt: Callable[[], Awaitable[T]], *, probing: bool) -> T:
        until = None
        try:
            return await attempt()
        except AppError as error:
            wait = _wait(error)
            until = None if wait is None else asyncio.get_running_loop().time() + wait
            raise
        finally:
            if probing or until is not None:
                self._until = until


def _wait(error: AppError) -> float | None:
    """A longer wait is the caller's to make."""
    seconds = _USUAL_WAIT if error.params.retry_after is None else error.params.retry_after
    return seconds if error.params.status == 429 and error.retryable and seconds <= _LONGEST_WAIT else None
