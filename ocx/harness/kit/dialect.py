"""Dialects: the ways in which real servers differ from what a kit's encoder writes.

A dialect is a small function that changes a `Draft`, which is an encoded answer taken apart into frames. The suite
makes one case of each dialect, so that a finding names one cause, and a property applies several at once.
"""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import msgspec
from msgspec.structs import replace

from ocx.contract.errors import ErrorCode
from ocx.framing.sse import SseParser, encode_sse
from ocx.harness.cassette.model import Expect, WireResponse, json_response
from ocx.harness.kit.script import TEXT, Script

_SSE = "text/event-stream"
_ERROR_TRIGGERS: dict[ErrorCode, str] = {
    "CONTEXT_LENGTH_EXCEEDED": "a full context window",
    "QUOTA_EXCEEDED": "used-up credit or quota",
    "RATE_LIMITED": "a passing rate limit",
    "UNAUTHORIZED": "a bad key",
    "MODEL_NOT_FOUND": "an unknown model",
}


class Draft:
    """An encoded answer that a dialect changes in place."""

    def __init__(self, script: Script, response: WireResponse, expect: Expect) -> None:
        self.script = script
        self.expect = expect
        """Change it where the dialect adds or hides something, such as a count."""
        self.streamed = bool(response.frame_ends())
        self.frames: list[Any] = list(_frames(response))
        """Each frame's JSON, or the whole body's. Any other frame is bytes, which are sent as they are."""
        self.named = response.body.startswith(b"event:")
        """Whether each server-sent event is named after the `type` in its JSON."""
        self.status = response.status
        self.headers = dict(response.headers)
        self.respellings: list[Callable[[bytes], bytes]] = []
        """Functions on the finished body, for a dialect of the framing."""
        self._original = response

    def at(self, path: str = "") -> list[dict[str, Any]]:
        """Every object at a dotted path in any frame. A list on the way stands for its items."""
        found = [frame for frame in self.frames if isinstance(frame, dict)]
        for key in filter(None, path.split(".")):
            values = [each.get(key) for each in found]
            items = (item for value in values for item in (value if isinstance(value, list) else [value]))
            found = [item for item in items if isinstance(item, dict)]
        return found

    def expect_usage(self, **counts: int) -> None:
        """Expect these counts too, by their names in the subject protocol."""
        self.expect.usage = {**(self.expect.usage or {}), **counts}

    def expect_error(self, *codes: ErrorCode) -> None:
        """Expect one of these errors, or with none any error, after at most the script's text."""
        self.expect = Expect(self.expect.text, self.expect.reasoning, error=list(codes))

    def replace_body(self, body: object, content_type: str = "application/json") -> None:
        """Send this JSON in place of all the frames."""
        self.frames, self.headers = [json_response(body).body], {"content-type": content_type}
        self._original = WireResponse()

    def response(self) -> WireResponse:
        """The frames, put together again."""
        body = b"".join(map(self._encoded, self.frames))
        for respell in self.respellings:
            body = respell(body)
        return replace(self._original, status=self.status, headers=self.headers, body=body, complete_at=None)

    def _encoded(self, frame: Any) -> bytes:
        if isinstance(frame, bytes):
            return frame
        data = msgspec.json.encode(frame)
        if self._original.content_type != _SSE:
            return data + b"\n" if self.streamed else data
        event = encode_sse(data, frame.get("type") if self.named else None)
        return event.replace(b"\n", b"\r\n") if self._original.body.endswith(b"\r\n") else event


@dataclass(frozen=True)
class Dialect:
    """One way in which real servers answer."""

    name: str
    """The name of its case."""
    trigger: str
    """A clause that completes "It happens when …"."""
    servers: str
    """Who is known to do it."""
    change: Callable[[Draft], None]
    by_owner: bool = False
    """Whether the wire's owner does it, which makes its cases required."""
    sample: Script = field(default_factory=lambda: TEXT)
    """The answer in its own case. The property applies it to any answer."""
    varies: frozenset[str] = frozenset()
    """Words for what it changes or relies on. Dialects that share a word are never combined."""
    whole: bool = False
    """Whether it applies to an unstreamed answer too."""


class Dialects(list[Dialect]):
    """A kit's dialects, in the order in which they are applied when several are combined."""

    def add(
        self, servers: str, varies: str = "", sample: Script = TEXT, *, by_owner: bool = False, whole: bool = False
    ) -> Callable[[Callable[[Draft], None]], Callable[[Draft], None]]:
        """A decorator. The function's name is the dialect's, and its docstring, as a clause, is the trigger."""

        def enlist(change: Callable[[Draft], None]) -> Callable[[Draft], None]:
            if not (sentence := " ".join((change.__doc__ or "").split())):
                raise ValueError(f"the dialect {change.__name__} needs a docstring that says what it does")
            name, trigger = change.__name__.replace("_", "-"), sentence[0].lower() + sentence[1:].removesuffix(".")
            self.append(Dialect(name, trigger, servers, change, by_owner, sample, frozenset(varies.split()), whole))
            return change

        return enlist

    def add_refusal(
        self, name: str, servers: str, status: int, body: object, means: ErrorCode, *, by_owner: bool = False
    ) -> None:
        """An HTTP error with this JSON body, which a correct adapter reports with the code `means`."""

        def change(draft: Draft) -> None:
            draft.replace_body(body)
            # A subject that retries need not wait.
            draft.status, draft.headers["retry-after"], draft.expect = status, "0", Expect(error=means)

        trigger = f"a server reports {_ERROR_TRIGGERS.get(means, 'a failure')} in its own words"
        self.append(Dialect(name, trigger, servers, change, by_owner))


def _frames(response: WireResponse) -> Iterator[Any]:
    ends = response.frame_ends() or [len(response.body)]
    for start, end in pairwise([0, *ends]):
        data = frame = response.body[start:end]
        if response.content_type == _SSE:
            data = b"".join(payload or b"" for _, payload in SseParser().feed(frame))
        yield json.loads(data) if data.startswith(b"{") and not response.notation else frame
