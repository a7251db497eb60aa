"""Settings that adapters drop or send where they are refused, as fields of a `Request`."""

from typing import Any, NamedTuple

from ocx.contract.request import NamedTool, Reasoning, ResponseFormat, Tool
from ocx.harness.suite.conversations.histories import TOOLS
from ocx.harness.suite.conversations.schemas import NESTED


class Setting(NamedTuple):
    """Some fields, and the words that complete "It happens when"."""

    trigger: str
    fields: dict[str, Any]


def _given(words: str, /, **fields: Any) -> Setting:
    return Setting(words, fields)


_CLOSED = {**TOOLS[0].parameters, "additionalProperties": False}

SETTINGS = {
    "limit": _given("`maxTokens` and `temperature` are set", max_tokens=64, temperature=0.25),
    "zero-temperature": _given("`temperature` is 0", temperature=0),
    "high-temperature": _given("`temperature` is above 1", temperature=1.5),
    "top-p": _given("`topP` is set", top_p=0.5),
    "top-k": _given("`topK` is set", top_k=7),
    "top-k-and-temperature": _given("`topK` comes with a temperature", top_k=7, temperature=0.25),
    "zero-seed": _given("`seed` is 0", seed=0),
    "penalties": _given("penalties are set", presence_penalty=0.25, frequency_penalty=-0.5),
    "stop": _given("`stop` is set", stop=["END", "\nUser: "]),
    "blank-stop": _given("a stop sequence is white space", stop=["\n"]),
    "service": _given("`serviceTier` and `promptCacheKey` are set", service_tier="flex", prompt_cache_key="thread-1"),
    "choice-auto": _given("`toolChoice` is auto", tools=TOOLS, tool_choice="auto"),
    "choice-none": _given("`toolChoice` is none", tools=TOOLS, tool_choice="none"),
    "choice-required": _given("`toolChoice` is required", tools=TOOLS, tool_choice="required"),
    "choice-named": _given("`toolChoice` names a tool", tools=TOOLS, tool_choice=NamedTool(TOOLS[1].name)),
    "choice-without-tools": _given("there is a `toolChoice` and no tool", tool_choice="auto"),
    "one-call-at-a-time": _given("`parallelToolCalls` is false", tools=TOOLS, parallel_tool_calls=False),
    "one-call-and-choice-none": _given(
        "`parallelToolCalls` is false and `toolChoice` is none",
        tools=TOOLS,
        parallel_tool_calls=False,
        tool_choice="none",
    ),
    "one-call-without-tools": _given("there is a `parallelToolCalls` and no tool", parallel_tool_calls=False),
    "no-description": _given("a tool has no description", tools=[Tool("ping", "", TOOLS[0].parameters)]),
    "long-description": _given(
        "a tool has a long description", tools=[Tool("manual", "It does much. " * 600, TOOLS[0].parameters)]
    ),
    "effort": _given("a reasoning effort is set", reasoning=Reasoning("high")),
    "effort-none": _given("the reasoning effort is none", reasoning=Reasoning("none")),
    "effort-and-limit": _given("reasoning comes with a low `maxTokens`", reasoning=Reasoning("low"), max_tokens=500),
    "effort-and-temperature": _given(
        "reasoning comes with a temperature", reasoning=Reasoning("medium"), temperature=0.25
    ),
    "json-mode": _given("`responseFormat` has no schema", response_format=ResponseFormat("json_object")),
    "json-schema": _given("`responseFormat` has a schema", response_format=ResponseFormat("json_schema", NESTED)),
    "json-schema-strict": _given(
        "`responseFormat` is strict", response_format=ResponseFormat("json_schema", _CLOSED, "answer", strict=True)
    ),
    "prefill": _given("a prefill ends in a space", assistant_prefill="The answer begins "),
}

MISTAKES = {
    "choice-undeclared": _given(
        "`toolChoice` names a tool that is not declared", tools=TOOLS, tool_choice=NamedTool("gone")
    ),
    "choice-required-without-tools": _given("a call is required and there is no tool", tool_choice="required"),
}
"""A caller's own mistakes. To refuse them before sending is kind, and to pass them on harms nobody."""

STRICT_TOOL = Tool("book", "Books a room.", _CLOSED, strict=True)
