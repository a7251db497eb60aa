"""What a contender is asked to do."""

from collections.abc import Awaitable, Callable

import msgspec

from ocx.contract.shape import Json

KEY = "benchmark-key-0123456789"


class Job(msgspec.Struct):
    wire: str
    origin: str
    config: Json
    request: Json
    """In the contract's terms. The next three say the same in the wire's."""
    url: str
    headers: dict[str, str]
    body: Json
    concurrency: int
    text: str


Pieces = list[str | None]
Turn = Callable[[], Awaitable[Pieces]]
"""Runs one turn, and returns the pieces of its text. Joining them is not timed."""
