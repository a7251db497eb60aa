"""What a contender is asked to do. It imports no ocx, since LiteLLM runs in an environment of its own."""

from collections.abc import Awaitable, Callable

import msgspec

from ocx.contract.shape import Json

KEY = "benchmark-key-0123456789"


class Job(msgspec.Struct):
    wire: str
    origin: str
    config: Json
    request: Json
    """In the contract's terms. The next four say the same in the wire's."""
    url: str
    headers: dict[str, str]
    body: Json
    chat_body: Json
    """As Chat Completions, which is what LiteLLM takes."""
    stream: bool
    concurrency: int
    text: str
    arguments: Json | None


Pieces = list[str | Json | None]
Turn = Callable[[], Awaitable[Pieces]]
"""Runs one turn, and returns the pieces of its text or of its call's arguments. Joining them is not timed."""


def is_right(job: Job, pieces: Pieces) -> bool:
    if whole := [piece for piece in pieces if isinstance(piece, dict) and piece]:
        return whole == [job.arguments]
    joined = "".join(piece for piece in pieces if isinstance(piece, str))
    return msgspec.json.decode(joined) == job.arguments if job.arguments else joined == job.text
