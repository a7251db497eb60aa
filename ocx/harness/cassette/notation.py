"""Binary bodies as text that a reviewer can read and an author can write. Any bytes come back exactly.

A notation is `eventstream`, `connect:<message name>` or, for an unframed body, `proto:<message name>`.
Each line is one frame; blank lines and lines that start with `#` are skipped.

    interaction_update { text_delta { text: "hi" } }       a protobuf message, in text format
    empty                                                  a message with no fields
    end {}                                                 the end of a Connect stream
    gzip end {}                                            any of those three in a compressed Connect frame
    metadataEvent {"stopReason":"TOOL_USE"}                an event-stream event
    exception ThrottlingException {"message":"Slow down"}  an event-stream exception
    headers {":message-type":"error"} payload              an event-stream frame with any other headers
    raw AAAAAAI=                                           any bytes, in base64

A frame is written in a readable form only if reading that line back gives the same bytes.
Otherwise it is `raw`, under a comment that shows what could be made of it.

In a duplex response, a line `wait <message>` makes the server pause until the client has sent such a message.
Each following line `or <message>` names another that will do.
"""

import base64
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any, Protocol

from ocx.contract.errors import AppError
from ocx.framing import connect, eventstream
from ocx.framing.prefixed import PrefixedParser
from ocx.harness import plugins
from ocx.protos.schema import OPAQUE, Rpc

_EVENTSTREAM_TYPE = "application/vnd.amazon.eventstream"
_PROTO_TYPES = {"application/connect+proto": "connect", "application/proto": "proto"}
_WAIT = re.compile(r"^[ \t]*wait (.*(?:\n[ \t]*or .*)*)", re.MULTILINE)
_OR = re.compile(r"\r?\n[ \t]*or ")

# What would split a line, or act on a terminal or an editor, instead of being seen.
_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]")


def notation_for(path: str, content_type: str, *, request: bool) -> str | None:
    """The notation for the body of a request to `path` or of its response; None if that body is text."""
    media_type = content_type.partition(";")[0].strip().lower()
    if media_type == _EVENTSTREAM_TYPE:
        return "eventstream"
    method = "/" + "/".join(path.partition("?")[0].split("/")[-2:])
    # The search may import other packages' kits, which plain text at a plain path has no need of.
    schemas = plugins.schemas() if media_type in _PROTO_TYPES or "." in method.rpartition("/")[0] else ()
    rpc = next((each.rpcs[method] for each in schemas if method in each.rpcs), Rpc(OPAQUE, OPAQUE))
    form = "connect" if media_type == rpc.labelled_as else _PROTO_TYPES.get(media_type)
    return form and f"{form}:{rpc.request if request else rpc.response}"


def to_text(notation: str, body: bytes) -> str:
    """The body, one frame a line."""
    form = _form(notation)
    lines: list[str] = []
    start = 0
    for end in frame_ends(notation, body):
        lines += _frame_lines(form, body[start:end])
        start = end
    if start < len(body):
        lines += [f"# not a whole frame: {body[start : start + 80]!r}", _raw(body[start:])]
    return "".join(f"{line}\n" for line in lines)


def to_bytes(notation: str, text: str) -> bytes:
    """The body that the text describes. Raises ValueError, naming the line, on bad text."""
    form = _form(notation)
    frames = []
    for number, padded in enumerate(text.removeprefix("\ufeff").split("\n"), 1):
        line = padded.strip(" \t\r")
        if line and not line.startswith("#"):
            try:
                frames.append(_read_line(form, line))
            except (ValueError, RecursionError) as error:
                raise ValueError(f"line {number} of a {notation} body: {_visible(str(error)[:300])}") from None
    return b"".join(frames)


def frame_ends(notation: str, body: bytes) -> list[int]:
    """The offset after each whole frame, up to the first prefix that is invalid. An unframed body is one frame."""
    parser = _form(notation).parser
    if parser is None:
        return [len(body)] if body else []
    ends = []
    offset = 0
    with suppress(AppError):
        while len(prefix := body[offset : offset + parser.PREFIX_BYTES]) == parser.PREFIX_BYTES:
            offset += parser.measure(prefix)
            if offset <= len(body):
                ends.append(offset)
    return ends


class _Form(Protocol):
    """The readable line of one kind of frame."""

    @property
    def parser(self) -> type[PrefixedParser[Any]] | None: ...

    def show(self, whole: bytes) -> str:
        """The best line for a frame, exact or not. Raises AppError or ValueError if there is none."""

    def parse(self, line: str) -> bytes:
        """The frame of a line. Raises ValueError on bad text."""


class _Proto:
    parser = None

    def __init__(self, name: str) -> None:
        from ocx.harness.cassette.protobuf import ProtoText, schema_of

        self.name = name
        self.wraps = schema_of(name).hex_wrappers.get(name)
        self._text = ProtoText(name)

    def show(self, whole: bytes) -> str:
        shown = self._text.show(whole)
        if shown is None:
            raise ValueError(f"The bytes are not a valid {self.name}.")
        return shown or "empty"

    def parse(self, line: str) -> bytes:
        return b"" if line == "empty" else self._text.parse(line)


