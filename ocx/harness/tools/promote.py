"""Making conformance cases from a recording or a real server. Each expectation is a draft, for review."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import date
from typing import Any

import msgspec
from msgspec.structs import replace

from ocx.adapters import create
from ocx.contract.answer import fold
from ocx.contract.config import ProviderConfig
from ocx.contract.errors import AppError
from ocx.contract.events import Done
from ocx.contract.parsing import convert
from ocx.contract.request import Request
from ocx.harness.cassette.model import FORMAT_VERSION, Cassette, Exchange, Expect, ExpectedCall, Provenance, Step
from ocx.harness.cassette.scrub import scrubbed
from ocx.harness.kit.request import ReceivedRequest
from ocx.harness.kit.wire import Wire
from ocx.harness.record.proxy import Recorder
from ocx.harness.server import Server
from ocx.harness.subjects.reference import ReferenceSubject
from ocx.harness.trial.outcome import Outcome, Trial
from ocx.harness.trial.run import ask, continued, run_trial
from ocx.harness.wires import wire_for
from ocx.runtime.addresses import origin_of

_ROUTES = {
    "openai-chat": r"/completions$",
    "openai-responses": r"/responses$",
    "anthropic": r"/messages$",
    "google": r":(streamG|g)enerateContent$",
    "ollama-native": r"/api/(chat|generate)$",
    "cursor": r"AgentService/Run(SSE)?$",
    "devin": r"/GetChatMessage$",
    "kiro": r"/generateAssistantResponse$",
}
_CITY = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
_TOOLS = [{"name": "get_weather", "description": "The weather in a city.", "parameters": _CITY}]
_TOUR: dict[str, tuple[list[str], dict[str, Any]]] = {
    "text": (["Count from one to five."], {}),
    "whole": (["Say hello."], {"stream": False}),
    "two-turns": (["Name one colour.", "Name another."], {}),
    "tool-call": (["Call get_weather for Paris."], {"tools": _TOOLS}),
}


def wire_of(exchange: Exchange, provider: str | None = None) -> Wire | None:
    """The kit for a generation request; None for any other request."""
    request = exchange.request
    route = request.path.partition("?")[0].rstrip("/")
    guess = next((name for name, pattern in _ROUTES.items() if re.search(pattern, route)), None)
    if request.headers.get("x-amz-target", "").endswith("GenerateAssistantResponse") or (
        route == "" and (provider == "kiro" or b'"conversationState"' in request.body)
    ):
        guess = "kiro"
    return wire_for(provider or guess) if guess and request.method == "POST" else None


async def request_of(wire: Wire, exchange: Exchange, recording: Cassette) -> Request | None:
    """What a recorded request says, in the contract's terms. Raises ValueError."""
    if wire.name == "cursor":
        from ocx.harness.wires.cursor.recorded import read_run

        return await read_run(exchange, recording.exchanges)
    sent = exchange.request
    try:
        request = wire.read_request(ReceivedRequest(sent.method, sent.path, sent.headers, sent.body))
        if request is None and sent.body:  # A gateway has a path of its own.
            request = wire.read_request(
                ReceivedRequest(sent.method, wire.path(Request(wire.model)), sent.headers, sent.body)
            )
        return request and convert(msgspec.to_builtins(request), Request)
    except (TypeError, KeyError, AttributeError, IndexError, AppError) as error:
        raise ValueError(f"the request does not have the shape of {wire.name} ({error!r})") from None


def fitted(wire: Wire, exchange: Exchange, request: Request, provenance: Provenance) -> Cassette:
    """A case of one step, at the kit's own address, that expects nothing yet."""
    sent, response = exchange.request, replace(exchange.response)
    if wire.official:
        sent = replace(sent, path=wire.path(request))
    if response.status == 200 and response.frame_ends():
        response.complete_at = wire.completion_point(response)
    if response.ending == "abandoned":  # The client left: nothing more is known.
        response.ending = "cut" if response.complete_at is None else "clean"
    return Cassette(
        version=FORMAT_VERSION,
        provider=wire.name,
        provenance=provenance,
        steps=[Step(request=msgspec.to_builtins(request))],
        exchanges=[Exchange(http2=exchange.http2, request=sent, response=response)],
    )


async def tried(wire: Wire, case: Cassette) -> Trial:
    """The case, played to the reference adapter. A stall is played as a cut, and a retry need not wait."""
    response = case.response
    headers = response.headers if response.status == 200 else response.headers | {"retry-after": "0"}
    hurried = replace(response, headers=headers, ending="cut" if response.ending == "stall" else response.ending)
    subject = ReferenceSubject()
    try:
        return await run_trial(subject, wire, replace(case, exchanges=[replace(case.answer, response=hurried)]))
    finally:
        await subject.stop()


async def promoted(recording: Cassette, provider: str | None, warn: Callable[[str], None]) -> list[Cassette]:
    """A case for each generation request that can be one. Raises ValueError if none can."""
    cases = []
    for number, exchange in enumerate(recording.exchanges, 1):
        wire = wire_of(exchange, provider or recording.provider)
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
    case = fitted(wire, exchange, request, recording.provenance)
    trial = await tried(wire, case)
    if not trial.player.requests or trial.player.invalid or trial.last.trouble:
        reasons = [*trial.player.invalid, trial.last.trouble, trial.last.error and trial.last.error.message]
        raise ValueError(f"the reference adapter cannot repeat it: {next(filter(None, reasons), 'no request')}")
    case.about = recording.about or "Promoted from a recording. Review `expect`: the reference adapter drafted it."
    case.steps[0].expect = drafted(trial.last, exchange.response.body)
    return scrubbed(case)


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


async def toured(config: ProviderConfig, model: str) -> AsyncIterator[tuple[str, Cassette]]:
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

    for name, (prompts, settings) in _TOUR.items():
        asked = {"model": model, **({"maxTokens": 200} if wire.official else {}), **settings}
        steps = [
            Step(continues=index > 0, request=asked | {"messages": [{"role": "user", "content": prompt}]})
            for index, prompt in enumerate(prompts)
        ]
        case = await _recorded(wire, steps, upstream, upstream, f"A live turn with {model}.", call)
        for exchange in case.exchanges if wire.official else ():
            if wire_of(exchange):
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
            cassette.steps.append(replace(step, expect=drafted(outcome, wire_bytes)))
    finally:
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
