"""Which factory makes which kind of adapter. Nothing is imported until its kind is asked for."""

from collections.abc import Callable, Mapping
from pkgutil import resolve_name
from typing import Any

import msgspec

from ocx.contract.adapter import ProviderAdapter
from ocx.contract.config import ProviderConfig, declared_keys
from ocx.contract.errors import AppError
from ocx.contract.tokenizers import TokenizerRegistry

ENTRY_POINT_GROUP = "ocx.adapters"
ALIASES = {"azure": "azure-openai", "devin-cli": "devin"}
"""Other names that a config or a subject may give to a built-in wire."""

AdapterFactory = Callable[..., ProviderAdapter]
"""Called with a `ProviderConfig`, and with `client=` when the caller gives one."""


class ProviderRegistry:
    """Looks a kind up among the registered factories, then the built-in ones, then the entry points."""

    def __init__(self, built_in: Mapping[str, str] | None = None, tokenizers: TokenizerRegistry | None = None) -> None:
        self._built_in = built_in or {}
        self._factories: dict[str, AdapterFactory] = {}
        self.tokenizers = tokenizers or TokenizerRegistry()

    def register(self, kind: str, factory: AdapterFactory) -> Callable[[], None]:
        """Replace any earlier factory. The undo removes this factory only, never a later one."""
        self._factories[kind] = factory

        def undo() -> None:
            if self._factories.get(kind) is factory:
                del self._factories[kind]

        return undo

    def has(self, kind: str) -> bool:
        return kind in self._factories or kind in self._built_in or kind in _entry_points()

    def kinds(self) -> list[str]:
        return sorted({*self._factories, *self._built_in, *_entry_points()})

    def factory(self, kind: str) -> AdapterFactory:
        if kind in self._factories:
            return self._factories[kind]
        name = self._built_in.get(kind) or _entry_points().get(kind)
        if name is None:
            raise AppError("PROVIDER_NOT_FOUND", f"Unknown adapter {kind!r}. Known: {', '.join(self.kinds())}.")
        factory: AdapterFactory = resolve_name(name)
        return factory

    def kinds_that_read(self, key: str) -> list[str]:
        """The built-in wires that declare a config key. This imports all of them."""
        wires = {kind: resolve_name(name) for kind, name in self._built_in.items() if kind not in ALIASES}
        return [kind for kind, factory in wires.items() if key in (declared_keys(factory) or ())]

    def create(
        self, kind: str, config: ProviderConfig | Mapping[str, Any] | None = None, *, client: Any = None
    ) -> ProviderAdapter:
        factory = self.factory(kind)
        parsed = msgspec.structs.replace(ProviderConfig.parse(config or {}), adapter=kind)
        adapter = factory(parsed) if client is None else factory(parsed, client=client)
        if hasattr(adapter, "tokenizers"):
            adapter.tokenizers = self.tokenizers
        if hasattr(adapter, "made_by"):
            adapter.made_by = self
        return adapter


def _entry_points() -> dict[str, str]:
    from importlib.metadata import entry_points

    return {entry.name: entry.value for entry in entry_points(group=ENTRY_POINT_GROUP)}
