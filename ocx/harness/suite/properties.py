"""A property's examples. All are drawn first, so that they run side by side and a mild failure hides no worse one."""

import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from typing import TYPE_CHECKING, TypeVar
from unittest import mock

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

T = TypeVar("T")

SHRINK_SECONDS = 1.5
_IS_LOCAL_MODULE = "hypothesis.internal.conjecture.providers.is_local_module_file"
_one_search_at_a_time = threading.Lock()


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


def shrink(strategy: "SearchStrategy[T]", count: int, seed: int, fails: Callable[[T], bool]) -> None:
    """Call `fails` on what `draw` gave, and then on ever smaller examples, for a moment after the first that fails."""
    first_failure: float | None = None

    def holds(example: T) -> None:
        nonlocal first_failure
        if first_failure and time.monotonic() - first_failure > SHRINK_SECONDS:
            raise _Enough
        if fails(example):
            first_failure = first_failure or time.monotonic()
            raise AssertionError

    from hypothesis.errors import Flaky

    with suppress(_Enough, AssertionError, Flaky):
        _search(strategy, count, seed, holds)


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

    with _one_search_at_a_time, examples_by_seed_alone():
        search()
