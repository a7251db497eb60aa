"""The kit of a provider that ocx knows only through a subject's own cassettes. It has no encoder and no validator."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from ocx.harness.kit import Cassette, Wire


class CassetteOnlyWire(Wire):
    def __init__(self, name: str, cassettes: Iterable[Cassette]) -> None:
        super().__init__(name)
        first, *others = (cassette.config for cassette in cassettes)
        # What every cassette sets is the provider's plain config, not an optional feature.
        self._shared = {key: value for key, value in first.items() if all(each.get(key) == value for each in others)}

    def config(self, url: str, key: str) -> dict[str, Any]:
        return super().config(url, key) | self._shared

    def prepare(self, cassette: Cassette) -> Cassette:
        return replace(
            cassette, config={key: value for key, value in cassette.config.items() if key not in self._shared}
        )
