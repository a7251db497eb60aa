"""Cursor's error table. Its codes are broad, so the message and the attached details decide within them."""

from contextlib import suppress

import msgspec
from google.protobuf.message import DecodeError

from ocx.contract.errors import AppError
from ocx.framing.connect import RpcError, read_error
from ocx.protos.cursor import agent_pb2 as pb
from ocx.runtime.errors import Fault, Sign, classify
from ocx.translate.connect_errors import CONNECT_ERRORS, fault_of

_DETAILS = "aiserver.v1.ErrorDetails"
_BAD_MODEL = "bad_model"
_RATE = ("rate limit", "rate-limit", "too many requests", "throttl")
_TOO_LARGE = ("too many tools", "too large", "maximum allowed size")
_IN_STREAM = (200,)  # No refusal has this status, so such a row holds for end frames only.

_BY_STATUS = (Sign("UNAUTHORIZED", (401, 403)), Sign("QUOTA_EXCEEDED", (402,)))
_EXHAUSTED = (
    *_BY_STATUS,
    Sign("RATE_LIMITED", fragments=_RATE),
    Sign("QUOTA_EXCEEDED", fragments=("quota", "usage limit")),
    Sign("INVALID_REQUEST", fragments=_TOO_LARGE),
    *CONNECT_ERRORS,
)
_OTHERS = (
    *_BY_STATUS,
    Sign("MODEL_NOT_FOUND", codes=(_BAD_MODEL,)),
    Sign("RATE_LIMITED", _IN_STREAM, fragments=_RATE),
    Sign(
        "UNAUTHORIZED",
        _IN_STREAM,
        fragments=("unauthenticated", "unauthorized", "forbidden", "invalid token", "expired token", "token expired"),
    ),
    *CONNECT_ERRORS,
    Sign("SERVER_ERROR", _IN_STREAM, fragments=("unavailable", "overloaded", "temporarily", "server is busy")),
    Sign(
        "INVALID_REQUEST", _IN_STREAM, fragments=("invalid", "not found", "unsupported", "malformed", "unimplemented")
    ),
    Sign("TIMEOUT", _IN_STREAM, fragments=("timeout", "timed out", "deadline")),
)


class RunFailure(AppError):
    """The error in an end frame, classified. `rpc_code` lets the turn decide to run again."""

    def __init__(self, error: RpcError, *, window_half_full: bool) -> None:
        fault = _explained(error)
        # Bare, this code means an overflow, or a model that the plan does not include.
        bare = error.code == "resource_exhausted" and (fault.message or "").strip().lower() in ("", "error")
        meant = AppError("CONTEXT_LENGTH_EXCEEDED") if bare and window_half_full else _classify(fault)
        super().__init__(meant.code, meant.message, retryable=meant.retryable, detail=meant.params.detail)
        self.rpc_code = error.code


def classify_refusal(fault: Fault) -> AppError:
    """An error status, whose body may be Connect's."""
    if error := read_error(msgspec.json.encode(fault.body)):
        fault = msgspec.structs.replace(_explained(error), status=fault.status, retry_after=fault.retry_after)
    return _classify(fault)


def _classify(fault: Fault) -> AppError:
    return classify(fault, _EXHAUSTED if fault.codes == ["resource_exhausted"] else _OTHERS)


def _explained(error: RpcError) -> Fault:
    """Cursor's message is often just `Error`, with the reason in a detail."""
    fault = fault_of(error)
    for detail in error.details:
        with suppress(DecodeError):
            if detail.type.endswith(_DETAILS):
                known = pb.ErrorDetails.FromString(detail.value)
                if known.error in (pb.ErrorDetails.BAD_MODEL_NAME, pb.ErrorDetails.MODEL_BLOCKED):
                    fault.codes.append(_BAD_MODEL)
                own = None if fault.message == "Error" else fault.message
                fault.message = ": ".join(filter(None, (own, known.details.title, known.details.detail))) or None
    return fault
