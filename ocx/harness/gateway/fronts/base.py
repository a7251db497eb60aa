"""What fronts share. A request is written with no repair, and an answer is read with nothing hidden.

A `Reader` reads on past a flaw, so that one answer shows all its flaws. It stops at the first error.
"""

import json
from typing import Any, NamedTuple

from ocx.contract import events as ev
from ocx.contract.errors import AppError, ErrorCode
from ocx.contract.request import Request
from ocx.contract.shape import Json
from ocx.framing.sse import SseParser

_CODES: dict[int, ErrorCode] = {401: "UNAUTHORIZED", 403: "UNAUTHORIZED", 404: "MODEL_NOT_FOUND", 429: "RATE_LIMITED"}
_LONGEST_QUOTE = 500


class Unsayable(Exception):
    """The wire has no place for a part or a setting of the request."""


class Flaw(NamedTuple):
    """One way in which an answer is not valid for its wire."""

    check: str
    """A constant clause, which completes "The gateway's output is not valid for its wire: ..."."""
    where: str
    breaks_clients: bool
    """Whether the vendor's SDK, with its stream helper, raises or misreads."""


class Reading(NamedTuple):
    """An answer as the contract's events, with exactly one terminal, and each kind of flaw in it once."""

    events: list[ev.Event]
    flaws: list[Flaw]


class Reader:
    """The state of reading one answer."""

    def __init__(self) -> None:
        self.events: list[ev.Event] = []
        self.flaws: dict[tuple[str, bool], Flaw] = {}
        self.done: ev.Done | None = None
        """Set at the sign of completion."""
        self.closed = False
        """Set at the wire's last event."""
        self.usage: ev.Usage | None = None
        self.place = ""

    def frame(self, name: str | None, data: Json) -> None:
        """Reads one event of a stream."""
        raise NotImplementedError

    def whole(self, data: Json) -> None:
        """Reads an answer that is not streamed."""
        raise NotImplementedError

    def sentinel(self) -> None:
        """Reads `[DONE]`."""
        raise NotImplementedError

    def flaw(self, check: str, *, breaks: bool) -> None:
        """Notes a flaw at the frame that is being read."""
        self.flaws.setdefault((check, breaks), Flaw(check, self.place, breaks))

    def field(self, data: Json, path: str, kind: type, *, breaks: bool = True, optional: bool = False) -> Any:
        """The field that the last word of `path` names. If it is flawed or left out, the empty value of its type."""
        value = data.get(path.rpartition(".")[2])
        if type(value) is kind or (kind is float and type(value) is int):
            return value
        if value is not None or not optional:
            self.flaw(f"`{path}` is missing or has the wrong type", breaks=breaks)
        return kind()

    def objects(self, data: Json, path: str, *, optional: bool = False) -> list[Json]:
        """A field that is a list of objects."""
        return [
            self.field({"entry": e}, f"{path}.entry", dict) for e in self.field(data, path, list, optional=optional)
        ]

    def count(self, usage: Json, group: str, key: str) -> int | None:
        """A breakdown of the usage. Gateways write 0 for one that they do not know."""
        return self.field(self.field(usage, group, dict, optional=True), key, int, optional=True) or None

    def say(self, kind: type[ev.TextDelta | ev.ThinkingDelta], text: str) -> None:
        """Adds a piece of text or reasoning, unless it is empty."""
        if text:
            self.events.append(kind(text))

    def start_call(self, call_id: str, name: str) -> ev.ToolCallStart:
        """Opens a tool call."""
        if not (call_id and name):
            self.flaw("a tool call has no id or no name", breaks=not call_id)  # The name may still come.
        elif any(isinstance(event, ev.ToolCallStart) and event.id == call_id for event in self.events):
            self.flaw("two tool calls have the same id", breaks=True)
        self.events.append(start := ev.ToolCallStart(call_id, name))
        return start

    def add_arguments(self, call_id: str, piece: str) -> None:
        """Adds a piece of a call's arguments, unless it is empty."""
        if piece:
            self.events.append(ev.ToolCallDelta(call_id, piece))

    def withhold_cut_calls(self) -> None:
        """Takes back the end of each call whose JSON the turn's early end has cut."""
        for end in [event for event in self.events if isinstance(event, ev.ToolCallEnd)]:
            text = "".join(e.arguments for e in self.events if isinstance(e, ev.ToolCallDelta) and e.id == end.id)
            # No arguments at all are whole only if the model went on to something else.
            if parse_object(text) is None and (text or end is self.events[-1]):
                self.events.remove(end)

    def finish(self, reason: str, known: dict[str, ev.Finish]) -> ev.Finish:
        """Notes the sign of completion."""
        if reason not in known:
            self.flaw("the finish reason is not one that the wire defines", breaks=False)
        self.done = ev.Done(known.get(reason, "incomplete"), reason)
        return self.done.finish

    def read_stream(self, body: bytes, *, broken: bool) -> None:
        """Reads server-sent events. Raises AppError at the first failure."""
        if (whole := parse_object(body)) is not None:
            self.flaw("a streamed request is answered with one JSON body", breaks=True)
            raise failure(whole, "PROTOCOL_ERROR")
        parser = SseParser()
        frames = parser.feed(body)
        for number, (name, data) in enumerate([*frames, *parser.close()], 1):
            self.place = f"event {number}: {_quote(data)}"
            parsed, was_done, unended = parse_object(data), self.done, number > len(frames)
            if data == b"[DONE]":
                self.sentinel()
            elif not data or (unended and parsed is None):
                continue
            elif parsed is None:
                self.flaw("an event is not a JSON object", breaks=not self.closed)
                raise failure(data, "PROTOCOL_ERROR")
            elif self.closed:
                self.after_end(parsed)
            elif parsed.get("error") or parsed.get("type") == "error" or name == b"error":
                raise failure(parsed)
            else:
                self.frame(name.decode(errors="replace") if name else None, parsed)
            if unended and not broken and self.done and not was_done:
                self.flaw("no blank line ends the event that completes the answer", breaks=True)

    def after_end(self, data: Json) -> None:
        """Reads an event that follows the wire's last one."""
        if data.get("type") != "ping":
            self.flaw("an event follows the end of the stream", breaks="delta" in data or "error" in data)

    def read_body(self, body: bytes, *, broken: bool) -> None:
        """Reads one JSON body. Raises AppError if it is a failure."""
        if (data := parse_object(body)) is None:
            if not broken:
                self.flaw("the body is not a JSON object", breaks=True)
                raise failure(body, "PROTOCOL_ERROR")
        elif data.get("error"):
            raise failure(data)
        else:
            self.whole(data)


