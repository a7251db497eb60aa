"""What reached the server: whether the provider would take it, and whether it says all that the caller asked."""

import re
from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from ocx.contract.request import Part, Request, TextPart, ThinkingPart, ToolCallPart
from ocx.harness.cassette.compare import Difference
from ocx.harness.kit.problem import MISSHAPEN, WRONG_SHAPE
from ocx.harness.kit.violation import Violation
from ocx.harness.subjects.features import needed_by
from ocx.harness.trial import symptoms
from ocx.harness.trial.faithful import USUALLY_CARRIED, losses
from ocx.harness.trial.outcome import Trial

_OPAQUE = re.compile(r"[A-Za-z0-9+/=_-]{24,}")


def refusals(trial: Trial) -> Iterator[Violation]:
    """Each reason for which the server refused a request, as the real provider would."""
    for problem in trial.player.invalid:
        if trial.cassette.exchanges:
            symptom = symptoms.REQUEST_REFUSED.about(getattr(problem, "check", problem))
            yield symptom("request", "one that the provider takes", f"that {problem}")
        else:
            yield symptoms.WRONG_REFUSAL("request", "none", f"that {problem}")


def shortfalls(trial: Trial) -> Iterator[Violation]:
    """Where requests fell short of what the cassette demands of them."""
    for unmet in trial.player.unmet:
        if trial.last.front:  # All that is demanded of a gateway is to return signatures.
            yield symptoms.INPUT_LOST.about("a signature or opaque block")(
                "the next turn", "it back", f"that the {unmet}"
            )
        elif isinstance(unmet, Difference):
            yield symptoms.INPUT_LOST.about(f"what the provider needs in its `{unmet.place}`").of(unmet)
        else:
            yield symptoms.INPUT_LOST.about("what the provider needs")("request", "all that is needed", f"that {unmet}")


def lost_on_the_way(trial: Trial) -> Iterator[Violation]:
    """What the caller gave, and no request carried."""
    wire = trial.wire
    # Under a preset, the config may ask for a setting to be dropped or added.
    carried = USUALLY_CARRIED if "presets" in needed_by(trial.cassette) else USUALLY_CARRIED | wire.carries
    for index, (step, outcome) in enumerate(zip(trial.cassette.steps, trial.outcomes, strict=False)):
        received = [each for each in trial.requests_of(index) if each.exchange]
        try:
            heard = next(filter(None, map(wire.read_request, received)), None) if step.op == "generate" else None
        except MISSHAPEN as error:
            yield symptoms.REQUEST_REFUSED.about(WRONG_SHAPE)("request", "one that the provider takes", repr(error))
            return
        if heard:
            asked = outcome.front.asked if outcome.front else msgspec.convert(outcome.request, Request)
            # Only the signatures that came from this wire must return. A gateway's client has the gateway's own.
            foreign = set() if step.continues and not outcome.front else {"signatures"}
            asked = _with_signatures_as_given(asked, trial) if not foreign else asked
            yield from losses(asked, heard, carried - wire.unsent_in(received[0]) - foreign)


def _with_signatures_as_given(asked: Request, trial: Trial) -> Request:
    """A subject may wrap a signature in a form of its own. Only the provider's value inside it must return."""
    given = b"".join(each.response.body for each in trial.cassette.exchanges)

    def unwrapped(value: str | None) -> str | None:
        pieces = [value or "", *sorted(_OPAQUE.findall(value or ""), key=len, reverse=True)]
        # A subject may keep the name of a field there, which is no value of the provider's.
        values = (piece for piece in pieces if not piece.startswith("{") and f'"{piece}":'.encode() not in given)
        return next((value for value in values if value.encode() in given), None) or None

    def part(one: Part) -> Part:
        if isinstance(one, ThinkingPart):
            return replace(one, signature=unwrapped(one.signature), redacted=unwrapped(one.redacted))
        return replace(one, signature=unwrapped(one.signature)) if isinstance(one, TextPart | ToolCallPart) else one

    return replace(asked, messages=[replace(each, content=list(map(part, each.parts))) for each in asked.messages])
