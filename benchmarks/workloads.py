"""The turns that are measured, in no wire's dialect. They are the same bytes on every run."""

import base64
import random
from dataclasses import dataclass, field
from itertools import cycle, islice

from ocx.contract.request import ImagePart, Message, TextPart, Tool, ToolCallPart, ToolResultPart
from ocx.harness.kit.script import Script

_WORDS = [f" {word}" for word in ["The", "café", "on", "the", "corner", "opens", "at", "seven,", "so", '"go".\n']]


@dataclass(frozen=True)
class Workload:
    title: str
    script: Script
    per_event: bool = False
    """Whether its cost is given an event or a turn."""
    concurrency: int = 1
    gap_ms: float = 0
    messages: list[Message] = field(default_factory=lambda: [Message("user", "When does the café open?")])
    tools: list[Tool] = field(default_factory=list)


def words(count: int) -> list[str]:
    return list(islice(cycle(_WORDS), count))


def _tools(count: int) -> list[Tool]:
    properties = {
        "path": {"type": "string", "description": "The file to work on."},
        "content": {"type": "string", "description": "What to put in it."},
        "mode": {"type": "string", "enum": ["create", "append", "replace"]},
        "lines": {"type": "array", "items": {"type": "integer"}},
    }
    schema = {"type": "object", "properties": properties, "required": ["path"]}
    return [Tool(f"tool_{number}", "".join(words(30)).strip(), schema) for number in range(count)]


def _history() -> list[Message]:
    """An agent's 500 messages: a question, a call, its result and an answer, again and again, with five images."""
    png = b"\x89PNG\r\n\x1a\n" + random.Random(0).randbytes(100_000)
    image = ImagePart(f"data:image/png;base64,{base64.b64encode(png).decode()}")
    messages = []
    for number in range(125):
        question, call_id = f"{number}:{''.join(words(40))}", f"call_{number:05}"
        messages += [
            Message("user", [TextPart(question), image] if number % 25 == 0 else question),
            Message("assistant", [ToolCallPart(call_id, f"tool_{number % 100}", {"path": f"{number}.txt"})]),
            Message("tool", [ToolResultPart(call_id, f"{number}:{''.join(words(200))}")]),
            Message("assistant", f"{number}:{''.join(words(60))}"),
        ]
    return [Message("system", "You are a careful assistant."), *messages[:-1]]


WORKLOADS = {
    "long": Workload("5,000 events, each", Script(words(5000)), per_event=True),
    "short": Workload("20 events", Script(words(20))),
    "paced": Workload("Paced events, each", Script(words(60)), per_event=True, concurrency=50, gap_ms=10),
    "history": Workload("500 messages", Script(words(20)), messages=_history(), tools=_tools(100)),
}
