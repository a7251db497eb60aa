"""Whether a request on the wire still says what the caller asked. Any wording or layout that keeps it passes.

`asked` is the caller's request, and `heard` is what the kit read from the wire. This file judges the settings and the
tools, and `faithful_history` the messages.
"""

import re
from collections.abc import Iterator
from math import isclose
from typing import Any

import msgspec

from ocx.contract.request import NamedTool, Request, Tool
from ocx.harness.cassette.compare import difference, shown
from ocx.harness.kit.violation import Violation
from ocx.harness.trial.faithful_history import history_losses, lost, sent_as
from ocx.harness.trial.schema_facts import changes
from ocx.harness.trial.symptoms import INPUT_INVENTED, INPUT_LOST

USUALLY_CARRIED = frozenset(
    {"model", "stream", "maxTokens", "temperature", "roles", "toolChoice", "calls", "images", "signatures"}
)
"""What every wire carries, unless its kit lists it as `unsent`."""
# Each setting, with the values that mean the same as leaving it out.
_SETTINGS: dict[str, tuple[object, ...]] = {
    "model": (),
    "stream": (),
    "maxTokens": (),
    "temperature": (1,),
    "topP": (1,),
    "topK": (),
    "seed": (),
    "stop": ([],),
    "presencePenalty": (0,),
    "frequencyPenalty": (0,),
    "parallelToolCalls": (True,),
    "serviceTier": ("auto",),
    "promptCacheKey": (),
}
_SAMPLING = ("temperature", "topP", "topK", "presencePenalty", "frequencyPenalty")
_FREE_TO_ADD = ("maxTokens", "promptCacheKey")
_LITTLE_EFFORT = (None, "none", "minimal", "low")


def losses(asked: Request, heard: Request, carried: frozenset[str]) -> Iterator[Violation]:
    """All that is lost, changed or invented, among the things that `carried` names and those that every wire has."""
    yield from history_losses(asked, heard, carried)
    yield from _lost_tools(asked, heard, carried)
    yield from _lost_settings(asked, heard, carried)
    if "toolChoice" in carried:
        yield from _lost_choice(asked, heard)
    if "reasoning" in carried:
        yield from _lost_effort(asked, heard)
    if "responseFormat" in carried:
        yield from _lost_format(asked, heard, carried)


def _lost_settings(asked: Request, heard: Request, carried: frozenset[str]) -> Iterator[Violation]:
    for name, neutral in _SETTINGS.items():
        field = re.sub("[A-Z]", lambda letter: f"_{letter[0].lower()}", name)
        wanted, seen = getattr(asked, field), getattr(heard, field)
        if name not in carried or (name == "parallelToolCalls" and (not asked.tools or asked.tool_choice == "none")):
            continue
        if wanted is None:
            if "defaults" in carried and name not in _FREE_TO_ADD and seen not in (None, *neutral):
                yield INPUT_INVENTED.about(f"`{name}`")(name, "none", shown(seen))
        # A wire may drop sampling for a model that thinks, and raise the limit to make room for that.
        elif (asked.reasoning and (name in _SAMPLING or (name == "maxTokens" and seen is not None))) or (
            name == "temperature" and "highTemperature" not in carried and seen == 1 < wanted
        ):
            continue
        elif not (_same(wanted, seen) or (seen is None and wanted in neutral)):
            yield INPUT_LOST.about(f"`{name}`").of(difference(name, wanted, seen))


def _same(wanted: Any, seen: Any) -> bool:
    if isinstance(wanted, list):
        return set(filter(None, wanted)) == set(filter(None, seen or ()))
    # A wire may hold fewer digits, or need a temperature just above zero.
    return isclose(wanted, seen, abs_tol=1e-3) if isinstance(seen, float) else bool(wanted == seen)


def _lost_tools(asked: Request, heard: Request, carried: frozenset[str]) -> Iterator[Violation]:
    choice = asked.tool_choice
    for tool in asked.tools if choice != "none" else ():
        sent = sent_as(tool, heard)
        if sent:
            yield from _lost_from_tool(tool, sent, carried)
        # A wire may offer only the tool that is forced.
        elif not (isinstance(choice, NamedTool) and choice.name != tool.name):
            yield lost("a tool", tool.name)


def _lost_from_tool(tool: Tool, sent: Tool, carried: frozenset[str]) -> Iterator[Violation]:
    # Some wires limit a description's length, and none to less than this.
    if "descriptions" in carried and tool.description.strip()[:1000] not in sent.description:
        yield lost("a tool's description", tool.description, shown(sent.description))
    if "strict" in carried and tool.strict and not sent.strict:
        yield lost("a tool's `strict`", True)
    for what, fact in changes(tool.parameters, sent.parameters, unions="unions" in carried):
        yield lost(f"{what} in a tool's schema", f"{tool.name}: {' '.join(fact)}".strip(), shown(sent.parameters))


def _lost_choice(asked: Request, heard: Request) -> Iterator[Violation]:
    wanted, seen = asked.tool_choice, heard.tool_choice
    if isinstance(wanted, NamedTool):
        names = [sent.name for tool in asked.tools if tool.name == wanted.name and (sent := sent_as(tool, heard))]
        # Requiring a call while offering one tool is the same as naming it.
        named = isinstance(seen, NamedTool) and seen.name in (wanted.name, *names)
        kept = named or (seen == "required" and len(heard.tools) == 1)
    elif not asked.tools:
        kept = True
    elif wanted == "required":
        kept = seen == "required" or (isinstance(seen, NamedTool) and len(asked.tools) == 1)
    elif wanted == "none":
        # A wire that takes earlier calls only beside tools may be offered a placeholder.
        kept = seen == "none" or not any(sent_as(tool, heard) for tool in asked.tools)
    else:
        kept = seen in (None, "auto")
    # A forced tool is one way to ask for a response format.
    if not (kept or asked.response_format):
        yield lost("`toolChoice`", msgspec.to_builtins(wanted), shown(msgspec.to_builtins(seen)))


def _lost_effort(asked: Request, heard: Request) -> Iterator[Violation]:
    if asked.effort in (None, "none", "minimal"):
        kept = asked.effort != "none" or heard.effort in _LITTLE_EFFORT
    else:
        # Some models cannot think beside a forced call or a prefill, or after calls whose reasoning is gone.
        forced = asked.tool_choice not in (None, "auto", "none") or asked.assistant_prefill
        hindered = forced or any(message.role == "tool" for message in asked.messages)
        kept = bool(hindered) or heard.effort not in (None, "none")
    if not kept:
        yield lost("the reasoning effort", asked.effort, shown(heard.effort))


def _lost_format(asked: Request, heard: Request, carried: frozenset[str]) -> Iterator[Violation]:
    wanted, seen = asked.response_format, heard.response_format
    if wanted is None:
        if seen:
            yield INPUT_INVENTED.about("`responseFormat`")("responseFormat", "none", seen.type)
    elif wanted.schema:
        own = [sent_as(tool, heard) for tool in asked.tools]
        schemas = [seen.schema] if seen else [tool.parameters for tool in heard.tools if tool not in own]
        if all(any(changes(wanted.schema, each, unions="unions" in carried)) for each in schemas):
            yield lost("the schema of `responseFormat`", wanted.schema, shown(schemas[0] if schemas else None))
        if "strictFormat" in carried and wanted.strict and seen and not seen.strict:
            yield lost("the `strict` of `responseFormat`", True)
    elif not (seen and seen.type in ("json_object", "json_schema")) and "jsonMode" in carried:
        yield lost("`responseFormat`", wanted.type)
