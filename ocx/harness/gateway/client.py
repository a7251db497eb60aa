"""One call to a gateway's front, and the raw bytes that come back, read as a strict client of that wire reads them."""

import asyncio
import time
from contextlib import suppress
from typing import NamedTuple

import httpx

from ocx.contract.events import Done, Error, Event
from ocx.contract.limits import BODY_BYTES
from ocx.harness.gateway.fronts import Front
from ocx.harness.gateway.fronts.base import Reading
from ocx.harness.trial import symptoms
from ocx.harness.trial.outcome import FrontCall, Trial

_QUIET_SECONDS = 0.5


class Answer(NamedTuple):
    status: int
    """0 if there was no response."""
    events: list[Event]
    broken: bool


async def call_front(
    client: httpx.AsyncClient,
    front: Front,
    url: str,
    headers: dict[str, str],
    call: FrontCall,
    trial: Trial,
    *,
    same_wire: bool,
) -> Answer:
    """Fills in the rest of `call`, and notes both directions in the trial's timeline."""
    note, streamed = trial.timeline.note, call.asked.stream
    note("harness", f"to the gateway: POST {call.path}\n{call.body.decode()}")
    status, label, head, body, broken = 0, "", "", bytearray(), True

    def read() -> Reading:
        return front.read(status or 502, label, bytes(body), streamed=streamed, broken=broken)

    try:
        async with client.stream("POST", url, headers=headers, content=call.body) as response:
            status, label = response.status_code, response.headers.get("content-type", "")
            head = "\n".join(
                [f"HTTP {status}", *(f"{name}: {value}" for name, value in response.headers.multi_items())]
            )
            note("subject", head)
            # If the provider leaves its stream open after the answer, a gateway may do the same.
            may_stay_open = trial.cassette.expect.error is None and trial.cassette.response.ending != "clean"
            with suppress(TimeoutError):
                async with asyncio.timeout(None) as quiet:
                    async for chunk in response.aiter_bytes():
                        note("subject", chunk)
                        body += chunk
                        if trial.cassette.expect.error is None:
                            call.grew_at = time.monotonic()
                        if len(body) > BODY_BYTES:
                            raise httpx.ReadError(f"more than {BODY_BYTES} bytes")
                        if may_stay_open and isinstance(read().events[-1], Done):
                            quiet.reschedule(asyncio.get_running_loop().time() + _QUIET_SECONDS)
            broken = False
    except httpx.HTTPError as error:
        note("subject", f"the connection broke: {error!r}")
    finally:
        call.answer = f"{head}\n\n".encode() + body
    reading = read()
    flaws = reading.flaws
    if trial.player.served and same_wire:
        sent = trial.player.served[-1].response
        theirs = front.read(
            sent.status or 502, sent.content_type, sent.body, streamed=streamed, broken=sent.ending != "clean"
        )
        # A gateway need not mend what the provider itself got wrong.
        flaws = [flaw for flaw in flaws if flaw.check not in {each.check for each in theirs.flaws}]
        call.passed_on = not flaws and _meaning(reading) == _meaning(theirs)
    call.flaws = [
        (symptoms.FRONT_UNREADABLE if flaw.breaks_clients else symptoms.FRONT_INVALID).about(flaw.check)(
            "the gateway's output", f"valid {front.name}", flaw.where or f"that {flaw.check}"
        )
        for flaw in flaws
    ]
    return Answer(status, reading.events, broken)


def _meaning(reading: Reading) -> list[Event | None]:
    """The events, with any error as good as another."""
    return [None if isinstance(event, Error) else event for event in reading.events]
