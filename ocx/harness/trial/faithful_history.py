"""Whether the messages on the wire still say what the caller's did: each text once, in order and under its role,
each call with its result, each image, and each signature."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TypeVar

import msgspec

from ocx.contract.content import content_parts_to_text, parse_data_url
from ocx.contract.request import (
    ImagePart,
    Message,
    Part,
    ProviderBlockPart,
    Request,
    TextPart,
    ThinkingPart,
    Tool,
    ToolCallPart,
    ToolResultPart,
)
from ocx.harness.cassette.compare import shown
from ocx.harness.kit.violation import Violation
from ocx.harness.trial.symptoms import INPUT_INVENTED, INPUT_LOST

P = TypeVar("P")

_PLAIN_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]{0,63}")
_INSTRUCTIONS = ("system", "developer")
# A shorter text may also be part of an adapter's own words.
_DISTINCT_LENGTH = 12


def history_losses(asked: Request, heard: Request, carried: frozenset[str]) -> Iterator[Violation]:
    """All that is lost, changed or repeated in the messages."""
    yield from _lost_text(asked, heard, carried)
    if "calls" in carried:
        yield from _lost_calls(asked, heard, carried)
    if "images" in carried:
        yield from _lost_images(asked, heard, carried)
    if "signatures" in carried:
        yield from _lost_signatures(asked, heard)


def lost(what: str, value: object, seen: str = "that it is missing") -> Violation:
    """`what` names a kind of thing, and `value` is the one that was lost."""
    return INPUT_LOST.about(what)(what, shown(value), seen)


def sent_as(tool: Tool, heard: Request) -> Tool | None:
    """The tool as it was declared on the wire. One whose name a wire may refuse is known by its description."""
    if not tool.namespace and _PLAIN_NAME.fullmatch(tool.name):
        return next((each for each in heard.tools if each.name == tool.name), None)
    alike = [each for each in heard.tools if tool.description.strip() in each.description]
    return max(alike, key=lambda each: (tool.name in each.name, (tool.namespace or "") in each.name), default=None)


def _parts(request: Request, kind: type[P]) -> list[P]:
    parts: list[Part] = [part for message in request.messages for part in message.parts]
    parts += [inner for part in parts if isinstance(part, ToolResultPart) for inner in part.images]
    return [part for part in parts if isinstance(part, kind)]


def _all_text(request: Request) -> str:
    texts = (content_parts_to_text(message.content) for message in request.messages)
    return "\n".join([request.prompt or "", *texts, request.assistant_prefill or ""])


def _lost_text(asked: Request, heard: Request, carried: frozenset[str]) -> Iterator[Violation]:
    spoken = [(message.role, content_parts_to_text(message.content)) for message in heard.messages]
    given, everything = _all_text(asked), _all_text(heard)
    if asked.prompt and asked.prompt not in everything:
        yield lost("the prompt", asked.prompt)
    for result in _parts(asked, ToolResultPart):
        if not _holds_result(everything, result):
            yield lost("a tool result", content_parts_to_text(result.content))
    # Instructions may move to the front, so each kind keeps an order of its own.
    places: dict[str, tuple[int, int]] = {}
    leading = True
    for message in [*asked.messages, Message("assistant", asked.assistant_prefill or "")]:
        leading = leading and message.role == "system"
        what, roles = f"{message.role} text", _roles_for(message, carried, leading=leading)
        track = message.role if message.role in _INSTRUCTIONS else "dialogue"
        for text in (part.text.strip() for part in message.parts if isinstance(part, TextPart) and part.text.strip()):
            if text not in everything:
                yield lost(what, text)
            elif not _find(spoken, text, roles, (0, 0)):
                under = next((role for role, said in spoken if text in said), "no one")
                yield lost(f"the role of {what}", text, f"it as text of the role {under}")
            elif place := _find(spoken, text, roles, places.get(track, (0, 0))):
                places[track] = place
            elif message.role != "tool":
                yield lost("the order of the messages", text, "it out of order")
            if len(text) >= _DISTINCT_LENGTH and everything.count(text) > given.count(text):
                yield INPUT_INVENTED.about(f"a second copy of {what}")(what, f"{shown(text)} once", "it again")
    if (prefill := (asked.assistant_prefill or "").strip()) and prefill in everything:
        if not spoken[-1][1].rstrip().endswith(prefill):
            yield lost("`assistantPrefill`", prefill, "that something follows it")


def _roles_for(message: Message, carried: frozenset[str], *, leading: bool) -> tuple[str, ...]:
    """The roles under which a message's text keeps its meaning."""
    others = (*_INSTRUCTIONS, "user", "tool")
    if "roles" not in carried:
        return (*others, "assistant")
    if message.role == "assistant":
        return ("assistant",)
    if "systemRole" not in carried:
        return others
    if message.role == "user":
        return ("user",)
    # Few wires have a place for system text in the middle, or beside an image.
    return _INSTRUCTIONS if leading and all(isinstance(part, TextPart) for part in message.parts) else others


def _find(
    spoken: list[tuple[Any, str]], text: str, roles: tuple[str, ...], start: tuple[int, int]
) -> tuple[int, int] | None:
    index, offset = start
    for at, (role, said) in enumerate(spoken[index:], index):
        found = said.find(text, offset if at == index else 0)
        if found >= 0 and role in roles:
            return at, found + len(text)
    return None


def _holds_result(said: str, result: ToolResultPart) -> bool:
    parts = [TextPart(result.content)] if isinstance(result.content, str) else result.content
    return all(_holds(said, part.text.strip()) for part in parts if isinstance(part, TextPart))


