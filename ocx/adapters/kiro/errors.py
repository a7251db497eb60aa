"""Kiro's error table, for statuses and for exceptions inside a stream alike. The first row that holds wins."""

from ocx.runtime.faults import Sign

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
    Sign("INVALID_REQUEST", (400,), ("*validationexception", "request_body_invalid", "invalid_task_assist_plan")),
)
WRONG_HOST = Sign("SERVER_ERROR", (400, 403), ("*unknownoperationexception", "*invalidsignatureexception"))
"""With the statuses below, what the runtime host answers in a region that only the older host serves."""
WRONG_HOST_STATUSES = (404, 405, 502, 503, 504)
