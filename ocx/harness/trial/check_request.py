"""What reached the server: whether the provider would take it, and whether it says all that the caller asked."""

from collections.abc import Iterator

import msgspec

from ocx.contract.request import Request
from ocx.harness.cassette.compare import Difference
from ocx.harness.kit.violation import Violation
from ocx.harness.subjects.features import needed_by
from ocx.harness.trial import symptoms
from ocx.harness.trial.faithful import USUALLY_CARRIED, losses
from ocx.harness.trial.outcome import Trial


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
        if step.op == "generate" and (heard := next(filter(None, map(wire.read_request, received)), None)):
            asked = outcome.front.asked if outcome.front else msgspec.convert(outcome.request, Request)
            # Only the signatures that came from this wire must return. A gateway's client has the gateway's own.
            foreign = set() if step.continues and not outcome.front else {"signatures"}
            yield from losses(asked, heard, carried - wire.unsent_in(received[0]) - foreign)
