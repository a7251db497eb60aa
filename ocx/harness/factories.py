"""Finding a third party's Python factory, and what it declares. Only the child process ever imports it."""

import runpy
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from ocx.adapters import registry
from ocx.contract.config import ProviderConfig
from ocx.contract.registry import AdapterFactory
from ocx.harness.features import FEATURES
from ocx.harness.protocol import PROTOCOL_VERSION, Hello
from ocx.harness.wires import PROVIDERS


def find_factory(name: str) -> AdapterFactory:
    """`pkg.module:name`, `path/to/file.py:name`, or an entry point's name."""
    place, colon, attribute = name.rpartition(":")
    if not colon:
        return registry.factory(name)
    is_file = place.endswith(".py")
    sys.path.insert(0, str(Path(place).resolve().parent if is_file else Path.cwd()))
    factory: AdapterFactory = runpy.run_path(place)[attribute] if is_file else resolve_name(name)
    return factory


def hello_of(name: str, factory: AdapterFactory, asked_for: Sequence[str]) -> Hello:
    """`providers` and `features` are attributes of the factory, or else of an adapter that it makes."""
    sources: list[Any] = [factory]
    with suppress(Exception):
        kind = next(iter(getattr(factory, "providers", None) or asked_for), name)
        sources.append(factory(ProviderConfig(adapter=kind, base_url="http://127.0.0.1:9", api_key="unused")))

    def declared(attribute: str) -> Any:
        return next(filter(None, (getattr(source, attribute, None) for source in sources)), None)

    kind = declared("kind") or name
    providers = declared("providers") or ([kind] if kind in PROVIDERS or not asked_for else asked_for)
    # What is built on a reference adapter takes on all that it does.
    inherits = any(base.__module__.startswith("ocx.adapters.") for base in type(sources[-1]).__mro__)
    features = declared("features") or (FEATURES if inherits else ())
    return Hello(PROTOCOL_VERSION, name, str(declared("version") or ""), list(providers), list(features))
