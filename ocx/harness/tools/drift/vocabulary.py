"""What the wires leave to the model, as tables.

One recording cannot show that prose before a call is optional, or that `length` is as good a finish as `stop`. These
tables say so. Whatever they do not name is judged by the old recordings alone. Names are listed in full, since a loose
pattern would also fit a name that the provider has changed.

A place is spelled `event:path`, such as `message_delta:usage` or `:choices[].delta`. An object's `type` is
in brackets, as in `:content[tool_use].input`.
"""

import re
from enum import Enum
from functools import lru_cache

_CHAT = r":choices\[\]\.(?:delta|message)"
_RESPONSE = r"(?:^:|^response\.\w+:response\.)"
_cached = lru_cache(maxsize=16384)

ASIDES = frozenset({"reasoning", "signature", "redacted", "citation"})
"""The parts that only accompany an answer's result."""

# Objects that hold whichever parts the model wrote: each key, and its part. Keys with one part are synonyms.
_HOLDERS = {
    _CHAT: {"content": "text", "refusal": "refusal", "annotations": "citation", "executed_tools": "tool"}
    | dict.fromkeys(("tool_calls", "function_call"), "call")
    | dict.fromkeys(("reasoning", "reasoning_content", "reasoning_text"), "reasoning")
    | dict.fromkeys(("reasoning_opaque", "reasoning_encrypted"), "signature")
    | {"audio": "audio", "images": "image"},
    r"^:message": {"content": "text", "thinking": "reasoning", "tool_calls": "call", "images": "image"},  # Ollama
    r"\.content\.parts\[\]": {"text": "text", "functionCall": "call"}
    | {
        key: key
        for key in ("inlineData", "fileData", "executableCode", "codeExecutionResult", "toolCall", "toolResponse")
    },
    r"^contentBlock\w+:(?:delta|start)|^:output\.message\.content\[\]": {  # Bedrock
        "text": "text",
        "toolUse": "call",
        "toolResult": "tool",
        "reasoningContent": "reasoning",
        "citation": "citation",
        "citationsContent": "text",
    },
    r"\.reasoningContent|^reasoningContentEvent:": {"text": "reasoning", "reasoningText": "reasoning"}
    | {"signature": "signature", "redactedContent": "redacted"},
    r"^toolUseEvent:": {"input": "call", "stop": "end of call"},  # Kiro
}
DEVIN_PARTS = {"delta_text": "text", "delta_thinking": "reasoning", "delta_tool_calls": "call"}
DEVIN_PARTS |= {"delta_signature": "signature"}
"""A Devin frame is itself such an object."""

_SERVER_CALLS = r"(?:web_search|file_search|code_interpreter|image_generation|mcp|tool_search|x_search)_call"
_SERVER_RESULTS = r"(?:web_search|web_fetch|(?:bash_|text_editor_)?code_execution|mcp|advisor|tool_search)_tool_result"
# Where the model picks an object's `type`: the types of each part.
_TYPES = {
    r"^:content|^message_start:message(?:\[message\])?\.content|:content_block": {
        "text": "text",
        "call": "tool_use",
        "reasoning": "thinking|redacted_thinking",
        "tool": rf"(?:server|mcp)_tool_use|{_SERVER_RESULTS}|container_upload|compaction|fallback|mcp_tool_listing",
    },
    r"^content_block_delta:delta": {
        "text": "text_delta",
        "reasoning": "thinking_delta",
        "": "input_json_delta|signature_delta|citations_delta|compaction_delta",
    },
    rf"{_RESPONSE}output|:item": {
        "": "message",
        "call": r"(?:function|custom_tool|computer|local_shell|shell|apply_patch)_call|mcp_approval_request",
        "reasoning": "reasoning",
        "tool": rf"{_SERVER_CALLS}|mcp_list_tools|tool_search_output|shell_call_output|compaction|program(?:_output)?",
    },
    r"\[(?:message|reasoning)\]\.(?:content|summary)|:part": {
        "text": "output_text",
        "refusal": "refusal",
        "reasoning": "reasoning_text|summary_text",
    },
    rf"{_CHAT}\.content": {"text": "text", "reasoning": "thinking", "citation": "reference"},
    r"\.reasoning_details": {"reasoning": r"reasoning\.(?:text|summary)", "signature": r"reasoning\.encrypted"},
    r"[:.](?:annotations?|citations?)": {
        "citation": r"(?:url|file|container_file)_citation|file_path|file"
        r"|(?:char|page|content_block|search_result|web_search_result)_location"
    },
    # Which tools the caller offered, and what the provider's own tools did.
    r"[:.]tools|start\.tool(?:Use|Result)|\.iterations|\.applied_edits"
    r"|(?:_call|_call_output|_tool_result|_tool_use|\[tool_use)\]\..*": {"": r".*"},
}

