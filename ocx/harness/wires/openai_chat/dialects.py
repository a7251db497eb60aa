"""How servers of Chat Completions differ. Those that move things between chunks come first."""

import json
from copy import deepcopy
from itertools import zip_longest

from ocx.harness.kit import CALLS, REASONING, Dialects, Draft, Json
from ocx.harness.wires.sse_dialects import SSE_DIALECTS

DIALECTS = Dialects()
_dialect = DIALECTS.add


def _said(draft: Draft) -> list[Json]:
    return draft.at("choices.delta") + draft.at("choices.message")


def _fragments(draft: Draft) -> list[Json]:
    return draft.at("choices.delta.tool_calls")


def _later_fragments(draft: Draft) -> list[tuple[Json, Json]]:
    """Each fragment that continues a call, with the fragment that opened it."""
    first: dict[int, Json] = {}
    pairs = [(each, first.setdefault(each["index"], each)) for each in _fragments(draft)]
    return [(each, opener) for each, opener in pairs if each is not opener]


def _chunks_with(draft: Draft, field: str) -> list[Json]:
    return [each for each in draft.at() if any(choice["delta"].get(field) for choice in each["choices"])]


def _finish_chunk(draft: Draft) -> Json:
    return next(each for each in draft.at() if any(choice.get("finish_reason") for choice in each["choices"]))


def _place(draft: Draft, chunk: Json) -> int:
    return next(index for index, each in enumerate(draft.frames) if each is chunk)


def _drop(draft: Draft, chunks: list[Json]) -> None:
    draft.frames = [frame for frame in draft.frames if not any(frame is each for each in chunks)]


def _take_usage(draft: Draft) -> Json:
    [chunk] = [each for each in draft.at() if each.get("usage")]
    _drop(draft, [chunk])
    return dict(chunk["usage"])


def _rename_reasoning(draft: Draft, *names: str) -> None:
    for said in _said(draft):
        if text := said.pop("reasoning_content", None):
            said |= dict.fromkeys(names, text)


# What shares a chunk.


@_dialect("Groq, xAI, Mistral and Ollama", "layout", CALLS)
def whole_calls(draft: Draft) -> None:
    """Each call comes whole in one chunk."""
    for fragment, opener in _later_fragments(draft):
        opener["function"]["arguments"] += fragment["function"]["arguments"]
    chunks = _chunks_with(draft, "tool_calls")
    _drop(draft, [each for each in chunks if "id" not in each["choices"][0]["delta"]["tool_calls"][0]])


@_dialect("Mistral", "layout finish", CALLS)
def calls_in_the_finish_chunk(draft: Draft) -> None:
    """All calls come whole in the chunk that has the finish reason."""
    whole_calls(draft)
    if calls := _fragments(draft):
        _drop(draft, _chunks_with(draft, "tool_calls"))
        _finish_chunk(draft)["choices"][0]["delta"] = {"content": "", "tool_calls": calls}


@_dialect("llama.cpp", "layout", CALLS)
def arguments_beside_the_name(draft: Draft) -> None:
    """The fragment that names a call also holds the start of its arguments."""
    for fragment, opener in _later_fragments(draft):
        if not opener["function"]["arguments"]:
            opener["function"]["arguments"], fragment["function"]["arguments"] = fragment["function"]["arguments"], ""


@_dialect("OpenAI, whose protocol ties a fragment to its call by index alone", "layout index", CALLS, by_owner=True)
def calls_interleaved(draft: Draft) -> None:
    """The fragments of several calls alternate."""
    by_call: dict[int, list[Json]] = {}
    for fragment in _fragments(draft):
        by_call.setdefault(fragment["index"], []).append(fragment)
    mixed = [each for row in zip_longest(*by_call.values()) for each in row if each]
    for chunk, fragment in zip(_chunks_with(draft, "tool_calls"), mixed, strict=True):
        chunk["choices"][0]["delta"]["tool_calls"] = [fragment]


@_dialect("Mistral and vLLM", "layout finish")
def text_in_the_finish_chunk(draft: Draft) -> None:
    """The last text comes in the chunk that has the finish reason."""
    for last in _chunks_with(draft, "content")[-1:]:
        _drop(draft, [last])
        _finish_chunk(draft)["choices"][0]["delta"] = last["choices"][0]["delta"]


