"""The cases of a rule for a provider: each listed cassette, or one property, on each variant of the wire."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from ocx.harness.cassette.model import Cassette
from ocx.harness.subjects.features import BEHAVIOURS, FEATURES
from ocx.harness.suite.rule import Rule
from ocx.harness.suite.samples import Samples


@dataclass(frozen=True, eq=False)
class Case:
    rule: Rule
    samples: Samples
    name: str
    variant: str = ""
    cassette: Cassette | None = None
    """None for a property."""
    source: str | None = None
    """The name of the stored cassette that it replays."""

    @property
    def id(self) -> str:
        return f"{self.samples.name}/{self.rule.id}/{self.name}"

    @property
    def group(self) -> str:
        """The cases of a group share trials, so one process runs them all."""
        return f"{self.samples.name}.{self.variant}".rstrip(".")

    def varied(self, cassette: Cassette) -> Cassette:
        """The cassette on this case's variant of the wire."""
        variant = self.samples.wire.variants[self.variant]
        if not (variant.config or variant.features):
            return cassette
        return replace(cassette, config=variant.config | cassette.config, features=cassette.features + variant.features)


def cases_of(rule: Rule, samples: Samples) -> Iterator[Case]:
    if rule.examples and rule.examples(samples, frozenset(FEATURES | BEHAVIOURS)) is None:
        return
    listed: dict[str, Cassette | None] = dict(rule.cases(samples)) if rule.cases else {"generated": None}
    for suffix, variant in samples.wire.variants.items():
        for name, cassette in listed.items():
            if cassette and variant.config.keys() & cassette.config.keys():
                continue  # It names its own transport, so this would be the same case again.
            source = name if cassette is not None and samples.cassettes.get(name) is cassette else None
            yield Case(rule, samples, f"{name}@{suffix}" if suffix else name, suffix, cassette, source)
