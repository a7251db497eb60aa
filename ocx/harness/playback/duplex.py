"""A duplex Connect stream as a conversation: the server sends up to a wait, and goes on once the client has answered.

An answer may come early and in any order, and each settles one wait. What no wait asks for, such as a heartbeat, is
let pass. An answer has the fields of its wait; `*` in a string stands for any text, and a UUID for any other.
"""

import asyncio
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import lru_cache
from typing import Any

from google.protobuf import text_format
from google.protobuf.message import DecodeError, Message

from ocx.contract.errors import AppError
from ocx.framing import connect
from ocx.harness.cassette import notation as notations
from ocx.harness.cassette.compare import differences
from ocx.harness.cassette.model import Exchange, Wait
from ocx.harness.cassette.protobuf import message_class, to_data
from ocx.harness.playback.response import play
from ocx.harness.server import Channel

UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
PATIENCE = 30.0
_PAIRING = "id"
"""The field that pairs an answer with its question. It is always compared, since protobuf leaves a zero out."""


class Unanswered(Exception):
    """The client's answer is wrong or missing. The message gives the difference."""


class HungUp(Exception):
    """The client left while the server was waiting, as it may."""


class DuplexStream:
    """What the client has said on one stream that no wait has taken yet."""

    def __init__(self, notation: str, patience: float = PATIENCE) -> None:
        self.notation = notation
        self.patience = patience
        self.on_message: Callable[[Any], None] | None = None
        self._kind = message_class(notation)
        self._unclaimed: list[tuple[Message, dict[str, Any]]] = []
        self._changed = asyncio.Event()
        self._silenced: str | None = None
        self._gone = False

    def hear(self, payload: bytes) -> None:
        """One unframed message of the client's."""
        try:
            message = self._kind.FromString(payload)
        except DecodeError:
            return self.silence(f"sent a frame that is not a valid {self._kind.DESCRIPTOR.name}")
        if not _is_heartbeat(message):
            if self.on_message:
                self.on_message(message)
            self._unclaimed.append((message, to_data(message, lambda field, value: value, _pairing)))
            self._changed.set()
        return None

    def silence(self, how: str) -> None:
        """No more answers can come; `how` completes "the client ..."."""
        self._silenced = self._silenced or how
        self._changed.set()

    def hang_up(self) -> None:
        self._gone = True
        self._changed.set()

    @asynccontextmanager
    async def attending(self, channel: Channel, *, framed: bool = True) -> AsyncIterator[None]:
        """Notice when the client leaves the channel and, if its body is `framed`, hear what it says there."""
        listener = asyncio.create_task(self._listen(channel, framed))
        try:
            yield
        finally:
            listener.cancel()

    async def expect(self, wanted: str) -> Any:
        """Take the client's message that matches one of the lines of `wanted`."""
        patterns = _patterns(self.notation, wanted)
        with suppress(TimeoutError):
            async with asyncio.timeout(self.patience):
                while True:
                    for index, (message, fields) in enumerate(self._unclaimed):
                        if any(not any(differences(pattern, fields, "")) for pattern in patterns):
                            del self._unclaimed[index]
                            return message
                    if self._gone:
                        raise HungUp
                    if self._silenced:
                        break
                    self._changed.clear()
                    await self._changed.wait()
        raise Unanswered(self._complaint(wanted, patterns))

    def _complaint(self, wanted: str, patterns: list[dict[str, Any]]) -> str:
        near = [
            [found.removeprefix(".") for found in differences(pattern, fields, "")]
            for pattern in patterns
            for _, fields in self._unclaimed
            if pattern.keys() == fields.keys()
        ]
        waited = f"the server waited for `{'` or `'.join(wanted.strip().splitlines())[:300]}`"
        if near:
            nearest = min(near, key=len)
            return f"{waited}; the nearest message differs in {'; '.join(nearest)}"
        return f"{waited}, but the client {self._silenced or f'sent no such message in {self.patience:g} s'}"

    async def _listen(self, channel: Channel, framed: bool) -> None:
        if framed:
            parser = connect.ConnectParser()
            try:
                while data := await channel.read():
                    for frame in parser.feed(data):
                        self.hear(frame.payload)
            except AppError as error:
                self.silence(f"broke the framing ({error.message})")
            if not channel.gone.is_set():
                self.silence("had closed its side of the stream")
        await channel.gone.wait()
        self.hang_up()


async def converse(
    channel: Channel, exchange: Exchange, *, realtime: bool = False, patience: float = PATIENCE
) -> str | None:
    """Replay one duplex exchange to any client. Returns a wrong or missing answer, which ends the stream."""
    request = exchange.request
    notation = request.notation or notations.notation_for(request.path, "application/connect+proto", request=True)
    conversation = DuplexStream(str(notation), patience)

    async def on_wait(wait: Wait) -> None:
        await conversation.expect(wait.message)

    async with conversation.attending(channel):
        try:
            await play(channel, exchange.response, realtime=realtime, on_wait=on_wait)
        except HungUp:
            pass
        except Unanswered as error:
            await break_off(channel, str(error))
            return str(error)
    return None


async def break_off(channel: Channel, why: str) -> None:
    """End a stream whose headers have gone out, as a strict server would."""
    await channel.write(connect.encode_end(connect.RpcError("invalid_argument", f"ocx: {why}")))
    await channel.finish()


def waits_of(notation: str, request_body: bytes, arrivals: list[tuple[int, int]]) -> list[Wait]:
    """The waits of a recording. Each arrival is (request bytes received so far, response bytes sent by then).

    A wait keeps what every run repeats: which kind of message it is, and which question it answers.
    """
    if not notation.startswith("connect:"):
        return []
    kind, waits = message_class(notation), []
    start = arrival = 0
    for end in notations.frame_ends(notation, request_body):
        while arrival < len(arrivals) and arrivals[arrival][0] < end:
            arrival += 1
        # What cannot be read cannot be waited for; the request's body still holds it.
        with suppress(AppError, DecodeError, IndexError):
            message = kind.FromString(connect.ConnectParser.decode(request_body[start:end]).payload)
            if not _is_heartbeat(message):
                outline = text_format.MessageToString(_outline(message), as_one_line=True)
                waits.append(Wait(arrivals[arrival][1], outline or "empty"))
        start = end
    return waits


def _outline(message: Message) -> Message:
    """The chosen case of each oneof, all the way down, and the ids."""
    outline = type(message)()
    for field, value in message.ListFields():
        if field.name == _PAIRING and isinstance(value, int):
            setattr(outline, field.name, value)
        elif field.containing_oneof and isinstance(value, Message):
            getattr(outline, field.name).SetInParent()
            getattr(outline, field.name).MergeFrom(_outline(value))
    return outline


def _is_heartbeat(message: Message) -> bool:
    names = [field.name for field, _ in message.ListFields()]
    return len(names) == 1 and names[0].endswith("heartbeat")


@lru_cache(maxsize=1024)
def _patterns(notation: str, wanted: str) -> list[dict[str, Any]]:
    frames = connect.ConnectParser().feed(notations.to_bytes(notation, wanted))
    messages = (message_class(notation).FromString(frame.payload) for frame in frames)
    return [to_data(message, _with_any_uuid, _pairing) for message in messages]


def _with_any_uuid(field: Any, value: Any) -> Any:
    return UUID.sub("*", value) if isinstance(value, str) else value


def _pairing(message: Message) -> dict[str, Any]:
    return {_PAIRING: number} if isinstance(number := getattr(message, _PAIRING, None), int) else {}
