"""`fault="all"`: one test for each fault that fits each recorded request."""

from contextlib import suppress
from typing import Any, NamedTuple

import pytest

from ocx.harness.cassette import storage
from ocx.harness.pytest_plugin.marks import cassette_of, name_of, settings_of, tag_of
from ocx.harness.replay.faults import sweep

_FIXTURE = "_ocx"


class Swept(NamedTuple):
    """One test of a sweep."""

    fault: str
    request: int
    name: str
    """The name of the test that was swept, which is also its cassette's."""


def swept(item: pytest.Item) -> Swept | None:
    """What a test of a sweep is to try. None for any other test."""
    return getattr(getattr(item, "callspec", None), "params", {}).get(_FIXTURE)


def parametrize(metafunc: pytest.Metafunc, ini: dict[str, Any]) -> None:
    """A test that is about to record stays one test, with no fault."""
    # Each set of the test's own parameters has its own cassette, and pytest has no public way to go through them.
    calls: list[Any] = metafunc._calls or [None]
    made = []
    for call in calls:
        metafunc._calls = [call] if call else []
        own_name = metafunc.definition.name + (f"[{call.id}]" if call and call.id else "")
        # A wrong setting or a damaged cassette is reported when the test runs.
        with suppress(ValueError, storage.CassetteError):
            if tests := _tests(metafunc.definition, own_name, call.marks if call else [], ini):
                ids = [f"{each.fault}-{each.request}" for each in tests]
                metafunc.parametrize(_FIXTURE, tests, indirect=True, ids=ids)
        made += metafunc._calls
    metafunc._calls = made


def _tests(definition: Any, own_name: str, more_marks: list[pytest.Mark], ini: dict[str, Any]) -> list[Swept]:
    settings, name = settings_of(definition, ini, more_marks), name_of(definition, own_name)
    if settings.get("fault") != "all" or settings.get("record_mode", "none") not in ("none", "once"):
        return []
    exchanges = storage.load(cassette_of(definition.path, name, settings)).exchanges
    own = [each for each in exchanges if each.test == tag_of(definition.path, name)]
    chosen = settings.get("fault_at")
    numbers = chosen if isinstance(chosen, list | tuple | range) else [chosen]
    return [Swept(fault, at, name) for fault, at in sweep(own or exchanges) if chosen is None or at in numbers]
