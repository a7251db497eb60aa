"""Cleartext HTTP/2 on one socket. Streams are full duplex: a response may flow while its request is still open."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from h2 import events
from h2.config import H2Configuration
from h2.connection import H2Connection
from h2.errors import ErrorCodes
from h2.exceptions import ProtocolError

from ocx.harness.server.channel import Channel, Ending, header_lines
from ocx.harness.server.link import Link


class Http2Connection:
    def __init__(self, link: Link) -> None:
        self.link = link
        self.h2 = H2Connection(H2Configuration(client_side=False))
        self.window_changed = asyncio.Event()
        self.channels: dict[int, Channel] = {}
        self.h2.initiate_connection()

    def receive(self, data: bytes) -> None:
        try:
            for event in self.h2.receive_data(data):
                self._handle(event)
        except ProtocolError:
            self.link.cut()
        self.window_changed.set()
        self.link.send(self.h2.data_to_send())

    def lose(self) -> None:
        for channel in self.channels.values():
            channel.lose()
        self.window_changed.set()

    def _handle(self, event: events.Event) -> None:
        channel = self.channels.get(getattr(event, "stream_id", 0))
        if isinstance(event, events.RequestReceived):
            self.channels[event.stream_id] = channel = _Http2Channel(self, event.stream_id, list(event.headers))
            self.link.dispatch(channel)
        elif isinstance(event, events.DataReceived):
            self.h2.acknowledge_received_data(event.flow_controlled_length, event.stream_id)
            if channel and event.data:
                channel.deliver(event.data)
        elif isinstance(event, events.StreamEnded) and channel:
            channel.deliver(b"")
        elif isinstance(event, events.StreamReset) and channel:
            self.channels.pop(event.stream_id).lose()
        elif isinstance(event, events.ConnectionTerminated):
            self.link.cut()


class _Http2Channel(Channel):
    def __init__(self, connection: Http2Connection, stream: int, headers: list[tuple[bytes, bytes]]) -> None:
        pseudo = {name: value for name, value in headers if name.startswith(b":")}
        fields = [(name, value) for name, value in headers if name not in pseudo and name != b"host"]
        host = (b"host", dict(headers).get(b"host") or pseudo.get(b":authority", b""))
        super().__init__(pseudo[b":method"].decode(), pseudo[b":path"].decode("latin-1"), [host, *fields], http2=True)
        self._connection = connection
        self._stream = stream

    def _start(self, status: int, headers: Mapping[str, str]) -> None:
        with self._sending() as h2:
            h2.send_headers(self._stream, [(":status", str(status)), *header_lines(headers)])

    async def write(self, data: bytes) -> None:
        connection, sent = self._connection, 0
        while sent < len(data) and not self.gone.is_set():
            room = 0
            with self._sending() as h2:
                room = min(h2.local_flow_control_window(self._stream), h2.max_outbound_frame_size)
                if room > 0:
                    h2.send_data(self._stream, data[sent : sent + room])
                    sent += room
            if room <= 0 and not self.gone.is_set():
                connection.window_changed.clear()
                await connection.window_changed.wait()
            await connection.link.writable.wait()

    def _end(self, ending: Ending, trailers: Mapping[str, str]) -> None:
        with self._sending() as h2:
            if ending == "reset":
                h2.reset_stream(self._stream, ErrorCodes.INTERNAL_ERROR)
            elif ending == "goaway":
                h2.close_connection(ErrorCodes.INTERNAL_ERROR)
            elif ending == "clean" and trailers:
                h2.send_headers(self._stream, list(trailers.items()), end_stream=True)
            elif ending == "clean":
                h2.end_stream(self._stream)
        if ending in ("cut", "goaway"):
            self._connection.link.cut()
        self._connection.channels.pop(self._stream, None)
        self.lose()

    @contextmanager
    def _sending(self) -> Iterator[H2Connection]:
        try:
            yield self._connection.h2
        except ProtocolError:
            self.lose()
        self._connection.link.send(self._connection.h2.data_to_send())