class Front:
    """A wire that a gateway serves, as its client sees it."""

    name: str
    path: str
    """What follows the version in the URL."""
    carries_signatures: bool
    """Whether the wire itself has a place for reasoning and opaque state."""
    reader: type[Reader]

    def headers(self, key: str) -> dict[str, str]:
        """The headers of a request."""
        return {"authorization": f"Bearer {key}", "content-type": "application/json"}

    def body(self, request: Request) -> Json:
        """The request as the vendor's clients write it. Raises Unsayable."""
        raise NotImplementedError

    def read(self, status: int, content_type: str, body: bytes, *, streamed: bool, broken: bool) -> Reading:
        """Judges an answer's bytes. `broken` says that the connection broke before the body's end."""
        reader = self.reader()
        error = AppError("STREAM_TRUNCATED")
        if not 200 <= status < 300:
            code = _CODES.get(status, "INVALID_REQUEST" if status < 500 else "SERVER_ERROR")
            return Reading([ev.Error.of(failure(parse_object(body) or body, code, status))], [])
        if content_type.partition(";")[0].strip().lower() != ("text/event-stream" if streamed else "application/json"):
            reader.place = f"content-type: {_quote(content_type)}"
            reader.flaw("the content type is wrong", breaks=False)
        reader.place = _quote(body)
        try:
            (reader.read_stream if streamed else reader.read_body)(body, broken=broken)
        except AppError as raised:
            error = raised
            if reader.done and not reader.closed:
                reader.flaw("a failure follows the sign of completion", breaks=True)
        terminal = reader.done or ev.Error.of(error)
        terminal.usage = reader.usage
        return Reading([*_join_halves(reader.events), terminal], list(reader.flaws.values()))

    def refuse(self, request: Request, *settings: str) -> None:
        """Raises Unsayable if the request has one of these settings, or one that no front has."""
        for setting in ("prompt", "state", *settings):
            if getattr(request, setting) is not None:
                raise self.unsayable(setting)
        parts = [part for message in request.messages for part in message.parts]
        if any(getattr(each, "namespace", None) for each in (*request.tools, *parts, request.tool_choice)):
            raise self.unsayable("a tool's namespace")

    def unsayable(self, what: object) -> Unsayable:
        """The error for a setting, given by its name, or for a part."""
        return Unsayable(f"{self.name} has no place for {what if isinstance(what, str) else type(what).__name__}")


def given(**fields: object) -> Json:
    """An object of the fields that are not None."""
    return {key: value for key, value in fields.items() if value is not None}


def parse_object(text: bytes | str) -> Json | None:
    """None unless the text is one JSON object. Unlike msgspec, `json` takes half a surrogate pair."""
    try:
        value = json.loads(text if isinstance(text, str) else text.decode())
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def failure(said: Json | bytes, code: ErrorCode = "SERVER_ERROR", status: int | None = None) -> AppError:
    """An error that keeps the gateway's own message."""
    match said:
        case {"error": {"message": str(text)}} | {"error": str(text)} | {"message": str(text)}:
            return AppError(code, _quote(text), status=status)
    return AppError(code, _quote(said if isinstance(said, bytes) else json.dumps(said)), status=status)


def mended(text: str) -> str:
    """Joins the halves of surrogate pairs, and replaces a half that stands alone."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _quote(text: bytes | str) -> str:
    start = text[:_LONGEST_QUOTE]
    return start.decode(errors="replace") if isinstance(start, bytes) else mended(start)


def _join_halves(events: list[ev.Event]) -> list[ev.Event]:
    # From last to first, so that a second half can move to the delta that holds its first half.
    halves: dict[tuple[str, str], str] = {}
    kept: list[ev.Event] = []
    for event in reversed(events):
        if isinstance(event, ev.TextDelta | ev.ThinkingDelta | ev.ToolCallDelta):
            key, channel = "arguments" if hasattr(event, "id") else "text", (event.type, getattr(event, "id", ""))
            text = getattr(event, key) + halves.pop(channel, "")
            if "\udc00" <= text[0] <= "\udfff":
                halves[channel], text = text[0], text[1:]
            if not text:
                continue
            setattr(event, key, mended(text))
        kept.append(event)
    return kept[::-1]
