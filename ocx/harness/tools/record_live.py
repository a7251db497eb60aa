"""Recording conformance cases while an adapter talks to a real server. Each expectation is a draft, for review."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import date
from typing import Any

from msgspec.structs import replace

from ocx.adapters import create
from ocx.contract.config import ProviderConfig
from ocx.contract.parsing import convert
from ocx.contract.request import Request
from ocx.harness.cassette.model import FORMAT_VERSION, Cassette, Exchange, Provenance, Step
from ocx.harness.cassette.scrub import scrubbed
from ocx.harness.kit.wire import Wire
from ocx.harness.record.proxy import Recorder
from ocx.harness.server import Server
from ocx.harness.subjects.reference import ReferenceSubject
from ocx.harness.tools.promote import draft_expectation
from ocx.harness.trial.history import continued
from ocx.harness.trial.outcome import Outcome
from ocx.harness.trial.run import ask
from ocx.harness.wires import wire_for, wire_of
from ocx.runtime.addresses import origin_of

_CITY = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
_TOOLS = [{"name": "get_weather", "description": "The weather in a city.", "parameters": _CITY}]
_TURNS: dict[str, tuple[list[str], dict[str, Any]]] = {
    "text": (["Count from one to five."], {}),
    "whole": (["Say hello."], {"stream": False}),
    "two-turns": (["Name one colour.", "Name another."], {}),
    "tool-call": (["Call get_weather for Paris."], {"tools": _TOOLS}),
}


async def record_case(wire: Wire, steps: list[Step], *, upstream: str, key: str, source: str, about: str) -> Cassette:
    """Run the reference adapter through the recorder to `upstream`, an origin."""
    subject = ReferenceSubject()
    try:
        return await _recorded(
            wire,
            steps,
            upstream,
            source,
            about,
            lambda url, step: ask(subject, step.op, wire.config(url, key), step.request),
        )
    finally:
        await subject.stop()


async def record_live(config: ProviderConfig, model: str) -> AsyncIterator[tuple[str, Cassette]]:
    """A few short turns with a configured provider, each as a named case. Raises AppError at a failed turn."""
    probe = create(config)
    wire, base_url = wire_for(probe.kind), getattr(probe, "base_url", "")
    settled: ProviderConfig = getattr(probe, "config", config)
    await probe.aclose()
    upstream = origin_of(base_url) or ""

    async def call(url: str, step: Step) -> Outcome:
        address = re.sub(r"^\w+://[^/?]*", url, base_url)
        adapter = create(replace(settled, base_url=address))
        try:
            events = [event async for event in adapter.generate(convert(step.request, Request))]
        finally:
            await adapter.aclose()
        outcome = Outcome(step.op, step.request, events)
        if outcome.error:
            raise outcome.error.as_exception()
        return outcome

    for name, (prompts, settings) in _TURNS.items():
        asked = {"model": model, **({"maxTokens": 200} if wire.official else {}), **settings}
        steps = [
            Step(continues=index > 0, request=asked | {"messages": [{"role": "user", "content": prompt}]})
            for index, prompt in enumerate(prompts)
        ]
        case = await _recorded(wire, steps, upstream, upstream, f"A live turn with {model}.", call)
        for exchange in case.exchanges if wire.official else ():
            if wire_of(exchange.request):
                exchange.request.path = wire.path(convert(steps[exchange.step].request, Request))
            else:
                exchange.optional = True
        yield name, case


async def _recorded(
    wire: Wire,
    steps: list[Step],
    upstream: str,
    source: str,
    about: str,
    call: Callable[[str, Step], Awaitable[Outcome]],
) -> Cassette:
    provenance = Provenance("recorded", source, date.today().isoformat())
    cassette = Cassette(version=FORMAT_VERSION, provider=wire.name, about=about, provenance=provenance)

    async def keep(exchange: Exchange) -> None:
        exchange.step = len(cassette.steps)
        if exchange.response.frame_ends():
            exchange.response.complete_at = wire.completion_point(exchange.response)
        cassette.exchanges.append(exchange)

    recorder, outcome = Recorder(upstream, keep), None
    try:
        for step in steps:
            async with Server(recorder.handle) as server:
                request = continued(step, outcome) if step.continues and outcome else step.request
                outcome = await call(server.url, replace(step, request=request))
            wire_bytes = b"".join(exchange.response.body for exchange in cassette.exchanges)
            cassette.steps.append(replace(step, expect=draft_expectation(outcome, wire_bytes)))
    finally:
        await recorder.aclose()
    return scrubbed(cassette)
