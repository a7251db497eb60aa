"""A request that has no client, for a handler whose response is not to be sent."""

from collections.abc import Mapping

from ocx.harness.server.channel import Channel, Ending


class UnconnectedChannel(Channel):
    """A copy of a whole request. What is written to it is dropped, and it is gone when the original is."""

    def __init__(self, original: Channel, body: bytes) -> None:
        super().__init__(original.method, original.path, [], http2=original.http2)
        self.headers, self.origin, self.gone = original.headers, original.origin, original.gone
        self.is_diverted = original.is_diverted
        self.unread(body)
        self.deliver(b"")

    def _start(self, status: int, headers: Mapping[str, str]) -> None:
        pass

    async def write(self, data: bytes) -> None:
        pass

    def _end(self, ending: Ending, trailers: Mapping[str, str]) -> None:
        pass