# The fields of a call's fragments.


@_dialect("Alibaba's DashScope", "id", CALLS)
def later_ids_blank(draft: Draft) -> None:
    """A call's later fragments have an empty id."""
    for fragment, _ in _later_fragments(draft):
        fragment |= {"id": "", "type": "function"}


@_dialect("Mistral", "name", CALLS)
def later_names_blank(draft: Draft) -> None:
    """A call's later fragments have an empty name."""
    for fragment, _ in _later_fragments(draft):
        fragment["function"]["name"] = ""


@_dialect("DashScope for the id, and Mistral for the name", "id name", CALLS)
def later_ids_and_names_blank(draft: Draft) -> None:
    """A call's later fragments have an empty id and an empty name."""
    later_ids_blank(draft)
    later_names_blank(draft)


@_dialect("Venice", "id name", CALLS)
def later_ids_and_names_null(draft: Draft) -> None:
    """A call's later fragments have null for the id and the name."""
    for fragment, _ in _later_fragments(draft):
        fragment |= {"id": None, "type": "function"}
        fragment["function"]["name"] = None


@_dialect("mlx-openai-server", "id", CALLS)
def ids_repeated(draft: Draft) -> None:
    """Every fragment of a call repeats its id."""
    for fragment, opener in _later_fragments(draft):
        fragment["id"] = opener["id"]


@_dialect("MiniMax on NVIDIA NIM", "name index", CALLS)
def names_repeated(draft: Draft) -> None:
    """Every fragment of a call repeats its name."""
    for fragment, opener in _later_fragments(draft):
        fragment["function"]["name"] = opener["function"]["name"]


@_dialect("Poolside and LM Studio", "id name index", CALLS)
def ids_change(draft: Draft) -> None:
    """A call's later fragments have another id than its first."""
    for fragment, opener in _later_fragments(draft):
        fragment["id"] = f"later_{opener['index']}"
    for call in draft.expect.calls:
        call.id = None


@_dialect("Gemini's compatible endpoint", "id name index", CALLS, whole=True)
def ids_blank(draft: Draft) -> None:
    """Every call has an empty id."""
    for call in _fragments(draft) + draft.at("choices.message.tool_calls"):
        if "id" in call:
            call["id"] = ""
    for expected in draft.expect.calls:
        expected.id = None


@_dialect("GLM", "layout id name", CALLS, whole=True)
def arguments_as_an_object(draft: Draft) -> None:
    """A call's arguments are an object, and not JSON text."""
    if draft.streamed:
        whole_calls(draft)
    for function in draft.at("choices.delta.tool_calls.function") + draft.at("choices.message.tool_calls.function"):
        function["arguments"] = json.loads(function["arguments"])


@_dialect("Mistral", "", CALLS, whole=True)
def calls_without_a_type(draft: Draft) -> None:
    """A call has no `type`."""
    for call in _fragments(draft) + draft.at("choices.message.tool_calls"):
        call.pop("type", None)


@_dialect("Gemini's compatible endpoint and Mistral", "index", CALLS)
def indexes_missing(draft: Draft) -> None:
    """The fragments of calls have no index."""
    for fragment in _fragments(draft):
        del fragment["index"]


@_dialect("Ollama", "index", CALLS)
def indexes_all_zero(draft: Draft) -> None:
    """Every call has the index 0."""
    for fragment in _fragments(draft):
        fragment["index"] = 0


@_dialect("GitHub Copilot, for Claude", "index", CALLS)
def indexes_from_one(draft: Draft) -> None:
    """The indexes of calls start at 1."""
    for fragment in _fragments(draft):
        fragment["index"] += 1


@_dialect("gateways that pass on the index of Claude's content block, such as CLIProxyAPI", "index", CALLS)
def indexes_with_gaps(draft: Draft) -> None:
    """The indexes of calls have gaps."""
    for fragment in _fragments(draft):
        fragment["index"] *= 2


@_dialect("GLM and Bedrock Access Gateway", "index", CALLS)
def indexes_from_minus_one(draft: Draft) -> None:
    """The first call has the index -1."""
    for fragment in _fragments(draft):
        fragment["index"] -= 1


# The names and shapes of reasoning and text.


