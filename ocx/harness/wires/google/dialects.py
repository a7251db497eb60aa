"""How Gemini's answers differ between models, and between AI Studio and Vertex AI. Both are the owner's."""

from functools import partial

from ocx.harness.kit import CALLS, REASONING, Dialects, Draft, Json
from ocx.harness.wires.sse_dialects import SSE_DIALECTS

DIALECTS = Dialects()
_dialect = partial(DIALECTS.add, by_owner=True)
_SIGNATURE = "c2lnbmVkIGJ5IGEgZGlhbGVjdCwgYW5kIG9wYXF1ZQ=="


def _parts(draft: Draft) -> list[Json]:
    return draft.at("candidates.content.parts")


def _end_with(draft: Draft, count: int) -> None:
    """Move the parts of the last chunks into the one that has the finish reason."""
    draft.at("candidates.content")[-1]["parts"] = _parts(draft)[-1 - count : -1]
    del draft.frames[-1 - count : -1]


@_dialect("AI Studio and Vertex AI", "layout")
def text_in_the_finish_chunk(draft: Draft) -> None:
    """The last part comes in the chunk that has the finish reason."""
    _end_with(draft, 1)


@_dialect("AI Studio and Vertex AI", "layout", CALLS)
def all_in_one_chunk(draft: Draft) -> None:
    """One chunk has every part and the finish reason."""
    _end_with(draft, len(draft.frames) - 1)


@_dialect("AI Studio and Vertex AI", "layout")
def finish_without_parts(draft: Draft) -> None:
    """The chunk with the finish reason has content without parts."""
    del draft.at("candidates.content")[-1]["parts"]


@_dialect("Gemini 2.5 and 3", whole=True)
def signature_beside_text(draft: Draft) -> None:
    """A part of the answer's text has a thought signature."""
    for part in [each for each in _parts(draft) if each.get("text") and not each.get("thought")][:1]:
        part["thoughtSignature"] = _SIGNATURE


@_dialect("Gemini 3", "", CALLS, whole=True)
def signature_on_the_first_call(draft: Draft) -> None:
    """Only the first of several calls has a thought signature."""
    for part in [each for each in _parts(draft) if "functionCall" in each][:1]:
        part["thoughtSignature"] = _SIGNATURE


@_dialect("Gemini 3", "", CALLS, whole=True)
def calls_with_ids(draft: Draft) -> None:
    """Calls have ids."""
    for call, scripted in zip(draft.at("candidates.content.parts.functionCall"), draft.script.calls, strict=True):
        call["id"] = scripted.id


@_dialect("AI Studio", "", REASONING)
def usage_running_totals(draft: Draft) -> None:
    """Every chunk has the output's counts so far."""
    *early, last = draft.at("usageMetadata")
    for number, usage in enumerate(early, 1):
        usage["candidatesTokenCount"] = min(number, last["candidatesTokenCount"])
        usage["totalTokenCount"] += usage["candidatesTokenCount"]


@_dialect("Vertex AI")
def usage_without_counts_until_the_end(draft: Draft) -> None:
    """The usage of every chunk but the last has no counts."""
    for chunk in draft.frames[:-1]:
        chunk["usageMetadata"] = {"trafficType": "ON_DEMAND"}


@_dialect("AI Studio and Vertex AI", whole=True)
def usage_with_a_cache(draft: Draft) -> None:
    """Usage says how many of the prompt's tokens were cached."""
    cached, usage = draft.script.input_tokens // 2, draft.at("usageMetadata")[-1]
    usage["cachedContentTokenCount"] = cached
    usage["cacheTokensDetails"] = [{"modality": "TEXT", "tokenCount": cached}]
    usage["promptTokensDetails"] = [{"modality": "TEXT", "tokenCount": draft.script.input_tokens}]
    draft.expect_usage(cachedInputTokens=cached)


@_dialect("AI Studio and Vertex AI", whole=True)
def usage_of_server_tools(draft: Draft) -> None:
    """The total counts the prompts of tools that the server ran, which are no output."""
    usage = draft.at("usageMetadata")[-1]
    usage["toolUsePromptTokenCount"] = 50
    usage["totalTokenCount"] += 50
    # Clients differ on whether they are input.
    draft.expect.usage = {name: count for name, count in (draft.expect.usage or {}).items() if name != "inputTokens"}


@_dialect("Vertex AI", whole=True)
def candidates_without_an_index(draft: Draft) -> None:
    """A candidate has no index."""
    for candidate in draft.at("candidates"):
        del candidate["index"]


@_dialect("AI Studio and Vertex AI", whole=True)
def ratings_and_grounding(draft: Draft) -> None:
    """The answer has safety ratings that block nothing, and sources."""
    ratings = [{"category": "HARM_CATEGORY_HARASSMENT", "probability": "NEGLIGIBLE"}]
    draft.frames[0]["promptFeedback"] = {"safetyRatings": ratings}
    sources = {"webSearchQueries": ["q"], "groundingChunks": [{"web": {"uri": "https://example.com/", "title": "A"}}]}
    draft.at("candidates")[-1].update(safetyRatings=ratings, groundingMetadata=sources, avgLogprobs=-0.2)


@_dialect("AI Studio", whole=True)
def server_tool(draft: Draft) -> None:
    """The answer opens with a search that the server ran."""
    use = {"id": "s1", "toolType": "GOOGLE_SEARCH_WEB"}
    parts = [{"toolCall": use | {"args": {"queries": ["q"]}}}, {"toolResponse": use | {"response": {}}}]
    draft.at("candidates.content")[0]["parts"][:0] = parts


DIALECTS += SSE_DIALECTS
