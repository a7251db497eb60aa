"""Each account's catalog of models, kept for ten minutes. Turns that start together share one fetch."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Generic, TypeVar

from ocx.contract.errors import AppError
from ocx.runtime.expiring import Expiring

_SECONDS = 600
# After a failure, turns go ahead without a catalog for a while, rather than each waiting for it.
_FAILURE_SECONDS = 30
_ACCOUNTS = 256

Row = TypeVar("Row")
Account = tuple[str, str]
"""A server and a key."""
Fetch = Callable[[], Awaitable[Sequence[Row]]]


class Catalogs(Generic[Row]):
    """For a wire whose turns need the account's catalog to name their model."""

    def __init__(self) -> None:
        self._kept = Expiring[Account, Sequence[Row]](_now, _SECONDS, _ACCOUNTS)
        self._failed = Expiring[Account, Sequence[Row]](_now, _FAILURE_SECONDS, _ACCOUNTS)
        # An event serves one loop, and an adapter may serve several.
        self._fetching: dict[tuple[asyncio.AbstractEventLoop, Account], asyncio.Event] = {}

    async def get(self, account: Account, fetch: Fetch[Row]) -> Sequence[Row]:
        """The catalog, or the error that fetching it gives."""
        return self._fresh(account) or await self._fetch(account, fetch)

    async def get_if_possible(self, account: Account, fetch: Fetch[Row]) -> Sequence[Row]:
        """The catalog, or no rows."""
        asker = asyncio.get_running_loop(), account
        while (rows := self._fresh(account)) is None and asker in self._fetching:
            await self._fetching[asker].wait()
        if rows is None:
            self._fetching[asker] = asyncio.Event()
            try:
                with suppress(AppError):
                    rows = await self._fetch(account, fetch)
                if rows is None:
                    self._keep(account, ())
            finally:
                self._fetching.pop(asker).set()
        return rows or ()

    async def _fetch(self, account: Account, fetch: Fetch[Row]) -> Sequence[Row]:
        self._keep(account, rows := await fetch())
        return rows

    def _fresh(self, account: Account) -> Sequence[Row] | None:
        return self._kept.peek(account) or self._failed.peek(account)

    def _keep(self, account: Account, rows: Sequence[Row]) -> None:
        (self._kept if rows else self._failed).put(account, rows)


def _now() -> float:
    return asyncio.get_running_loop().time()
