"""Application Default Credentials. google-auth runs in a thread, and its HTTP goes through the adapter's transport."""

import asyncio
from concurrent.futures import Future
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import httpx

from ocx.contract.credential import Credential
from ocx.contract.errors import AppError, missing_extra
from ocx.runtime.call import NETWORK_ERRORS, Call
from ocx.runtime.http.request import HttpRequest
from ocx.runtime.http.transport import Transport

_SCOPES = ["https://www.googleapis.com/auth/cloud-platform"]
_ADVICE = "Set GOOGLE_APPLICATION_CREDENTIALS, run gcloud auth application-default login, or set apiKey."


class DefaultCredentials:
    def __init__(self, token_url: str | None) -> None:
        self._token_url = token_url
        self._source: Any = None
        self._credential: Credential | None = None
        self._locks: WeakValueDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakValueDictionary()

    async def fresh(self, call: Call, rejected: str | None) -> Credential:
        """A token that is not about to expire. One loop's calls share one refresh, under the connect deadline."""
        call.deadline.arm(call.timeouts.connect, "connect")
        async with self._locks.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
            credential = self._credential
            if not (credential and self._source.valid) or credential.token == rejected:
                http = _Http(call.transport)
                try:
                    self._source, credential = await asyncio.to_thread(self._obtain, http)
                finally:
                    http.abandon()
                self._credential = credential
        call.deadline.disarm()
        return credential

    def _obtain(self, http: Any) -> tuple[Any, Credential]:
        # google-auth's messages quote the credential file and the token endpoint's body, so none is passed on.
        try:
            import google.auth
            from google.auth import exceptions
        except ImportError:
            raise missing_extra("google", "Vertex with default credentials") from None
        try:
            found: tuple[Any, str | None] = google.auth.default(_SCOPES, http)
            source, project = found
            if self._token_url and hasattr(source, "with_token_uri"):
                source = source.with_token_uri(self._token_url)
            source.refresh(http)
        except exceptions.TransportError:
            raise AppError("CONNECTION_FAILED", "Could not reach Google's token endpoint.") from None
        except exceptions.RefreshError as error:
            if error.retryable:
                raise AppError("SERVER_ERROR", "Google's token endpoint failed.") from None
            raise AppError("UNAUTHORIZED", f"Google refused the default credentials. {_ADVICE}") from None
        except (exceptions.GoogleAuthError, ValueError, OSError):
            raise AppError("UNAUTHORIZED", f"The default credentials are missing or damaged. {_ADVICE}") from None
        details = {"project": project or source.quota_project_id, "quotaProject": source.quota_project_id}
        return source, Credential(source.token, details={key: value for key, value in details.items() if value})


class _Reply(NamedTuple):
    status: int
    headers: httpx.Headers
    data: bytes


class _Http:
    """google-auth's transport: called in its thread, and served on the event loop."""

    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self._loop = asyncio.get_running_loop()
        self._pending: Future[_Reply] | None = None
        self._abandoned = False

    def __call__(
        self, url: str, method: str = "GET", body: Any = None, headers: Any = None, timeout: Any = None, **_: Any
    ) -> _Reply:
        from google.auth.exceptions import TransportError

        if self._abandoned:
            raise AppError("CANCELLED")
        content = body.encode() if isinstance(body, str) else body
        request = HttpRequest(url, dict(httpx.Headers(headers)), content, method)
        self._pending = asyncio.run_coroutine_threadsafe(self._send(request, timeout), self._loop)
        if self._abandoned:
            self._pending.cancel()
        try:
            return self._pending.result()
        except (*NETWORK_ERRORS, httpx.DecodingError):
            raise TransportError("The request failed.") from None  # type: ignore[no-untyped-call]

    def abandon(self) -> None:
        """Hang up, so that the thread ends soon after its caller has."""
        self._abandoned = True
        if self._pending:
            self._pending.cancel()

    async def _send(self, request: HttpRequest, seconds: float | None) -> _Reply:
        async with asyncio.timeout(seconds):
            response = await self._transport.send(request)
            try:
                return _Reply(response.status_code, response.headers, await response.aread())
            finally:
                await response.aclose()
