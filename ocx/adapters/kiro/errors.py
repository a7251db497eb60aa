"""Kiro's error table, for statuses and for exceptions inside a stream alike. The first row that holds wins."""

from ocx.contract.errors import AppError
from ocx.runtime.call import ConnectionFailure, Refusal
from ocx.runtime.errors import Sign

KIRO_ERRORS = (
    Sign(
        "CONTEXT_LENGTH_EXCEEDED",
        (400,),
        ("content_length_exceeds_threshold", "prompt_too_long"),
        ("input is too long",),
    ),
    Sign(
        "QUOTA_EXCEEDED",
        (400, 402, 429),
        ("monthly_request_count", "daily_request_count", "overage_request_limit_exceeded"),
    ),
    Sign("QUOTA_EXCEEDED", codes=("*servicequotaexceededexception",)),
    Sign("SERVER_ERROR", (429, 500), ("insufficient_model_capacity", "model_temporarily_unavailable")),
    Sign("RATE_LIMITED", (400, 429), ("*throttlingexception",)),
    Sign("UNAUTHORIZED", (400, 403), ("*accessdeniedexception", "temporarily_suspended")),
    Sign("MODEL_NOT_FOUND", (400,), ("invalid_model_id",)),
    Sign("INVALID_REQUEST", (400,), ("*validationexception", "*_invalid", "invalid_task_assist_plan")),
    Sign("INVALID_REQUEST", (400,), ("tool_use_result_mismatch", "tool_config_missing", "tool_duplicate")),
)
_WRONG_HOST_STATUSES = (404, 405, 502, 503, 504)
_WRONG_HOST_WORDS = ("unknownoperation", "invalidsignature")


def blames_the_host(error: AppError) -> bool:
    """Whether this is what the runtime host gives in a region that only the older host serves."""
    if not isinstance(error, Refusal):
        return isinstance(error, ConnectionFailure) and not error.sent
    fault = error.fault
    said = "".join([*fault.codes, fault.message or ""]).lower().replace(" ", "")
    named = fault.status in (400, 403) and any(word in said for word in _WRONG_HOST_WORDS)
    return named or fault.status in _WRONG_HOST_STATUSES


def blames_a_signature(refusal: Refusal) -> bool:
    """Whether Kiro could not verify reasoning that was sent back to it."""
    return "thinking_signature_invalid" in "".join([*refusal.fault.codes, refusal.fault.message or ""]).lower()
