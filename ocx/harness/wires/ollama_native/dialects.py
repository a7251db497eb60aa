"""How Ollama's answers differ between its versions."""

from functools import partial

from ocx.harness.kit import CALLS, Dialects, Draft

DIALECTS = Dialects()
_dialect = partial(DIALECTS.add, by_owner=True)


@_dialect("Ollama", "layout", CALLS)
def calls_in_one_record(draft: Draft) -> None:
    """One record has all the calls."""
    if calls := draft.at("message.tool_calls"):
        del draft.frames[-len(calls) : -1]
        draft.frames[-2]["message"]["tool_calls"] = calls


@_dialect("Ollama", "layout", CALLS)
def output_in_the_last_record(draft: Draft) -> None:
    """The record that says `done` has output too."""
    message = draft.frames.pop(-2)["message"]
    draft.frames[-1]["message"] = message


@_dialect("older versions of Ollama", "", CALLS, whole=True)
def calls_without_ids_or_indexes(draft: Draft) -> None:
    """Calls have neither an id nor an index."""
    for call in draft.at("message.tool_calls"):
        del call["id"], call["function"]["index"]
    for expected in draft.expect.calls:
        expected.id = None


@_dialect("Ollama")
def empty_records(draft: Draft) -> None:
    """A record with empty text comes before each of the others."""
    head = {key: draft.frames[0][key] for key in ("model", "created_at")}
    empty = head | {"message": {"role": "assistant", "content": ""}, "done": False}
    draft.frames = [each for frame in draft.frames for each in (empty, frame)]
