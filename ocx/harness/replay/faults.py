"""Which requests of a test get a fault, and whether they did. A fault that never fires is a problem, not a pass."""

from collections.abc import Iterable, Sequence

from ocx.harness.cassette.model import Exchange, WireResponse
from ocx.harness.replay.generation import wire_of
from ocx.harness.replay.injection import KNOWN, NotApplicable, injection

SWEPT = (
    "truncate",
    "truncate:arguments",
    "cut",
    "cut:arguments",
    "reset",
    "drop",
    "error",
    "status:401",
    "status:429",
    "status:500",
)
"""The faults of `fault="all"`. Those that never end are left out, since only the client's timeout would end them."""


class FaultPlan:
    """One fault, and the requests that get it.

    `at` is the number of a request, from 1, or a list of them. Without it every request gets the fault, or the first
    `times`. With both, `times` requests in a row get it, from each of `at`. Raises ValueError for a wrong setting.
    """

    def __init__(self, fault: str, *, at: int | Sequence[int] | None = None, times: int | None = None) -> None:
        if not isinstance(fault, str):
            raise ValueError(f"fault must be the name of one fault, not {fault!r}. Known: {KNOWN}.")
        if fault == "all":
            raise ValueError('The fault "all" makes one test for each fault, so only the pytest mark takes it.')
        self.fault = fault
        self._inject = injection(fault)
        self._times = None if times is None else _checked_times(times)
        self._at = None if at is None else _checked_at(at)
        self._count = 0
        self._broken: set[int] = set()
        self._left_whole: dict[int, str] = {}

    @property
    def fired(self) -> bool:
        """Whether any request got the fault."""
        return bool(self._broken)

    def due(self) -> bool:
        """Count a request that gets an answer, and say whether it is to get the fault."""
        self._count += 1
        if self._at is None:
            return self._times is None or len(self._broken) < self._times
        return any(self._count in self._run_from(first) for first in self._at)

    def apply(self, exchange: Exchange) -> WireResponse | None:
        """The broken answer for the request that was just counted, or None if the fault does not fit it."""
        try:
            broken = self._inject(exchange)
        except NotApplicable as reason:
            self._left_whole[self._count] = str(reason)
            return None
        self._broken.add(self._count)
        return broken

    def problems(self) -> list[str]:
        """After the last request: where the fault was asked for and never fired."""
        if self._at is None:
            reasons = [self._why_not(number) for number in list(self._left_whole)[:3] or [1]]
            return [] if self.fired else [f"The fault {self.fault!r} never fired: {'; '.join(reasons)}."]
        return [
            f"The fault {self.fault!r} never fired at request {first}: {self._why_not(first)}."
            for first in self._at
            if not any(number in self._run_from(first) for number in self._broken)
        ]

    def _run_from(self, first: int) -> range:
        return range(first, first + (self._times or 1))

    def _why_not(self, number: int) -> str:
        if number in self._left_whole:
            return f"request {number} was left whole, since {self._left_whole[number]}"
        counted = {0: "no request was", 1: "only 1 request was"}.get(self._count, f"only {self._count} requests were")
        return f"{counted} answered from a cassette or a scripted reply"


def sweep(exchanges: Iterable[Exchange]) -> list[tuple[str, int]]:
    """Each fault of `fault="all"` that fits one of these exchanges, with the number of that request."""
    return [
        (fault, number)
        for number, exchange in enumerate((each for each in exchanges if not each.optional), 1)
        for fault in SWEPT
        if (broken := FaultPlan(fault).apply(exchange)) is not None
        and (not fault.startswith("truncate") or _shows_a_tidy_end(exchange, len(broken.body)))
    ]


def _shows_a_tidy_end(exchange: Exchange, offset: int) -> bool:
    """Whether a client can know that the answer was cut. No fix would make a test pass where it cannot."""
    response = exchange.response
    if wire := wire_of(exchange.request):
        return wire.cut_must_fail(response, offset, clean=True)
    return bool(response.frame_ends()) or "json" in response.content_type


def _is_count(value: object) -> bool:
    return isinstance(value, int) and not isinstance(value, bool) and value >= 1


def _checked_times(times: int) -> int:
    if _is_count(times):
        return times
    advice = f" To choose which requests get the fault, use fault_at={times!r}." if _is_list(times) else ""
    raise ValueError(f"fault_times must be a whole number of 1 or more, not {times!r}.{advice}")


def _checked_at(at: int | Sequence[int]) -> list[int]:
    numbers = list(at) if isinstance(at, Iterable) and _is_list(at) else [at]
    if not numbers or not all(map(_is_count, numbers)):
        raise ValueError(f"fault_at must be the number of a request, from 1, or a list of them, not {at!r}.")
    return sorted({number for number in numbers if isinstance(number, int)})


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple | set | frozenset | range)
