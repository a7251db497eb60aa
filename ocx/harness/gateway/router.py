"""The one address at which a gateway calls its provider. It hands each request to the trial that it belongs to.

The model's name cannot tell them apart, since gateways act on it. So each user text ends in a mark of its trial,
which survives a translation to any wire. A request with no mark in sight goes to the only open trial.
"""

import asyncio
import re
import secrets
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from msgspec.structs import replace

from ocx.contract.request import Message, Request, TextPart
from ocx.harness.cassette.model import json_response
from ocx.harness.kit import ReceivedRequest, Wire
from ocx.harness.playback.response import play
from ocx.harness.server import Channel, Server
from ocx.harness.trial.outcome import Trial

MARK = re.compile(rb"ocx-case-[0-9a-f]{12}")


def marked(request: Request, mark: str) -> Request:
    def text(said: str) -> str:
        return f"{said} [{mark}]" if said.strip() else said

    def message(one: Message) -> Message:
        if isinstance(one.content, str):
            return replace(one, content=text(one.content))
        parts = [replace(part, text=text(part.text)) if isinstance(part, TextPart) else part for part in one.content]
        return replace(one, content=parts)

    return replace(request, messages=[message(each) if each.role == "user" else each for each in request.messages])


class Router:
    def __init__(self, wire: Wire, host: str, port: int) -> None:
        self.server = Server(self._handle, port, host=host)
        self.trials: dict[str, Trial] = {}
        self.strays: deque[str] = deque(maxlen=10)
        """The last requests that belonged to no trial."""
        self.has_seen_a_mark = False
        self._wire = wire
        self._serving: dict[str, dict[Channel, asyncio.Task[None] | None]] = {}

    @asynccontextmanager
    async def routing(self, trial: Trial) -> AsyncIterator[str]:
        """Yields the trial's mark. What is still open of the trial at the end is reset."""
        mark = f"ocx-case-{secrets.token_hex(6)}"
        self.trials[mark], self._serving[mark] = trial, {}
        try:
            yield mark
        finally:
            del self.trials[mark]
            for channel, task in self._serving.pop(mark).items():
                await channel.finish("reset")
                if task:
                    task.cancel()
        if self.server.crashes:
            raise self.server.crashes.pop()

    def _only_trial(self) -> str:
        """Where marks cannot be seen, trials run one at a time, but for a check of the gateway during one."""
        return next(reversed(self.trials), "") if len(self.trials) == 1 or not self.has_seen_a_mark else ""

    async def _handle(self, channel: Channel) -> None:
        body = b"" if channel.is_duplex else await channel.body()
        channel.unread(body)
        seen = MARK.search(body)
        self.has_seen_a_mark |= bool(seen)
        mark = seen[0].decode() if seen else self._only_trial()
        received = ReceivedRequest(channel.method, channel.path, channel.headers, body)
        # A gateway may look up the provider's models whenever it likes, which is no part of any case.
        is_aside = channel.method != "POST" and not seen
        if mark in self.trials and not is_aside:
            serving = self._serving[mark]
            serving[channel] = asyncio.current_task()
            await self.trials[mark].player.handle(channel)
            if mark in self.trials:
                del serving[channel]
        elif standing := self._wire.standing_response(received):
            await play(channel, standing)
        else:
            self.strays.append(f"{channel.method} {received.route}")
            await play(
                channel, json_response({"error": {"message": "ocx: this request belongs to no open case."}}, 404)
            )
