"""The few places where an exhibit changes a reference adapter, and the decorator that marks an exhibit.

Each mixin calls one method of the exhibit. They use only the hooks of `ocx.Adapter` and `ocx.FrameReader`, and they
pass on byte for byte what the exhibit leaves alone, so that it misbehaves only on the input that shows its bug.
"""

import asyncio
import json
from contextlib import aclosing
from copy import deepcopy
from hashlib import sha256

from msgspec.structs import replace

import ocx
from ocx.harness.subjects.features import FEATURES

THIRD_PARTY_FEATURES = tuple(name for name in FEATURES if name not in ("presets", "connectTo"))
NEVER = 3600
"""A timeout, in seconds, that no case waits for."""
SKIP = object()
"""What `edit_frame` returns for a frame that the adapter overlooks."""


def exhibit(link, *, timed=False):
    """Mark an adapter with the thread that shows its bug fixed. A `timed` bug is about deadlines or cancelling."""

    def mark(adapter):
        adapter.link, adapter.timed, adapter.features = link, timed, THIRD_PARTY_FEATURES
        return adapter

    return mark


def at(value, path=""):
    """The JSON objects at a dotted path, which passes through lists. Values of any other shape are left out."""
    if isinstance(value, list):
        return [found for item in value for found in at(item, path)]
    if not isinstance(value, dict):
        return []
    key, _, rest = path.partition(".")
    return at(value.get(key), rest) if key else [value]


def failed(event, *codes):
    """Whether the event is an error, with one of the codes if any are given."""
    return event.type == "error" and (not codes or event.code in codes)


def parts_of(request, kind):
    """The parts of one type in all of a request's messages."""
    return [part for message in request.messages for part in message.parts if isinstance(part, kind)]


def with_parts(request, edit):
    """The request with `edit(part)` in place of each part of a message that has a list of them."""
    messages = [
        each if isinstance(each.content, str) else replace(each, content=[edit(part) for part in each.content])
        for each in request.messages
    ]
    return replace(request, messages=messages)


def unreadable():
    """The error of an adapter whose parser has raised."""
    return ocx.AppError("PROTOCOL_ERROR", "The answer could not be read.")


def _edited(text, edit):
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return text
    if not isinstance(data, dict):
        return text
    before = deepcopy(data)
    if edit(data) is SKIP:
        return SKIP
    return text if data == before else json.dumps(data).encode()


class Requests:
    """`edit_request(request)` returns the request that the adapter works from."""

    def generate(self, request, signal=None, incoming=None):
        return super().generate(self.edit_request(request), signal, incoming)


class Bodies:
    """`edit_body(body, request)` changes the outgoing JSON in place."""

    def run_turn(self, call, turn):
        call.callers_request = turn.request
        return super().run_turn(call, turn)

    async def fetch_response(self, call, request):
        if asked := getattr(call, "callers_request", None):
            request = replace(request, body=_edited(request.body, lambda body: self.edit_body(body, asked)))
        return await super().fetch_response(call, request)


class RawCallIds(Requests):
    """A call id for which `sends_raw(id)` holds reaches the provider as the caller gave it."""

    def edit_request(self, request):
        # The adapter gets a valid id in its place, which it has no reason to repair.
        def hidden(part):
            if not (isinstance(part, ocx.ToolCallPart | ocx.ToolResultPart) and self.sends_raw(part.id)):
                return part
            stand_in = "raw" + sha256(part.id.encode()).hexdigest()[:20]
            vars(self).setdefault("raw_ids", {})[stand_in] = part.id
            return replace(part, id=stand_in)

        return with_parts(request, hidden)

    async def fetch_response(self, call, request):
        for stand_in, raw in getattr(self, "raw_ids", {}).items():
            request = replace(request, body=request.body.replace(f'"{stand_in}"'.encode(), json.dumps(raw).encode()))
        return await super().fetch_response(call, request)


class Reads:
    """`edit_read(data, memory)` returns the bytes that take the place of a network read. `memory` lasts a stream."""

    def parse_stream(self, turn):
        reader, memory = super().parse_stream(turn), {}
        feed = reader.feed
        reader.feed = lambda data: feed(self.edit_read(data, memory))
        return reader


class Frames:
    """`edit_frame(frame, memory)` changes a frame's JSON in place, or returns `SKIP`. `memory` lasts a stream."""

    def parse_stream(self, turn):
        reader, memory = super().parse_stream(turn), {}
        on_frame = reader.on_frame

        def edited(frame):
            is_sse, is_line = isinstance(frame, tuple), isinstance(frame, bytes)
            text = frame[1] if is_sse else frame if is_line else frame.payload
            text = _edited(text, lambda data: self.edit_frame(data, memory))
            if text is not SKIP:
                on_frame((frame[0], text) if is_sse else text if is_line else replace(frame, payload=text))

        reader.on_frame = edited
        return reader


class FramesAndAnswers(Frames):
    """`edit_frame` also gets an unstreamed answer, as one frame."""

    def parse_response(self, body, turn):
        super().parse_response(_edited(body, lambda data: self.edit_frame(data, {})), turn)


class Events:
    """`edit_event(event, seen)` returns the event that takes its place, or None. `seen` has the turn's earlier ones."""

    async def generate(self, request, signal=None, incoming=None):
        seen = []
        async with aclosing(super().generate(request, signal, incoming)) as events:
            async for event in events:
                if (edited := self.edit_event(event, seen)) is not None:
                    yield edited
                seen.append(event)


class Timeouts:
    """`edit_timeouts(timeouts)` returns those that hold once the headers of an answer have come."""

    def read_answer(self, call, turn, response):
        call.timeouts = self.edit_timeouts(call.timeouts)
        return super().read_answer(call, turn, response)


class LosesCancel:
    """A cancel stops the request only before the headers. After them, the caller gets `CANCELLED` and no more.

    With `waits_for_an_event`, it gets that only when the provider next sends something, and the request stops then.
    """

    waits_for_an_event = False

    def __init__(self, config):
        super().__init__(config)
        self.answered, self.tasks = [], []

    def read_answer(self, call, turn, response):
        self.answered.append(turn.request)
        return super().read_answer(call, turn, response)

    async def generate(self, request, signal=None, incoming=None):
        queue, signal, inner = asyncio.Queue(), signal or ocx.Signal(), ocx.Signal()

        async def pump(events):
            async for event in events:
                queue.put_nowait(event)
                if signal.is_set() and self.waits_for_an_event:
                    inner.set()

        async def watch():
            await signal.wait()
            if not any(each is request for each in self.answered):
                inner.set()
            elif not self.waits_for_an_event:
                queue.put_nowait(ocx.Error.of(ocx.AppError("CANCELLED")))

        self.tasks += map(asyncio.create_task, (watch(), pump(super().generate(request, inner, incoming))))
        while (event := await queue.get()).type not in ("done", "error"):
            yield event
        yield event

    async def aclose(self):
        for task in self.tasks:
            task.cancel()
        await super().aclose()
