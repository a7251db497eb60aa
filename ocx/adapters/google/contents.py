"""A conversation as `contents`: it opens and ends with the user, no part is empty, and each call has one response."""

import mimetypes
import re
from collections.abc import Iterable, Mapping, Sequence

from ocx.adapters.google.signatures import call_keys, usable
from ocx.contract.content import content_parts_to_text, parse_data_url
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
from ocx.translate import history
from ocx.translate.names import Aliases, ToolNames

WIRE = "google"
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]{0,63}")
_CHECKS_SIGNATURES = re.compile(r"gemini-(?![12]\.)")
# Google's own stand-in for history that another model wrote.
_UNSIGNED = "skip_thought_signature_validator"
_EMPTY, _NO_OUTPUT, _GO_ON = "(empty)", "(no output)", "(continue)"


def tool_names(request: Request) -> ToolNames:
    return ToolNames(request.tools, _NAME)


class Contents:
    def __init__(
        self, model: str, names: ToolNames, remembered: Mapping[str, str], *, fetches_urls: bool, returns_thoughts: bool
    ) -> None:
        self._model = model
        self._names = names
        self._remembered = remembered
        self._fetches_urls = fetches_urls
        self._returns_thoughts = returns_thoughts
        self._ids = Aliases()
        self._turns: list[Json] = []

    def of(self, messages: Iterable[Message]) -> list[Json]:
        for entry in history.repair(message for message in messages if message.role != "system"):
            if isinstance(entry, history.Round):
                self._round(entry)
            elif isinstance(entry, ToolResultPart):
                self._user(self._parts(history.orphan_parts(entry)))
            elif entry.role == "assistant":
                self._answer(self._said(entry.parts))
            elif entry.role == "developer" and isinstance(entry.content, str):
                self._user(self._parts([TextPart(history.instruction_text(entry, self._model))]))
            else:
                self._user(self._parts(entry.parts))
        if not self._turns or self._turns[-1]["role"] == "model":
            self._user([{"text": _GO_ON}])
        return self._turns

    def _user(self, parts: list[Json]) -> None:
        self._turns.append({"role": "user", "parts": parts or [{"text": _EMPTY}]})

    def _answer(self, parts: list[Json]) -> None:
        if not parts:
            return
        if not self._turns:
            self._user([{"text": _GO_ON}])
        # A turn with calls must come straight after one of the user's.
        if self._turns[-1]["role"] == "model":
            self._turns[-1]["parts"] += parts
        else:
            self._turns.append({"role": "model", "parts": parts})

    def _round(self, round_: history.Round) -> None:
        parts = self._said(round_.parts)
        calls = [part for part in parts if "functionCall" in part]
        if _CHECKS_SIGNATURES.match(self._model):
            calls[0].setdefault("thoughtSignature", _UNSIGNED)
        self._answer(parts)
        responses, images = [], []
        for part, (_, result) in zip(calls, round_.pairs, strict=True):
            call, output = part["functionCall"], content_parts_to_text(result.content) or _NO_OUTPUT
            response = {"error" if result.is_error else "result": output}
            responses.append({"functionResponse": {"id": call["id"], "name": call["name"], "response": response}})
            images += self._parts(result.images)
        self._user(responses + images)

    def _said(self, parts: Sequence[Part]) -> list[Json]:
        """A model's turn. Gemini's thoughts are left out: a signature travels on the call that follows its thought."""
        if not self._returns_thoughts:
            return self._parts(parts)
        # The reader also puts a thought's signature on the next call, and it must return only once.
        copies = {part.signature for part in parts if isinstance(part, ThinkingPart)}
        lowered: list[Json] = []
        thoughts: list[ThinkingPart] = []
        unsigned = ""
        for part in parts:
            # Claude refuses a thought that has no signature. One that led to nothing is left out too.
            if isinstance(part, ThinkingPart) and usable(part.signature):
                thoughts.append(part)
            elif isinstance(part, ThinkingPart):
                unsigned += part.text
            for each in self._parts([part]):
                if each.get("thoughtSignature") in copies:
                    each.pop("thoughtSignature", None)
                # Claude signs only thoughts, so a signature on the next part, given or remembered, is the thought's.
                if not thoughts and (signature := each.get("thoughtSignature")):
                    thoughts = [ThinkingPart(unsigned, signature)]
                lowered += _after_thoughts(thoughts, each)
                thoughts, unsigned = [], ""
        return lowered

    def _parts(self, parts: Iterable[Part]) -> list[Json]:
        lowered = []
        for part in parts:
            if isinstance(part, TextPart) and part.text.strip():
                lowered.append(_signed({"text": part.text}, usable(part.signature)))
            elif isinstance(part, ImagePart):
                lowered.append(self._image(part.url))
            elif isinstance(part, ToolCallPart):
                call = {"id": self._ids.claim(part.id), "name": self._names.wire(part), "args": part.arguments}
                lowered.append(_signed({"functionCall": call}, usable(part.signature) or self._recall(part)))
            elif isinstance(part, ProviderBlockPart) and part.wire == WIRE and isinstance(part.data, dict):
                lowered.append(dict(part.data))
        return lowered

    def _recall(self, call: ToolCallPart) -> str | None:
        keys = call_keys(call) if self._remembered else ()
        return next(filter(None, map(self._remembered.get, keys)), None)

    def _image(self, url: str) -> Json:
        if inline := parse_data_url(url):
            return {"inline_data": {"mime_type": inline.media_type, "data": inline.base64}}
        if self._fetches_urls and url.startswith(("https://", "http://", "gs://")):
            if media_type := mimetypes.guess_type(url.partition("?")[0])[0]:
                return {"file_data": {"mime_type": media_type, "file_uri": url}}
        raise AppError("UNSUPPORTED", "Google cannot fetch this image, or tell its type: send it as a base64 data URL.")


def _after_thoughts(thoughts: list[ThinkingPart], part: Json) -> list[Json]:
    """As Google's CLI does, this puts the last thought's signature on the part that follows it."""
    if not thoughts:
        return [part]
    *earlier, last = thoughts
    lowered = [_signed({"text": each.text, "thought": True}, each.signature) for each in earlier]
    lowered.append({"text": last.text, "thought": True})
    return [*(each for each in lowered if each["text"]), _signed(part, last.signature)]


def _signed(part: Json, signature: str | None) -> Json:
    return {**part, "thoughtSignature": signature} if signature else part
