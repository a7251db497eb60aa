"""The request of a step that continues a conversation."""

from copy import deepcopy
from typing import Any

import msgspec

from ocx.contract.answer import fold
from ocx.contract.events import Done
from ocx.contract.request import Message, TextPart
from ocx.harness.cassette.model import Step
from ocx.harness.trial.outcome import Outcome


def continued(step: Step, previous: Outcome) -> dict[str, Any]:
    """The step's request after the previous step's messages and answer, as a caller would build it."""
    request, before = deepcopy(step.request or {}), previous.request or {}
    answer = fold(previous.events)
    _pair_results(request.get("messages", []), [call.id for call in answer.calls])
    plain = all(isinstance(part, TextPart) and not (part.phase or part.signature) for part in answer.parts)
    message = msgspec.to_builtins(Message("assistant", answer.text) if plain else answer.message)
    request["messages"] = [*before.get("messages", ()), message, *request.get("messages", ())]
    if isinstance(answer.terminal, Done) and answer.terminal.state:
        request["state"] = answer.terminal.state
    return {name: value for name, value in before.items() if name != "state"} | request


def _pair_results(messages: list[dict[str, Any]], call_ids: list[str]) -> None:
    """Where the wire gives no ids, the subject mints its own: results then answer its calls in order."""
    parts = (part for message in messages if isinstance(message["content"], list) for part in message["content"])
    results = [part for part in parts if part["type"] == "tool_result"]
    unanswered = [call_id for call_id in call_ids if all(result["id"] != call_id for result in results)]
    for result, call_id in zip([each for each in results if each["id"] not in call_ids], unanswered, strict=False):
        result["id"] = call_id
