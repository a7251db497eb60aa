"""Finding a wire's kit: one of those in this folder, each of which exports `WIRE`, or one of another package."""

from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from ocx.contract.registry import ALIASES
from ocx.harness import plugins
from ocx.harness.kit import Wire, WireRequest
from ocx.harness.plugins import KitError

# A wire comes before those that are built on it, since the first kit that recognises a request gets it.
PROVIDERS = (
    "openai-chat",
    "openai-responses",
    "azure-openai",
    "anthropic",
    "anthropic-sdk",
    "google",
    "ollama-native",
    "kiro",
    "cursor",
    "devin",
)
"""The wires that ocx ships."""


def wire_names() -> list[str]:
    """Every wire that has a kit, ours first. No kit is imported."""
    return list(dict.fromkeys([*PROVIDERS, *sorted(plugins.registered())]))


def wire_for(provider: str) -> Wire:
    """The kit with this name or alias. Raises KitError."""
    name, packages = ALIASES.get(provider, provider), " and ".join(plugins.registered().get(provider, ()))
    if name in PROVIDERS:
        if packages:
            raise KitError(f"{packages} registers a kit named {provider!r}, as ocx does. Rename or uninstall it.")
        wire: Wire = import_module(f"{__name__}.{name.replace('-', '_')}").WIRE
        return wire
    if not packages:
        raise KitError(f"the provider {name!r} is unknown. Known: {', '.join(wire_names())}")
    found = plugins.load(name)
    if not isinstance(found, Wire) or found.name != name:
        raise KitError(f"The kit {name!r} of {packages} must be an instance of Wire whose `name` is {name!r}.")
    if found.cassettes and not (isinstance(found.cassettes, Path) and found.cassettes.is_dir()):
        raise KitError(f"The kit {name!r} of {packages} has `cassettes` that is not the Path of a folder.")
    return found


def usable_wires() -> Iterator[Wire]:
    """Each kit in turn, without those that are broken."""
    for name in wire_names():
        with suppress(KitError):
            yield wire_for(name)


def wire_of(request: WireRequest, provider: str | None = None) -> Wire | None:
    """The kit for a generation request, which is the provider's if one is named. None for any other request."""
    if request.method != "POST":
        return None
    guess = next((wire for wire in usable_wires() if wire.is_generation(request)), None)
    return wire_for(provider) if guess and provider else guess
