"""The provider's changes at one endpoint: each new answer against all the old answers that are like it.

The old answers that count are those with the same outcome and framing. Of them, the narrowest group that has any is
used: for an error, the same request; then requests that ask for the same framing and extra fields; then all.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache

from ocx.harness.tools.drift import kinds, vocabulary
from ocx.harness.tools.drift.changes import Change, listed
from ocx.harness.tools.drift.checks import Check, checked
from ocx.harness.tools.drift.evidence import Evidence
from ocx.harness.tools.drift.fields import FieldChanges, optional_fields_gone
from ocx.harness.tools.drift.outcomes import described
from ocx.harness.tools.drift.recorded import Recorded
from ocx.harness.tools.drift.shape import Shape

Found = Iterator[tuple[Change, Recorded]]
"""Changes, each with an exchange that shows it."""

_ERROR_DETAILS = ("code", "param", "details", "metadata", "failed_generation")


class Answers:
    """The old exchanges of one endpoint."""

    def __init__(self, old: Sequence[Recorded]) -> None:
        self._outcomes: dict[Hashable, dict[str, Recorded]] = defaultdict(dict)
        self._groups: dict[Hashable, list[Recorded]] = defaultdict(list)
        self._served = {each.question for each in old if each.outcome.is_success}
        for each in old:
            for question in (each.question, None):
                self._outcomes[question][each.outcome.name] = each
            for key in _group_keys(each):
                self._groups[key].append(each)

    def outages(self, new: Sequence[Recorded]) -> list[Recorded]:
        """The new exchanges that met an outage, unless the old set holds the same one on purpose."""
        answered = {each.question for each in new if each.outcome.is_success}

        def is_expected(each: Recorded) -> bool:
            same = self._outcomes.get(each.question)
            if same and any(before.outcome.is_success for before in same.values()) and each.question not in answered:
                return False
            return each.outcome.name in (same or self._outcomes[None])

        return [each for each in new if each.outcome.is_outage and not is_expected(each)]

    def changes(self, new: Sequence[Recorded], compared: set[Recorded]) -> Found:
        """`new` holds no outage. Those that have something to be compared with are added to `compared`."""
        grouped: dict[tuple[Hashable, str], list[Recorded]] = defaultdict(list)
        envelopes = cache(lambda key: _Envelopes(self._groups[key]))
        served = {each.question for each in new if each.outcome.is_success}
        still_served = bool(self._served) and served >= self._served
        for each in new:
            key = next((key for key in _group_keys(each) if key in self._groups), None)
            found = list(self._status_changes(each, still_served=still_served))
            if key and not found:
                found = list(envelopes(key).changes(each, is_same_kind=key[0] != "any"))
                if each.framing in envelopes(key).framings and (each.is_complete or each.is_left):
                    grouped[key, each.framing].append(each)
                    compared.add(each)
            if found:
                compared.add(each)
            yield from ((change, each) for change in found)
        for (group, framing), answers in grouped.items():
            old = [each for each in self._groups[group] if each.framing == framing]
            yield from _body_changes([each for each in old if each.is_complete or each.is_left], answers)

    def _status_changes(self, new: Recorded, *, still_served: bool) -> Iterator[Change]:
        same = self._outcomes.get(new.question)
        before = {name: each.outcome for name, each in (same or self._outcomes[None]).items()}
        if new.outcome.name in before:
            return
        meant = {name for name, outcome in before.items() if not outcome.is_outage}
        # Success says nothing if the old request met an outage, or was another request and was refused.
        if not new.outcome.is_success or (meant and same) or any(each.is_success for each in before.values()):
            note = None if new.outcome.is_success else described(new.outcome)
            # A new request may be meant to fail, as long as every old one is still served.
            is_extra = still_served and not same and not new.outcome.is_success
            old = listed(meant or set(before))
            yield Change("status changed", old=old, new=new.outcome.name, note=note, breaking=not is_extra)


def _group_keys(each: Recorded) -> Iterator[tuple[Hashable, ...]]:
    name = each.outcome.name
    if not each.outcome.is_success:
        yield "request", name, each.question
    yield "extras", name, each.asks_for_stream, each.extras
    yield "framing", name, each.asks_for_stream
    yield "any", name


class _Envelopes:
    """What lies around the bodies of some old answers."""

    def __init__(self, old: Sequence[Recorded]) -> None:
        self.framings = {each.framing for each in old if each.is_complete or each.is_left}
        self._types = {each.exchange.response.content_type for each in old}
        self._endings: set[str] = {"clean" if each.is_left else each.exchange.response.ending for each in old}

    def changes(self, new: Recorded, *, is_same_kind: bool) -> Iterator[Change]:
        response = new.exchange.response
        if not new.is_left and response.ending not in ("clean", *self._endings):
            yield Change("ending changed", old=listed(self._endings), new=response.ending)
        if not (is_same_kind or new.framing in self.framings):
            return  # The client asked for a stream this time, or for none.
        if new.is_complete and self.framings and new.framing not in self.framings:
            yield Change("framing changed", old=listed(self.framings), new=new.framing)
        # Some recorders keep no headers.
        if response.content_type not in self._types and "" not in self._types:
            yield Change("content type changed", old=listed(self._types), new=response.content_type or "none")


def _body_changes(old: Sequence[Recorded], new: Sequence[Recorded]) -> Found:
    before, after = Evidence(), Evidence()
    for each in old:
        _add(before, each, set())
    untagged = before.untagged()
    shapes = [_add(after, each, untagged) for each in new]
    excuses = _Excuses(old)
    for each, (shape, checks) in zip(new, shapes, strict=True):
        excused = excuses.of(each)
        found = [
            *kinds.event_changes(before, after, shape),
            *FieldChanges(before, after, shape, excused).changes(complete=each.is_complete),
            *kinds.type_changes(before, after, shape, excused),
            *kinds.value_changes(before, after, shape, excused),
            *(kinds.span_changes(before, shape, left=each.is_left) if each.is_complete else ()),
        ]
        # These say the least about the cause.
        failed = [check for check, holds in checks if not holds and before.always(check, holds=True)]
        failed = [check for check in failed if check.least == 1 or after.always(check, holds=False)]
        if not any(change.breaking for change in found) or shape.parts not in before.parts:
            found += [Change(check.kind, new=check.sign) for check in failed]
        yield from ((change, each) for change in found)
    if new[0].outcome.is_success:
        yield from ((change, new[0]) for change in optional_fields_gone(before, after))


def _add(evidence: Evidence, each: Recorded, untagged: set[str]) -> tuple[Shape, list[tuple[Check, bool]]]:
    shape = Shape(each.framing, each.frames, untagged)
    is_whole = each.is_complete and each.outcome.is_success
    checks = list(checked(each.frames, shape)) if is_whole else []
    evidence.add(shape, checks, complete=is_whole)
    return shape, checks


class _Excuses:
    """Finds the places of an answer that differ because its request differs from all the old ones."""

    def __init__(self, old: Sequence[Recorded]) -> None:
        self._questions = {each.question for each in old}
        self._extras = {each.extras for each in old}
        self._echoes = cache(lambda key: {each.echo(key) for each in old})

    def of(self, new: Recorded) -> Callable[[str], bool]:
        if new.question in self._questions:
            return lambda place: False
        keys = (
            set().union(*(new.extras ^ extras for extras in self._extras)) if new.extras not in self._extras else set()
        )
        keys |= {"choices"} if "usage" in keys else set()
        keys |= set() if new.outcome.is_success else set(_ERROR_DETAILS)
        is_other = cache(lambda key: new.echo(key) not in self._echoes(key))

        def excused(place: str) -> bool:
            echo = vocabulary.ECHOES.match(place)
            return is_other(echo[1]) if echo else place.replace(":", ".").rpartition(".")[2] in keys

        return excused
