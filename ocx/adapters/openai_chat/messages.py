"""A conversation as Chat Completions messages. Every `tool` message directly follows the call that it answers."""

import re

import msgspec

from ocx.adapters.openai_chat.reasoning_details import details_to_return
from ocx.contract.config import ProviderConfig
from ocx.contract.content import content_parts_to_text
from ocx.contract.request import ImagePart, Message, Part, Request, TextPart, ThinkingPart, ToolCallPart, ToolResultPart
from ocx.contract.shape import Json
from ocx.translate.history import Round, instruction_text, repair, system_text
from ocx.translate.identity import neutral_identity
from ocx.translate.models import listed
from ocx.translate.names import Aliases, ToolNames, digest

_ANY_ID = re.compile(r".{1,40}", re.DOTALL)  # OpenAI
_SHORT_ID = re.compile(r"[A-Za-z0-9]{9}")  # Mistral
_IMAGES_LABEL = "Images from the tool results above:"


class ChatMessages:
    def __init__(self, config: ProviderConfig, request: Request, model: str, names: ToolNames) -> None:
        self._config = config
        self._request = request
        self._model = model
        self._names = names
        self._keeps_thinking = listed(model, config.preserve_reasoning_content_models)
        length, valid = (9, _SHORT_ID) if config.short_call_ids else (24, _ANY_ID)
        self._ids = Aliases(valid, lambda original, salt: digest(original, salt)[:length])
        self._out: list[Json] = []

    def build(self) -> list[Json]:
        hoisted = ("system", "developer") if self._config.single_leading_system_message else ("system",)
        if system := system_text(self._request.messages, self._model, hoisted):
            self._out.append({"role": "system", "content": system})
        for entry in repair(self._request.messages):
            if isinstance(entry, ToolResultPart):
                call = ToolCallPart(entry.id, entry.name or "unknown_tool")
                self._round(Round([call], [(call, entry)]))
            elif isinstance(entry, Round):
                self._round(entry)
            elif entry.role == "assistant":
                self._assistant(entry.parts, [])
            elif entry.role == "user":
                self._user(entry.content, entry.name)
            else:
                self._instruction(entry, hoisted=entry.role in hoisted)
        return self._out

    def _instruction(self, message: Message, *, hoisted: bool) -> None:
        # A system message holds text only, so images make it a user message.
        if images := [part for part in message.parts if isinstance(part, ImagePart)]:
            rewritten: list[Part] = [
                TextPart(neutral_identity(part.text, self._model)) if isinstance(part, TextPart) else part
                for part in (images if hoisted else message.parts)
            ]
            self._user(rewritten)
        elif not hoisted and (text := instruction_text(message, self._model)):
            self._out.append({"role": "system", "content": text})

    def _user(self, content: str | list[Part], name: str | None = None) -> None:
        if self._config.assistant_after_tool and self._out and self._out[-1]["role"] == "tool":
            self._out.append({"role": "assistant", "content": "I have the tool results."})
        message: Json = {"role": "user", "content": content if isinstance(content, str) else _user_parts(content)}
        self._out.append({**message, "name": name} if name else message)

    def _assistant(self, parts: list[Part], calls: list[Json]) -> None:
        message: Json = {"role": "assistant", "content": "".join(p.text for p in parts if isinstance(p, TextPart))}
        if self._keeps_thinking:
            thinking = "".join(part.text for part in parts if isinstance(part, ThinkingPart))
            # DeepSeek refuses a tool-call turn with no reasoning, so lost reasoning becomes a space.
            if thinking or (calls and self._config.reasoning_content_required):
                message["reasoning_content"] = thinking or " "
        if details := details_to_return(parts, self._request.model):
            message["reasoning_details"] = details
        if calls:
            message["tool_calls"] = calls
        if calls or message["content"]:
            self._out.append(message)

    def _round(self, round_: Round) -> None:
        ids = [self._ids.claim(call.id) for call, _ in round_.pairs]
        self._assistant(round_.parts, [self._call(id_, call) for id_, (call, _) in zip(ids, round_.pairs, strict=True)])
        images: list[Part] = []
        for call_id, (_, result) in zip(ids, round_.pairs, strict=True):
            self._out.append(
                {"role": "tool", "tool_call_id": call_id, "content": content_parts_to_text(result.content)}
            )
            images += result.images
        if images:
            self._user([TextPart(_IMAGES_LABEL), *images])

    def _call(self, call_id: str, call: ToolCallPart) -> Json:
        function = {"name": self._names.wire(call), "arguments": msgspec.json.encode(call.arguments).decode()}
        wire: Json = {"id": call_id, "type": "function", "function": function}
        if call.signature:  # Gemini's compatible endpoint
            wire["extra_content"] = {"google": {"thought_signature": call.signature}}
        return wire


def _user_parts(parts: list[Part]) -> str | list[Json]:
    if not any(isinstance(part, ImagePart) for part in parts):
        return content_parts_to_text(parts)
    wire: list[Json] = []
    for part in parts:
        if isinstance(part, ImagePart):
            image = {"url": part.url, "detail": part.detail} if part.detail else {"url": part.url}
            wire.append({"type": "image_url", "image_url": image})
        elif isinstance(part, TextPart) and part.text:
            wire.append({"type": "text", "text": part.text})
    return wire
