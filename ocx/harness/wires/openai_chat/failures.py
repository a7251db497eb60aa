"""How servers of Chat Completions report an error inside a 200, or an answer that they ended early."""

from functools import partial

from ocx.contract.events import Finish
from ocx.harness.kit import Dialect, Dialects, Draft
from ocx.harness.wires.openai_errors import REFUSALS, TOO_LONG, azure_refusals, error

FAILURES = Dialects([*REFUSALS, *azure_refusals(by_owner=False)])
_failure = FAILURES.add
_BROKE = {"code": 502, "message": "The upstream provider failed."}
_ENDING = slice(-3, -1)
"""The finish chunk and the usage chunk, which `[DONE]` follows."""


def _finish_as(reason: str, finish: Finish | None, draft: Draft) -> None:
    draft.at("choices")[-1]["finish_reason"] = reason
    if finish:
        draft.expect.finish = finish
    else:
        draft.expect_error("SERVER_ERROR")


_REASONS: list[tuple[str, Finish | None, str]] = [
    ("error", None, "OpenRouter and Mistral"),
    ("network_error", None, "GLM"),
    ("sensitive", "content_filter", "GLM"),
    ("SAFETY", "content_filter", "gateways that pass on Gemini's reasons"),
    ("RECITATION", "content_filter", "gateways that pass on Gemini's reasons"),
    ("model_length", "length", "Mistral"),
    ("insufficient_system_resource", "incomplete", "DeepSeek"),
    ("abort", "incomplete", "vLLM"),
]
for _reason, _finish, _servers in _REASONS:
    _name, _trigger = f"finish-{_reason.lower().replace('_', '-')}", "the finish reason is not one of OpenAI's"
    FAILURES.append(Dialect(_name, _trigger, _servers, partial(_finish_as, _reason, _finish), whole=_finish is None))


@_failure("OpenRouter")
def error_chunk_without_choices(draft: Draft) -> None:
    """An error comes in a chunk with an empty list of choices, and `[DONE]` follows."""
    draft.frames[_ENDING] = [draft.frames[0] | {"choices": [], "error": _BROKE}]
    draft.expect_error("SERVER_ERROR")


@_failure("OpenRouter")
def error_beside_a_choice(draft: Draft) -> None:
    """An error comes beside an ordinary choice, and `[DONE]` follows."""
    draft.frames[_ENDING] = [draft.frames[0] | {"error": _BROKE}]
    draft.expect_error("SERVER_ERROR")


@_failure("vLLM")
def error_then_the_sentinel(draft: Draft) -> None:
    """The only chunk is an error, and `[DONE]` follows."""
    draft.frames[:-1] = [error(TOO_LONG, "BadRequestError", 400)]
    draft.expect_error("CONTEXT_LENGTH_EXCEEDED")


@_failure("Groq")
def error_event(draft: Draft) -> None:
    """An error comes in an event named `error`, with its status inside."""
    said = (
        b'{"message":"No tool was called.","type":"invalid_request_error","code":"tool_use_failed","status_code":400}'
    )
    draft.frames[-3:] = [b'event: error\ndata: {"error":%b}\n\n' % said]
    draft.expect_error("INVALID_REQUEST")


@_failure("OpenRouter", whole=True)
def error_as_the_body(draft: Draft) -> None:
    """A 200 holds a JSON error and nothing else."""
    draft.replace_body({"error": _BROKE})
    draft.expect_error("SERVER_ERROR")


@_failure("gateways that send their headers before they call the provider")
def error_labelled_as_a_stream(draft: Draft) -> None:
    """A 200 that is labelled as a stream holds a plain JSON error."""
    draft.replace_body({"error": _BROKE}, "text/event-stream")
    draft.expect_error("SERVER_ERROR")
