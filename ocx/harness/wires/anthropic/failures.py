"""How servers of the Messages wire report an error, or an answer that they ended early."""

from ocx.contract.errors import ErrorCode
from ocx.harness.kit import Dialects, Draft, Json
from ocx.harness.wires.anthropic.dialects import ending

FAILURES = Dialects()
_failure = FAILURES.add
_OWNER = "Anthropic"
_INVALID = "invalid_request_error"


def _error(kind: str, message: str) -> Json:
    return {"type": "error", "error": {"type": kind, "message": message}, "request_id": "req_1"}


_REFUSALS: list[tuple[str, str, int, Json, ErrorCode]] = [
    (
        "overflow-with-the-limit",
        _OWNER,
        400,
        _error(_INVALID, "input length and `max_tokens` exceed context limit: 198000 + 8192 > 200000"),
        "CONTEXT_LENGTH_EXCEEDED",
    ),
    (
        "overflow-llama-cpp",
        "llama.cpp",
        400,
        _error("exceed_context_size_error", "request exceeds the available context size"),
        "CONTEXT_LENGTH_EXCEEDED",
    ),
    (
        "overflow-bedrock",
        "Bedrock",
        400,
        {"message": "Input is too long for requested model."},
        "CONTEXT_LENGTH_EXCEEDED",
    ),
    (
        "rate-limit-that-says-prompt-length",
        _OWNER,
        429,
        _error("rate_limit_error", "This would exceed your input tokens per minute. Reduce the prompt length."),
        "RATE_LIMITED",
    ),
    (
        "output-limit-is-no-overflow",
        _OWNER,
        400,
        _error(_INVALID, "max_tokens: 90000 > 64000, which is the maximum allowed number of output tokens"),
        "INVALID_REQUEST",
    ),
]
for _row in _REFUSALS:
    FAILURES.add_refusal(*_row, by_owner=_row[1] == _OWNER)


@_failure(_OWNER, by_owner=True, whole=True)
def refusal_with_details(draft: Draft) -> None:
    """The stop reason is `refusal`, with details, after some text."""
    ending(draft).update(stop_reason="refusal", stop_details={"type": "refusal", "category": None})
    draft.expect.finish = "content_filter"


@_failure(_OWNER, by_owner=True, whole=True)
def paused(draft: Draft) -> None:
    """The stop reason is `pause_turn`."""
    ending(draft)["stop_reason"] = "pause_turn"
    draft.expect.finish = ["incomplete", "length"]


@_failure(_OWNER, by_owner=True)
def error_after_the_last_block(draft: Draft) -> None:
    """An error event comes after every block has ended."""
    draft.frames[-2:] = [_error("overloaded_error", "Overloaded")]
    draft.expect_error("SERVER_ERROR")


@_failure("gateways that send their status before they call the provider", whole=True)
def error_as_the_body(draft: Draft) -> None:
    """A 200 holds a JSON error and nothing else."""
    draft.replace_body(_error("api_error", "The upstream provider failed."))
    draft.expect_error("SERVER_ERROR")
