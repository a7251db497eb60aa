"""The cases of a rule for a provider, and running one: a listed cassette, or a property with its shrunk example."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from unittest import mock

from msgspec.structs import replace

from ocx.harness.cassette.model import Cassette, Level
from ocx.harness.kit.wire import Variant
from ocx.harness.suite.rule import Breach, Rule
from ocx.harness.suite.samples import Provider

_SHRINK_SECONDS = 4
_IS_LOCAL_MODULE = "hypothesis.internal.conjecture.providers.is_local_module_file"


@dataclass
class Case:
    rule: Rule
    provider: Provider
    name: str
    variant: Variant
    cassette: Cassette | None
    """None for a property, until it has a failing example."""
    source: str | None = None
    """The name of the stored cassette that it replays."""

    @property
    def id(self) -> str:
        return f"{self.provider.name}/{self.rule.id}/{self.name}"

    @property
    def level(self) -> Level:
        return "recommended" if self.cassette and self.cassette.level == "recommended" else self.rule.level


def cases_of(rule: Rule, provider: Provider) -> Iterator[Case]:
    listed: dict[str, Cassette | None] = dict(rule.cases(provider)) if rule.cases else {"generated": None}
    for suffix, variant in provider.wire.variants.items():
        for name, cassette in listed.items():
            if cassette and variant.config.keys() & cassette.config.keys():
                continue  # It names its own transport, so this would be the same case again.
            source = name if cassette is not None and provider.cassettes.get(name) is cassette else None
            varied = cassette and vary(cassette, variant)
            yield Case(rule, provider, f"{name}@{suffix}" if suffix else name, variant, varied, source)


def vary(cassette: Cassette, variant: Variant) -> Cassette:
    if not (variant.config or variant.features):
        return cassette
    return replace(cassette, config=variant.config | cassette.config, features=cassette.features + variant.features)


def examples_by_seed_alone() -> AbstractContextManager[object]:
    """Hypothesis draws on the literals of whichever local modules are loaded, and has no setting against it.

    The examples would then depend on the subject's source and on the cases that a worker ran before.
    """
    return mock.patch(_IS_LOCAL_MODULE, lambda _: False, create=True)


class _ShrunkEnough(BaseException):
    """Hypothesis lets only a BaseException through."""


def check_property(case: Case, declared: frozenset[str], check: Callable[[Cassette], None], seed: int) -> bool:
    """False if there is nothing to generate. On failure, `case.cassette` is the smallest example found."""
    import hypothesis

    strategy = case.rule.examples(case.provider, declared) if case.rule.examples else None
    if strategy is None:
        return False
    failures: list[tuple[float, Cassette, Breach]] = []

    # The first variant tries the property in full. Each other one tries fewer examples, and other ones.
    rank = list(case.provider.wire.variants.values()).index(case.variant)

    @hypothesis.seed(seed + rank)
    @hypothesis.settings(
        max_examples=case.rule.max_examples // (3 if rank else 1) or 1,
        deadline=None,
        database=None,
        report_multiple_bugs=False,
        phases=(hypothesis.Phase.generate, hypothesis.Phase.shrink),
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(strategy)
    def holds(example: Cassette) -> None:
        if failures and time.monotonic() - failures[0][0] > _SHRINK_SECONDS:
            raise _ShrunkEnough
        cassette = vary(example, case.variant)
        began = time.monotonic()
        try:
            check(cassette)
        except Breach as breach:
            failures.append((began, cassette, breach))
            raise

    try:
        with examples_by_seed_alone():
            holds()
    except (_ShrunkEnough, Breach, hypothesis.errors.Flaky):
        if not failures:
            raise
    if failures:
        _, case.cassette, breach = failures[-1]
        raise Breach(breach.args[0])
    return True
