"""The errors of a Connect server, for the kits whose wires are built on Connect."""

from ocx.framing import connect
from ocx.harness.kit import ProviderError, WireResponse

_CODES = {
    401: "unauthenticated",
    402: "resource_exhausted",
    403: "permission_denied",
    404: "not_found",
    408: "deadline_exceeded",
    409: "aborted",
    413: "resource_exhausted",
    429: "resource_exhausted",
    499: "canceled",
    501: "unimplemented",
    502: "unavailable",
    503: "unavailable",
    504: "deadline_exceeded",
    529: "unavailable",
}


def error_response(error: ProviderError) -> WireResponse:
    """The error as a response with its status."""
    headers = {"content-type": "application/json"} | error.headers
    return WireResponse(status=error.status, headers=headers, body=connect.encode_error(_rpc_error(error)))


def error_frame(error: ProviderError) -> bytes:
    """The error as the end of a stream."""
    return connect.encode_end(_rpc_error(error))


def _rpc_error(error: ProviderError) -> connect.RpcError:
    usual = "invalid_argument" if error.status < 500 else "internal"
    return connect.RpcError(_CODES.get(error.status, usual), error.message)
