"""A rule is a function of a subject and a cassette. Its cases are cassettes, listed or generated."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Final, TypeVar

from ocx.harness.cassette.model import Cassette, Level

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from ocx.harness.suite.samples import Provider

F = TypeVar("F", bound=Callable[..., None])

REQUIRED: Final = "required"
RECOMMENDED: Final = "recommended"

Cases = Callable[["Provider"], Mapping[str, Cassette] | Iterable[tuple[str, Cassette]]]
Examples = Callable[["Provider", frozenset[str]], "SearchStrategy[Cassette] | None"]
"""Given the subject's features; None if the provider offers nothing to generate from."""


@dataclass(frozen=True)
class Rule:
    id: str
    level: Level
    reason: str
    cases: Cases | None
    examples: Examples | None
    max_examples: int
    check: Callable[..., None]


class Breach(AssertionError):
    """A subject broke a rule. Each line says what was expected and what was seen."""


def rule(
    id: str, *, level: Level, cases: Cases | None = None, examples: Examples | None = None, max_examples: int = 25
) -> Callable[[F], F]:
    """The docstring is the rule's reason. A case from a recommended cassette is recommended, whatever the rule is."""

    def declare(test: F) -> F:
        test.rule = Rule(id, level, inspect.getdoc(test) or "", cases, examples, max_examples, test)  # type: ignore[attr-defined]
        return test

    return declare


def forbid(faults: Iterable[str]) -> None:
    if found := list(dict.fromkeys(faults)):
        raise Breach("\n".join(found))


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Breach(otherwise)
