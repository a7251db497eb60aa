"""The subject protocol on stdin and stdout, for any driver."""

import asyncio
import json
import re
import sys
from typing import Any, TextIO

from . import isolation
from .answer import Answer
from .driver import Call, Driver, Json
from .failures import error_of, refusal
from .first_turn import base_url

_REMEMBERED = 500


class Server:
    """Runs each command as a task, so that calls go on side by side and can be cancelled."""

    def __init__(self, driver: Driver, paths: dict[str, str], given: Json, replies: TextIO) -> None:
        """`paths` has the wires, each with the path that the library wants in its base URL."""
        self._driver = driver
        self._paths = paths
        self._given = given
        self._replies = replies
        self._running: dict[int, asyncio.Task[None]] = {}
        self._keys: dict[int, str | None] = {}
        # By case: the messages of its last turn, and the library's own objects for its answers so far.
        self._conversations: dict[tuple[str, str], tuple[list[Json], dict[int, Any]]] = {}

    async def serve(self) -> None:
        """Answer commands until stdin closes."""
        lines = asyncio.StreamReader(limit=2**27)
        await asyncio.get_running_loop().connect_read_pipe(lambda: asyncio.StreamReaderProtocol(lines), sys.stdin)
        while line := await lines.readline():
            command = json.loads(line)
            if command["op"] == "hello":
                self._reply(command["id"], result=self._hello())
            elif command["op"] != "cancel":
                self._running[command["id"]] = asyncio.create_task(self._answer(command))
                await asyncio.sleep(0)  # A task that is cancelled before it starts would give no reply.
            elif task := self._running.get(command["id"]):
                task.cancel()

    def _hello(self) -> Json:
        about = {name: getattr(self._driver, name) for name in ("name", "version", "features", "lacks")}
        return {"protocol": 1, "providers": list(self._paths), **about}

    async def _answer(self, command: Json) -> None:
        number, streams = command["id"], command["op"] in ("generate", "speech", "image")
        answer = Answer(lambda event: self._reply(number, event=event))
        failure = "event" if streams else "error"
        port = self._port_of(command["config"])
        try:
            if command["config"]["adapter"] not in self._paths:
                self._reply(number, **{failure: refusal("PROVIDER_NOT_FOUND", "The library has no such provider.")})
            elif command["op"] == "generate":
                await self._generate(self._call(command), answer)
            elif result := await self._driver.other(command["op"], self._call(command), answer):
                self._reply(number, result=result)
        except (Exception, asyncio.CancelledError) as error:
            self._reply(number, **{failure: error_of(error, sent=port in isolation.dialled)})
        del self._running[number]
        if streams:
            self._reply(number, end=True)

    def _port_of(self, config: Json) -> int:
        """A case's port. An earlier case may have had the same one, and its connections do not count."""
        found = re.search(r":(\d+)", config.get("baseUrl", ""))
        port = int(found[1]) if found else 0
        if self._keys.get(port) != config.get("apiKey"):
            self._keys[port] = config.get("apiKey")
            isolation.dialled.discard(port)
        return port

    def _call(self, command: Json) -> Call:
        config = command["config"]
        wire, timeout = config["adapter"], config.get("timeouts", {}).get("idle")
        timeout = None if "timeouts.idle" in self._driver.lacks else timeout
        url = base_url(wire, config["baseUrl"], self._paths[wire])
        return Call(wire, url, config.get("apiKey", ""), command.get("request") or {}, self._given, timeout)

    async def _generate(self, call: Call, answer: Answer) -> None:
        """A caller appends the library's own answer to the history, and signatures travel in that object."""
        messages = call.request.get("messages", [])
        before, answers = self._conversations.pop((call.url, call.key), ([], {}))
        if messages[: len(before)] == before:
            roles = {index: message["role"] for index, message in enumerate(messages)}
            call.earlier = {index: own for index, own in answers.items() if roles.get(index) == "assistant"}
        own = await self._driver.generate(call, answer)
        self._conversations[call.url, call.key] = messages, {**call.earlier, len(messages): own}
        if len(self._conversations) > _REMEMBERED:
            del self._conversations[next(iter(self._conversations))]

    def _reply(self, number: int, **fields: Any) -> None:
        # Escapes keep half a surrogate pair as the library gave it.
        self._replies.write(json.dumps({"id": number, **fields}) + "\n")
        self._replies.flush()
