"""Scripted replies and errors as Gemini would give them to one request of an application's."""

from msgspec.structs import replace

from ocx.contract.request import Request
from ocx.harness.kit import Draft, Expect, Json, ProviderError, ReceivedRequest, Script, WireResponse
from ocx.harness.wires.google import answers
from ocx.harness.wires.google.dialects import signature_on_the_first_call
from ocx.harness.wires.google.player import as_array

_DETAIL = "type.googleapis.com/google.rpc."
_STATUSES = {
    401: "UNAUTHENTICATED",
    403: "PERMISSION_DENIED",
    404: "NOT_FOUND",
    408: "DEADLINE_EXCEEDED",
    409: "ABORTED",
    429: "RESOURCE_EXHAUSTED",
    499: "CANCELLED",
    501: "UNIMPLEMENTED",
    503: "UNAVAILABLE",
    504: "DEADLINE_EXCEEDED",
    529: "UNAVAILABLE",
}


def reply(script: Script, request: Request, received: ReceivedRequest) -> WireResponse:
    if not request.stream:
        text, thinking = (["".join(deltas)] if deltas else [] for deltas in (script.text, script.thinking))
        script = replace(script, text=text, thinking=thinking)
    draft = Draft(script, (answers.streamed if request.stream else answers.whole)(script, request.model), Expect())
    # Gemini 3 refuses the next request unless it brings this signature back.
    signature_on_the_first_call(draft)
    for frame in draft.frames:
        frame["responseId"] = f"r{script.serial}"
    if "/v1internal:" in received.route:
        draft.frames = [{"response": frame} for frame in draft.frames]
    response = draft.response()
    return as_array(response, closed=True) if request.stream and received.query.get("alt") != "sse" else response


def error_body(error: ProviderError) -> Json:
    """Gemini sends no `Retry-After`. It names the wait in the body."""
    status, message = error.status, error.message
    details: list[Json] = []
    if error.code == "QUOTA_EXCEEDED":
        daily = {"quotaId": "GenerateRequestsPerDayPerProjectPerModel"}
        status, details = 429, [{"@type": f"{_DETAIL}QuotaFailure", "violations": [daily]}]
    elif error.code == "CONTEXT_LENGTH_EXCEEDED":
        message += " The input token count exceeds the maximum number of tokens allowed."
    elif status == 429:
        details = [{"@type": f"{_DETAIL}RetryInfo", "retryDelay": f"{error.retry_after}s"}]
    name = _STATUSES.get(status, "INVALID_ARGUMENT" if status < 500 else "INTERNAL")
    return {"error": {"code": status, "message": message, "status": name, **({"details": details} if details else {})}}
