"""HTTP/1.1 on one socket, a request at a time, with keep-alive."""

from collections.abc import Mapping
from http.client import responses

import h11

from ocx.harness.server.channel import Channel, Ending, header_lines
from ocx.harness.server.link import Link


class Http1Connection:
    def __init__(self, link: Link) -> None:
        self.link = link
        self.h11 = h11.Connection(h11.SERVER)
        self._channel: Channel | None = None

    def receive(self, data: bytes) -> None:
        self.h11.receive_data(data)
        self.advance()

    def advance(self) -> None:
        try:
            while True:
                if self.h11.our_state is h11.MUST_CLOSE:
                    return self.link.cut()
                if self.h11.our_state is h11.DONE and self.h11.their_state is h11.DONE:
                    self.h11.start_next_cycle()
                    self._channel = None
                event = self.h11.next_event()
                if isinstance(event, h11.Request):
                    self._open(event)
                elif isinstance(event, h11.Data | h11.EndOfMessage) and self._channel:
                    if isinstance(event, h11.EndOfMessage) or event.data:
                        self._channel.deliver(bytes(getattr(event, "data", b"")))
                else:
                    return None
        except h11.RemoteProtocolError:
            self.link.cut()

    def lose(self) -> None:
        if self._channel:
            self._channel.lose()

    def _open(self, request: h11.Request) -> None:
        if self.h11.they_are_waiting_for_100_continue:
            self.link.send(self.h11.send(h11.InformationalResponse(status_code=100, headers=[])))
        self._channel = _Http1Channel(self, request)
        self.link.dispatch(self._channel)


class _Http1Channel(Channel):
    def __init__(self, connection: Http1Connection, request: h11.Request) -> None:
        super().__init__(request.method.decode(), request.target.decode("latin-1"), list(request.headers), http2=False)
        self._connection = connection
        self._link = connection.link
        self._bodiless = self.method == "HEAD"

    def _start(self, status: int, headers: Mapping[str, str]) -> None:
        self._bodiless = self._bodiless or status in (204, 304)
        fields = [(name.encode(), value.encode("latin-1", "replace")) for name, value in header_lines(headers)]
        self._send(h11.Response(status_code=status, headers=fields, reason=responses.get(status, "")))

    async def write(self, data: bytes) -> None:
        if data and not self._bodiless:
            self._send(h11.Data(data))
            await self._link.writable.wait()

    def _end(self, ending: Ending, trailers: Mapping[str, str]) -> None:
        if ending == "reset":
            self._link.reset()
        elif ending != "clean" or self._connection.h11.our_state is not h11.SEND_BODY:
            self._link.cut()
        else:
            self._send(h11.EndOfMessage(headers=list(trailers.items())))
            self._connection.advance()

    def _send(self, event: h11.Event) -> None:
        if not self.gone.is_set():
            self._link.send(self._connection.h11.send(event))
