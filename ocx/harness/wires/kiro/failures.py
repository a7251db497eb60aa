"""How Kiro reports an error, beyond the forms that its cassettes have."""

from ocx.harness.kit import Dialects, Draft
from ocx.harness.wires.kiro.frames import event

FAILURES = Dialects()
FAILURES.add_refusal("overflow-in-words", "Kiro", 400, {"message": "Input is too long."}, "CONTEXT_LENGTH_EXCEEDED")
FAILURES.add_refusal(
    "quota-for-a-day", "Kiro", 429, {"message": "Limit reached.", "reason": "DAILY_REQUEST_COUNT"}, "QUOTA_EXCEEDED"
)


@FAILURES.add("Kiro")
def invalid_state_after_text(draft: Draft) -> None:
    """An `invalidStateEvent` takes the place of the stop reason."""
    draft.frames[-2:] = [event("invalidStateEvent", reason="INVALID_TASK_ASSIST_PLAN", message="No plan.")]
    draft.expect_error()


@FAILURES.add("Kiro, by a client's report")
def context_window_after_text(draft: Draft) -> None:
    """The stop reason says that the context window is full."""
    draft.frames[-2] = event("metadataEvent", stopReason="MODEL_CONTEXT_WINDOW_EXCEEDED")
    draft.expect_error("CONTEXT_LENGTH_EXCEEDED")
