"""The configured providers, each found by the first part of `<provider>/<model>`."""

import asyncio
from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import NamedTuple

from ocx.adapters import create
from ocx.contract.adapter import ModelInfo, ProviderAdapter
from ocx.contract.config import ProviderConfig
from ocx.contract.errors import AppError
from ocx.runtime.addresses import host_of


class Provider:
    def __init__(self, name: str, adapter: ProviderAdapter, *, forwards: bool = False) -> None:
        self.name, self.adapter = name, adapter
        self.forwards = forwards
        """Whether the config asks for the client's own `Authorization` to be passed on."""
        identity = (name, adapter.kind, host_of(getattr(adapter, "base_url", "")))
        self.issuer = sha256(repr(identity).encode()).hexdigest()[:16]
        """Marks its envelopes. A name that is pointed at another host is another provider."""


class Listing(NamedTuple):
    provider: str
    models: list[ModelInfo]
    error: AppError | None = None


class Providers:
    def __init__(self, providers: Iterable[Provider]) -> None:
        self.by_name = {provider.name: provider for provider in providers}

    @classmethod
    def of(cls, configs: Mapping[str, ProviderConfig]) -> "Providers":
        return cls(_provider(name, config) for name, config in configs.items())

    def route(self, model: str) -> tuple[Provider, str]:
        """The provider, and its own id for the model, which may hold further slashes."""
        name, _, own_id = model.partition("/")
        if name not in self.by_name or not own_id:
            known = ", ".join(self.by_name) or "none"
            raise AppError("MODEL_NOT_FOUND", f"{model[:200]!r} is not <provider>/<model>. The providers: {known}.")
        return self.by_name[name], own_id

    async def listings(self) -> list[Listing]:
        """Side by side. One provider's failure does not hide the others' models."""
        return list(await asyncio.gather(*map(_listing, self.by_name.values())))

    async def aclose(self) -> None:
        for provider in self.by_name.values():
            await provider.adapter.aclose()


def _provider(name: str, config: ProviderConfig) -> Provider:
    try:
        adapter = create(config)
    except AppError as error:
        raise AppError(error.code, f"Provider {name!r}: {error.message}") from None
    # A preset may be what sets the mode.
    return Provider(name, adapter, forwards=getattr(adapter, "config", config).auth_mode == "forward")


async def _listing(provider: Provider) -> Listing:
    try:
        return Listing(provider.name, await provider.adapter.list_models())
    except AppError as error:
        return Listing(provider.name, [], error)
