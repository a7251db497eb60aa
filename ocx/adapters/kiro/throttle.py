"""A cooldown that one adapter's callers share: after a 429 one of them probes, and the rest wait for its verdict."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from ocx.contract.config import RetryOn429
from ocx.contract.errors import AppError
from ocx.runtime.call import Call

T = TypeVar("T")

_USUAL = RetryOn429(attempts=2, interval_ms=2000)


class Throttle:
    """For one event loop."""

    def __init__(self, policy: RetryOn429 | None) -> None:
        self.loop = asyncio.get_running_loop()
        self._policy = policy or _USUAL
        self._longest = self._policy.max_interval_ms / 1000
        self._until: float | None = None
        self._probe = asyncio.Lock()

    async def send(self, call: Call, attempt: Callable[[], Awaitable[T]]) -> T:
        # However many callers are ahead, none queues for longer than its own resends could have taken.
        queue_until = self.loop.time() + self._policy.attempts * self._longest
        for _ in range(self._policy.attempts):
            try:
                return await self._in_turn(call, attempt, queue_until)
            except AppError as error:
                if self._wait(error) is None:
                    raise
        return await self._in_turn(call, attempt, queue_until)

    async def _in_turn(self, call: Call, attempt: Callable[[], Awaitable[T]], queue_until: float) -> T:
        if self._until is not None:
            try:
                async with asyncio.timeout_at(queue_until):
                    await self._probe.acquire()
            except TimeoutError:
                raise AppError("RATE_LIMITED") from None
            try:
                if self._until is not None:
                    return await self._probe_with(call, attempt, self._until)
            finally:
                self._probe.release()
        return await self._noting(attempt)

    async def _probe_with(self, call: Call, attempt: Callable[[], Awaitable[T]], until: float) -> T:
        await call.sleep(until - self.loop.time())
        if self._until is not None and self._until > until:
            # A request that was under way has been refused since, with a longer wait.
            return await self._probe_with(call, attempt, self._until)
        try:
            result = await self._noting(attempt)
        except AppError as error:
            if self._wait(error) is None:
                self._until = None
            raise
        # A probe that is cancelled has no verdict, and leaves the cooldown to the next caller.
        self._until = None
        return result

    async def _noting(self, attempt: Callable[[], Awaitable[T]]) -> T:
        try:
            return await attempt()
        except AppError as error:
            if (wait := self._wait(error)) is not None:
                self._until = max(self._until or 0, self.loop.time() + wait)
            raise

    def _wait(self, error: AppError) -> float | None:
        """A wait past the longest is the caller's to make."""
        policy, asked = self._policy, error.params.retry_after
        if not (policy.enabled and error.params.status == 429 and error.retryable):
            return None
        if asked is None or not policy.respect_retry_after:
            return min(policy.interval_ms / 1000, self._longest)
        return asked if asked <= self._longest else None