@_dialect("Groq, Ollama and vLLM", "reasoning", REASONING, whole=True)
def reasoning_field(draft: Draft) -> None:
    """Reasoning comes in the field `reasoning`."""
    _rename_reasoning(draft, "reasoning")


@_dialect("Chutes", "reasoning", REASONING, whole=True)
def reasoning_in_both_fields(draft: Draft) -> None:
    """The same reasoning comes in both `reasoning` and `reasoning_content`."""
    _rename_reasoning(draft, "reasoning", "reasoning_content")


@_dialect("GitHub Copilot", "reasoning", REASONING, whole=True)
def reasoning_text_field(draft: Draft) -> None:
    """Reasoning comes in the field `reasoning_text`."""
    _rename_reasoning(draft, "reasoning_text")


@_dialect("Snowflake", "reasoning", REASONING, whole=True)
def reasoning_details_alone(draft: Draft) -> None:
    """Reasoning comes only in `reasoning_details`."""
    reasoning_beside_details(draft)
    for said in _said(draft):
        said.pop("reasoning", None)


@_dialect("OpenRouter and Doubleword", "reasoning", REASONING, whole=True)
def reasoning_beside_details(draft: Draft) -> None:
    """The same reasoning comes in both `reasoning` and `reasoning_details`."""
    for said in _said(draft):
        text = said.pop("reasoning_content", None)
        detail = {"type": "reasoning.text", "text": text, "format": "unknown", "index": 0}
        said |= {"reasoning": text, "reasoning_details": [detail] if text else []}


@_dialect("Mistral", "reasoning content", REASONING, whole=True)
def reasoning_as_typed_parts(draft: Draft) -> None:
    """The field `content` is a list of thinking and text parts."""
    for said in _said(draft):
        if thought := said.pop("reasoning_content", None):
            text = [{"type": "text", "text": said["content"]}] if said.get("content") else []
            said["content"] = [{"type": "thinking", "thinking": [{"type": "text", "text": thought}]}, *text]


@_dialect("Mistral", "reasoning content", whole=True)
def text_as_typed_parts(draft: Draft) -> None:
    """The field `content` is a list of text parts."""
    for said in _said(draft):
        if said.get("content"):
            said["content"] = [{"type": "text", "text": said["content"]}]


@_dialect("Perplexity", "content")
def message_beside_the_delta(draft: Draft) -> None:
    """Each chunk has the whole text so far in `message`, beside its delta."""
    so_far = ""
    for choice in draft.at("choices"):
        so_far += choice["delta"].get("content") or ""
        choice["message"] = {"role": "assistant", "content": so_far}


@_dialect("OpenRouter, Perplexity, Ollama and GLM")
def role_repeated(draft: Draft) -> None:
    """Every delta repeats the role."""
    for said in _said(draft):
        said["role"] = "assistant"


@_dialect("DeepSeek, Venice and SGLang", "empty", REASONING, whole=True)
def unused_fields_null(draft: Draft) -> None:
    """A message's unused fields are there, as null."""
    for said in _said(draft):
        unused = ("role", "content", "reasoning_content", "tool_calls", "function_call", "audio", "annotations")
        said |= dict.fromkeys(unused) | said


@_dialect("DeepSeek, Snowflake and Foundry Local", "empty", REASONING, whole=True)
def unused_fields_empty(draft: Draft) -> None:
    """A message's unused fields are there, as empty text or an empty list."""
    for said in _said(draft):
        said |= {"content": "", "reasoning_content": "", "refusal": "", "tool_calls": []} | said


@_dialect("Snowflake", "empty", CALLS, whole=True)
def unused_fields_blank_objects(draft: Draft) -> None:
    """A message's unused fields are objects with empty text, such as a `function_call` with no name."""
    for said in _said(draft):
        said["function_call"] = {"name": "", "arguments": ""}
        said["audio"] = {"id": "", "data": "", "transcript": "", "expires_at": 0}
        for call in said.get("tool_calls", ()):
            call["custom"] = {"name": "", "input": ""}


@_dialect("OpenRouter", "empty", CALLS)
def empty_text_beside_calls(draft: Draft) -> None:
    """A delta with a fragment of a call has empty text too."""
    for said in _said(draft):
        said.setdefault("content", "")


# Usage.


