"""What Connect's error codes mean on any wire that uses them. A wire puts its own rows in front of these."""

from collections.abc import Mapping
from urllib.parse import unquote

from ocx.framing.connect import RpcError
from ocx.runtime.errors import Fault, Sign

# A row names the statuses that Connect gives its codes, so that a code never overrules another status.
CONNECT_ERRORS = (
    Sign("UNAUTHORIZED", (401, 403), ("unauthenticated", "permission_denied")),
    Sign("RATE_LIMITED", (429,), ("resource_exhausted",)),
    Sign("MODEL_NOT_FOUND", (404,), ("not_found",)),
    Sign("TIMEOUT", (408, 504), ("deadline_exceeded",)),
    Sign("INVALID_REQUEST", (400, 409), ("invalid_argument", "failed_precondition", "out_of_range", "already_exists")),
    Sign("INVALID_REQUEST", (501,), ("unimplemented",)),
    Sign("SERVER_ERROR", (503,), ("unavailable",)),
)
_GRPC_CODES = {
    "1": "canceled",
    "3": "invalid_argument",
    "4": "deadline_exceeded",
    "5": "not_found",
    "6": "already_exists",
    "7": "permission_denied",
    "8": "resource_exhausted",
    "9": "failed_precondition",
    "10": "aborted",
    "11": "out_of_range",
    "12": "unimplemented",
    "13": "internal",
    "14": "unavailable",
    "15": "data_loss",
    "16": "unauthenticated",
}


def fault_of(error: RpcError) -> Fault:
    """The failure in an end frame. It has no status, since it came inside a 200."""
    return Fault(codes=[error.code], message=error.message or None)


def trailer_error(trailers: Mapping[str, str]) -> RpcError | None:
    """The failure that a gRPC gateway reports in trailers, in place of an end frame."""
    status = trailers.get("grpc-status", "0").strip()
    if status == "0":
        return None
    return RpcError(_GRPC_CODES.get(status, "unknown"), unquote(trailers.get("grpc-message", "")))
