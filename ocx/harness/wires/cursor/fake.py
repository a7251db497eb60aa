"""A strict Cursor server. It plays one cassette's conversation over Run, or over RunSSE with BidiAppend."""

import json
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from google.protobuf import json_format
from google.protobuf.message import DecodeError
from msgspec.structs import replace

from ocx.contract.errors import AppError
from ocx.framing import connect
from ocx.harness.kit import (
    Cassette,
    Channel,
    DuplexStream,
    Ending,
    HungUp,
    Json,
    Must,
    Player,
    Problem,
    ReceivedRequest,
    Timeline,
    Unanswered,
    Wait,
    Wire,
    WireResponse,
    break_off,
    play,
)
from ocx.harness.wires.cursor import requests
from ocx.harness.wires.cursor.appends import Appends
from ocx.harness.wires.cursor.opening import BadRun, Opening
from ocx.harness.wires.cursor.protocol import APPEND, CLIENT, MODELS, RUN, RUN_SSE, STREAM_TYPE, UNARY_TYPE
from ocx.harness.wires.cursor.sequels import end_once_answered, with_history
from ocx.harness.wires.cursor.side_calls import encoded_for, media_type, message_of, wrong_type
from ocx.harness.wires.cursor.tool_names import addressed, paired
from ocx.protos.cursor import agent_pb2 as pb

PATIENCE = 4.5
"""Just short of a trial's grace, so that a missing answer is named before the subject is called hung."""
_ACCEPTED = WireResponse(headers={"content-type": UNARY_TYPE, "content-length": "0"})
_OF_HTTP1 = "x-cursor-streaming"
"""A header that a cassette can demand only of RunSSE."""
_HTTP1 = ("http1.1", "h1")


class Run(ReceivedRequest):
    """Its body is the run as JSON, with the blobs filled in, and is empty until they have been fetched."""

    callers_tools: Mapping[str, Json] = {}
    """The caller's tool behind each name that the run offers."""

    def show(self, view: dict[str, Any]) -> None:
        self.json, self.body = view, json.dumps(view, ensure_ascii=False, sort_keys=True).encode(errors="replace")

    def shortfalls(self, must: Must | None, key: str) -> Iterator[str]:
        if must and self.route.endswith(RUN):
            must = replace(must, headers={name: value for name, value in must.headers.items() if name != _OF_HTTP1})
        return super().shortfalls(must if self.body else None, key)


