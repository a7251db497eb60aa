"""What every flow works with: the user, and requests under deadlines. No server's words reach an error."""

import base64
import secrets
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Protocol, TypeVar

import msgspec

from ocx.contract.config import ProviderConfig
from ocx.contract.errors import AppError
from ocx.contract.limits import MIB
from ocx.runtime.addresses import host_of, is_loopback, origin_of, url_problem
from ocx.runtime.call import Call
from ocx.runtime.errors import Fault, classify
from ocx.runtime.http.request import HttpRequest
from ocx.runtime.http.transport import Transport
from ocx.runtime.loop import run_call

T = TypeVar("T")


class User(Protocol):
    def tell(self, text: str) -> None: ...

    def visit(self, url: str) -> None:
        """Send the user to a page, without waiting for them."""

    def ask_secret(self, what: str) -> str: ...


class Attempt:
    def __init__(self, config: ProviderConfig, user: User, *, force: bool = False, source: Path | None = None) -> None:
        self.config = config
        self.user = user
        self.force = force
        """Whether to pass over another program's login."""
        self.source = source
        """That program's file, if it is not in its usual place."""
        self._transport = Transport(config)

    def url(self, name: str, default: str) -> str:
        """The config's `endpoints.<name>`, or the default."""
        url = (self.config.endpoints or {}).get(name) or default
        problem = url_problem(url)
        if not problem and origin_of(url).startswith("http:") and not is_loopback(host_of(url)):
            problem = "must be https, unless it is on this machine"
        if problem:
            raise AppError("CONFIG_INVALID", f"endpoints.{name} {problem}.")
        return url

    async def fetch(self, request: HttpRequest, reply: type[T]) -> T:
        call = Call(self._transport, self.config.timeouts, _refusal)
        return await run_call(call, lambda call: call.fetch_json(request, msgspec.json.Decoder(reply), MIB))

    async def post(self, url: str, body: object, reply: type[T], headers: Mapping[str, str] | None = None) -> T:
        labelled = {"content-type": "application/json", **(headers or {})}
        return await self.fetch(HttpRequest(url, labelled, msgspec.json.encode(body)), reply)

    async def aclose(self) -> None:
        await self._transport.aclose()


def pkce_pair() -> tuple[str, str]:
    """A verifier and its S256 challenge."""
    verifier = secrets.token_urlsafe(48)
    return verifier, base64.urlsafe_b64encode(sha256(verifier.encode()).digest()).rstrip(b"=").decode()


def _refusal(fault: Fault) -> AppError:
    by_status = classify(Fault(fault.status))
    message = f"The login was refused with HTTP {fault.status}."
    return AppError(by_status.code if by_status.retryable else "UNAUTHORIZED", message, status=fault.status)
