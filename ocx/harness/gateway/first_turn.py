"""What a gateway's first plain turn shows of its set-up, and what to say when that turn fails."""

import re
from collections.abc import Iterator
from contextlib import suppress

from ocx.contract.request import Request
from ocx.harness.gateway.router import Router
from ocx.harness.kit import ReceivedRequest, Wire
from ocx.harness.subjects.base import Output
from ocx.harness.trial.outcome import Trial

_SHOWN_CHARS = 1500


def credential_in(wire: Wire, received: ReceivedRequest, likely: list[str]) -> str | None:
    """The key that a gateway sends to its provider: one of the likely ones, or else whatever is in the key's place."""
    texts = [*received.headers.values(), *received.query.values()]
    sent = " ".join(texts).encode() + received.body
    found = [key for key in likely if key.encode() in sent]
    if not (found or wire.carries_key(received, "\0")):
        found = [word for text in texts for word in text.split()[-1:] if wire.carries_key(received, word)]
    return next(iter(found), None)


def model_in(trial: Trial) -> str | None:
    """The model that the gateway asked its provider for."""
    return next((request.model for request in _heard(trial)), None)


def is_streamed(trial: Trial) -> bool:
    return any(request.stream for request in _heard(trial))


def _heard(trial: Trial) -> Iterator[Request]:
    for received in trial.player.requests:
        with suppress(TypeError, KeyError, AttributeError, IndexError, ValueError):  # It may be of another wire.
            yield from filter(None, [trial.wire.read_request(received)])


def what_went_wrong(trial: Trial, router: Router, log: Output, url: str) -> str:
    """What arrived where, on both sides of the gateway."""
    player, outcome = trial.player, trial.last
    wanted = trial.cassette.answer.request
    arrived = [f"{each.request.method} {each.request.path}" for each in player.served]
    arrived += [*(f"{each.method} {each.route}" for each in player.requests), *router.strays]
    answer = outcome.front.answer.decode(errors="replace").strip() if outcome.front else ""
    body = re.sub(r"(?s)\n.*?\n\n", ": ", answer + "\n\n", count=1).strip(": \n")
    lines = [
        f"ocx sent: POST {url}, for the model {(trial.cassette.steps[0].request or {}).get('model')!r}",
        f"The gateway answered: {outcome.trouble or body[:_SHOWN_CHARS] or 'nothing: the connection failed'}",
        f"ocx plays {trial.wire.name} at {router.server.url}, and waited for: {wanted.method} {wanted.path}",
        f"What arrived there: {', '.join(dict.fromkeys(arrived)) or 'nothing'}",
        *(f"The provider would refuse it: {problem}" for problem in dict.fromkeys(player.invalid)),
    ]
    if outcome.error and answer.startswith("HTTP 200"):
        lines.append(f"A client reads that answer as an error: {outcome.error.message}")
    return "\n".join(f"  {line}" for line in lines) + log_of(log)


def log_of(log: Output) -> str:
    return f"\nThe end of the gateway's log:\n{log.tail(0, 3000).rstrip()}" if len(log) else ""
