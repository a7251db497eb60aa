"""Listing models, and asking `/api/show` about each within fixed bounds. A failed lookup costs only its own details."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import msgspec

from ocx.contract.adapter import ModelInfo
from ocx.contract.errors import AppError
from ocx.contract.limits import MIB

LIST_BYTES = 4 * MIB
LIST_MODELS = 2000
SHOW_BYTES = 256 * 1024
SHOW_SECONDS = 8
SHOWS_AT_ONCE = 4
SHOWS = 48
ALL_SHOWS_SECONDS = 12
_LARGEST_CONTEXT = 2**24


class _Entry(msgspec.Struct):
    id: str | None = None
    model: str | None = None
    name: str | None = None


class Listing(msgspec.Struct):
    """`/v1/models` answers with `data`, `/api/tags` with `models`. A server with no model may send null."""

    data: list[_Entry] | msgspec.UnsetType | None = msgspec.UNSET
    models: list[_Entry] | msgspec.UnsetType | None = msgspec.UNSET

    def infos(self) -> list[ModelInfo]:
        if self.data is msgspec.UNSET and self.models is msgspec.UNSET:
            raise AppError("PROTOCOL_ERROR", "The answer is not a list of models.")
        entries = self.data or self.models or []
        if len(entries) > LIST_MODELS:
            raise AppError("PROTOCOL_ERROR", f"The list has more than the limit of {LIST_MODELS} models.")
        ids = dict.fromkeys(entry.id or entry.model or entry.name for entry in entries)
        return [ModelInfo(model) for model in ids if model]


class Details(msgspec.Struct):
    model_info: dict[str, Any] | None = None
    capabilities: list[Any] | None = None

    @property
    def context_limit(self) -> int | None:
        facts = self.model_info or {}
        lengths = [value for key, value in facts.items() if key.endswith(".context_length")]
        sole = lengths[0] if len(lengths) == 1 else None
        length = facts.get(f"{facts.get('general.architecture')}.context_length", sole)
        return length if type(length) is int and 1 <= length <= _LARGEST_CONTEXT else None

    @property
    def vision(self) -> bool | None:
        return None if self.capabilities is None else "vision" in self.capabilities


LISTING = msgspec.json.Decoder(Listing)
DETAILS = msgspec.json.Decoder(Details)


async def add_details(models: list[ModelInfo], show: Callable[[str], Awaitable[Details]]) -> None:
    waiting = iter(models[:SHOWS])

    async def look_up() -> None:
        for model in waiting:
            with suppress(AppError, TimeoutError):
                async with asyncio.timeout(SHOW_SECONDS):
                    details = await show(model.id)
                model.context_limit, model.vision = details.context_limit, details.vision

    with suppress(TimeoutError):
        async with asyncio.timeout(ALL_SHOWS_SECONDS), asyncio.TaskGroup() as group:
            for _ in range(SHOWS_AT_ONCE):
                group.create_task(look_up())
