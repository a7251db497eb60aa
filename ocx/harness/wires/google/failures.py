"""How Gemini reports an error, or an answer that it ended early."""

from functools import partial

from ocx.contract.events import Finish
from ocx.harness.kit import Dialect, Dialects, Draft, Expect, Json

FAILURES = Dialects()


def _exhausted(message: str) -> Json:
    return {"error": {"code": 429, "message": message, "status": "RESOURCE_EXHAUSTED"}}


def _finish_as(reason: str, finish: Finish, draft: Draft) -> None:
    draft.at("candidates")[-1].update(finishReason=reason, finishMessage="The answer was ended.")
    draft.expect.finish = finish


_REASONS: dict[str, Finish] = {
    **dict.fromkeys(("PROHIBITED_CONTENT", "BLOCKLIST", "SPII", "IMAGE_SAFETY"), "content_filter"),
    **dict.fromkeys(("OTHER", "UNEXPECTED_TOOL_CALL", "TOO_MANY_TOOL_CALLS"), "incomplete"),
}
for _reason, _finish in _REASONS.items():
    _name, _trigger = f"finish-{_reason.lower().replace('_', '-')}", "the finish reason is one of Gemini's rarer ones"
    FAILURES.append(Dialect(_name, _trigger, "Gemini", partial(_finish_as, _reason, _finish), _finish != "incomplete"))

_NO_ALLOWANCE = "You exceeded your current quota. Quota exceeded for metric: free_tier_requests, limit: 0"
_BUSY = "Resource has been exhausted (e.g. check quota)."
FAILURES.add_refusal("quota-of-zero", "AI Studio", 429, _exhausted(_NO_ALLOWANCE), "QUOTA_EXCEEDED", by_owner=True)
FAILURES.add_refusal("rate-limit-that-says-quota", "Gemini", 429, _exhausted(_BUSY), "RATE_LIMITED", by_owner=True)
FAILURES.add_refusal("rate-limit-in-a-list", "Vertex AI", 429, [_exhausted(_BUSY)], "RATE_LIMITED", by_owner=True)


@FAILURES.add("Vertex AI", by_owner=True, whole=True)
def prompt_blocked_by_model_armor(draft: Draft) -> None:
    """The prompt is blocked, so the answer has no candidates."""
    draft.frames = [{"promptFeedback": {"blockReason": "MODEL_ARMOR", "blockReasonMessage": "Blocked."}}]
    draft.expect = Expect("", finish="content_filter")


@FAILURES.add("Gemini", by_owner=True, whole=True)
def malformed_call_after_text(draft: Draft) -> None:
    """The finish reason `MALFORMED_FUNCTION_CALL` follows some text."""
    draft.at("candidates")[-1]["finishReason"] = "MALFORMED_FUNCTION_CALL"
    draft.expect_error()
