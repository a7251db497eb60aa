"""Replies that a test writes in place of a cassette, and the log of what its client asked. Kits load on first use."""

import json
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from ocx.harness.cassette.model import Exchange, WireRequest

if TYPE_CHECKING:
    from ocx.contract.request import Request
    from ocx.harness.kit import Wire


def wire_of(request: WireRequest) -> "Wire | None":
    """The kit for a generation request, or None for any other request."""
    from ocx.harness import wires

    return wires.wire_of(request)


class LoggedRequest:
    """A request that reached the server."""

    def __init__(self, request: WireRequest) -> None:
        self._sent = request
        self.method = request.method
        self.path = request.path
        self.url = request.origin + request.path
        self.headers = request.headers
        self.body = request.body

    @cached_property
    def json(self) -> Any:
        """The body as JSON, or None."""
        try:
            return json.loads(self.body)
        except ValueError:
            return None

    @cached_property
    def request(self) -> "Request | None":
        """What a generation request says, in the contract's terms."""
        from ocx.harness.kit import ReceivedRequest

        wire = wire_of(self._sent)
        return wire.read_request(ReceivedRequest(self.method, self.path, self.headers, self.body)) if wire else None

    def __repr__(self) -> str:
        return f"<{self.method} {self.url.partition('?')[0]}>"


class Reply:
    """One answer of the model's, on whichever wire the client speaks."""

    def __init__(
        self,
        text: str | None = None,
        calls: Sequence[dict[str, Any]] | None = None,
        reasoning: str | None = None,
        error: int | None = None,
    ) -> None:
        if (text, calls, reasoning, error) == (None,) * 4:
            raise ValueError("A reply needs text, calls, reasoning or error.")
        self.text, self.calls, self.reasoning, self.error = text, calls or [], reasoning, error

    def takes(self, request: WireRequest) -> bool:
        """Whether this is a generation request of a known wire."""
        return wire_of(request) is not None

    def exchange(self, request: WireRequest) -> Exchange:
        """The request with this reply as its answer. Raises ValueError."""
        from ocx.harness.kit import Script, ScriptedCall

        wire, asked = wire_of(request), LoggedRequest(request).request
        if wire is None or asked is None:
            raise ValueError("The request cannot be read as a generation request.")
        if self.error:
            return Exchange(request=request, response=wire.refusal(self.error, "A scripted error."))
        calls = [
            ScriptedCall(f"call_{uuid4().hex[:24]}", call["name"], call["arguments"], [json.dumps(call["arguments"])])
            for call in self.calls
        ]
        text, thinking = ([each] if each else [] for each in (self.text, self.reasoning))
        script = Script(text, thinking, calls, "tool_calls" if calls else "stop")
        return Exchange(request=request, response=wire.encode(script, asked))
