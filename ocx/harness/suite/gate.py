"""When each trial may start, so that trials run side by side and do not disturb each other.

A few trials are *busy* at a time. One that only waits, for a deadline or through a hang, is *parked*: it stays open,
and its place goes to the next. A trial parks only after its request has arrived, so a slow subject gets work no
faster than it takes it.
"""

import asyncio
import heapq
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from enum import Enum, auto
from itertools import count

BUSY_TRIALS = 8
OPEN_TRIALS = 96
"""HTTP clients often stop at 100 connections."""


class Company(Enum):
    """What may run beside a trial."""

    ANY = auto()
    PARKED = auto()
    """Only trials that wait, so that the subject reads each chunk as it comes."""
    NONE = auto()


class Gate:
    def __init__(self) -> None:
        self._waiting: list[tuple[int, int, Company, asyncio.Future[None]]] = []
        self._open: dict[int, Company] = {}
        self._busy: dict[int, Company] = {}
        self._tickets = count()

    @asynccontextmanager
    async def admit(self, company: Company, rank: int) -> AsyncIterator[Callable[[], None]]:
        """Wait for a turn: the lowest rank first, and then in order. Yields the function that parks the trial."""
        ticket, turn = next(self._tickets), asyncio.get_running_loop().create_future()

        def park() -> None:
            self._busy.pop(ticket, None)
            self._advance()

        heapq.heappush(self._waiting, (rank, ticket, company, turn))
        # Trials that ask in the same pass of the loop are ranked together.
        asyncio.get_running_loop().call_soon(self._advance)
        try:
            await turn
            yield park
        finally:
            self._open.pop(ticket, None)
            park()

    def _advance(self) -> None:
        while self._waiting and (self._waiting[0][3].cancelled() or self._has_room(self._waiting[0][2])):
            _, ticket, company, turn = heapq.heappop(self._waiting)
            if not turn.cancelled():
                self._open[ticket] = self._busy[ticket] = company
                turn.set_result(None)

    def _has_room(self, company: Company) -> bool:
        if Company.PARKED in self._busy.values() or Company.NONE in self._open.values():
            return False
        if company is Company.NONE:
            return not self._open
        return len(self._open) < OPEN_TRIALS and len(self._busy) < (BUSY_TRIALS if company is Company.ANY else 1)
