"""A conversation as Devin's prompts. The wire has no system role past the start, so later instructions ride as user."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from uuid import uuid4

import msgspec

from ocx.adapters.devin.phrases import unblocked
from ocx.adapters.devin.tools import BareNames
from ocx.contract.content import parse_data_url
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
from ocx.protos.devin import chat_pb2 as pb
from ocx.translate.history import Round, instruction_text, orphan_parts, repair, system_text

WIRE = "devin"
SIGNATURE_TYPE = "signatureType"
"""The key of the provider block that follows a signature."""

_Prompt = pb.ChatMessagePrompt
_INSTRUCTING = ("system", "developer")


def lower(request: Request, names: BareNames, uid: str) -> tuple[str, list[_Prompt]]:
    """The system text and the prompts."""
    leading = list(takewhile(lambda message: message.role in _INSTRUCTING, request.messages))
    if len(leading) == len(request.messages):
        leading.pop()  # The model needs a prompt to answer.
    prompts = _prompts(request.messages[len(leading) :], request.model, names, uid)
    return unblocked(system_text(leading, request.model, _INSTRUCTING)), list(prompts)


def is_claude(uid: str) -> bool:
    return "claude" in uid.lower()


def _prompts(messages: list[Message], model: str, names: BareNames, uid: str) -> Iterator[_Prompt]:
    waiting: list[Part] = []
    for entry in repair(messages):
        if isinstance(entry, ToolResultPart):
            entry = Message("user", orphan_parts(entry))
        if isinstance(entry, Message) and entry.role in _INSTRUCTING:
            if text := instruction_text(entry, model):
                waiting.append(TextPart(f"<system>\n{unblocked(text)}\n</system>"))
        elif isinstance(entry, Message) and entry.role == "user":
            yield _prompt(_Prompt.USER, [*waiting, *entry.parts])
            waiting = []
        else:
            if waiting:
                yield _prompt(_Prompt.USER, waiting)
                waiting = []
            said = _assistant(entry.parts, names, uid)
            if said.prompt or said.tool_calls or said.thinking or said.images:
                yield said
            yield from (_result(result) for _, result in entry.pairs) if isinstance(entry, Round) else ()
    if waiting:
        yield _prompt(_Prompt.USER, waiting)


def _prompt(source: _Prompt.Source, parts: Sequence[Part]) -> _Prompt:
    prompt, texts = _Prompt(message_id=str(uuid4()), source=source), []
    for part in parts:
        if isinstance(part, TextPart):
            texts.append(part.text)
        elif isinstance(part, ImagePart) and (inline := parse_data_url(part.url)):
            prompt.images.add(base64_data=inline.base64, mime_type=inline.media_type)
        elif isinstance(part, ImagePart):
            texts.append("[image]" if part.url.startswith("data:") else f"[image: {part.url}]")
    prompt.prompt = "\n\n".join(filter(None, texts))
    return prompt


def _result(result: ToolResultPart) -> _Prompt:
    prompt = _prompt(_Prompt.TOOL, [TextPart(result.content)] if isinstance(result.content, str) else result.content)
    prompt.tool_call_id, prompt.tool_result_is_error = result.id, result.is_error
    if result.is_error:
        prompt.prompt = f"ERROR: {prompt.prompt}"
    return prompt


def _assistant(parts: list[Part], names: BareNames, uid: str) -> _Prompt:
    prompt = _prompt(_Prompt.ASSISTANT, parts)
    for call in (part for part in parts if isinstance(part, ToolCallPart)):
        arguments = msgspec.json.encode(call.arguments).decode()
        prompt.tool_calls.add(id=call.id, name=names.wire(call), arguments_json=arguments)
    thoughts = [part for part in parts if isinstance(part, ThinkingPart) and part.redacted is None]
    prompt.thinking = "".join(part.text for part in thoughts)
    # The prompt has room for one signature, which must cover all of its thinking.
    if thoughts and (signature := thoughts[-1].signature) and not any(part.signature for part in thoughts[:-1]):
        blocks = (part.data for part in parts if isinstance(part, ProviderBlockPart) and part.wire == WIRE)
        kind = next((data.get(SIGNATURE_TYPE) for data in blocks if isinstance(data, dict)), None)
        # With no block it may be another wire's. Only a Claude turn can recover from a refused signature.
        if isinstance(kind, str) or is_claude(uid):
            prompt.signature, prompt.signature_type = signature, kind if isinstance(kind, str) else ""
    return prompt
