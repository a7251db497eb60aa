"""Playing one recorded exchange to the reference adapter of its wire."""

import msgspec
from msgspec.structs import replace

from ocx.contract.errors import AppError
from ocx.contract.parsing import convert
from ocx.contract.request import Request
from ocx.harness.cassette.model import FORMAT_VERSION, Cassette, Exchange, Provenance, Step
from ocx.harness.kit.wire import Wire
from ocx.harness.subjects.reference import ReferenceSubject
from ocx.harness.trial.outcome import Trial
from ocx.harness.trial.run import run_trial


async def request_of(wire: Wire, exchange: Exchange, recording: Cassette) -> Request | None:
    """What a recorded request says, in the contract's terms. Raises ValueError."""
    try:
        request = await wire.read_recorded(exchange, recording)
        return request and convert(msgspec.to_builtins(request), Request)
    except (TypeError, KeyError, AttributeError, IndexError, AppError) as error:
        raise ValueError(f"the request does not have the shape of {wire.name} ({error!r})") from None


def as_case(wire: Wire, exchange: Exchange, request: Request, provenance: Provenance) -> Cassette:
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


async def run_reference(wire: Wire, case: Cassette) -> Trial:
    """The case, played to the reference adapter. A stall is played as a cut, and a retry need not wait."""
    response = case.response
    headers = response.headers if response.status == 200 else response.headers | {"retry-after": "0"}
    hurried = replace(response, headers=headers, ending="cut" if response.ending == "stall" else response.ending)
    subject = ReferenceSubject()
    try:
        return await run_trial(subject, wire, replace(case, exchanges=[replace(case.answer, response=hurried)]))
    finally:
        await subject.stop()
