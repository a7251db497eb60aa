"""Whether a request on the wire still says what the caller asked. Any wording or layout that keeps it passes."""

import re
from collections.abc import Iterator
from typing import TypeVar

import msgspec

from ocx.contract.content import content_parts_to_text, parse_data_url
from ocx.contract.request import (
    ImagePart,
    NamedTool,
    Part,
    ProviderBlockPart,
    Request,
    TextPart,
    ThinkingPart,
    ToolCallPart,
    ToolResultPart,
)
from ocx.harness.cassette.compare import difference, shown
from ocx.harness.kit.violation import Violation
from ocx.harness.trial.symptoms import INPUT_LOST

P = TypeVar("P")

_PLAIN_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")


def losses(asked: Request, heard: Request, unsent: frozenset[str], *, own_history: bool) -> Iterator[Violation]:
    """`own_history` says that the history came from this wire, so that its signatures must return."""
    checks = {
        "": (*_lost_text(asked, heard, roles="roles" not in unsent), *_lost_tools(asked, heard)),
        "calls": _lost_calls(asked, heard),
        "images": _lost_images(asked, heard),
        "signatures": _lost_signatures(asked, heard) if own_history else (),
        "toolChoice": _lost_choice(asked, heard),
    }
    yield from (loss for name, found in checks.items() if name not in unsent for loss in found)
    settings = {"model": (asked.model, heard.model), "stream": (asked.stream, heard.stream)}
    if not asked.reasoning:  # A wire may adjust these to make room for thinking.
        settings["maxTokens"] = (asked.max_tokens, heard.max_tokens)
        settings["temperature"] = (asked.temperature, heard.temperature)
    for name, (wanted, seen) in settings.items():
        if name not in unsent and wanted not in (None, seen):
            yield INPUT_LOST.about(f"`{name}`").of(difference(name, wanted, seen))


def _lost(what: str, value: object, seen: str = "that it is missing") -> Violation:
    return INPUT_LOST.about(what)(what, shown(value), seen)


def _parts(request: Request, kind: type[P]) -> list[P]:
    parts: list[Part] = [part for message in request.messages for part in message.parts]
    parts += [inner for part in parts if isinstance(part, ToolResultPart) for inner in part.images]
    return [part for part in parts if isinstance(part, kind)]


def _lost_text(asked: Request, heard: Request, *, roles: bool) -> Iterator[Violation]:
    spoken: list[tuple[str, str]] = [
        (message.role, content_parts_to_text(message.content)) for message in heard.messages
    ]
    everything = "\n".join([heard.prompt or "", *(text for _, text in spoken)])
    if asked.prompt and asked.prompt not in everything:
        yield _lost("the prompt", asked.prompt)
    index = offset = 0
    for message in asked.messages:
        for part in message.parts:
            if isinstance(part, ToolResultPart):
                texts = [part.content] if isinstance(part.content, str) else _texts(part.content)
                yield from (_lost("a tool result", text) for text in texts if text.strip() not in everything)
            elif isinstance(part, TextPart) and (text := part.text.strip()):
                if text not in everything:
                    yield _lost(f"{message.role} text", text)
                elif message.role in ("user", "assistant"):
                    place = _find(spoken, text, message.role if roles else None, index, offset)
                    if place is None:
                        yield _lost(f"{message.role} text", text, "it out of order, or under another role")
                    index, offset = place or (index, offset)


def _texts(parts: list[TextPart | ImagePart]) -> list[str]:
    return [part.text for part in parts if isinstance(part, TextPart)]


def _find(
    spoken: list[tuple[str, str]], text: str, role: str | None, index: int, offset: int
) -> tuple[int, int] | None:
    for at in range(index, len(spoken)):
        speaker, said = spoken[at]
        found = said.find(text, offset if at == index else 0)
        if found >= 0 and (role is None or (speaker == "assistant") == (role == "assistant")):
            return at, found + len(text)
    return None


def _lost_tools(asked: Request, heard: Request) -> Iterator[Violation]:
    if asked.tool_choice == "none":
        return
    choice = asked.tool_choice
    declared = {tool.name: tool for tool in heard.tools}
    for tool in asked.tools:
        # A wire may rename what it cannot carry, and may offer only the tool that is forced.
        if (
            tool.namespace
            or not _PLAIN_NAME.fullmatch(tool.name)
            or (isinstance(choice, NamedTool) and choice.name != tool.name)
        ):
            continue
        if tool.name not in declared:
            yield _lost("a tool", tool.name)
        elif lost := tool.parameters.get("properties", {}).keys() - declared[tool.name].parameters.get(
            "properties", {}
        ):
            yield _lost("a tool's parameters", sorted(lost))


def _lost_choice(asked: Request, heard: Request) -> Iterator[Violation]:
    wanted, seen = asked.tool_choice, heard.tool_choice
    if isinstance(wanted, NamedTool):
        # Requiring a call while offering one tool is the same as naming it.
        named = isinstance(seen, NamedTool) and (seen.name == wanted.name or bool(wanted.namespace))
        kept = named or (seen == "required" and len(heard.tools) == 1)
    elif wanted == "required":
        kept = seen == "required" or (isinstance(seen, NamedTool) and len(asked.tools) == 1)
    else:
        kept = wanted != "none" or seen == "none" or not heard.tools
    if not kept:
        yield _lost("`toolChoice`", msgspec.to_builtins(wanted), shown(msgspec.to_builtins(seen)))


def _lost_calls(asked: Request, heard: Request) -> Iterator[Violation]:
    calls, results = _parts(heard, ToolCallPart), _parts(heard, ToolResultPart)
    own = _parts(asked, ToolCallPart)
    for call in own:
        twins = {each.id for each in calls if each.arguments == call.arguments}
        answers = [content_parts_to_text(each.content) for each in results if each.id in twins]
        result = next((each for each in _parts(asked, ToolResultPart) if each.id == call.id), None)
        if not twins:
            yield _lost("an earlier call", {call.name: call.arguments})
        elif result and isinstance(result.content, str) and sum(each.id == call.id for each in own) == 1:
            if not any(result.content.strip() in answer for answer in answers):
                yield _lost("a tool result", result.content, "it apart from its call")


def _lost_images(asked: Request, heard: Request) -> Iterator[Violation]:
    sent = [image.url for image in _parts(heard, ImagePart)]
    for image in _parts(asked, ImagePart):
        if (inline := parse_data_url(image.url)) and not any(url.endswith(inline.base64) for url in sent):
            yield _lost("an image", inline.media_type)


def _lost_signatures(asked: Request, heard: Request) -> Iterator[Violation]:
    returned = msgspec.json.encode(heard, order="sorted")
    for message in asked.messages:
        for part in message.parts:
            opaque = [getattr(part, "signature", None), part.redacted if isinstance(part, ThinkingPart) else None]
            for value in filter(None, [*opaque, part.data if isinstance(part, ProviderBlockPart) else None]):
                if isinstance(value, str) and msgspec.json.encode(value) not in returned:
                    yield _lost("a signature or opaque block", value)
