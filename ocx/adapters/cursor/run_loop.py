"""Joining a dialogue to a link. Every read's replies leave before its events reach the consumer."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing, suppress

import httpx

from ocx.adapters.cursor.dialogue import Dialogue
from ocx.adapters.cursor.links import Link
from ocx.adapters.cursor.local.executor import Executor
from ocx.contract.errors import AppError
from ocx.protos.cursor import agent_pb2 as pb
from ocx.runtime.call import Call, Steps, backoff, resend
from ocx.translate.connect_errors import trailer_error

_RETRIES = 2
_LONGEST_WAIT = 2
_SLICES = 5


async def open_link(call: Call, new_link: Callable[[], Link], request: pb.AgentClientMessage) -> Link:
    """An open link. A run that the server may have seen is never sent again."""
    link = new_link()

    async def attempt() -> Link:
        try:
            await link.open(request)
        except BaseException:
            await link.aclose(hang_up=True)
            raise
        return link

    def wait(error: AppError, failures: int) -> float | None:
        nonlocal link
        asked = error.params.retry_after
        if not link.may_retry(error) or (asked or 0) > _LONGEST_WAIT:
            return None
        link = new_link()
        return backoff(0.25, failures, _LONGEST_WAIT) if asked is None else asked

    return await resend(call, attempt, wait, _RETRIES)


async def converse(link: Link, dialogue: Dialogue, executor: Executor) -> Steps:
    """Run the dialogue to its end, and close the link."""
    call, turn, response = link.call, dialogue.turn, link.response
    assert response is not None
    try:
        async with aclosing(call.stream(response, dialogue, turn)) as reads:
            while not turn.terminal:
                if dialogue.pause:
                    await _linger(link, response, dialogue)
                elif await link.watch(anext(reads, True)) and not turn.terminal:
                    raise _cut_short(response, dialogue)
                _flush(link, dialogue)
                while dialogue.execs and not (turn.terminal or dialogue.ended):
                    yield
                    link.send(await executor.run(dialogue.execs.pop(0)))
                if not turn.terminal:
                    yield
    finally:
        # After a client call the server waits for a result that this run will never send.
        await link.aclose(hang_up=not (turn.terminal and dialogue.ended))


def _flush(link: Link, dialogue: Dialogue) -> None:
    if dialogue.replies:
        link.send(dialogue.replies)
        dialogue.replies.clear()


async def _linger(link: Link, response: httpx.Response, dialogue: Dialogue) -> None:
    """The answer is whole: read on for the dialogue's pause, and finish unless something revokes it."""
    pause = dialogue.pause
    assert pause is not None

    async def read() -> None:
        while dialogue.pause == pause and not dialogue.turn.terminal:
            data = None
            with suppress(AppError):
                data = await link.call.receive(response)
            if data is None:
                return dialogue.close()
            dialogue.feed(data)
            _flush(link, dialogue)
        return None

    reading = asyncio.create_task(read())
    try:
        # In slices: a stall of our own event loop must not pass for the server's silence.
        for _ in range(_SLICES):
            await asyncio.wait([reading], timeout=pause[0] / _SLICES)
            if reading.done():
                return reading.result()
    finally:
        reading.cancel()
        await asyncio.gather(reading, return_exceptions=True)
    return dialogue.finish()


def _cut_short(response: httpx.Response, dialogue: Dialogue) -> AppError:
    trailers = response.extensions.get("get_trailers", dict)()
    error = trailer_error(trailers) or trailer_error(response.headers)
    return dialogue.failure(error) if error else AppError("STREAM_TRUNCATED")
