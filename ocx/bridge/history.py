"""A Responses `input` as messages. An item that no translated wire can carry is refused, never dropped."""

from collections.abc import Callable

import msgspec

from ocx.bridge.envelope import Envelope, split_at, unseal
from ocx.contract.errors import AppError
from ocx.contract.request import (
    ImagePart,
    Message,
    Part,
    Phase,
    Role,
    TextPart,
    ThinkingPart,
    ToolCallPart,
    ToolResultPart,
)
from ocx.contract.shape import Json
from ocx.runtime.turn import is_json_object
from ocx.translate.responses.envelope import is_envelope
from ocx.translate.responses.tools import DeclaredTools, input_items, objects, search_result, text_at

_ROLES: dict[str, Role] = {"system": "system", "developer": "developer", "user": "user", "assistant": "assistant"}
_PHASES: dict[str, Phase] = {"commentary": "commentary", "final_answer": "final_answer"}
_TEXT_KEYS = {"input_text": "text", "output_text": "text", "text": "text", "refusal": "refusal"}


def untranslatable(what: str, advice: str = "") -> AppError:
    return AppError("UNSUPPORTED", f"{what} works only with a provider that speaks Responses itself. {advice}".strip())


class History:
    def __init__(self, body: Json, tools: DeclaredTools, issuer: str) -> None:
        self.messages: list[Message] = []
        self.state: Json | None = None
        self._tools, self._issuer = tools, issuer
        self._signatures: dict[str, str] = {}
        if isinstance(body.get("input"), str):
            self.messages.append(Message("user", body["input"]))
        for item in input_items(body):
            kind = str(item.get("type") or ("message" if "role" in item else "item_reference"))
            if kind not in _READERS:
                raise untranslatable(f"An input item of type {kind[:80]!r}")
            _READERS[kind](self, item)

    def _answer(self) -> list[Part]:
        """The parts of the assistant's turn, which spans adjacent items."""
        if not self.messages or self.messages[-1].role != "assistant":
            self.messages.append(Message("assistant", []))
        return self.messages[-1].parts

    def _message(self, item: Json) -> None:
        if (role := _ROLES.get(text_at(item, "role", "A message"))) is None:
            raise AppError("INVALID_REQUEST", f"A message's role must be one of {', '.join(_ROLES)}.")
        content = _content(item.get("content"), "A message's content")
        if role != "assistant":
            self.messages.append(Message(role, content if isinstance(content, str) else list(content)))
            return
        for part in [TextPart(content)] if isinstance(content, str) else content:
            if isinstance(part, TextPart):
                part.phase = _PHASES.get(str(item.get("phase")))
            self._answer().append(part)

    def _reasoning(self, item: Json) -> None:
        sealed = item.get("encrypted_content")
        if not sealed:
            pieces = objects(item.get("content") or item.get("summary"), "A reasoning item's text")
            if text := "\n\n".join(text_at(piece, "text", "A piece of reasoning") for piece in pieces):
                self._answer().append(ThinkingPart(text))
        elif is_envelope(sealed) and (envelope := unseal(sealed, self._issuer)):
            self._restore(envelope)

    def _restore(self, envelope: Envelope) -> None:
        if envelope.marks:
            parts = self._answer()
            marked = parts.pop() if parts and isinstance(parts[-1], TextPart) else None
            parts += split_at(envelope.marks, marked if isinstance(marked, TextPart) else TextPart(""))
        if envelope.parts:
            self._answer().extend(envelope.parts)
        self._signatures |= envelope.call_signatures
        self.state = envelope.state or self.state

    def _call(self, item: Json, arguments: Json, name: str | None = None) -> None:
        call_id = text_at(item, "call_id", "A call")
        namespace = text_at(item, "namespace", "A call") if item.get("namespace") else None
        name = name or self._tools.flat_name(text_at(item, "name", "A call"), namespace)
        self._answer().append(ToolCallPart(call_id, name, arguments, signature=self._signatures.pop(call_id, None)))

    def _function_call(self, item: Json) -> None:
        self._call(item, _arguments(item.get("arguments")))

    def _custom_call(self, item: Json) -> None:
        self._call(item, {"input": text_at(item, "input", "A custom tool call")})

    def _search_call(self, item: Json) -> None:
        if item.get("execution") != "server":
            self._call(item, _arguments(item.get("arguments")), self._tools.search_name)

    def _output(self, item: Json) -> None:
        content = _content(item.get("output"), "A call's output")
        self.messages.append(Message("tool", [ToolResultPart(text_at(item, "call_id", "A call's output"), content)]))

    def _search_output(self, item: Json) -> None:
        if item.get("execution") != "server":
            self._output(item | {"output": search_result(item)})


_READERS: dict[str, Callable[[History, Json], None]] = {
    "message": History._message,
    "reasoning": History._reasoning,
    "function_call": History._function_call,
    "custom_tool_call": History._custom_call,
    "tool_search_call": History._search_call,
    "function_call_output": History._output,
    "custom_tool_call_output": History._output,
    "tool_search_output": History._search_output,
    # `DeclaredTools` has read the first; the second only notes a search whose findings are in the answer.
    "additional_tools": lambda history, item: None,
    "web_search_call": lambda history, item: None,
}


def _arguments(given: object) -> Json:
    if isinstance(given, str) and is_json_object(given):
        return msgspec.json.decode(given, type=dict)
    # Another server may have let a broken call through. Refusing it now would end the conversation for good.
    return given if isinstance(given, dict) else {"arguments": given} if given else {}


def _content(content: object, place: str) -> str | list[TextPart | ImagePart]:
    if isinstance(content, str):
        return content
    parts = [_part(part) for part in objects(content, place)]
    return parts or ""


def _part(part: Json) -> TextPart | ImagePart:
    kind = text_at(part, "type", "A content part")
    if kind in _TEXT_KEYS:
        return TextPart(text_at(part, _TEXT_KEYS[kind], "A text part"))
    if kind != "input_image":
        raise untranslatable(f"Content of type {kind[:80]!r}")
    if part.get("file_id"):
        raise untranslatable("An image's `file_id`", "Send `image_url`.")
    detail = part.get("detail")
    return ImagePart(text_at(part, "image_url", "An image"), detail if detail in ("low", "high") else None)
