"""Making a conformance case by running steps against a real server. The expectation is a draft, for review."""

from datetime import date
from typing import Any

import msgspec

from ocx.contract.answer import fold
from ocx.contract.events import Done
from ocx.harness.cassette import FORMAT_VERSION, Cassette, Exchange, Expect, ExpectedCall, Provenance, Step
from ocx.harness.recorder import Recorder
from ocx.harness.scrub import scrubbed
from ocx.harness.server import Server
from ocx.harness.subjects import ReferenceSubject
from ocx.harness.trial import Outcome, ask, continued
from ocx.harness.wire import Wire


async def record_case(wire: Wire, steps: list[Step], *, upstream: str, key: str, source: str, about: str) -> Cassette:
    """Run the reference adapter through the recorder to `upstream`, an origin."""
    provenance = Provenance("recorded", source, date.today().isoformat())
    cassette = Cassette(version=FORMAT_VERSION, provider=wire.name, about=about, provenance=provenance)

    async def keep(exchange: Exchange) -> None:
        exchange.step = len(cassette.steps)
        if exchange.response.frame_ends():
            exchange.response.complete_at = wire.completion_point(exchange.response)
        cassette.exchanges.append(exchange)

    recorder, subject = Recorder(upstream, keep), ReferenceSubject()
    outcome = None
    for step in steps:
        async with Server(recorder.handle) as server:
            request = continued(step, outcome) if step.continues and outcome else step.request
            outcome = await ask(subject, step.op, wire.config(server.url, key), request)
        wire_bytes = b"".join(exchange.response.body for exchange in cassette.exchanges)
        cassette.steps.append(msgspec.structs.replace(step, expect=drafted(outcome, wire_bytes)))
    await subject.stop()
    await recorder.aclose()
    return scrubbed(cassette)


def drafted(outcome: Outcome, wire_bytes: bytes) -> Expect:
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
