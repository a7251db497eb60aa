"""What each Claude model accepts, told from its id. Any other id gets what the oldest models accept."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

# The minor has one or two digits, so that a date suffix is not taken for one.
_ID = re.compile(r"(?:^|[/.])claude-(opus|sonnet|haiku|fable|mythos)(?:-(\d{1,2})(?:[-.](\d{1,2}))?(?!\d))?")


class Traits(NamedTuple):
    adaptive: bool = False
    """Takes an effort in place of a budget, and no sampling settings."""
    off: Literal["omit", "disabled", "between_tools", "never"] = "omit"
    """How thinking is turned off. Unless it is `omit`, the model thinks by default."""
    prefill: bool = True
    forced_tools: bool = True
    one_sampler: bool = False
    """Refuses `temperature` and `top_p` together."""
    updates: bool = False
    """Can show progress notes in place of a summary of its thinking."""


_ONE_SAMPLER = Traits(one_sampler=True)
_NO_PREFILL = Traits(prefill=False, one_sampler=True)
_ADAPTIVE = Traits(adaptive=True, prefill=False)
_THINKS = _ADAPTIVE._replace(off="disabled")
_ALWAYS_THINKS = _ADAPTIVE._replace(off="never")

# family: {the first version: its traits}, newest first
_FAMILIES: dict[str, dict[tuple[int, int], Traits]] = {
    "opus": {
        (5, 5): _ALWAYS_THINKS._replace(forced_tools=False, updates=True),
        (5, 0): _THINKS,
        (4, 7): _ADAPTIVE,
        (4, 6): _NO_PREFILL,
        (4, 1): _ONE_SAMPLER,
    },
    "sonnet": {
        (5, 6): _ALWAYS_THINKS._replace(forced_tools=False),
        (5, 5): _ADAPTIVE._replace(off="between_tools", forced_tools=False),
        (5, 0): _THINKS,
        (4, 6): _NO_PREFILL,
        (4, 5): _ONE_SAMPLER,
    },
    "haiku": {(5, 5): _THINKS, (4, 6): _NO_PREFILL, (4, 5): _ONE_SAMPLER},
    "fable": {(5, 1): _ALWAYS_THINKS._replace(forced_tools=False), (0, 0): _ALWAYS_THINKS},
    "mythos": {(0, 0): _ALWAYS_THINKS},
}


@lru_cache(maxsize=256)
def traits_of(model: str) -> Traits:
    if found := _ID.search(model.lower()):
        version = (int(found[2] or 0), int(found[3] or 0))
        return next((traits for first, traits in _FAMILIES[found[1]].items() if version >= first), Traits())
    return Traits()
