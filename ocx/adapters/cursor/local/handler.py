"""What each kind of local work gives to the executor."""

from collections.abc import Awaitable, Callable
from typing import Any

from ocx.adapters.cursor import replies

Handler = Callable[[Any], Awaitable[replies.Result]]
"""From an exec's arguments to its result. An exception's text goes to the model as the reason for a failure."""


class ExecFailure(Exception):
    """An exec cannot be done as asked."""
