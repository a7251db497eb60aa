"""A library behind one of our drivers. It never promised to keep our contract, and answers only for its own part."""

import re
from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from ocx.contract.request import Request, ToolCallPart, ToolResultPart
from ocx.harness.cassette.model import Cassette
from ocx.harness.kit.violation import Violation
from ocx.harness.subjects.program import ProgramSubject
from ocx.harness.trial import symptoms
from ocx.harness.trial.host import Host, NotApplicable
from ocx.harness.trial.outcome import Trial
from ocx.harness.wires import PROVIDERS, wire_for

_SDKS = ("openai", "anthropic")
"""Their callers write the wire's own request."""
_TOOL_NAME = re.compile(r"[\w.:-]{1,128}")
"""No provider takes any other."""


class Library(ProgramSubject, Host):
    def __init__(self, name: str, command: str) -> None:
        super().__init__(command)
        self._is_sdk = name in _SDKS

    def adapt(self, cassette: Cassette) -> Cassette:
        if cassette.provider not in PROVIDERS:
            return cassette
        wire, first = wire_for(cassette.provider), cassette.steps[0]
        if not wire.needs_call_ids:
            expects = (
                replace(each.expect, calls=[replace(call, id=None) for call in each.expect.calls])
                for each in cassette.steps
            )
            cassette = replace(
                cassette, steps=[replace(step, expect=each) for step, each in zip(cassette.steps, expects, strict=True)]
            )
        unpromised = not wire.owner_sends_reasoning and any(step.expect.reasoning for step in cassette.steps)
        mistaken = first.op == "generate" and _is_mistaken(msgspec.convert(first.request, Request))
        return replace(cassette, level="recommended") if unpromised or mistaken else cassette

    def review(self, trial: Trial, violations: Iterable[Violation]) -> list[Violation]:
        found = list(violations)
        if self._is_sdk and any(each.symptom == symptoms.REQUEST_REFUSED.id for each in found):
            raise NotApplicable("the provider would refuse this request, which an SDK's caller writes")
        return found


def _is_mistaken(request: Request) -> bool:
    """Whether no provider would take it. Each call needs one result, before anyone else speaks."""
    if not all(_TOOL_NAME.fullmatch(tool.name) for tool in request.tools):
        return True
    awaited: list[str] = []
    for message in request.messages:
        if message.role != "tool" and awaited:
            return True
        for part in message.parts:
            if isinstance(part, ToolCallPart):
                awaited.append(part.id)
            elif isinstance(part, ToolResultPart):
                if part.id not in awaited:
                    return True
                awaited.remove(part.id)
    return bool(awaited)
