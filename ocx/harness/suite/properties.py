"""A property's examples. All are drawn first, so that they run side by side and a mild failure hides no worse one."""

import math
import sys
import threading
import time
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, suppress
from queue import SimpleQueue
from typing import TYPE_CHECKING, TypeVar
from unittest import mock

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

T = TypeVar("T")

SHRINK_SECONDS = 1.5
_IS_LOCAL_MODULE = "hypothesis.internal.conjecture.providers.is_local_module_file"


class _Enough(BaseException):
    """Hypothesis lets only a BaseException through."""


def examples_by_seed_alone() -> AbstractContextManager[object]:
    """Hypothesis draws on the literals of whichever local modules are loaded, and has no setting against it.

    The examples would then depend on the subject's source, and on what the process has imported. If this private
    name moves, the patch raises an AttributeError that names it.
    """
    return mock.patch(_IS_LOCAL_MODULE, lambda _: False)


def draw(strategy: "SearchStrategy[T]", count: int, seed: int) -> list[T]:
    examples: list[T] = []
    _search(strategy, count, seed, examples.append)
    return examples


async def shrink(strategy: "SearchStrategy[T]", count: int, seed: int, fails: Callable[[T], Awaitable[bool]]) -> None:
    """Await `fails` on what `draw` gave, and then on ever smaller examples, for a moment after the first that fails.

    Hypothesis cannot await, so it gets a thread, which runs only while ours waits for it. If both ran at once, their
    calls of `ast.parse` would crash some releases of CPython. Only one search may be under way at a time.
    """
    from hypothesis.errors import Flaky

    examples: SimpleQueue[list[T]] = SimpleQueue()
    failures: SimpleQueue[type[BaseException] | None] = SimpleQueue()

    def holds(example: T) -> None:
        examples.put([example])
        if failure := failures.get():
            raise failure

    def search() -> None:
        try:
            with suppress(_Enough, AssertionError, Flaky):
                _search(strategy, count, seed, holds)
        finally:
            examples.put([])

    threading.Thread(target=search, daemon=True).start()
    deadline = math.inf
    try:
        while (drawn := examples.get()) and time.monotonic() < deadline:
            if failed := await fails(drawn[0]):
                deadline = min(deadline, time.monotonic() + SHRINK_SECONDS)
            failures.put(AssertionError if failed else None)
    finally:
        while drawn and not sys.is_finalizing():  # At exit, the thread no longer runs.
            failures.put(_Enough)
            drawn = examples.get()


def _search(strategy: "SearchStrategy[T]", count: int, seed: int, visit: Callable[[T], None]) -> None:
    import hypothesis

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=count,
        deadline=None,
        database=None,
        report_multiple_bugs=False,
        phases=(hypothesis.Phase.generate, hypothesis.Phase.shrink),
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(strategy)
    def search(example: T) -> None:
        visit(example)

    with examples_by_seed_alone():
        search()
