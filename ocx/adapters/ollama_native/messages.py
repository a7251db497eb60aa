"""A conversation as Ollama messages. Each result follows the call that has its id and name, or nothing is sent."""

import binascii
import re
from collections.abc import Sequence

from ocx.contract.content import parse_data_url
from ocx.contract.errors import AppError
from ocx.contract.request import ImagePart, Part, Request, TextPart, ThinkingPart, ToolCallPart, ToolResultPart
from ocx.contract.shape import Json
from ocx.translate.history import UNKNOWN_OUTCOME, Round, repair
from ocx.translate.identity import neutral_identity
from ocx.translate.names import Aliases, ToolNames, flat_name

CALL_ID = re.compile(r"[^\x00-\x1f\x7f-\x9f]{1,256}")
# Ollama puts no rule on names, so only a clash between flattened namespaces is rewritten.
ANY_NAME = re.compile(r".+", re.DOTALL)
# A tool message has no error flag.
_FAILED = "ERROR: "


class OllamaMessages:
    def __init__(self, request: Request, names: ToolNames) -> None:
        self._request = request
        self._names = names
        self._ids = Aliases(CALL_ID)
        self._answered: dict[str, tuple[ToolCallPart, Json]] = {}
        self._out: list[Json] = []

    def build(self) -> list[Json]:
        for entry in repair(self._request.messages):
            if isinstance(entry, Round):
                self._round(entry)
            elif isinstance(entry, ToolResultPart):
                self._further_result(entry)
            elif entry.role == "user":
                self._out.append(_message("user", entry.parts, "\n"))
            elif entry.role == "assistant":
                self._keep(_assistant(entry.parts))
            else:
                message = _message("system", entry.parts, "\n\n")
                self._keep(message | {"content": neutral_identity(message["content"], self._request.model)})
        return self._out

    def _keep(self, message: Json) -> None:
        if any(value for key, value in message.items() if key != "role"):
            self._out.append(message)

    def _round(self, round_: Round) -> None:
        ids = {call.id for call, _ in round_.pairs}
        if "" in ids or len(ids) < len(round_.pairs):
            raise AppError("UNSUPPORTED", "Each tool call of an assistant turn needs an id of its own.")
        calls: list[Json] = []
        self._out.append(_assistant(round_.parts) | {"tool_calls": calls})
        for index, (call, result) in enumerate(round_.pairs):
            # Other providers number their ids afresh each turn.
            call_id, name = self._ids.claim(call.id), self._names.wire(call)
            calls.append({"id": call_id, "function": {"index": index, "name": name, "arguments": call.arguments}})
            message = _result(call, result) | {"tool_call_id": call_id, "tool_name": name}
            self._answered[call.id] = call, message
            self._out.append(message)

    def _further_result(self, result: ToolResultPart) -> None:
        if result.id not in self._answered:
            raise AppError("UNSUPPORTED", f"The tool result {result.id!r} answers no earlier tool call.")
        call, message = self._answered[result.id]
        further = _result(call, result)
        message["content"] += f"\n\n{further['content']}"
        if "images" in further:
            message.setdefault("images", []).extend(further["images"])


def _message(role: str, parts: Sequence[Part], separator: str) -> Json:
    texts = (part.text for part in parts if isinstance(part, TextPart) and part.text)
    message: Json = {"role": role, "content": separator.join(texts)}
    if images := [_bare_base64(part) for part in parts if isinstance(part, ImagePart)]:
        message["images"] = images
    return message


def _assistant(parts: Sequence[Part]) -> Json:
    message = _message("assistant", parts, "")
    if thinking := "".join(part.text for part in parts if isinstance(part, ThinkingPart)):
        message["thinking"] = thinking
    return message


def _result(call: ToolCallPart, result: ToolResultPart) -> Json:
    if result.name and result.name not in (call.name, flat_name(call)):
        raise AppError("UNSUPPORTED", f"The tool result {result.id!r} names another tool than its call does.")
    message = _message("tool", [TextPart(result.content)] if isinstance(result.content, str) else result.content, "\n")
    if result.is_error and result.content is not UNKNOWN_OUTCOME:
        message["content"] = _FAILED + message["content"]
    return message


def _bare_base64(image: ImagePart) -> str:
    inline = parse_data_url(image.url)
    if inline is None:
        raise AppError("UNSUPPORTED", "Ollama takes an image only as a base64 data URL. No remote URL is fetched.")
    if not inline.media_type.lower().startswith("image/"):
        raise AppError("UNSUPPORTED", "Ollama takes images only, not video, audio or documents.")
    encoded = "".join(inline.base64.split())
    try:
        if binascii.a2b_base64(encoded, strict_mode=True):
            return encoded
    except ValueError:
        pass
    raise AppError("UNSUPPORTED", "An image's data is empty or is not valid base64.")
