"""One call's I/O. Every wait is under a deadline or the caller's signal, and every response that it opens is closed."""

import asyncio
import random
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import httpx
import msgspec

from ocx.contract.adapter import Signal
from ocx.contract.config import ProviderTimeouts
from ocx.contract.errors import AppError
from ocx.contract.limits import BODY_BYTES, ERROR_BODY_BYTES, EVENT_BYTES, INFLATION
from ocx.framing.inflate import ENCODINGS, Inflater
from ocx.runtime.deadline import DeadlineController
from ocx.runtime.errors import Fault
from ocx.runtime.http.request import HttpRequest
from ocx.runtime.http.transport import Transport
from ocx.runtime.payloads import decode_json
from ocx.runtime.readers import Reader
from ocx.runtime.turn import Access, Turn

T = TypeVar("T")

Steps = AsyncGenerator[None, None]
"""Work on a turn. Each `yield` hands the events written so far to the consumer, with the clocks stopped."""

NETWORK_ERRORS = (httpx.TransportError, httpx.StreamError, OSError)
NEVER_SENT = (httpx.ConnectError, httpx.ProxyError)
# Closing at the terminal event would lose the connection; the end of the body usually follows at once.
_DRAIN_SECONDS = 0.05
_BROKE = "The connection broke before the answer was complete."
_closing: set[asyncio.Task[None]] = set()


class Refusal(AppError):
    """An error status, classified. `fault` lets a wire decide to send again, and never reaches the caller."""

    def __init__(self, error: AppError, fault: Fault) -> None:
        super().__init__(error.code, error.message, retryable=error.retryable, **msgspec.structs.asdict(error.params))
        self.fault = fault


class ConnectionFailure(AppError):
    """No response came. `sent` is False when the request provably never left."""

    def __init__(self, cause: BaseException) -> None:
        self.sent = not isinstance(cause, NEVER_SENT)
        what = "The connection was lost before the response" if self.sent else "Could not connect to the provider"
        # The cause's own text may quote a header or a URL.
        super().__init__("CONNECTION_FAILED", f"{what} ({type(_root(cause)).__name__}).")


