"""Why a request matched nothing: the nearest recorded request, the differences, and a setting that would help.

Both requests are scrubbed before anything of them is shown. The live one may also hold a secret that only the recorder
could recognise, so its text is withheld if the recording has a masked run that scrubbing does not account for.
"""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from heapq import nsmallest
from typing import Any, NamedTuple

from ocx.harness.cassette.compare import Difference, difference, shown, terminal_safe
from ocx.harness.cassette.model import Exchange, WireRequest, WireResponse, json_response
from ocx.harness.cassette.scrub import SEARCHED_LENGTH, Scrubber
from ocx.harness.replay.matching.index import Entry
from ocx.harness.replay.matching.request_key import RequestKey
from ocx.harness.replay.matching.suggestion import as_arguments, differences, masks_for, suggested
from ocx.harness.replay.matching.wildcards import ABSENT, SECRET, Mismatch, fits, leaves, readable

_SHOWN = 10
_COMPARED = 8
_SHORTEST_HIDDEN = 4
_SAMPLED_BYTES = 4000
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+|\d+")
_LEARNED_SECRET = re.compile(f"{SECRET}{{{SEARCHED_LENGTH},}}")
_WITHHELD = "other text, which is not shown because it may hold a secret"


class Explanation(NamedTuple):
    """A miss in words, and the nearest recorded request as data."""

    message: str
    nearest: Any = None


class Miss(Exception):
    """No recorded request means the same."""

    def __init__(self, message: str | Callable[[], Explanation], *, known_address: bool = False) -> None:
        """A recorder takes a miss without reading it, so the message may be a function that is called on demand."""
        super().__init__()
        self._message = message
        self.known_address = known_address
        """Whether some exchange has the request's method, host and path."""

    def __str__(self) -> str:
        return self._explanation.message

    @property
    def response(self) -> WireResponse:
        """A status that no SDK retries, in the error shape that they all show."""
        error = {"type": "ocx_miss", "message": f"ocx: {self}", "nearest": self._explanation.nearest}
        return json_response({"error": _encodable(error)}, 400)

    @cached_property
    def _explanation(self) -> Explanation:
        return Explanation(self._message) if isinstance(self._message, str) else self._message()


class Redaction:
    """Scrubs requests as the recorder does, with the secrets of some earlier exchanges."""

    def __init__(self, secrets: Sequence[str], earlier: Iterable[Exchange] = ()) -> None:
        self._scrubber = Scrubber(secrets)
        for secret in secrets:
            # The user has named it, so it is hidden even if it is too short for the scrubber to look for.
            if len(secret) >= _SHORTEST_HIDDEN:
                self._scrubber.secrets.add(secret)
        for exchange in earlier:
            self._scrubber.learn(exchange)

    def key(self, key: RequestKey) -> RequestKey:
        """The key of the scrubbed request."""
        self._scrubber.learn(Exchange(request=key.request, response=WireResponse()))
        return RequestKey(self._scrubber.request(key.request), key.matching, key.source)

    def is_clean(self, text: str) -> bool:
        """Whether the text holds none of the secrets that are known so far."""
        return self._scrubber.secrets.overwritten(data := text.encode(errors="replace")) == data


def explain_repeat(last: Entry, times: int, redaction: Redaction) -> Explanation:
    """The explanation for a request whose exchanges have all been played."""
    asked = address(redaction.key(last.keys[0]))
    return Explanation(
        f"{asked} matches {last.name}, but was recorded only {times} time{'s' * (times > 1)}."
        "\nIf it may be answered again, it matches with: allow_repeats=True"
    )