_EVENTS = {
    "text": r"assistantResponseEvent|interaction_update\.text_delta",
    "reasoning": r"reasoningContentEvent|interaction_update\.thinking_delta",
    "call": r"toolUseEvent|exec_server_message\.mcp|interaction_update\.tool_call_(?:started|completed)",
    "": r"content_block_(?:start|delta|stop)|contentBlock(?:Start|Delta|Stop)"
    r"|response\.(?:output_item|content_part|reasoning_summary_part|reasoning_part)\.(?:added|done)"
    r"|response\.(?:output_text|refusal|reasoning_text|reasoning_summary_text|audio|audio\.transcript"
    r"|function_call_arguments|mcp_call_arguments|custom_tool_call_input|code_interpreter_call_code"
    r"|shell_call_command|shell_call_output_content|apply_patch_call_operation_diff)\.(?:delta|done)",
}
OCCASIONAL_EVENTS = re.compile(
    r"output|finish|last chunks|content_block_delta\[citations_delta\]|contentBlockDelta\[citation\]"
    r"|response\.(?:queued|output_text\.annotation\.added|shell_call_command\.added)"
    rf"|response\.(?:{_SERVER_CALLS}|mcp_list_tools)\.(?:in_progress|searching|interpreting|generating|partial_image"
    r"|completed|failed)|(?:codeReference|citation|supplementaryWebLinks|followupPrompt)Event"
    r"|(?:kv_server_message|interaction_query|exec_server_control_message)\b.*|exec_server_message\.(?!mcp$).*"
    r"|interaction_update\.partial_tool_call|.*#\d+"
)
"""Events that an answer may always lack. The first three stand for frames that have no name of their own."""
UNORDERED_EVENTS = re.compile(r"conversation_checkpoint_update|interaction_update\.token_delta")
"""Cursor sends these at any time."""
TURN_ENDS = re.compile(r"conversation_checkpoint_update|interaction_update\.turn_ended|end")
"""What a Cursor turn lacks while the server waits for the results of its calls."""
LAST_EVENTS = re.compile(r"\[DONE\]|message_stop|response\.completed|end|interaction_update\.turn_ended")
"""A client may hang up once it has one of these."""
SAME_EVENTS = {"response.incomplete": "response.completed"}

_FINISHES = {
    r":choices\[\]\.finish_reason": "stop eos tool_calls function_call | length model_length content_filter "
    "insufficient_system_resource",
    r"(?:^:|:delta\.)stop_reason": "end_turn stop_sequence tool_use STOP TOOL_CALLS | max_tokens pause_turn refusal "
    "compaction model_context_window_exceeded server_timeout schema_enforcement_failed INCOMPLETE MAX_TOKENS "
    "CONTENT_FILTER",
    r"\.finishReason|\.blockReason": "STOP | MAX_TOKENS SAFETY RECITATION LANGUAGE OTHER BLOCKLIST PROHIBITED_CONTENT "
    "SPII MALFORMED_FUNCTION_CALL IMAGE_SAFETY IMAGE_PROHIBITED_CONTENT IMAGE_OTHER NO_IMAGE IMAGE_RECITATION "
    "UNEXPECTED_TOOL_CALL TOO_MANY_TOOL_CALLS MALFORMED_RESPONSE MODEL_ARMOR JAILBREAK",
    r"^:done_reason": "stop | length load unload",
    r"^(?:messageStop)?:stopReason": "end_turn stop_sequence tool_use | max_tokens guardrail_intervened "
    "content_filtered malformed_model_output malformed_tool_use model_context_window_exceeded",
    r"^metadataEvent:stopReason": "END_TURN STOP_SEQUENCE TOOL_USE | MAX_TOKENS GUARDRAIL_INTERVENED CONTENT_FILTERED "
    "MALFORMED_MODEL_OUTPUT MALFORMED_TOOL_USE MODEL_CONTEXT_WINDOW_EXCEEDED",
    r"incomplete_details\.reason": "| max_output_tokens max_tokens length content_filter",
}
"""Each place of a finish reason: those of a whole answer, then those of one that was cut short."""
LIMITS = re.compile(r"(?i).*length|max_(?:output_)?tokens|incomplete")
"""The finish reasons of an answer that reached a limit. Any other that is cut short is taken for a filter."""
CALL_FINISHES = frozenset({"tool_calls", "function_call", "tool_use", "TOOL_USE", "TOOL_CALLS"})
_ANY_FINISH = frozenset(" ".join(_FINISHES.values()).replace("|", "").lower().split())
_STATUSES = frozenset(
    {"queued", "validating", "in_progress", "searching", "generating", "interpreting", "calling", "finalizing"}
    | {"completed", "incomplete", "failed", "cancelling", "cancelled", "expired"}
)

