"""Whether an exchange was answered, refused, or met an outage. An outage says nothing about the wire's shape."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ocx.harness.cassette.model import WireResponse
from ocx.harness.tools.drift.frames import Frame
from ocx.runtime.errors import Fault
from ocx.runtime.redaction import redact

_PASSING = frozenset({408, 425, 429, 499})
_LOCKED_OUT = frozenset({401, 402, 403, 407})
# Providers also report these as a 400, a 429, or inside a 200.
_ACCOUNT = re.compile(
    r"(?i)insufficient.(?:quota|balance|credit|funds)|credit balance|usage limits?\b|MONTHLY_REQUEST|API_KEY_INVALID"
    r"|api.key (?:is )?(?:not valid|expired)|(?:invalid|incorrect).api.key|unauthenticated|permission.denied"
    r"|authentication.error|AccessDenied|ExpiredToken"
)
_BUSY = re.compile(r"(?i)overloaded|rate.?limit|throttl|resource.exhausted")
_REFUSED = re.compile(
    r"(?i)invalid.(?:request|argument|prompt)|validation|not.found|failed.precondition|context.length"
)
_ERROR_EVENT = re.compile(r"error|response\.failed|\w+(?:Exception|Error)|invalidStateEvent")


class Outcome(NamedTuple):
    """How the provider answered."""

    name: str
    """The status, or what stands in for it."""
    is_success: bool = False
    is_outage: bool = False
    """Whether the provider or the account is at fault, and not the request."""
    may_pass: bool = False
    """Whether the same request can succeed a moment later."""
    message: str = ""
    """The provider's own words."""
    retry_after: float | None = None


def outcome_of(response: WireResponse, frames: Sequence[Frame]) -> Outcome:
    """`frames` are the response's."""
    status = response.status
    if status is None:
        return Outcome("no response", is_outage=True, may_pass=True)
    fault, name = Fault.of_response(status, response.headers, response.body if status >= 300 else b""), str(status)
    if status < 300:
        if not (inner := _error_inside(response, frames)):
            return Outcome(name, is_success=True)
        fault, name = inner, f"{status} with an error"
        status = fault.status or (400 if _REFUSED.search(" ".join(fault.codes)) else 500)
    message = fault.message or ("" if fault.codes else response.body[:20000].decode(errors="replace"))
    words = " ".join([*fault.codes, message])
    is_locked_out = status in _LOCKED_OUT or bool(_ACCOUNT.search(words))
    is_busy = status in _PASSING or (status >= 500 and status != 501) or bool(_BUSY.search(" ".join(fault.codes)))
    is_outage = is_locked_out or is_busy or status >= 500
    return Outcome(name, False, is_outage, is_busy and not is_locked_out, message or words, fault.retry_after)


def _error_inside(response: WireResponse, frames: Sequence[Frame]) -> Fault | None:
    for event, data, _ in frames:
        body = data if isinstance(data, dict) else {}
        # A batch or a job that has failed is read with success: it has an id, and no choices.
        is_resource = len(frames) == 1 and not event and bool(body.keys() & {"id", "name"}) and "choices" not in body
        if _ERROR_EVENT.fullmatch(event) or (body.get("error") and event in ("", "end") and not is_resource):
            fault = Fault.of_json(body.get("response", body))
            fault.codes.append(event)
            return fault
    if response.trailers.get("grpc-status", "0") != "0":
        return Fault(message=response.trailers.get("grpc-message") or f"grpc-status {response.trailers['grpc-status']}")
    return None


def described(outcome: Outcome, secrets: Iterable[str] = ()) -> str:
    """The outcome with the provider's message, on one line and with no key."""
    message = " ".join(redact(outcome.message, secrets).split())
    message = message if len(message) <= 300 else f"{message[:300]}..."
    return ": ".join(filter(None, (f"HTTP {outcome.name}" if outcome.name[0].isdigit() else outcome.name, message)))