def _holds(said: str, text: str) -> bool:
    """A result may be wrapped in JSON, and one that is JSON may be sent parsed."""
    if any(each in said for each in (text, json.dumps(text)[1:-1], json.dumps(text, ensure_ascii=False)[1:-1])):
        return True
    with suppress(ValueError):
        return all(leaf in said for leaf in _leaves(json.loads(text)))
    return False


def _leaves(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _leaves(inner)
    else:
        yield value if isinstance(value, str) else json.dumps(value)


def _pairs(request: Request) -> list[tuple[ToolCallPart, ToolResultPart | None]]:
    """Each call with its result. An id may be used again, so a result answers the latest turn that has it open."""
    calls: list[tuple[int, ToolCallPart]] = []
    results: dict[int, ToolResultPart] = {}
    turn = 0
    for message in request.messages:
        turn += message.role != "assistant"
        for part in message.parts:
            if isinstance(part, ToolCallPart):
                calls.append((turn, part))
            elif isinstance(part, ToolResultPart):
                waiting = [at for at, (_, call) in enumerate(calls) if call.id == part.id and at not in results]
                if waiting:
                    results[max(waiting, key=lambda at: calls[at][0])] = part
    return [(call, results.get(at)) for at, (_, call) in enumerate(calls)]


def _lost_calls(asked: Request, heard: Request, carried: frozenset[str]) -> Iterator[Violation]:
    given, unmatched, everything = _pairs(asked), _pairs(heard), _all_text(heard)
    for call, result in given:
        names = _names_for(call, asked, heard)
        twins = [pair for pair in unmatched if _same_arguments(call.arguments, pair[0].arguments)]
        twins = [pair for pair in twins if not names or pair[0].name in names] or twins
        if not twins:
            # A wire that takes calls only beside tools needs them as text when none is offered.
            if heard.tools or call.name not in everything or not _holds(everything, json.dumps(call.arguments)):
                yield lost("an earlier call or its arguments", {call.name: call.arguments})
            continue
        answering = (pair for pair in twins if result and pair[1] and _answers(pair[1], result))
        unmatched.remove(pair := next(answering, twins[0]))
        sent, answer = pair
        if names and sent.name not in names:
            yield lost("the name of an earlier call", call.name, shown(sent.name))
        if result and not (answer and _answers(answer, result)):
            if _holds_result(everything, result):
                yield lost(
                    "which call a result answers", content_parts_to_text(result.content), "it apart from its call"
                )
        elif result and answer and "isError" in carried and answer.is_error != result.is_error:
            yield lost("a result's `isError`", result.is_error, shown(answer.is_error))
    for sent, _ in unmatched:
        if sent.arguments and any(sent.arguments == call.arguments for call, _ in given):
            yield INPUT_INVENTED.about("a second copy of an earlier call")("a call", f"{sent.name} once", "it again")


def _answers(answer: ToolResultPart, result: ToolResultPart) -> bool:
    return _holds_result(content_parts_to_text(answer.content), result)


def _same_arguments(given: Any, sent: Any) -> bool:
    """Python holds `False` equal to `0`, and JSON does not."""
    if isinstance(given, dict) and isinstance(sent, dict):
        return given.keys() == sent.keys() and all(_same_arguments(given[key], sent[key]) for key in given)
    if isinstance(given, list) and isinstance(sent, list):
        return len(given) == len(sent) and all(map(_same_arguments, given, sent))
    return bool(given == sent) and isinstance(given, bool) == isinstance(sent, bool)


def _names_for(call: ToolCallPart, asked: Request, heard: Request) -> list[str]:
    """The name that the call must have on the wire, which is that of its tool. Empty if any will do."""
    tools = [tool for tool in asked.tools if (tool.name, tool.namespace) == (call.name, call.namespace)]
    if not call.namespace and _PLAIN_NAME.fullmatch(call.name):
        return [call.name]
    return [sent.name for tool in tools if (sent := sent_as(tool, heard))]


def _lost_images(asked: Request, heard: Request, carried: frozenset[str]) -> Iterator[Violation]:
    unmatched = _parts(heard, ImagePart)
    for image in _parts(asked, ImagePart):
        inline = parse_data_url(image.url)
        twins = [each for each in unmatched if each.url.endswith(inline.base64 if inline else image.url)]
        if not twins:
            if inline or "imageUrls" in carried:
                yield lost("an image", inline.media_type if inline else image.url)
            continue
        unmatched.remove(sent := next((each for each in twins if each == image), twins[0]))
        if "mediaType" in carried and _media_type(sent) != _media_type(image):
            yield lost("an image's media type", _media_type(image), shown(_media_type(sent)))
        if "imageDetail" in carried and image.detail not in (None, "auto", sent.detail):
            yield lost("an image's `detail`", image.detail, shown(sent.detail))


def _media_type(image: ImagePart) -> str | None:
    inline = parse_data_url(image.url)
    return inline.media_type.lower().replace("/jpg", "/jpeg") if inline else None


def _lost_signatures(asked: Request, heard: Request) -> Iterator[Violation]:
    returned = msgspec.json.encode(heard, order="sorted")
    # Reasoning that led to nothing may be left out, and on some wires it must be.
    for message in (each for each in asked.messages if any(isinstance(p, TextPart | ToolCallPart) for p in each.parts)):
        for part in message.parts:
            opaque = [getattr(part, "signature", None), part.redacted if isinstance(part, ThinkingPart) else None]
            for value in filter(None, [*opaque, part.data if isinstance(part, ProviderBlockPart) else None]):
                if isinstance(value, str) and msgspec.json.encode(value) not in returned:
                    yield lost("a signature or opaque block", value)
