"""Where a codec writes one turn's events. It alone decides that a call is safe to run, and it ends only once."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import msgspec

from ocx.contract import events as ev
from ocx.contract.errors import AppError
from ocx.contract.limits import ARGUMENT_CHARS, CALLS, HELD_CHARS, LEAST_FRAGMENT_CHARS, LEAST_HELD_CHARS, REREAD_CHARS
from ocx.contract.request import Phase, Request
from ocx.runtime.payloads import UNREADABLE, SurrogateJoiner, decode_with_surrogates, rejoin

T = TypeVar("T")

_OBJECT = msgspec.json.Decoder(dict)
_HEARTBEAT = ev.Heartbeat()
_NULL_FRAGMENTS = 16
# Finishes with which the provider itself says that it stopped mid-answer.
_CUT_SHORT = frozenset({"length", "content_filter", "incomplete"})


class Access(msgspec.Struct, frozen=True):
    """On whose behalf a call is made."""

    token: str | None = None
    details: Mapping[str, str] = {}
    """What a login stored beside the token."""
    incoming: Mapping[str, str] = {}
    """The caller's headers, with lower-case names."""

    def __repr__(self) -> str:
        return "Access(<hidden>)"


class Turn:
    """One answer in progress. A reader writes to it, and it makes the events and judges each tool call."""

    def __init__(self, request: Request, access: Access | None = None) -> None:
        self.request = request
        self.access = access or Access()
        self.usage: ev.Usage | None = None
        """Set it as counts arrive: either terminal event carries it."""
        self.terminal: ev.Done | None = None
        self.progressed = False
        """Set it for real work that yields no event, so that the progress deadline starts again."""
        self.events: list[ev.Event] = []
        self.calls: dict[str, OpenCall] = {}
        self._argument_chars = self._held_chars = self._reread_chars = 0
        self._joiners: dict[object, SurrogateJoiner] | None = None
        self._blank_call: OpenCall | None = None

    def take(self) -> list[ev.Event]:
        """The events written since the last take."""
        events, self.events = self.events, []
        return events

    def decode(self, decoder: msgspec.json.Decoder[T], data: bytes) -> T:
        """Decode a delta frame, in which a provider may have split a surrogate pair."""
        try:
            return decoder.decode(data)
        except UNREADABLE:
            frame = decode_with_surrogates(decoder, data, keep=True)
        if self._joiners is None:
            self._joiners = {}
        return frame

    def text(self, text: str, phase: Phase | None = None, signature: str | None = None) -> None:
        if self._joiners is not None:
            text = self._rejoined("text", text)
        if text or signature:
            self.events.append(ev.TextDelta(text, phase, signature))
            self.progressed = True

    def thinking(self, text: str) -> None:
        if self._joiners is not None:
            text = self._rejoined("thinking", text)
        if text:
            self.events.append(ev.ThinkingDelta(text))
            self.progressed = True

    def emit(self, event: ev.Event) -> None:
        """Any other event that is not terminal: a signature, an opaque block, audio or an image."""
        self.events.append(event)
        self.progressed = True

    def heartbeat(self) -> None:
        if not self.events:
            self.events.append(_HEARTBEAT)

    def open_call(
        self, call_id: str | None, name: str | None, namespace: str | None = None, signature: str | None = None
    ) -> "OpenCall":
        """Start a call. A missing id, or one that this turn has used, is replaced."""
        if not name or name.isspace():
            raise AppError("PROTOCOL_ERROR", "The provider sent a tool call with no name.")
        check_call_count(len(self.calls) + 1)
        self._release_blank_call()
        if self._joiners is not None:
            call_id, name = rejoin(call_id or ""), rejoin(name)
        if not call_id or call_id in self.calls:
            call_id = new_call_id()
        self.hold(len(call_id))
        self.calls[call_id] = call = OpenCall(self, call_id)
        self.emit(ev.ToolCallStart(call_id, name, signature, namespace))
        return call

    def count_arguments(self, chars: int) -> None:
        """Charge argument text to the turn's limit. A codec that buffers fragments itself calls this as they come."""
        self._argument_chars += chars if chars > LEAST_FRAGMENT_CHARS else LEAST_FRAGMENT_CHARS
        self.progressed = True
        if self._argument_chars > ARGUMENT_CHARS:
            raise AppError("PROTOCOL_ERROR", f"Tool arguments are longer than the limit of {ARGUMENT_CHARS}.")

    def hold(self, chars: int) -> None:
        """Charge anything else that a reader keeps past its frame, so that no answer makes it grow without end."""
        self._held_chars += max(chars, LEAST_HELD_CHARS)
        if self._held_chars > HELD_CHARS:
            raise AppError("PROTOCOL_ERROR", f"The answer needs more than the limit of {HELD_CHARS} characters kept.")

    def is_whole(self, fragments: Sequence[str]) -> bool:
        """Whether arguments are a JSON object yet. Asking after each fragment cannot take quadratic time."""
        if not fragments or fragments[-1].rstrip()[-1:] not in "}":
            return False
        text = "".join(fragments)
        self._reread_chars += len(text) + LEAST_FRAGMENT_CHARS * len(fragments)
        if self._reread_chars > REREAD_CHARS:
            raise AppError("PROTOCOL_ERROR", "A tool call seemed to end more often than the limit allows.")
        return is_json_object(text)

    def done(self, finish: ev.Finish, reason: str | None = None, state: dict[str, Any] | None = None) -> None:
        """End the turn. A call that is not whole is an error, unless `finish` says that the answer was cut short."""
        if self.terminal:
            return
        if finish not in _CUT_SHORT:
            self._release_blank_call()
            if not all(call.released for call in self.calls.values()):
                raise AppError("PROTOCOL_ERROR", "A tool call's arguments are not a whole JSON object.")
            if self.calls:
                finish = "tool_calls"
            elif finish == "tool_calls":
                finish = "stop"
        self.terminal = ev.Done(finish, reason, self.usage, state)

    def _rejoined(self, channel: object, text: str) -> str:
        return text if self._joiners is None else self._joiners.setdefault(channel, SurrogateJoiner()).feed(text)

    def _release_blank_call(self) -> None:
        if call := self._blank_call:
            self._blank_call = None
            call.release("{}")


