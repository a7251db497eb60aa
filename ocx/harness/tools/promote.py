"""Making conformance cases from a recording. Each expectation is a draft, for review."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec.structs import replace

from ocx.contract.answer import fold
from ocx.contract.events import Done
from ocx.harness.cassette.model import Cassette, Exchange, Expect, ExpectedCall
from ocx.harness.cassette.scrub import scrubbed
from ocx.harness.kit.wire import Wire
from ocx.harness.tools.rerun import as_case, request_of, run_reference
from ocx.harness.trial.outcome import Outcome
from ocx.harness.wires import wire_for, wire_of


async def promote_recording(recording: Cassette, provider: str | None, warn: Callable[[str], None]) -> list[Cassette]:
    """A case for each generation request that can be one. Raises ValueError if none can."""
    cases = []
    for number, exchange in enumerate(recording.exchanges, 1):
        wire = wire_of(exchange.request, provider or recording.provider)
        if wire is None and provider and exchange.request.body and wire_for(provider).official:
            wire = wire_for(provider)
        try:
            if wire is None:
                raise ValueError("it is not a generation request of a known wire")
            cases.append(await _case(wire, exchange, recording))
        except ValueError as error:
            warn(f"exchange {number} ({exchange.request.method} {exchange.request.path}) is left out: {error}")
    if not cases:
        raise ValueError("no exchange can be promoted; for a path that ocx does not know, give --provider")
    return cases


async def _case(wire: Wire, exchange: Exchange, recording: Cassette) -> Cassette:
    request = await request_of(wire, exchange, recording)
    if request is None:
        raise ValueError(f"its body is not a request of {wire.name}")
    if "model" in wire.unsent or not wire.official:
        request = replace(request, model=request.model or wire.model, stream=True)
    case = as_case(wire, exchange, request, recording.provenance)
    trial = await run_reference(wire, case)
    if not trial.player.requests or trial.player.invalid or trial.last.trouble:
        reasons = [*trial.player.invalid, trial.last.trouble, trial.last.error and trial.last.error.message]
        raise ValueError(f"the reference adapter cannot repeat it: {next(filter(None, reasons), 'no request')}")
    case.about = recording.about or "Promoted from a recording. Review `expect`: the reference adapter drafted it."
    case.steps[0].expect = draft_expectation(trial.last, exchange.response.body)
    return scrubbed(case)


def draft_expectation(outcome: Outcome, wire_bytes: bytes) -> Expect:
    """What the outcome was, as an expectation. A call id counts only if the wire gave it."""
    answer = fold(outcome.events)
    expect = Expect(error=outcome.error.code if outcome.error else None)
    if outcome.op == "generate":
        expect.text, expect.reasoning = answer.text, answer.reasoning or None
        expect.calls = [
            ExpectedCall(call.name, call.arguments, call.id if call.id.encode() in wire_bytes else None, call.namespace)
            for call in answer.calls
        ]
    if isinstance(done := answer.terminal, Done):
        expect.finish = done.finish
        expect.usage = msgspec.to_builtins(done.usage) if done.usage and not done.usage.estimated else None
    elif outcome.op == "listModels" and outcome.result:
        models: list[dict[str, Any]] = outcome.result["models"]
        expect.models = [model["id"] for model in models]
    else:
        expect.result = outcome.result
    return expect