class _Connect:
    parser = connect.ConnectParser

    def __init__(self, name: str) -> None:
        self._message = _Proto(name)

    def show(self, whole: bytes) -> str:
        frame = self.parser.decode(whole)
        line = f"end {frame.payload.decode(errors='replace')}" if frame.end else self._message.show(frame.payload)
        return f"gzip {line}" if frame.compressed else line

    def parse(self, line: str) -> bytes:
        compressed, line = _after("gzip", line)
        end, line = _after("end", line)
        return connect.encode(line.encode() if end else self._message.parse(line), end=end, compressed=compressed)


class _EventStream:
    parser = eventstream.EventStreamParser

    def show(self, whole: bytes) -> str:
        frame = self.parser.decode(whole)
        kind = next(iter(frame.headers.values()), None)
        label = f"headers {json.dumps(dict(frame.headers), separators=(',', ':'), default=repr)}"
        if isinstance(kind, str) and _EVENT_TYPE.fullmatch(kind):
            for message_type, usual_label in (("event", kind), ("exception", f"exception {kind}")):
                if list(frame.headers.items()) == list(eventstream.usual_headers(kind, message_type).items()):
                    label = usual_label
        return f"{label} {frame.payload.decode(errors='replace')}"

    def parse(self, line: str) -> bytes:
        spelled_out, line = _after("headers", line)
        if spelled_out:
            headers, end = json.JSONDecoder().raw_decode(line)
            if not isinstance(headers, dict) or not all(isinstance(value, int | str) for value in headers.values()):
                raise ValueError("headers must be a JSON object of strings, integers and booleans")
            return eventstream.encode(headers, line[end:].lstrip(" ").encode())
        failed, line = _after("exception", line)
        kind, _, payload = line.partition(" ")
        if not _EVENT_TYPE.fullmatch(kind):
            raise ValueError(f"expected an event type and then a space, not {kind[:40]!r}")
        encode = eventstream.encode_exception if failed else eventstream.encode_event
        return encode(kind, payload.lstrip(" ").encode())


_EVENT_TYPE = re.compile(r"(?!(?:raw|headers|exception)\Z)[\w.-]+")


@cache
def _form(notation: str) -> _Form:
    match notation.split(":"):
        case ["eventstream"]:
            return _EventStream()
        case ["connect", name]:
            return _Connect(name)
        case ["proto", name]:
            return _Proto(name)
    raise ValueError(f"unknown notation {notation!r}: use eventstream, connect:<message> or proto:<message>")


def _frame_lines(form: _Form, whole: bytes) -> Iterator[str]:
    try:
        line = _visible(form.show(whole)).rstrip(" ")
    except (AppError, ValueError) as error:
        yield f"# {error.message if isinstance(error, AppError) else error}"
        yield _raw(whole)
        return
    if isinstance(form, _Proto) and form.wraps:
        field, inner = form.wraps
        if hexed := re.match(f'{field}: "([0-9a-f]+)"', line):
            with suppress(ValueError):
                yield f"# {field}: {_visible(_form(f'proto:{inner}').show(bytes.fromhex(hexed[1])))}"
    try:
        exact = _read_line(form, line) == whole
    except ValueError:
        exact = False
    yield from [line] if exact else [f"# {line}", _raw(whole)]


def _read_line(form: _Form, line: str) -> bytes:
    raw, rest = _after("raw", line)
    return base64.b64decode(rest, validate=True) if raw else form.parse(line)


def _raw(data: bytes) -> str:
    return f"raw {base64.b64encode(data).decode()}"


def _after(keyword: str, line: str) -> tuple[bool, str]:
    """Whether the line starts with this word, and the line without it."""
    word, _, rest = line.partition(" ")
    return (True, rest.lstrip(" ")) if word == keyword else (False, line)


def _visible(text: str) -> str:
    # Octal UTF-8, because every version of the protobuf text format reads it back.
    return _UNSEEN.sub(lambda unseen: "".join(f"\\{byte:03o}" for byte in unseen[0].encode()), text)


def read_with_waits(notation: str, text: str) -> tuple[bytes, list[dict[str, Any]]]:
    """The body that the text describes, and its waits."""
    body, waits, start, line = bytearray(), [], 0, 0
    for wait in [*_WAIT.finditer(text), None]:
        frames = text[start : wait.start() if wait else None]
        try:
            body += to_bytes(notation, frames)
        except ValueError:
            to_bytes(notation, "\n" * line + frames)  # Fails again, with the line counted from the top.
            raise
        if wait:
            waits.append({"at": len(body), "message": _OR.sub("\n", wait[1]).strip()})
            line += text.count("\n", start, wait.end())
            start = wait.end()
    return bytes(body), waits


def write_with_waits(notation: str, body: bytes, waits: list[dict[str, Any]]) -> str | None:
    """None if the waits are out of order or inside a frame, and so must be stored as offsets."""
    offsets = [wait["at"] for wait in waits]
    if offsets != sorted(offsets) or not {0, *frame_ends(notation, body)}.issuperset(offsets):
        return None
    lines, start = [], 0
    for wait in waits:
        lines += [to_text(notation, body[start : wait["at"]]), "wait ", wait["message"].replace("\n", "\nor "), "\n"]
        start = wait["at"]
    return "".join([*lines, to_text(notation, body[start:])])