class CursorFake(Player):
    def __init__(self, wire: Wire, cassette: Cassette, key: str, timeline: Timeline) -> None:
        super().__init__(wire, cassette, key, timeline)
        self.patience = PATIENCE
        self.overheard: list[pb.AgentClientMessage] = []
        """All that the client said, heartbeats aside."""
        self._appends: dict[str, Appends] = defaultdict(lambda: Appends(self._conversation()))
        self._conversation_ids: dict[str, int] = {}

    async def handle(self, channel: Channel) -> None:
        received = ReceivedRequest(channel.method, channel.path, channel.headers, gone=channel.gone)
        if channel.http2 and self.cassette.config.get("upstreamHttpVersion") in _HTTP1:
            self.unmet.append(f"{received.route} came over HTTP/2, though the config asks for HTTP/1.1")
        if received.route.endswith((APPEND, MODELS, RUN_SSE)):
            received.body = await channel.body()
            if not channel.gone.is_set():
                await self._unary(channel, received)
        elif not received.route.endswith(RUN):
            # This may be a run at a wrong address, whose body never ends.
            received.body = b"" if channel.is_duplex else await channel.body()
            await self.respond(channel, received, self.answer(received))
        elif not channel.http2:
            self.contacted.set()
            await play(channel, self.refuse([Problem("Run is not served over HTTP/1.1; RunSSE is", received.route)]))
        else:
            conversation = self._conversation()
            async with conversation.attending(channel):
                await self._run(channel, conversation)

    async def _unary(self, channel: Channel, received: ReceivedRequest) -> None:
        try:
            if received.route.endswith(RUN_SSE):
                appends = self._appends[_request_id(received.body)]
                async with appends.conversation.attending(channel, framed=False):
                    await self._run(channel, appends.conversation, appends)
            elif received.route.endswith(APPEND):
                self.keep(channel, received, response := self._append(received))
                await play(channel, encoded_for(received, response, pb.Empty))
            else:
                message_of(received, pb.Empty)
                response = encoded_for(received, self.answer(received), pb.GetUsableModelsResponse)
                await self.respond(channel, received, response)
        except BadRun as error:
            self.contacted.set()
            await play(channel, self.refuse(error.problems))

    def _append(self, received: ReceivedRequest) -> WireResponse:
        append = message_of(received, pb.BidiAppendRequest)
        if not self.wire.carries_key(received, self.key) and self.cassette.config.get("apiKey", "{key}") == "{key}":
            self.unmet.append("a BidiAppend does not carry the key where the provider looks")
        if self._choose(received):
            return self.answer(received)
        if problem := self._appends[append.request_id.request_id].add(append):
            raise BadRun(problem)
        return _ACCEPTED

    async def _run(self, channel: Channel, conversation: DuplexStream, appends: Appends | None = None) -> None:
        run = Run(channel.method, channel.path, channel.headers, gone=channel.gone)
        response = self.answer(run)
        # Run has no appends, so it gets the refusal that a cassette has for one.
        if appends is None and self._choose(append := ReceivedRequest(channel.method, APPEND, channel.headers)):
            response = self.answer(append)
        if media_type(run) != STREAM_TYPE:
            response = self.refuse([wrong_type(run, STREAM_TYPE)])
        if response.status != 200 or not response.notation:
            return await self.respond(channel, run, response)
        answers: list[Any] = []

        async def on_wait(wait: Wait) -> None:
            # The opening has taken the run request, for which a recording waits too.
            if not wait.message.startswith("run_request"):
                answers.append(json_format.MessageToDict(await conversation.expect(wait.message)))

        headers = {
            name: value
            for name, value in response.headers.items()
            if name in ("content-type", "connect-content-encoding")
        }
        if appends is None and response.content_type == "text/event-stream":  # Only RunSSE has that label.
            headers["content-type"] = STREAM_TYPE
        channel.start(200, headers)
        try:
            await self._open(opening := Opening(channel, conversation), run)
            response = addressed(response, requests.offered(run.json), run.callers_tools)
            if any(step.continues for step in self.cassette.steps[self.step + 1 :][:1]):
                response = await with_history(response, opening)
            started = _Started(channel, partial(end_once_answered, channel, conversation, response))
            await self.respond(started, run, replace(response, headers=headers, headers_after_ms=0), on_wait)
        except HungUp:
            self.timeline.note("wire", "the client hung up")
        except BadRun as error:
            self.invalid += error.problems
            await break_off(channel, str(error))
        except Unanswered as error:
            where = f"{error}{appends.gap if appends else ''}"
            self.invalid.append(
                problem := Problem("the client does not send a message that the server waits for", where)
            )
            await break_off(channel, problem)
        finally:
            if answers:
                run.show(run.json | {"answers": answers})
        return None

    async def _open(self, opening: Opening, run: Run) -> None:
        view = await opening.read()
        if name := view.get("conversation"):
            # Ids are the client's to choose; what a cassette can demand is the same one again, or a new one.
            view["conversation"] = self._conversation_ids.setdefault(name, len(self._conversation_ids) + 1)
        run.show(view)
        self.timeline.note("request", run.body)
        if problems := self._problems(run):
            raise BadRun(*problems)
        run.callers_tools = paired(self._tools(), requests.offered(view))
        self.unmet += run.shortfalls(run.exchange.must if run.exchange else None, self.key)

    def _tools(self) -> list[Json]:
        """The caller's tools in this step, which may have them from a step that it continues."""
        tools: list[Json] = []
        for step in self.cassette.steps[: self.step + 1]:
            tools = (step.request or {}).get("tools", tools if step.continues else [])
        return tools

    def _conversation(self) -> DuplexStream:
        conversation = DuplexStream(CLIENT, self.patience)
        conversation.on_message = self._overhear
        return conversation

    def _overhear(self, message: pb.AgentClientMessage) -> None:
        self.overheard.append(message)
        self.heard_at = time.monotonic()
        self.timeline.note("request", message)
        # Cursor takes any result, and some clients send one that says that the call was handed on. Ours send none.
        strict = "presets" in self.cassette.features and not self.cassette.config.get("mcpServers")
        if strict and message.exec_client_message.mcp.HasField("success"):
            self.unmet.append("the client made up a result for a tool call that only its caller can run")


class _Started(Channel):
    """A channel whose headers have gone out, for the playback of the rest."""

    def __init__(self, channel: Channel, sequel: Callable[[], Awaitable[bool]]) -> None:
        """`sequel` runs where the response stalls, and says whether it ended the turn."""
        super().__init__(channel.method, channel.path, [], http2=channel.http2)
        self._channel, self._sequel, self.gone = channel, sequel, channel.gone

    def _start(self, status: int, headers: Mapping[str, str]) -> None:
        return None

    async def write(self, data: bytes) -> None:
        await self._channel.write(data)

    async def finish(self, ending: Ending = "clean", trailers: Mapping[str, str] | None = None) -> None:
        await super().finish("clean" if ending == "stall" and await self._sequel() else ending, trailers)

    def _end(self, ending: Ending, trailers: Mapping[str, str]) -> None:
        self._channel._end(ending, trailers)


def _request_id(body: bytes) -> str:
    with suppress(AppError, DecodeError, ValueError):
        (frame,) = connect.ConnectParser().feed(body)
        if request_id := pb.BidiRequestId.FromString(frame.payload).request_id:
            return request_id
    raise BadRun(Problem("the body of RunSSE must be one framed BidiRequestId"))
