"""Repairing a conversation into rounds, since every wire wants each call's result right after it. Nothing is lost."""

from collections.abc import Iterable

import msgspec

from ocx.contract.content import content_parts_to_text
from ocx.contract.request import Message, Part, TextPart, ToolCallPart, ToolResultPart
from ocx.translate.identity import neutral_identity

UNKNOWN_OUTCOME = "No result was recorded for this tool call, so its outcome is unknown."


class Round(msgspec.Struct):
    """An assistant turn that makes calls, with one result for each, in call order."""

    parts: list[Part]
    pairs: list[tuple[ToolCallPart, ToolResultPart]]


Entry = Message | Round | ToolResultPart
"""A message with neither calls nor results, a round, or an orphan: a result that no open call awaits."""


def repair(messages: Iterable[Message]) -> list[Entry]:
    """Move each result into its call's round, ahead of what came between. A missing one says that it is missing."""
    entries: list[Entry] = []
    waiting: dict[str, list[tuple[Round, int]]] = {}
    for message in messages:
        if isinstance(message.content, str):
            entries.append(message if message.role != "tool" else Message("user", message.content))
            continue
        rest: list[Part] = []
        for part in message.content:
            if not isinstance(part, ToolResultPart):
                rest.append(part)
            elif waiting.get(part.id):
                round_, index = waiting[part.id].pop(0)
                round_.pairs[index] = (round_.pairs[index][0], part)
            else:
                entries.append(part)
        if calls := [part for part in rest if isinstance(part, ToolCallPart)]:
            last = entries[-1] if entries else None
            if not (isinstance(last, Round) and _is_unanswered(last)):
                entries.append(last := Round([], []))
            # Some providers number ids afresh each turn, so a result belongs to the latest round that has its id.
            for call in calls:
                waiting[call.id] = [place for place in waiting.get(call.id, ()) if place[0] is last]
                waiting[call.id].append((last, len(last.pairs)))
                last.pairs.append((call, ToolResultPart(call.id, UNKNOWN_OUTCOME, is_error=True)))
            last.parts += rest
        elif rest:
            entries.append(Message("user" if message.role == "tool" else message.role, rest, message.name))
    return entries


def _is_unanswered(round_: Round) -> bool:
    return all(result.content is UNKNOWN_OUTCOME for _, result in round_.pairs)


def orphan_parts(result: ToolResultPart) -> list[Part]:
    """An orphan as plain user content, for a wire that refuses a result with no call."""
    return [TextPart(f"[Result of tool call {result.id}]\n{content_parts_to_text(result.content)}"), *result.images]


def instruction_text(message: Message, model: str) -> str:
    """A system or developer message's text, with the identity rewrite."""
    return neutral_identity(content_parts_to_text(message.content, "\n\n"), model)


def system_text(messages: Iterable[Message], model: str, roles: tuple[str, ...] = ("system",)) -> str:
    """The messages of these roles, wherever they stand, joined by blank lines."""
    texts = (instruction_text(message, model) for message in messages if message.role in roles)
    return "\n\n".join(filter(None, texts))
