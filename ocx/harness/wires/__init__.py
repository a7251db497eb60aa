"""One kit a wire: its encoder, its request validator and its request reader. Each module exports `WIRE`."""

from importlib import import_module

from ocx.adapters import BUILT_IN
from ocx.contract.registry import ALIASES
from ocx.harness.kit.wire import Wire

PROVIDERS = tuple(BUILT_IN)


def wire_for(provider: str) -> Wire:
    """The kit of one of `PROVIDERS`."""
    provider = ALIASES.get(provider, provider)
    wire: Wire = import_module(f"{__name__}.{provider.replace('-', '_')}").WIRE
    return wire
