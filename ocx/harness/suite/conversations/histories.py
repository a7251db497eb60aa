"""Pieces of history, each untidy in one way. Every text is unique, so that a lost or misplaced one can be named."""

from collections.abc import Callable
from itertools import count
from typing import Any, NamedTuple

from ocx.contract.request import (
    ImagePart,
    Message,
    Part,
    Role,
    TextPart,
    ThinkingPart,
    Tool,
    ToolCallPart,
    ToolResultPart,
)

_PNG = (
    "data:image/png;base64,"
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
_GIF = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7"
_JPEG_DATA = (
    "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAP//////////////////////////////////////////////////////////////////////////////"
    "////////wAALCAABAAEBAREA/8QAFAABAAAAAAAAAAAAAAAAAAAAAP/EABQQAQAAAAAAAAAAAAAAAAAAAAD/2gAIAQEAAD8AP//Z"
)
# Nothing listens here, so a subject that fetches images reaches no other machine.
_REMOTE = "https://127.0.0.1:9/cat.png?size=1"
_AWKWARD = 'two  spaces\n\n\n    indented\ttab\r\n"quoted" \\n C:\\new {{name}} $1 %s <b>&amp; e\u0301 字 🙂 \u2028 end'
_NUMBER = {"type": "object", "properties": {"n": {"type": "integer", "description": "A number."}}, "required": ["n"]}
TOOLS = [Tool("get_weather", "The weather.", _NUMBER), Tool("look-up", "Finds a thing.", _NUMBER)]


class Talk:
    """Makes the messages of one conversation, and notes the tools that they call."""

    def __init__(self) -> None:
        self._serial = count(1001)
        self.tools: dict[str, Tool] = {}

    def text(self, who: str) -> str:
        """A text that no other equals."""
        return f"{who.title()} says <{next(self._serial)}>."

    def says(self, role: Role, *more: Part) -> Message:
        """A message with a new text, and these parts after it."""
        return Message(role, [TextPart(self.text(role)), *more] if more else self.text(role))

    def call(
        self, id: str = "call_{}", name: str = TOOLS[0].name, arguments: dict[str, Any] | None = None
    ) -> ToolCallPart:
        """A call. Its serial number fills the `{}` of its id."""
        number = next(self._serial)
        self.tools.setdefault(name, Tool(name, f"Does job <{number}>.", _NUMBER))
        return ToolCallPart(id.format(number), name, {"n": number} if arguments is None else arguments)

    def result(
        self, call: ToolCallPart, content: str | list[TextPart | ImagePart] | None = None, *, is_error: bool = False
    ) -> Message:
        """The message that answers a call."""
        return Message("tool", [ToolResultPart(call.id, self.text("tool") if content is None else content, is_error)])

    def round(self, *parts: Part) -> list[Message]:
        """An assistant turn, and a result for each of its calls."""
        return [Message("assistant", list(parts)), *(self.result(p) for p in parts if isinstance(p, ToolCallPart))]

    def answered(self, content: str | list[TextPart | ImagePart], *, is_error: bool = False) -> list[Message]:
        """A call with this result."""
        return [Message("assistant", [call := self.call()]), self.result(call, content, is_error=is_error)]


class Piece(NamedTuple):
    """Some messages, and the words that complete "It happens when"."""

    trigger: str
    messages: Callable[[Talk], list[Message]]


def _results(talk: Talk, *order: int | None, together: bool = False) -> list[Message]:
    """Two calls, and then their results by index. None stands for a message of the user's."""
    calls = [talk.call(), talk.call()]
    after = [talk.says("user") if at is None else talk.result(calls[at]) for at in order]
    joined = [Message("tool", [part for message in after for part in message.parts])]
    return [Message("assistant", [*calls]), *(joined if together else after)]


def _id_used_again(talk: Talk) -> list[Message]:
    first = talk.call()
    return [*talk.round(first), *talk.round(talk.call(first.id))]


def _shows(*images: ImagePart) -> Callable[[Talk], list[Message]]:
    return lambda t: [t.says("assistant"), t.says("user", *images)]


_FALSY = {
    "zero": 0,
    "no": False,
    "blank": "",
    "nothing": None,
    "list": [],
    "snake_case": {"camelCase": [1.5, _AWKWARD]},
}

OPENINGS = {
    "system": Piece("there is a system message", lambda t: [t.says("system")]),
    "several-system-messages": Piece(
        "there are several system messages", lambda t: [t.says("system") for _ in range(3)]
    ),
    "system-in-parts": Piece(
        "a system message has several parts", lambda t: [t.says("system", TextPart(t.text("system")))]
    ),
    "empty-system": Piece("the system message is empty", lambda t: [Message("system", "")]),
    "developer-first": Piece(
        "a developer message follows the system message", lambda t: [t.says("system"), t.says("developer")]
    ),
    "assistant-first": Piece("the assistant speaks first", lambda t: [t.says("assistant")]),
    "call-first": Piece("the history opens with a call", lambda t: t.round(t.call())),
}
"""What comes before the user's first message."""

HISTORIES = {
    "dialogue": Piece("the history has an earlier answer", lambda t: [t.says("assistant")]),
    "system-in-the-middle": Piece(
        "a system message comes in the middle", lambda t: [t.says("assistant"), t.says("system")]
    ),
    "developer-in-the-middle": Piece(
        "a developer message comes in the middle", lambda t: [t.says("assistant"), t.says("developer")]
    ),
    "instruction-before-an-answer": Piece(
        "a developer message comes just before an answer", lambda t: [t.says("developer"), t.says("assistant")]
    ),
    "one-role-twice": Piece(
        "one role speaks twice in a row", lambda t: [t.says("user"), t.says("assistant"), t.says("assistant")]
    ),
    "same-text-twice": Piece(
        "the user says the same thing twice", lambda t: [again := t.says("user"), t.says("assistant"), again]
    ),
    "text-in-parts": Piece(
        "a message has several text parts",
        lambda t: [t.says(role, TextPart(t.text(role))) for role in ("assistant", "user")],
    ),
    "awkward-text": Piece(
        "a text has white space, escapes and rare characters",
        lambda t: [Message(role, t.text(role) + _AWKWARD) for role in ("assistant", "user")],
    ),
    "empty-answer": Piece("an earlier answer is empty", lambda t: [Message("assistant", "")]),
    "blank-user-text": Piece(
        "a user message is only white space",
        lambda t: [t.says("assistant"), Message("user", " \n"), t.says("assistant")],
    ),
    "reasoning-only": Piece(
        "an earlier answer is reasoning alone", lambda t: [Message("assistant", [ThinkingPart(t.text("mind"))])]
    ),
    "unsigned-reasoning": Piece(
        "earlier reasoning has no signature", lambda t: t.round(ThinkingPart(t.text("mind")), t.call())
    ),
    "images": Piece(
        "a message has images of several types",
        _shows(*map(ImagePart, (_PNG, _GIF, f"data:image/jpeg;base64,{_JPEG_DATA}"))),
    ),
    "image-jpg": Piece("an image has the type image/jpg", _shows(ImagePart(f"data:image/jpg;base64,{_JPEG_DATA}"))),
    "image-detail": Piece("an image has a `detail`", _shows(ImagePart(_PNG, "low"))),
    "image-remote": Piece("an image is a remote URL", _shows(ImagePart(_REMOTE))),
    "image-with-empty-text": Piece(
        "an image comes with empty text",
        lambda t: [t.says("assistant"), Message("user", [TextPart(""), ImagePart(_PNG)])],
    ),
    "images-in-a-row": Piece(
        "two messages in a row have images",
        lambda t: [t.says("assistant"), t.says("user", ImagePart(_PNG)), t.says("user", ImagePart(_GIF))],
    ),
    "image-in-a-result": Piece(
        "a result has an image", lambda t: t.answered([TextPart(t.text("tool")), ImagePart(_PNG)])
    ),
    "call": Piece("the history has a call", lambda t: t.round(t.call())),
    "text-beside-calls": Piece(
        "a turn has text and calls of two tools",
        lambda t: t.round(TextPart(t.text("assistant")), t.call(), t.call(name=TOOLS[1].name)),
    ),
    "empty-text-beside-a-call": Piece("a call comes with empty text", lambda t: t.round(TextPart(""), t.call())),
    "blank-text-beside-a-call": Piece("a call comes with blank text", lambda t: t.round(TextPart("\n\n"), t.call())),
    "no-arguments": Piece("a call has no arguments", lambda t: t.round(t.call(arguments={}))),
    "awkward-arguments": Piece(
        "arguments are nested, empty, false or null", lambda t: t.round(t.call(arguments=_FALSY))
    ),
    "results-in-one-message": Piece("one message has several results", lambda t: _results(t, 0, 1, together=True)),
    "results-out-of-order": Piece("results are out of order", lambda t: _results(t, 1, 0)),
    "message-before-results": Piece("the user speaks before the results", lambda t: _results(t, None, 0, 1)),
    "missing-result": Piece("a call has no result", lambda t: _results(t, 0)),
    "second-result": Piece("a call has two results", lambda t: _results(t, 0, 1, 0)),
    "orphan-result": Piece("a result has no call", lambda t: [t.says("assistant"), t.result(t.call())]),
    "empty-result": Piece("a result is empty", lambda t: t.answered("")),
    "error-result": Piece("a result is an error", lambda t: t.answered(t.text("tool"), is_error=True)),
    "empty-error-result": Piece("an error result is empty", lambda t: t.answered("", is_error=True)),
    "result-in-parts": Piece(
        "a result has several text parts", lambda t: t.answered([TextPart(t.text("tool")) for _ in range(2)])
    ),
    "json-results": Piece(
        "a result is a JSON list, number or object",
        lambda t: [each for text in ("[731, 732]", "733", '{"k": 734}', "null") for each in t.answered(text)],
    ),
    "long-call-ids": Piece(
        "call ids are long, and differ only at the end",
        lambda t: t.round(*(t.call("call_" + "x" * 74 + "{}") for _ in range(2))),
    ),
    "odd-call-ids": Piece(
        "call ids have `.`, `:` or `|`", lambda t: t.round(t.call("functions.f:{}"), t.call("call_a|fc_{}"))
    ),
    "call-id-used-again": Piece("a later turn uses a call id again", _id_used_again),
    "odd-tool-name": Piece("a tool's name has `.` or `/`", lambda t: t.round(t.call(name="files/read.text"))),
    "long-tool-name": Piece(
        "a tool's name is long", lambda t: t.round(t.call(name="mcp__" + "server_" * 18 + "_read"))
    ),
}
"""What comes after a message of the user's."""


def closed(talk: Talk, messages: list[Message]) -> list[Message]:
    """The messages, with the user's next one unless it is already the model's turn."""
    return messages if messages[-1].role in ("user", "tool") else [*messages, talk.says("user")]
