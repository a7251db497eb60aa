"""What a generated answer says, before a kit puts it into bytes."""

import json
from typing import Any

import msgspec

from ocx.contract.events import Finish


class ScriptedCall(msgspec.Struct):
    """A tool call in a `Script`."""

    id: str
    name: str
    arguments: dict[str, Any]
    fragments: list[str]
    """The arguments' JSON, in the pieces in which to stream it."""


class Script(msgspec.Struct):
    """A turn to encode: reasoning, then text, then calls. Deltas are never empty."""

    text: list[str] = []
    thinking: list[str] = []
    calls: list[ScriptedCall] = []
    finish: Finish = "stop"
    input_tokens: int = 11
    output_tokens: int = 7
    serial: str = "1"
    """Letters and digits for the ids of the answer and its items. Some clients merge messages that share an id."""


def weather_call(call_id: str, arguments: dict[str, Any]) -> ScriptedCall:
    """A call to the tool that every generated request declares, in up to three fragments."""
    text = json.dumps(arguments, ensure_ascii=False)
    return ScriptedCall(call_id, "get_weather", arguments, list(filter(None, (text[:5], text[5:11], text[11:]))))


_TWO_CALLS = [weather_call("call_a", {"city": "Zürich"}), weather_call("call_b", {"city": "東京"})]

TEXT = Script(["It is", " mild", " today."], input_tokens=120, output_tokens=30)
"""A sample with text alone."""
CALLS = Script(["Checking."], [], _TWO_CALLS, "tool_calls", 120, 30)
"""A sample with text and two calls."""
REASONING = Script(["It is", " mild."], ["Look", " outside."], input_tokens=120, output_tokens=30)
"""A sample with reasoning and text."""