ENUM_KEY = re.compile(r"(?:.*_)?(?:type|code|reason)|\w+Reason|object|role|status|\(event name\)")
"""Keys whose values are enumerations, beside the finish reasons."""
CONSTANT_KEYS = frozenset({"type", "object", "role", "(event name)"})
"""Those on which a client branches, so that it cannot handle a new value."""

_WRITTEN = re.compile(
    r"[:.](?:args|arguments|partialArgs|input|parsed|metadata|input_?[sS]chema|parameters(?:JsonSchema)?|schema"
    r"|response_?(?:Json)?[sS]chema|logit_bias|model_info|variables|attributes|headers|env|json|trace"
    r"|structured_?[cC]ontent|structured_output|parsed_arguments)$"
    r"|(?:[fF]unction_?[rR]esponse|toolResponse)\.response$|logprobs\.top_logprobs$"
)
# Cursor's `args` and a request's `input` list are the wire's own.
_NOT_WRITTEN = re.compile(r"_tool_call\.args$|^:input$")

ECHOES = re.compile(
    rf"{_RESPONSE}(tools|tool_choice|text|reasoning|instructions|metadata|user|previous_response_id|conversation|prompt"
    r"|max_output_tokens|max_tool_calls|temperature|top_p|top_logprobs|prompt_cache_key|prompt_cache_retention"
    r"|safety_identifier|truncation|context_management)\b"
)
"""A response repeats these settings of its request."""


class Presence(Enum):
    """When a field must be there, if the old recordings always had it."""

    FIXED = "whatever the model did"
    VARYING = "if the model did the same as in an old answer"
    FREE = "never"


_FREE = re.compile(
    # What comes only with a cache hit, thinking, a source or one of the provider's own tools.
    r"[:.](?:cachedContentTokenCount|cacheTokensDetails|cache(?:Read|Write)InputToken\w+|thoughtsTokenCount"
    r"|thoughtSignature|extra_content|delta_signature_type|citations|citationMetadata|groundingMetadata"
    r"|urlContextMetadata|search_results|toolUsePromptToken\w+|server_tool_use(?:_details)?|serverToolUsage"
    r"|server_side_tool_usage_details|iterations|container|promptFeedback|avgLogprobs|logprobsResult)$"
    r"|^(?:metadata)?:trace$|_call\]\.(?:error|results|outputs?)$"
    r"|(?:(?<!usage)Metadata|_call\]\.(?:action|results|outputs?)(?:\[\w*\])?|_filter_results|logprobsResult)\..+"
    # What depends on where the fragments of a call or a thought happen to fall.
    r"|[:.](?:willContinue|partialArgs|arguments_json|args_text_delta|truncated)$|\.content\[thinking\]\.closed$"
    r"|\.reasoning_details\[[^]]*\]\.(?:text|signature)$|:choices\[\]\.(?:stop_reason|matched_stop)$"
    # What protobuf leaves out when it is zero or empty.
    r"|\.startIndex$|(?:^:usage\.|turn_ended:)cache_(?:read|write)_tokens$|turn_ended:reasoning_tokens$"
    r"|^exec_server_message\.mcp:(?:id|args)$|_tool_call\.args\.args$"
    # What Cursor's own tools do, and its state.
    r"|^(?:exec_server_message\.(?!mcp:)|kv_server_message|interaction_query)|tool_call\.(?!mcp_tool_call\.)\w+_tool_call"
    r"|^conversation_checkpoint_update:(?!token_details)"
)
_VARYING = re.compile(
    r"[:.](?:stop_sequence|stop_details|incomplete_details|completed_at|finishMessage|safetyRatings|thought"
    r"|candidatesTokenCount|candidatesTokensDetails|completion_tokens_details|reasoning_details"
    r"|content_filter_results|output_tokens_details|native_finish_reason)$"
    rf"|{_CHAT}\.channel$|:choices\[\]\.logprobs(?:\.\w+)?$|^:(?:thinking|output_text|logprobs)$"
    r"|\[reasoning\]\.content$"
)
_WHEN_CUT = {
    "limit": re.compile(r"[:.]candidates\[\]\.content\.(?:parts|role)$"),
    "filter": re.compile(r"[:.]candidates(?:\[\]\.content(?:\.parts|\.role)?)?$|:choices\[\]\.message$"),
}
_FREE_MIDWAY = re.compile(r"\.candidatesToken\w+$")
_NULLABLE = re.compile(
    rf"{_CHAT}\.\w+$|:choices\[\]\.(?:logprobs(?:\.\w+)?|stop_reason|matched_stop|native_finish_reason)$"
    r"|[:.](?:stop_sequence|stop_details|incomplete_details|completed_at|container|citations|server_tool_use"
    r"|completion_tokens_details|output_tokens_details|error)$|_tool_result\]\.|_call\]\."
)
ANY_TYPE = re.compile(r"_tool_result\]\.content$|:choices\[\]\.(?:stop_reason|matched_stop)$")
"""Fields whose type says how a turn or a tool ended."""


