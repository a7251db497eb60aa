"""The two ways to carry a run: one HTTP/2 stream, or an HTTP/1.1 stream beside a POST for each client message."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import count
from typing import TypeVar
from uuid import uuid4

import httpx

from ocx.contract.errors import AppError
from ocx.framing import connect
from ocx.protos.cursor import agent_pb2 as pb
from ocx.runtime.call import Call, ConnectionFailure, Refusal
from ocx.runtime.http.request import HttpRequest
from ocx.runtime.loop import run_call

T = TypeVar("T")

Address = Callable[[str, dict[str, str], bytes | AsyncIterator[bytes]], HttpRequest]
"""Makes the request for a path, its own headers and a body."""

HEARTBEAT_SECONDS = 5.0
_HEARTBEAT = pb.AgentClientMessage(client_heartbeat=pb.Empty())
_STREAM = "application/connect+proto"
UNARY = "application/proto"
_APPEND_REPLY_BYTES = 64 * 1024
# An append fails when the run is already over, and then the stream's own last words say more.
_LAST_WORDS_SECONDS = 0.1


class Link(ABC):
    """One attempt at a run. Messages go out in order, with one timer for the heartbeats of the whole run."""

    def __init__(self, call: Call, address: Address, conversation_id: str) -> None:
        self.call = call
        self.response: httpx.Response | None = None
        self._address = address
        self._id = str(uuid4())
        self._headers = {"x-request-id": self._id, "x-session-id": conversation_id}
        self._outbox: asyncio.Queue[list[bytes] | None] = asyncio.Queue()
        self._heartbeat: asyncio.TimerHandle | None = None

    @abstractmethod
    async def open(self, request: pb.AgentClientMessage) -> httpx.Response:
        """Send the run request, and return at the headers of the server's stream."""

    @abstractmethod
    def may_retry(self, error: AppError) -> bool:
        """Whether `open` failed for a passing reason, and before the server could have seen the run request."""

    def send(self, messages: Iterable[pb.AgentClientMessage]) -> None:
        self._outbox.put_nowait([message.SerializeToString(deterministic=True) for message in messages])

    def watch(self, read: Awaitable[T]) -> Awaitable[T]:
        """A read that also fails when sending does."""
        return read

    async def aclose(self, *, hang_up: bool) -> None:
        """Stop sending. Without `hang_up` the response is left to end by itself."""
        if self._heartbeat:
            self._heartbeat.cancel()
        try:
            if hang_up and self.response:
                await self.call.release(self.response)
        finally:
            self._outbox.put_nowait(None)

    def _beat(self) -> None:
        if self._heartbeat and self._outbox.empty():
            self.send([_HEARTBEAT])
        self._heartbeat = asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, self._beat)


class Http2Link(Link):
    async def open(self, request: pb.AgentClientMessage) -> httpx.Response:
        self.send([request])
        self._beat()
        headers = {**self._headers, "content-type": _STREAM, "te": "trailers"}
        self.response = await self.call.send(self._address("/agent.v1.AgentService/Run", headers, self._body()))
        return self.response

    def may_retry(self, error: AppError) -> bool:
        return isinstance(error, ConnectionFailure) and not error.sent

    async def _body(self) -> AsyncIterator[bytes]:
        while (messages := await self._outbox.get()) is not None:
            yield b"".join(map(connect.encode, messages))


class Http1Link(Link):
    def __init__(self, call: Call, address: Address, conversation_id: str, aside: Callable[[], Call]) -> None:
        """`aside` makes a call with deadlines of its own, for an append that runs while the stream is read."""
        super().__init__(call, address, conversation_id)
        # Cursor's own clients send it on HTTP/1.1.
        self._headers["x-cursor-streaming"] = "true"
        self._aside = aside
        self._seqno = count()
        self._sender: asyncio.Task[None] | None = None
        self._reading: asyncio.Timeout | None = None
        self._failure: AppError | None = None
        self._give_up_at: float | None = None

    async def open(self, request: pb.AgentClientMessage) -> httpx.Response:
        body = connect.encode(pb.BidiRequestId(request_id=self._id).SerializeToString())
        headers = {**self._headers, "content-type": _STREAM}
        self.response = await self.call.send(self._address("/agent.v1.AgentService/RunSSE", headers, body))
        await self._append(request.SerializeToString(deterministic=True), self.call)
        self._sender = asyncio.create_task(self._keep_appending())
        self._beat()
        return self.response

    def may_retry(self, error: AppError) -> bool:
        if isinstance(error, ConnectionFailure):
            return self.response is None or not error.sent
        return self.response is None and isinstance(error, Refusal) and error.params.status == 503

    async def watch(self, read: Awaitable[T]) -> T:
        try:
            async with asyncio.timeout_at(self._give_up_at) as self._reading:
                return await read
        except TimeoutError as timeout:
            raise self._failure or timeout from None
        finally:
            self._reading = None

    async def aclose(self, *, hang_up: bool) -> None:
        if self._sender:
            self._sender.cancel()
        await super().aclose(hang_up=hang_up)
        if self._sender:
            await asyncio.wait([self._sender])

    async def _keep_appending(self) -> None:
        try:
            while (messages := await self._outbox.get()) is not None:
                for message in messages:
                    await run_call(self._aside(), partial(self._append, message))
        except AppError as error:
            self._failure = error
            self._give_up_at = asyncio.get_running_loop().time() + _LAST_WORDS_SECONDS
            if self._reading:
                with suppress(RuntimeError):  # The read is ending already.
                    self._reading.reschedule(self._give_up_at)

    async def _append(self, message: bytes, call: Call) -> None:
        request_id = pb.BidiRequestId(request_id=self._id)
        body = pb.BidiAppendRequest(data=message.hex(), request_id=request_id, append_seqno=next(self._seqno))
        headers = {**self._headers, "content-type": UNARY}
        request = self._address("/aiserver.v1.BidiService/BidiAppend", headers, body.SerializeToString())
        await call.read(await call.send(request), _APPEND_REPLY_BYTES)
