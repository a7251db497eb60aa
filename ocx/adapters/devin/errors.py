"""Devin's failures as stable codes. Its messages can echo the key, so only a code, trace id and delay get out."""

import re

from ocx.contract.errors import AppError
from ocx.framing.connect import RpcError
from ocx.runtime.errors import Fault, Sign, classify
from ocx.translate.connect_errors import CONNECT_ERRORS, fault_of

_STATUSES = {
    "invalid_argument": 400,
    "failed_precondition": 400,
    "out_of_range": 400,
    "unauthenticated": 401,
    "permission_denied": 403,
    "not_found": 404,
    "resource_exhausted": 429,
    "unimplemented": 501,
    "internal": 502,
    "unknown": 502,
    "data_loss": 502,
    "unavailable": 503,
    "deadline_exceeded": 504,
}
_PASSING = Sign("RATE_LIMITED", (403, 429), fragments=("limit will reset", "rate limit"))
_SPENT = Sign("QUOTA_EXCEEDED", (403, 429), fragments=("quota exceeded", "out of credits"))
_OVERFLOW = Sign(
    "CONTEXT_LENGTH_EXCEEDED", (400,), fragments=("prompt is too long", "prompt was too long", "prompt too long")
)
_POLICY = "content policy"
_SIGNS = (_PASSING, _SPENT, _OVERFLOW, Sign("INVALID_REQUEST", (400, 403), fragments=(_POLICY,)), *CONNECT_ERRORS)
_TRACE = re.compile(r"\(trace ID: ([0-9a-fA-F]{1,64})\)")
_RESET = re.compile(r"resets? in:? ((?:\d{1,6}(?:\.\d{1,9})? ?[dhms][a-z]*(?:,? and |,? )?){1,4})", re.IGNORECASE)
_SPAN = re.compile(r"([\d.]+) ?(ms|milli|[dhms])")
_SECONDS = {"d": 86400, "h": 3600, "m": 60, "s": 1, "ms": 0.001, "milli": 0.001}
_LOG_IN = "Devin refused the key, and keys are never refreshed. Run ocx login devin."
_FILTERED = "Devin's content filter refused a phrase. Reword the system text, a tool's description or a message."
_MAYBE_FILTERED = (
    "Devin denied the request. Its content filter may have refused a phrase in the system text, a tool's description"
    " or a message. If a plain request is denied too, the account or its plan is the cause."
)


class Failure(AppError):
    """`rpc_code` lets the adapter decide to send again, and never reaches the caller."""

    rpc_code: str | None = None


def of_end_frame(error: RpcError) -> Failure:
    fault = fault_of(error)
    fault.status = _STATUSES.get(error.code)
    failure = of_fault(fault)
    if failure.code in ("RATE_LIMITED", "QUOTA_EXCEEDED"):
        failure.params.status = 429
    return failure


def suspect_the_filter(error: AppError) -> None:
    """Say of a chat request's denial that the filter may be the cause, since the filter does not always name itself."""
    if error.code == "UNAUTHORIZED" and error.params.status == 403:
        error.message = _MAYBE_FILTERED


def of_fault(fault: Fault) -> Failure:
    meaning, message = classify(fault, _SIGNS), fault.message or ""
    rpc_code = next((code for code in fault.codes if code in _STATUSES), None)
    trace = _TRACE.search(message)
    filtered = meaning.code == "INVALID_REQUEST" and _POLICY in message.lower()
    failure = Failure(
        meaning.code,
        _LOG_IN if fault.status == 401 else _FILTERED if filtered else meaning.message,
        retryable=meaning.retryable,
        status=fault.status,
        retry_after=_stated_delay(message) if fault.retry_after is None else fault.retry_after,
        detail=" ".join(filter(None, (rpc_code, trace and trace[0]))) or None,
    )
    failure.rpc_code = rpc_code
    return failure


def _stated_delay(message: str) -> float | None:
    stated = _RESET.search(message)
    return sum(float(number) * _SECONDS[unit] for number, unit in _SPAN.findall(stated[1].lower())) if stated else None
