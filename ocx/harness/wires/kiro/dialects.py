"""How Kiro's answers differ. It publishes no protocol, so only what a capture shows counts as the owner's."""

from ocx.harness.kit import CALLS, Dialects, Draft
from ocx.harness.wires.kiro.frames import event, opened

DIALECTS = Dialects()
_dialect = DIALECTS.add


@_dialect("Kiro, by a client's report", "", CALLS)
def input_as_a_growing_object(draft: Draft) -> None:
    """A call's input comes as an object that grows from frame to frame."""
    left = {call.id: call for call in draft.script.calls}
    frames, draft.frames = draft.frames, []
    for frame in frames:
        kind, payload = opened(frame)
        if not ("input" in payload and any(call.id == payload["toolUseId"] for call in draft.script.calls)):
            draft.frames.append(frame)
        elif call := left.pop(payload["toolUseId"], None):
            start = {key: value[:1] for key, value in call.arguments.items() if isinstance(value, str)}
            draft.frames += [event(kind, **payload | {"input": each}) for each in (start, call.arguments)]


@_dialect("Kiro", by_owner=True)
def empty_text_and_a_model_id(draft: Draft) -> None:
    """The first text event is empty, and names the model."""
    draft.frames.insert(1, event("assistantResponseEvent", content="", modelId="auto"))


@_dialect("Kiro", by_owner=True)
def context_share(draft: Draft) -> None:
    """An event after the stop reason says how full the context window is."""
    draft.frames.insert(-1, event("contextUsageEvent", contextUsagePercentage=1.5))
