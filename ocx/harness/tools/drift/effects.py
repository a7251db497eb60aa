"""Further evidence for a breaking change: whether ocx's own adapter fails on it. This never decides the verdict."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from ocx.contract.request import Message, Request
from ocx.harness.cassette.model import Provenance
from ocx.harness.tools.drift.changes import Change
from ocx.harness.tools.drift.frames import STREAMS
from ocx.harness.tools.drift.recorded import Recorded
from ocx.harness.tools.rerun import as_case, run_reference
from ocx.harness.wires import wire_of

_MOST_EXAMPLES = 10


async def add_effects(changes: Sequence[Change], old: Sequence[Recorded], new: Sequence[Recorded]) -> None:
    """Sets `effect` where the adapter fails on a change's example, and reads an old answer of the same kind."""
    successes = {each.label: each for each in new if each.outcome.is_success}
    controls = {(each.endpoint, each.framing): each for each in old if each.outcome.is_success}
    breaking = [change for change in changes if change.breaking and change.exchange in successes]
    for label in list(dict.fromkeys(change.exchange for change in breaking))[:_MOST_EXAMPLES]:
        example = successes[label]
        control = controls.get((example.endpoint, example.framing))
        # A kit may fail in any way on an answer that is not its wire's, and the report must not depend on that.
        with suppress(Exception):
            if control and (code := await _error_code(example)) and not await _error_code(control):
                for change in breaking:
                    if change.exchange == label:
                        change.effect = f"ocx's adapter ends that answer with {code}"


async def _error_code(each: Recorded) -> str | None:
    wire = wire_of(each.exchange.request)
    if not (wire and wire.official):  # The others need the request's tools to read a call.
        return None
    request = Request(wire.model, [Message("user", "Hello.")], stream=each.framing in STREAMS)
    hurried = replace(each.exchange, response=replace(each.exchange.response, headers_after_ms=0, gaps_ms=[]))
    trial = await run_reference(wire, as_case(wire, hurried, request, Provenance("recorded")))
    return trial.last.error.code if trial.last.error else None
