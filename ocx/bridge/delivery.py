"""Sending one turn to its client. The provider is read no faster than the client reads, and not once it has left."""

import asyncio
import logging
from contextlib import aclosing

from starlette.responses import JSONResponse, Response
from starlette.types import Receive, Scope, Send

from ocx.bridge.failures import Failure, failure_of
from ocx.bridge.frames import Rendering
from ocx.contract.adapter import Events
from ocx.contract.errors import AppError
from ocx.contract.events import Error

KEEP_ALIVE_SECONDS = 2.0
"""How long a stream stays quiet, and so how long the status waits for a first event."""
_BATCH_BYTES = 64 * 1024
_SSE_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]

_log = logging.getLogger("ocx")


def refusal(failure: Failure) -> Response:
    return JSONResponse({"error": failure.error}, failure.status, failure.headers)


class Delivery(Response):
    """The reader fills a batch until it must wait for the provider; the writer then sends that batch at once."""

    def __init__(self, events: Events, rendering: Rendering, *, streams: bool, codex: bool) -> None:
        self._events, self._rendering = events, rendering
        self._streams, self._codex = streams, codex
        self._batch = bytearray()
        self._filled, self._emptied = asyncio.Event(), asyncio.Event()
        self._has_output = self._wrote_lately = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with asyncio.TaskGroup() as group:
            answering = group.create_task(self._answer(scope, receive, send))
            # The body has been read, so the next message says that the client has left or that all was sent.
            await receive()
            if not self._rendering.ended:
                answering.cancel()

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with asyncio.TaskGroup() as group:
            group.create_task(self._read())
            if self._streams:
                ticking = group.create_task(self._tick())
            await self._filled.wait()
            if reply := self._plain_reply():
                await reply(scope, receive, send)
            else:
                await self._write(send)
            if self._streams:
                ticking.cancel()

    def _plain_reply(self) -> Response | None:
        """The whole answer, unless it is a stream."""
        if (error := self._rendering.error) and not (self._streams and self._has_output):
            failure = failure_of(error, codex=self._codex)
            if not (self._streams and failure.prefers_stream):
                return refusal(failure)
        return None if self._streams else Response(self._rendering.whole(), media_type="application/json")

    async def _read(self) -> None:
        rendering, batch = self._rendering, self._batch
        error = AppError("STREAM_TRUNCATED")
        try:
            async with aclosing(self._events) as events:
                async for event in events:
                    frames = rendering.feed(event)
                    if self._streams and frames:
                        if not batch:
                            self._has_output |= not isinstance(event, Error)
                            self._wrote_lately = True
                            self._filled.set()
                        batch += frames
                    if rendering.ended:
                        break
                    if len(batch) >= _BATCH_BYTES:
                        self._emptied.clear()
                        await self._emptied.wait()
        except Exception as raised:
            # Only an adapter that breaks the contract raises, and its words may hold a key.
            error = AppError("PROTOCOL_ERROR", f"The adapter failed with {type(raised).__name__}.")
            _log.warning("%s", error.message)
        if not rendering.ended:
            batch += rendering.feed(Error.of(error))
        self._filled.set()

    async def _write(self, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": _SSE_HEADERS})
        more = True
        while more:
            await self._filled.wait()
            body, more = bytes(self._batch), not self._rendering.ended
            self._batch.clear()
            self._filled.clear()
            self._emptied.set()
            await send({"type": "http.response.body", "body": body, "more_body": more})

    async def _tick(self) -> None:
        """One timer a stream. Looking twice a period bounds the silence without timing each write."""
        quiet = 0
        while True:
            await asyncio.sleep(KEEP_ALIVE_SECONDS / 2)
            quiet, self._wrote_lately = 0 if self._wrote_lately else quiet + 1, False
            if quiet >= 2 and not (self._batch or self._rendering.ended):
                quiet = 0
                self._batch += self._rendering.keep_alive()
                self._filled.set()