@_cached
def parts_held(place: str) -> dict[str, str]:
    """For an object that holds whichever parts the model wrote, the part under each key. Otherwise empty."""
    return next((keys for pattern, keys in _HOLDERS.items() if re.search(f"(?:{pattern})$", place)), {})


@_cached
def part_of_type(place: str, tag: str) -> str | None:
    """The part that an object of this `type` is, which may be empty. None unless the model picks that type there."""
    tables = (table for pattern, table in _TYPES.items() if re.search(f"(?:{pattern})$", place))
    return next((part for table in tables for part, tags in table.items() if re.fullmatch(tags, tag)), None)


@_cached
def part_of_event(event: str) -> str | None:
    """The part that an event carries, which may be empty. None unless the event depends on what the model wrote."""
    return next((part for part, events in _EVENTS.items() if re.fullmatch(events, event)), None)


@_cached
def finishes_at(place: str) -> dict[str, bool]:
    """If this field is a finish reason: each known value, and whether it cuts the answer short."""
    for pattern, words in _FINISHES.items():
        if re.search(f"(?:{pattern})$", place):
            whole, cut = words.split("|")
            return dict.fromkeys(whole.split(), False) | dict.fromkeys(cut.split(), True)
    return {}


def known_values(key: str, before: set[str]) -> frozenset[str]:
    """If the old values show the key to be a status, or another wire's finish reason: all such words, in lower case."""
    words = _STATUSES if key == "status" else _ANY_FINISH if key.lower().endswith("reason") else frozenset()
    return words if any(value.lower() in words for value in before) else frozenset()


@_cached
def is_written(place: str) -> bool:
    """Whether the model or the caller chose the keys inside this field."""
    return bool(_WRITTEN.search(place) and not _NOT_WRITTEN.search(place))


@_cached
def presence(holder: str, key: str, *, cut: str = "", midway: bool = False) -> Presence:
    """When the field must be there. `cut` is what cut the answer short, and `midway` is for a chunk before its end."""
    place = field_at(holder, key)
    if _FREE.search(place) or (midway and _FREE_MIDWAY.search(place)):
        return Presence.FREE
    is_part = key in DEVIN_PARTS or (key in parts_held(holder) and place != ":message.content")  # Ollama's stays.
    varies = is_part or _VARYING.search(place) or (cut and not midway and _WHEN_CUT[cut].search(place))
    return Presence.VARYING if varies else Presence.FIXED


def may_be_null(place: str) -> bool:
    """Whether a field that is not FIXED may be null where the model wrote nothing for it."""
    return bool(_NULLABLE.search(place))


def field_at(holder: str, key: str) -> str:
    """The place of an object's field."""
    return f"{holder}{key}" if holder.endswith(":") else f"{holder}.{key}"
