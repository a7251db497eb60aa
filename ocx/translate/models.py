"""Matching a model id against the config's lists and tables: the id, the part before its colon, or a `*` pattern."""

from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from typing import TypeVar

from ocx.contract.config import ProviderConfig
from ocx.contract.request import Request

T = TypeVar("T")


def _matches(model: str, entry: str) -> bool:
    if "*" in entry:
        return fnmatchcase(model, entry.replace("[", "[[]"))
    return entry in (model, model.partition(":")[0])


def listed(model: str, entries: Iterable[str] | None) -> bool:
    return entries is not None and any(_matches(model, entry) for entry in entries)


def for_model(model: str, table: Mapping[str, T] | None) -> T | None:
    """The exact id's row, else the first that matches."""
    if not table:
        return None
    if model in table:
        return table[model]
    return next((value for entry, value in table.items() if _matches(model, entry)), None)


def configured_output_limit(config: ProviderConfig, model: str) -> int | None:
    return for_model(model, config.model_max_output_tokens) or config.default_max_output_tokens


def output_limit(config: ProviderConfig, request: Request) -> int | None:
    """The caller's limit, else the model's, else the provider's."""
    return configured_output_limit(config, request.model) if request.max_tokens is None else request.max_tokens
