"""The kits that other packages register under the entry-point group `ocx.kits`. Each is imported on first use."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from ocx.protos.cursor.rpcs import SCHEMA as CURSOR
from ocx.protos.devin.rpcs import SCHEMA as DEVIN
from ocx.protos.schema import ProtoSchema

GROUP = "ocx.kits"


class KitError(ValueError):
    """A kit is unknown or cannot be used. The message names the package and the cause."""


@cache
def registered() -> dict[str, dict[str, Any]]:
    """For each name, its entry points by the package that declares them."""
    from importlib.metadata import entry_points

    found: dict[str, dict[str, Any]] = {}
    for entry in entry_points(group=GROUP):
        found.setdefault(entry.name, {})[entry.dist.name if entry.dist else entry.value] = entry
    return found


@cache
def load(name: str) -> Any:
    """The object that one of the `registered` names points to. Raises KitError."""
    (package, entry), *others = registered()[name].items()
    if others:
        packages = " and ".join(sorted(registered()[name]))
        raise KitError(f"The packages {packages} each register a kit named {name!r}. Keep only one of them.")
    try:
        return entry.load()
    except (Exception, SystemExit) as error:
        raise KitError(f"The kit {name!r} of {package} ({entry.value}) cannot be loaded: {error!r}") from error


def schemas(problems: list[str] | None = None) -> Iterator[ProtoSchema]:
    """Ours come first, so a search that ends there imports no kit. A broken kit is skipped, and noted in `problems`."""
    yield from (CURSOR, DEVIN, ProtoSchema("google.protobuf.empty_pb2"))
    for name in sorted(registered()):
        try:
            if isinstance(schema := getattr(load(name), "schema", None), ProtoSchema):
                yield schema
        except KitError as error:
            if problems is not None:
                problems.append(str(error))