def explain(seen: RequestKey, entries: Sequence[Entry], redaction: Redaction, *, repeats: bool) -> Explanation:
    """The explanation for a request that fits none of the entries."""
    clean = redaction.key(seen)
    if not entries:
        return Explanation(f"no recorded request matches {address(clean)}. Nothing has been recorded.")
    entry, key = _nearest(seen, entries)
    recorded = redaction.key(key)
    withhold = _learned_secrets(recorded) > _learned_secrets(clean)
    places = {each.place for each in differences(key, seen)}
    found = [each for each in differences(recorded, clean) if each.place in places]
    lines = [_line(each, withhold=withhold) for each in found[:_SHOWN]] or ["a value that is masked as a secret"]
    if len(found) > _SHOWN:
        lines.append(f"and {len(found) - _SHOWN} more")
    asked = address(clean)
    if withhold and SECRET in recorded.origin(whole=True) + recorded.path:
        asked = f"a {clean.method} request"
    said = f"no recorded request matches {asked}. The nearest is {entry.name} ({address(recorded)}), which differs in:"
    message = "\n  ".join([said, *lines])
    matching = suggested(key, seen)
    if matching and (arguments := as_arguments(matching, seen.matching)) and redaction.is_clean(arguments):
        again = ", allow_repeats=True" if entry.played and not repeats else ""
        message += f"\nIf that should not count, it matches with: {arguments}{again}"
    return Explanation(terminal_safe(message), readable(recorded.meaning))


def address(key: RequestKey) -> str:
    """The method and the URL without its query."""
    return terminal_safe(readable(f"{key.method} {key.origin(whole=True).removeprefix(f'{SECRET}://')}{key.path}"))


def _nearest(seen: RequestKey, entries: Sequence[Entry]) -> tuple[Entry, RequestKey]:
    """A sample of each body's words picks a few candidates, and only those are compared in full."""
    sample = _sample(seen.request)

    def roughly(entry: Entry, key: RequestKey) -> tuple[bool, float, bool]:
        other = _sample(key.request)
        is_elsewhere = key.method != seen.method or not fits(key.path, seen.path)
        return is_elsewhere, -len(sample & other) / len(sample | other), entry.played > 0

    ranked = [(roughly(entry, key), entry, key) for entry in entries for key in entry.keys]
    candidates = nsmallest(_COMPARED, ranked, key=lambda each: each[0])
    # Requests mostly come in the recorded order, so the next one is always a candidate.
    candidates += [each for each in ranked if not (each[0][0] or each[1].played)][:1]

    def exactly(candidate: tuple[tuple[bool, float, bool], Entry, RequestKey]) -> tuple[Any, ...]:
        (is_elsewhere, unlikeness, is_played), entry, key = candidate
        found = differences(key, seen)
        return is_elsewhere, *_cost(found), is_played, unlikeness, entry.number

    return min(candidates, key=exactly)[1:]


def _cost(found: list[Mismatch]) -> tuple[int, int]:
    """How many differences no mask can remove, and how many there are."""
    return sum(not masks_for(each) for each in found[:_SHOWN]), len(found)


def _sample(request: WireRequest) -> set[bytes]:
    body = request.body
    ends = body if len(body) <= 2 * _SAMPLED_BYTES else body[:_SAMPLED_BYTES] + body[-_SAMPLED_BYTES:]
    return {b"", *_WORD.findall(f"{request.origin}{request.path} ".encode(errors="replace") + ends)}


def _learned_secrets(key: RequestKey) -> int:
    return sum(len(_LEARNED_SECRET.findall(text)) for text in leaves([key.origin(whole=True), key.meaning]))


def _line(mismatch: Mismatch, *, withhold: bool) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{readable(step)}" for step in mismatch.place)
    place = "".join(steps).removeprefix(".")
    old, new = (None if value is ABSENT else readable(value) for value in mismatch[1:])
    if old is None and new is None:
        return f"{place}: null in one, and absent in the other"
    if withhold and isinstance(new, str | list | dict):
        return Difference(place, shown(old), _WITHHELD)
    return difference(place, old, new)


def _encodable(value: Any) -> Any:
    """Without half surrogate pairs, which UTF-8 cannot spell."""
    return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
