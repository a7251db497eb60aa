"""What a test can learn of a request that its client made. Nothing is parsed until the test asks."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from ocx.harness.cassette.model import WireRequest
from ocx.harness.replay.generation import as_received, wire_of

if TYPE_CHECKING:
    from ocx.contract.request import Request
    from ocx.harness.kit import ReceivedRequest


class LoggedRequest:
    """A request that reached the server, as it was sent. Its `repr` has no header, query or body, and so no key."""

    def __init__(self, request: WireRequest) -> None:
        self._sent = request
        self.method = request.method
        self.path = request.path
        """With its query."""
        self.headers: dict[str, str] = _Headers(request.headers)
        """By their names in lower case."""

    @property
    def url(self) -> str:
        """The whole address, as the client gave it."""
        host = self.headers.get("host")
        return (self._sent.origin or (f"http://{host}" if host else "")) + self.path

    @cached_property
    def body(self) -> bytes:
        """The body, inflated if it was compressed."""
        return self._received.body

    @cached_property
    def json(self) -> Any:
        """The body as JSON, or None if it is not JSON."""
        return self._received.json

    @cached_property
    def request(self) -> "Request | None":
        """What a generation request says, as an `ocx.Request`, whichever its wire. None for any other request.

        Raises ValueError if it does not have the shape of its wire.
        """
        from ocx.harness.kit.problem import MISSHAPEN

        if (wire := wire_of(self._sent)) is None:
            return None
        try:
            return wire.read_request(self._received)
        except MISSHAPEN as error:
            raise ValueError(f"{self!r} cannot be read as {wire.name}: {type(error).__name__}: {error}") from None

    @cached_property
    def _received(self) -> "ReceivedRequest":
        return as_received(self._sent)

    def __repr__(self) -> str:
        return f"<{self.method} {self.url.partition('?')[0]}>"


class _Headers(dict[str, str]):
    """pytest prints the operands of a failed assertion, and CI keeps what it prints."""

    def __repr__(self) -> str:
        from ocx.harness.cassette.scrub.names import is_private_header

        hidden = {name: "REDACTED" for name in self if is_private_header(name) or "cookie" in name}
        return repr(dict(self) | hidden)