class OpenCall:
    """A call whose arguments are arriving. Fragments pass on only once they are seen to open an object."""

    def __init__(self, turn: Turn, call_id: str) -> None:
        self.id = call_id
        self.released = False
        self._turn = turn
        self._fragments: list[str] = []
        self._opens_object: bool | None = None

    @property
    def arguments(self) -> str:
        return "".join(self._fragments)

    @property
    def is_empty(self) -> bool:
        return not self._fragments

    def is_whole(self) -> bool:
        return self._turn.is_whole(self._fragments)

    def add(self, fragment: str, *, counted: bool = False) -> "OpenCall":
        turn = self._turn
        if not counted:
            turn.count_arguments(len(fragment))
        fragment = turn._rejoined(self, fragment)
        if self._opens_object is None and (fragment := fragment.lstrip()):
            self._opens_object = fragment[0] == "{"
        if fragment:
            if self.released:
                raise AppError("PROTOCOL_ERROR", "The provider sent arguments for a tool call that had ended.")
            self._fragments.append(fragment)
            if self._opens_object:
                turn.events.append(ev.ToolCallDelta(self.id, fragment))
        return self

    def close(self) -> None:
        """Release the call if it is whole. If it is not, `Turn.done` judges."""
        if self.released:
            return
        if self.is_empty:
            # No arguments, or cut off before the first? The next call or the finish tells.
            self._turn._release_blank_call()
            self._turn._blank_call = self
        elif self._opens_object:
            if self.is_whole():
                self.release()
        elif len(self._fragments) <= _NULL_FRAGMENTS and self.arguments.rstrip() == "null":
            self.release("{}")

    def release(self, arguments: str | None = None) -> None:
        if not self.released:
            self.released = True
            if arguments:
                self._turn.emit(ev.ToolCallDelta(self.id, arguments))
            self._turn.emit(ev.ToolCallEnd(self.id))


def check_call_count(count: int) -> None:
    """Whatever collects calls before the turn sees them asks this too."""
    if count > CALLS:
        raise AppError("PROTOCOL_ERROR", f"The answer has more than the limit of {CALLS} tool calls.")


def is_json_object(text: str) -> bool:
    try:
        _OBJECT.decode(text)
    except UNREADABLE:
        return False
    return True


def new_call_id() -> str:
    return f"call_{os.urandom(8).hex()}"
