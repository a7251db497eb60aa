"""A conversation as content blocks. Roles alternate, no block is empty, and signed blocks return as they came."""

import re

import msgspec

from ocx.contract.content import parse_data_url
from ocx.contract.errors import AppError
from ocx.contract.request import (
    ImagePart,
    Message,
    Part,
    ProviderBlockPart,
    Request,
    TextPart,
    ThinkingPart,
    ToolCallPart,
    ToolResultPart,
)
from ocx.contract.shape import Json
from ocx.translate.history import Round, orphan_parts, repair
from ocx.translate.identity import neutral_identity
from ocx.translate.names import Aliases, ToolNames

WIRE = "anthropic"
_EMPTY = "(empty)"
_NUDGE = "Continue."
_THOUGHTS = ("thinking", "redacted_thinking")
# Clients put another wire's item id where the signature belongs.
_SIGNATURE = re.compile(r"(?!(?:rs|fc|msg|call|resp|item|toolu)_)[A-Za-z0-9+/_=-]{16,}")
_IMAGE_TYPES = {f"image/{name}": f"image/{name}" for name in ("jpeg", "png", "gif", "webp")} | {
    "image/jpg": "image/jpeg"
}


class MessageList:
    def __init__(self, request: Request, names: ToolNames) -> None:
        self._request = request
        self._names = names
        self._ids = Aliases()
        self._out: list[Json] = []

    def build(self, *, prefills: bool) -> list[Json]:
        """`prefills` says whether the model may be left to continue an assistant message."""
        for entry in repair(self._request.messages):
            if isinstance(entry, Round):
                self._round(entry)
            elif isinstance(entry, ToolResultPart):
                self._add("user", _user_blocks(orphan_parts(entry)))
            elif entry.role == "assistant":
                self._add("assistant", self._assistant_blocks(entry.parts, []))
            elif entry.role == "user":
                self._add("user", _user_blocks(entry.parts) or [_text(_EMPTY)])
            else:
                self._add("user", _user_blocks(self._instruction_parts(entry)))
        self._add("assistant", _user_blocks([TextPart(self._request.assistant_prefill or "")]))
        if not self._out or self._out[0]["role"] != "user":
            self._out.insert(0, {"role": "user", "content": [_text(_NUDGE)]})
        if self._out[-1]["role"] == "assistant":
            self._end_on_assistant(self._out[-1]["content"][-1], prefills)
        for message in self._out:
            # The API refuses a message that ends in thought, as one that hit the limit does.
            if message["content"][-1]["type"] in _THOUGHTS:
                message["content"].append(_text(_EMPTY))
        return self._out

    def _end_on_assistant(self, last: Json, prefills: bool) -> None:
        if last["type"] == "text" and prefills:
            last["text"] = last["text"].rstrip()
        elif last["type"] in ("text", *_THOUGHTS):
            self._add("user", [_text(_NUDGE)])
        # What is left ends in a server-run tool: a paused turn, which resumes when it is sent back as it is.

    def _add(self, role: str, blocks: list[Json]) -> None:
        if self._out and self._out[-1]["role"] == role:
            self._out[-1]["content"] += blocks
        elif blocks:
            self._out.append({"role": role, "content": blocks})

    def _instruction_parts(self, message: Message) -> list[Part]:
        """What `system` cannot hold: a developer message, and a system message's images."""
        return [
            TextPart(neutral_identity(part.text, self._request.model)) if isinstance(part, TextPart) else part
            for part in message.parts
            if message.role == "developer" or isinstance(part, ImagePart)
        ]

    def _round(self, round_: Round) -> None:
        ids = [self._ids.claim(call.id) for call, _ in round_.pairs]
        self._add("assistant", self._assistant_blocks(round_.parts, ids))
        self._add("user", [_result(call_id, result) for call_id, (_, result) in zip(ids, round_.pairs, strict=True)])

    def _assistant_blocks(self, parts: list[Part], call_ids: list[str]) -> list[Json]:
        ids = iter(call_ids)
        blocks: list[Json] = []
        for part in parts:
            match part:
                case ThinkingPart(redacted=str(data)) if data:
                    blocks.append({"type": "redacted_thinking", "data": data})
                case ThinkingPart() | TextPart() if _is_signed(part):
                    blocks.append({"type": "thinking", "thinking": part.text, "signature": part.signature})
                case TextPart() if part.text.strip():
                    blocks.append(_text(part.text))
                case ToolCallPart():
                    name = self._names.wire(part)
                    blocks.append({"type": "tool_use", "id": next(ids), "name": name, "input": part.arguments})
                case ProviderBlockPart(data={"type": str()}) if part.wire == WIRE:
                    blocks.append(dict(part.data))
                case ImagePart():
                    raise AppError("UNSUPPORTED", "The Messages API takes no image in an assistant message.")
        return blocks


def without_signatures(request: Request) -> Request:
    """The request with no signed block. A progress note stays, as plain text."""

    def unsigned(message: Message) -> Message:
        kept = (part for part in message.parts if not isinstance(part, ThinkingPart))
        parts: list[Part] = [TextPart(part.text) if isinstance(part, TextPart) else part for part in kept]
        return Message(message.role, parts, message.name)

    return msgspec.structs.replace(request, messages=[unsigned(message) for message in request.messages])


def _is_signed(part: ThinkingPart | TextPart) -> bool:
    """Signed text was a thinking block only if it is a progress note: other wires sign ordinary text."""
    was_thinking = isinstance(part, ThinkingPart) or part.phase == "commentary"
    return was_thinking and _SIGNATURE.fullmatch(part.signature or "") is not None


def _text(text: str) -> Json:
    return {"type": "text", "text": text}


def _user_blocks(parts: list[Part]) -> list[Json]:
    return [
        _text(part.text) if isinstance(part, TextPart) else _image(part)
        for part in parts
        if isinstance(part, ImagePart) or (isinstance(part, TextPart) and part.text.strip())
    ]


def _image(part: ImagePart) -> Json:
    if part.url[:8].lower().startswith(("https://", "http://")):
        return {"type": "image", "source": {"type": "url", "url": part.url}}
    inline = parse_data_url(part.url)
    if not inline or not (media_type := _IMAGE_TYPES.get(inline.media_type.lower())):
        raise AppError(
            "UNSUPPORTED", "An image must be an http(s) URL, or a base64 data URL of JPEG, PNG, GIF or WebP."
        )
    return {"type": "image", "source": {"type": "base64", "media_type": media_type, "data": inline.base64}}


def _result(call_id: str, result: ToolResultPart) -> Json:
    content = result.content
    filled = (content.strip() and content) if isinstance(content, str) else _user_blocks([*content])
    block = {"type": "tool_result", "tool_use_id": call_id, "content": filled or _EMPTY}
    return {**block, "is_error": True} if result.is_error else block
