"""How servers of the Responses wire report an error inside a 200, or an answer that they ended early."""

from ocx.harness.kit import Dialects, Draft
from ocx.harness.wires.openai_errors import REFUSALS, error
from ocx.harness.wires.openai_responses.dialects import last_response

# The other servers of that list have no Responses endpoint that we know of.
_SERVED = ("vllm", "no-code", "xai", "llama-cpp", "ollama", "copilot", "balance", "billing", "upstream", "openrouter")
FAILURES = Dialects(each for each in REFUSALS if each.name.endswith(_SERVED))
_failure = FAILURES.add


def _fail(draft: Draft, code: str, message: str) -> None:
    last_response(draft).update(status="failed", error={"code": code, "message": message}, usage=None)
    if draft.streamed:
        draft.frames[-1]["type"] = "response.failed"


@_failure("OpenAI", by_owner=True, whole=True)
def failed_after_output(draft: Draft) -> None:
    """A response that has output ends with the status `failed`."""
    _fail(draft, "server_error", "The model failed.")
    draft.expect_error("SERVER_ERROR")


@_failure("OpenAI", by_owner=True)
def failed_for_a_rate_limit(draft: Draft) -> None:
    """A rate limit comes in `response.failed`."""
    _fail(draft, "rate_limit_exceeded", "Rate limit reached. Please try again in 20ms.")
    draft.expect_error("RATE_LIMITED")


@_failure("OpenAI", by_owner=True)
def error_event_then_failed(draft: Draft) -> None:
    """Used-up quota comes in an `error` event, and again in `response.failed`."""
    said = error("You exceeded your current quota.", "insufficient_quota", "insufficient_quota")
    _fail(draft, "insufficient_quota", said["error"]["message"])
    last_response(draft)["output"] = []
    draft.frames[2:-1] = [{"type": "error", "sequence_number": 2} | said]
    draft.expect_error("QUOTA_EXCEEDED")


@_failure("OpenAI, whose schema lets the details be null", whole=True)
def incomplete_without_a_reason(draft: Draft) -> None:
    """A response is `incomplete` and does not say why."""
    last_response(draft)["status"] = draft.expect.finish = "incomplete"
    if draft.streamed:
        draft.frames[-1]["type"] = "response.incomplete"


@_failure("gateways that send their status before they call the provider", whole=True)
def error_as_the_body(draft: Draft) -> None:
    """A 200 holds a JSON error and nothing else."""
    draft.replace_body(error("The upstream provider failed.", None, 502))
    draft.expect_error("SERVER_ERROR")