class Call:
    """One call of an adapter: its requests, its deadlines, its cancellation and the secrets to redact."""

    def __init__(
        self,
        transport: Transport,
        timeouts: ProviderTimeouts,
        classify: Callable[[Fault], AppError],
        signal: Signal | None = None,
    ) -> None:
        self.transport = transport
        self.timeouts = timeouts
        self.deadline = DeadlineController(signal)
        self.access = Access()
        self.secrets: list[str] = []
        """Values to redact from any error, beside the config's."""
        self._classify = classify
        self._bodies: dict[httpx.Response, AsyncIterator[bytes]] = {}

    def aside(self, timeouts: ProviderTimeouts) -> "Call":
        """A call within this one, whose deadlines fire without ending it."""
        aside = Call(self.transport, timeouts, self._classify)
        aside.secrets = self.secrets
        return aside

    async def open(self, request: HttpRequest, transport: Transport | None = None) -> httpx.Response:
        """Send, and return at the headers, whatever the status."""
        self.deadline.arm(self.timeouts.connect, "connect")
        try:
            response = await (transport or self.transport).send(request)
        except NETWORK_ERRORS as error:
            raise ConnectionFailure(error) from None
        self.deadline.disarm()
        self._bodies[response] = _body(response)
        return response

    async def send(self, request: HttpRequest, transport: Transport | None = None) -> httpx.Response:
        """Like `open`, but any status other than 2xx raises its `Refusal`."""
        response = await self.open(request, transport)
        if not 200 <= response.status_code < 300:
            raise await self.refusal(response)
        return response

    async def refusal(self, response: httpx.Response) -> Refusal:
        """Classify a response as an error. A body that is cut or too large leaves that to the status."""
        body = b""
        with suppress(AppError):
            body = await self.read(response, ERROR_BODY_BYTES)
        await self.release(response)
        fault = Fault.of_response(response.status_code, response.headers, body)
        return Refusal(self._classify(fault), fault)

    async def read(self, response: httpx.Response, limit: int = BODY_BYTES) -> bytes:
        """A whole body, under the read deadline."""
        self.deadline.arm(self.timeouts.read, "read")
        pieces, size = [], 0
        try:
            async for piece in self._bodies[response]:
                size += len(piece)
                if size > limit:
                    raise AppError("PROTOCOL_ERROR", f"The body is larger than the limit of {limit} bytes.")
                pieces.append(piece)
        except NETWORK_ERRORS:
            raise AppError("STREAM_TRUNCATED", _BROKE) from None
        finally:
            self.deadline.disarm()
        await self.release(response)
        return b"".join(pieces)

    async def fetch_json(self, request: HttpRequest, decoder: msgspec.json.Decoder[T], limit: int = BODY_BYTES) -> T:
        return decode_json(decoder, await self.read(await self.send(request), limit))

    async def stream(self, response: httpx.Response, reader: Reader, turn: Turn) -> Steps:
        """Feed the body to the reader until it or the turn ends, under the idle and progress deadlines."""
        body, deadline, clock = self._bodies[response], self.deadline, asyncio.get_running_loop().time
        idle, progress = self.timeouts.idle, self.timeouts.progress
        left = progress
        while not turn.terminal:
            began = clock()
            if idle <= left:
                deadline.arm(idle, "idle")
            else:
                deadline.arm(progress, "progress", left=left)
            try:
                data = await anext(body, None)
            except NETWORK_ERRORS:
                if not reader.is_complete():
                    raise AppError("STREAM_TRUNCATED", _BROKE) from None
                data = None
            deadline.disarm()
            if data is None:
                reader.close()
                await self.release(response)
                return
            reader.feed(data)
            if turn.progressed:
                turn.progressed, left = False, progress
            else:
                left -= clock() - began
            if not turn.terminal:
                yield

    async def receive(self, response: httpx.Response) -> bytes | None:
        """The next bytes, or None at the end, under whatever deadline the caller has armed."""
        try:
            return await anext(self._bodies[response], None)
        except NETWORK_ERRORS:
            raise AppError("STREAM_TRUNCATED", _BROKE) from None

    async def sleep(self, seconds: float) -> None:
        """Wait between attempts. Only cancellation ends it early."""
        self.deadline.disarm()
        await asyncio.sleep(seconds)

    async def drain(self) -> None:
        """After a whole answer, wait briefly for the end of the body, so that the connection can be used again."""
        self.deadline.arm(_DRAIN_SECONDS, "drain")
        with suppress(AppError, *NETWORK_ERRORS), self.deadline:
            for response, body in list(self._bodies.items()):
                async for _ in body:
                    pass
                await self.release(response)

    async def release(self, response: httpx.Response) -> None:
        """Close a response now. If its body was not read to the end, the provider sees a hang-up."""
        if body := self._bodies.get(response):
            with suppress(*NETWORK_ERRORS):
                if isinstance(body, AsyncGenerator):
                    await body.aclose()
                await response.aclose()
            self._bodies.pop(response, None)  # Another task may have released it meanwhile.

    async def aclose(self, steps: Steps | None = None) -> None:
        """Close everything. If the task is cancelled meanwhile, the closing still finishes."""
        self.deadline.dispose()
        if self._bodies or steps:
            task = asyncio.create_task(self._close(steps))
            _closing.add(task)
            task.add_done_callback(_closing.discard)
            await asyncio.shield(task)

    async def _close(self, steps: Steps | None) -> None:
        try:
            if steps:
                await steps.aclose()
        finally:
            for response in list(self._bodies):
                await self.release(response)


async def resend(
    call: Call, attempt: Callable[[], Awaitable[T]], wait: Callable[[AppError, int], float | None], extra: int
) -> T:
    """Run `attempt` up to `extra` more times, while `wait(error, failures before it)` names a delay."""
    for failures in range(extra):
        try:
            return await attempt()
        except AppError as error:
            delay = wait(error, failures)
            if delay is None:
                raise
        await call.sleep(delay)
    return await attempt()


def backoff(first: float, attempt: int, cap: float) -> float:
    """`first` doubled `attempt` times, capped, and spread by a fifth either way."""
    return min(cap, first * 2.0**attempt) * random.uniform(0.8, 1.2)


def _body(response: httpx.Response) -> AsyncIterator[bytes]:
    raw = aiter(cast(httpx.AsyncByteStream, response.stream))
    encoding = response.headers.get("content-encoding", "identity").strip().lower()
    return raw if encoding in ("identity", "") else _inflated(raw, encoding)


async def _inflated(raw: AsyncIterator[bytes], encoding: str) -> AsyncIterator[bytes]:
    if encoding not in ENCODINGS:
        raise AppError("PROTOCOL_ERROR", "The body has a content-encoding that was not asked for.")
    inflater, packed, size = Inflater(), 0, 0
    async for data in raw:
        packed += len(data)
        for number, piece in enumerate(inflater.feed(data)):
            size += len(piece)
            if size > max(EVENT_BYTES, INFLATION * packed):
                raise AppError("PROTOCOL_ERROR", f"The body inflates past the limit of {INFLATION} times its size.")
            if number:
                # One read can inflate a thousandfold: deadlines, signals and other turns must not wait for it all.
                await asyncio.sleep(0)
            yield piece


def _root(error: Any) -> Any:
    while (cause := error.__cause__ or error.__context__) and isinstance(cause, Exception):
        error = cause
    return error
