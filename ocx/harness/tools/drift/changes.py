"""A change, and the result of a comparison."""

import re

import msgspec

_SAME_FIELDS = (
    (r"^(?:response|message\[message\])\.", ""),
    (r"^item\[", "output["),
    (r"^part\[output_text\]", "output[message].content[output_text]"),
    (r"^content_block\[", "content["),
)


class Change(msgspec.Struct):
    """One distinct change, however many exchanges show it."""

    kind: str
    place: str = ""
    event: str = ""
    old: str | None = None
    new: str | None = None
    breaking: bool = True
    """Whether a client could have relied on what has changed."""
    side: str = "response"
    """`response` for a change of the provider's, `request` for one of the client's."""
    endpoint: str = ""
    exchange: str = ""
    """One exchange that shows it."""
    exchanges: set[str] = set()
    """All that do."""
    note: str | None = None
    """What else helps to understand it, such as the likely new name of a field."""
    effect: str | None = None
    """What ocx's own adapter makes of that exchange, if it fails."""

    @property
    def severity(self) -> str:
        """`BREAKING`, `additive` or `harmless`."""
        return "BREAKING" if self.breaking else "additive" if self.kind.endswith("added") else "harmless"

    @property
    def where(self) -> str:
        """The event and the place in it."""
        return ": ".join(filter(None, (self.event, self.place)))

    @property
    def field(self) -> str:
        """The place, spelled the same in a whole body and in each event that repeats a part of that body."""
        place = self.place
        for pattern, replacement in _SAME_FIELDS if self.event else ():
            place = re.sub(pattern, replacement, place)
        return place

    @property
    def identity(self) -> tuple[str, ...]:
        """The same for the same change, whatever the model wrote and whichever exchanges were recorded."""
        detail = " -> ".join(filter(None, (self.old, self.new)))
        # Removed is removed, whichever types the field had.
        detail = "" if self.kind in ("field removed", "field added") else detail
        return self.side, self.endpoint, self.kind, self.event, self.place, detail


class Remark(msgspec.Struct):
    """Why some exchanges were not compared."""

    message: str
    exchanges: list[str]


class Drift(msgspec.Struct):
    """All that a report says."""

    changes: list[Change] = []
    trouble: list[Remark] = []
    """Outages, and whatever else leaves the verdict open."""
    skipped: list[Remark] = []
    """Requests that were not sent again."""
    compared: int = 0
    """The number of new answers that were compared with old ones."""
    accepted: int = 0
    """The number of changes that are left out because a file accepts them."""


def at(place: str, kind: str, old: str | None = None, new: str | None = None, *, breaking: bool = True) -> Change:
    """A change at a place that is spelled `event:path`."""
    event, _, path = place.rpartition(":")
    return Change(kind, path, event, old, new, breaking)


def listed(words: set[str]) -> str:
    """Types or values as one text."""
    return " or ".join(sorted(words))


def remark(remarks: list[Remark], message: str, exchange: str) -> None:
    """Adds the exchange to the remark with this message."""
    if known := next((each for each in remarks[-100:] if each.message == message), None):
        known.exchanges.append(exchange)
    else:
        remarks.append(Remark(message, [exchange]))
