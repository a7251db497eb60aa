"""The corpus as a checklist: each shape that a real server sent is in some case, or is listed here with a reason.

A shape is a field's path with its type, or with its value where that is a word such as a finish reason. Only the
outermost new shape counts, since what lies inside an unknown field is skipped with it.
"""

import re
from functools import cache

import pytest

from ocx.harness.cassette.model import WireResponse
from ocx.harness.suite.cases import cases_of
from ocx.harness.suite.rules_page import all_rules
from ocx.harness.suite.samples import Samples
from ocx.harness.tools.drift.frames import WORD, framed
from ocx.harness.wires import wire_for

COSTS = "Prices, timings and finer counts, which change neither total."
ERROR_DETAILS = "Details of an error whose status already gives its code."
SERVER_TOOLS = "More tools that the server runs. The cases have a search, an MCP call and others of the same form."
METADATA = "Data about the answer that no result holds. The cases have unknown fields at each level."
LEFT_OUT = {
    "openai-chat": {
        COSTS: r"^body:(x_groq\.)?usage(_breakdown|\.(?!(prompt|completion|total)_tokens ))|^body:x_groq\.",
        ERROR_DETAILS: r"^(body|error):error\.(code =|type =|details|failed_gen|n_|param)|^(Bad Request|invalid_\w+):",
        "Scores of Azure's filter, which the finish reason sums up.": r"_filter_results",
        "Log probabilities, which no result holds.": r"\.logprobs\.",
        METADATA: r"^body:(?!choices|usage|error)\w+ |^body:choices\[\]\.(routed_experts|seed|stop_reason|token_ids) "
        r"|\.delta\.(channel|index|name|padding|reasoning_encrypted) |\.(closed|search_results) "
        r"|\[reasoning\.text\]\.(format|id) ",
    },
    "openai-responses": {
        COSTS: r"^body:usage\.(?!(input|output|total)_tokens )|copilot_usage",
        ERROR_DETAILS: r"^body:error\.(code =|param)",
        SERVER_TOOLS: r"file_search|file_citation|annotation\.|image_generation|mcp_|tool_search|web_search"
        r"|item\.(action\.|approval|arguments is object|background|call_id is null|error|execution|output|prompt"
        r"|quality|queries|result|revised_prompt|size|status = (generating|searching)|tools)",
        "Calls of kinds that only a relayed request declares.": r"apply_patch|custom_tool|item\.(input|operation) "
        r"|\.namespace ",
        "The request's own settings, sent back.": r"^body:(reasoning|text|tool_choice|tools|metadata)[.\[]",
        "Events that only frame the deltas.": r"^response\.reasoning_part\.",
        METADATA: r"^body:(?!output |usage|error|status =)\w+ |logprobs\[\]|:obfuscation "
        r"|\[reasoning\]\.(format|status) |item\.format ",
    },
    "anthropic": {
        COSTS: r"^body:usage\.(?!(input|output)_tokens )",
        ERROR_DETAILS: r"^error:",
        SERVER_TOOLS: r"_tool_result|_search_result\]|content_block\.content[. ]|\.caller[ .]",
        METADATA: r"^body:(container|context_management|provider|stop_details\.|stop_sequence )|\.citations\[",
    },
    "google": {
        COSTS: r"^body:usageMetadata\.(\w+Details|pydantic|serviceTier|trafficType)",
        ERROR_DETAILS: r"^body:error\.(details|status = NOT_FOUND)",
        METADATA: r"Metadata\.(grounding|retrieval|search)|logprobsResult|urlContext|createTime|(Result|Code)\.id ",
    },
    "ollama-native": {},
}
# The same object is found at several places of a stream and of a whole body.
SAME_PLACES = {
    r"^response\.(created|in_progress|queued|completed|incomplete|failed):response|^:(?=.)": "body:",
    r"^body:\.|^body:\[\]\.?": "body:",
    r"^message_start:message\.|^message:": "body:",
    r"^message_delta:(delta\.)?(?=.)": "body:",
    r"(?<=\])\.message\b": ".delta",
}

TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", int: "number", float: "number"}
ENUM_KEY = re.compile(
    r"(?i)(?:.*_)?(?:type|object|role|status|phase|code)|(?:finish|stop|done|block)_?reason|reason|modality|tool_choice"
)
SAME_VALUES = {"length": "stop", "max_tokens": "end_turn", "MAX_TOKENS": "STOP"}
# The caller's own data, and maps whose keys are data.
OPAQUE = re.compile(r"args|arguments|partialArgs|input_schema|parameters|schema|model_info")


def normal(place):
    text = ":".join(place)
    for pattern, replacement in SAME_PLACES.items():
        text = re.sub(pattern, replacement, text)
    return text


def walk(key, value, path, parent):
    """Each value with its key, its path and its parent's path. A list's items are told apart by `type`."""
    yield key, value, path, parent
    if OPAQUE.fullmatch(str(key)) or (isinstance(value, dict) and key == "input"):
        return
    for name, inner in value.items() if isinstance(value, dict) else enumerate(value if type(value) is list else ()):
        tag = inner.get("type") if isinstance(inner, dict) else None
        step = f".{name}" if isinstance(name, str) else f"[{tag if isinstance(tag, str) else ''}]"
        yield from walk(name, inner, (path + step).removeprefix("."), path)


def shapes_of(response):
    """Each shape, with the place that holds it."""
    for event, data, name in framed(response)[1]:
        tag = data.get("type") if isinstance(data, dict) else None
        event = name or event or (tag if isinstance(tag, str) else "")
        for key, value, path, parent in walk("", data, "", ""):
            marks = [f" is {TYPES.get(type(value), 'null')}"]
            if isinstance(value, str) and ENUM_KEY.fullmatch(str(key)) and WORD.fullmatch(value):
                marks.append(f" = {SAME_VALUES.get(value, value)}")
            for mark in marks if event or path else ():
                yield normal((event, path)) + mark, parent and normal((event, parent)), normal((event, path))


@cache
def shapes_in_cases(wire):
    samples = Samples(wire_for(wire))
    rules = [rule for rule in all_rules() if rule.cases and rule.id.startswith(("answer.", "dialect.", "models."))]
    cassettes = [case.cassette for rule in rules for case in cases_of(rule, samples)]
    return {each for cassette in cassettes for exchange in cassette.exchanges for each in shapes_of(exchange.response)}


def uncovered(wire, cases):
    known = shapes_in_cases(wire)
    shapes, places = {shape for shape, _, _ in known}, {place for _, _, place in known} | {""}
    responses = [case["response"] for case in cases if case["kind"] == "generate" and "body" in case["response"]]
    found = (shapes_of(WireResponse(headers=each["headers"], body=each["body"].encode())) for each in responses)
    return {shape for each in found for shape, holder, _ in each if shape not in shapes and holder in places}


@pytest.mark.parametrize("wire", LEFT_OUT)
def test_each_shape_in_the_corpus_is_in_a_case_or_is_left_out_for_a_reason(wire, corpus):
    missing, patterns = uncovered(wire, corpus(wire)), LEFT_OUT[wire].values()
    assert sorted(shape for shape in missing if not any(re.search(each, shape) for each in patterns)) == []
    assert [each for each in patterns if not any(re.search(each, shape) for shape in missing)] == []