@_dialect("OpenAI", "counts", by_owner=True, whole=True)
def usage_breakdown(draft: Draft) -> None:
    """Usage says how many of its tokens were cached, and how many were reasoning."""
    cached, reasoning = draft.script.input_tokens // 2, draft.script.output_tokens // 3
    for usage in draft.at("usage"):
        usage["prompt_tokens_details"] = {"cached_tokens": cached, "audio_tokens": 0}
        usage["completion_tokens_details"] = {"reasoning_tokens": reasoning, "audio_tokens": 0}
    draft.expect_usage(cachedInputTokens=cached, reasoningTokens=reasoning, cacheWriteTokens=0)


@_dialect("DeepSeek", "counts", whole=True)
def usage_cache_hits(draft: Draft) -> None:
    """Usage counts cache hits and misses in fields of its own."""
    hits = draft.script.input_tokens // 2
    for usage in draft.at("usage"):
        usage |= {"prompt_cache_hit_tokens": hits, "prompt_cache_miss_tokens": usage["prompt_tokens"] - hits}
    draft.expect_usage(cachedInputTokens=hits)


@_dialect("Doubleword and Venice", "counts", whole=True)
def usage_cached_in_two_fields(draft: Draft) -> None:
    """Usage gives the cached tokens under both OpenAI's name and Anthropic's."""
    usage_breakdown(draft)
    for usage in draft.at("usage"):
        usage |= {"cache_read_input_tokens": draft.script.input_tokens // 2, "cache_creation_input_tokens": 0}


@_dialect("OpenRouter", "counts", whole=True)
def usage_cache_writes(draft: Draft) -> None:
    """Usage says how many of the prompt's tokens were written to the cache."""
    written = draft.script.input_tokens // 2
    for usage in draft.at("usage"):
        usage["prompt_tokens_details"] = {"cached_tokens": 0, "cache_write_tokens": written}
    draft.expect_usage(cacheWriteTokens=written)


@_dialect("xAI", "counts", whole=True)
def usage_reasoning_apart(draft: Draft) -> None:
    """Reasoning tokens are counted in the total, but not in `completion_tokens`."""
    usage_breakdown(draft)
    for usage in draft.at("usage"):
        usage["completion_tokens"] -= usage["completion_tokens_details"]["reasoning_tokens"]


@_dialect("Hugging Face's router", "counts", whole=True)
def usage_breakdown_null(draft: Draft) -> None:
    """The breakdowns of usage are null."""
    for usage in draft.at("usage"):
        usage |= {"prompt_tokens_details": None, "completion_tokens_details": None}


@_dialect("DeepSeek, Mistral, GLM and GitHub Copilot", "usage")
def usage_in_the_finish_chunk(draft: Draft) -> None:
    """Usage comes in the chunk that has the finish reason."""
    _finish_chunk(draft)["usage"] = _take_usage(draft)


@_dialect("OpenRouter", "usage")
def usage_beside_an_empty_choice(draft: Draft) -> None:
    """Usage comes after the finish reason, beside a choice whose finish reason is null again."""
    for chunk in draft.at():
        if chunk.get("usage"):
            chunk["choices"] = [{"index": 0, "delta": {"role": "assistant", "content": ""}, "finish_reason": None}]


@_dialect("Perplexity, and vLLM and SGLang when so configured", "usage counts")
def usage_running_totals(draft: Draft) -> None:
    """Every chunk has the usage so far."""
    prompt = draft.script.input_tokens
    for number, chunk in enumerate(draft.at()):
        made = min(number, draft.script.output_tokens)
        chunk.setdefault("usage", {"prompt_tokens": prompt, "completion_tokens": made, "total_tokens": prompt + made})


@_dialect("Groq", "usage")
def usage_in_a_vendor_field(draft: Draft) -> None:
    """Usage comes only in the field `x_groq`."""
    _finish_chunk(draft)["x_groq"] = {"id": "req_1", "usage": _take_usage(draft)}


@_dialect("Groq", "usage")
def usage_twice(draft: Draft) -> None:
    """The same usage comes in the finish chunk and in a chunk after it."""
    [usage] = draft.at("usage")
    _finish_chunk(draft)["usage"] = dict(usage)


@_dialect("OpenAI, unless usage is asked for", "usage counts", by_owner=True)
def usage_missing(draft: Draft) -> None:
    """No chunk has usage."""
    _take_usage(draft)
    draft.expect.usage = None


# Endings.


@_dialect("OpenAI, when the request names the tool, and Gemini", "finish", CALLS, by_owner=True, whole=True)
def calls_finish_as_stop(draft: Draft) -> None:
    """An answer with calls has the finish reason `stop`."""
    for choice in draft.at("choices"):
        if choice.get("finish_reason") == "tool_calls":
            choice["finish_reason"] = "stop"


@_dialect("OpenRouter and Doubleword", "finish usage", CALLS)
def finish_twice(draft: Draft) -> None:
    """The finish reason comes twice."""
    chunk = _finish_chunk(draft)
    draft.frames.insert(_place(draft, chunk), deepcopy(chunk))


@_dialect("Together", "finish", whole=True)
def finish_eos(draft: Draft) -> None:
    """A whole answer has the finish reason `eos`."""
    for choice in draft.at("choices"):
        if choice.get("finish_reason") == "stop":
            choice["finish_reason"] = "eos"


@_dialect("Snowflake", "finish sentinel")
def finish_missing(draft: Draft) -> None:
    """No chunk has a finish reason, and `[DONE]` alone ends the answer."""
    if draft.script.finish in ("stop", "tool_calls"):
        _finish_chunk(draft)["choices"][0]["finish_reason"] = None


@_dialect("xAI, GLM, Perplexity and GitHub Copilot")
def finish_left_out_until_the_end(draft: Draft) -> None:
    """Only the last choice has the field `finish_reason`."""
    for choice in draft.at("choices"):
        if not choice["finish_reason"]:
            del choice["finish_reason"]


@_dialect("GPUStack", "sentinel")
def sentinel_missing(draft: Draft) -> None:
    """The stream ends without `[DONE]`."""
    draft.frames.pop()


# Chunks and fields that say nothing of the answer.


@_dialect("OpenAI", by_owner=True, whole=True)
def owners_other_fields(draft: Draft) -> None:
    """Chunks have padding, a service tier, and null for usage, log probabilities and the refusal."""
    for chunk in draft.at():
        chunk |= {"usage": None, "service_tier": "default", "system_fingerprint": None, "obfuscation": "x7"} | chunk
    for choice in draft.at("choices"):
        choice["logprobs"] = None
    _said(draft)[0]["refusal"] = None
    for message in draft.at("choices.message") if not draft.streamed else ():
        message["annotations"] = []


@_dialect("OpenRouter, Perplexity, vLLM and llama.cpp", whole=True)
def vendors_other_fields(draft: Draft) -> None:
    """Chunks and choices have fields that OpenAI does not define."""
    for chunk in draft.at():
        chunk |= {"provider": "A", "citations": ["https://example.com/"], "timings": {"predicted_ms": 1.5}}
    for choice in draft.at("choices"):
        choice |= {"native_finish_reason": choice.get("finish_reason") and "completed", "stop_reason": None}
    for usage in draft.at("usage"):
        usage["cost"] = 0.0004


@_dialect("Groq", whole=True)
def executed_tools(draft: Draft) -> None:
    """The message lists tools that the server ran, with their arguments."""
    _said(draft)[0]["executed_tools"] = [{"index": 0, "type": "search", "arguments": '{"q":1}', "output": "Found."}]


@_dialect("OpenRouter", whole=True)
def citations(draft: Draft) -> None:
    """The message has a citation, which quotes its source."""
    source = {"url": "https://example.com/", "title": "A", "content": "A quote.", "start_index": 0, "end_index": 0}
    _said(draft)[0]["annotations"] = [{"type": "url_citation", "url_citation": source}]


@_dialect("Groq, Perplexity and GitHub Copilot")
def chunk_ids_change(draft: Draft) -> None:
    """The chunks of one answer have different ids."""
    for number, chunk in enumerate(draft.at()):
        chunk["id"] = f"chatcmpl-{number}"


@_dialect("Azure and GitHub Copilot")
def first_chunk_without_choices(draft: Draft) -> None:
    """The first chunk has an empty list of choices."""
    results = [{"prompt_index": 0, "content_filter_results": {}}]
    head = {"id": "", "object": "", "created": 0, "model": ""}
    draft.frames.insert(0, head | {"choices": [], "prompt_filter_results": results})


DIALECTS += SSE_DIALECTS
