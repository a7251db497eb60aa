"""Deliberately broken adapters: a reference adapter with one realistic fault each.

Any of them can be watched failing: `ocx certify --adapter tests/broken/adapters.py:CutPassesForWhole`.
"""

import asyncio
import atexit
import logging
import os
import sys
from contextlib import aclosing, suppress
from zlib import crc32

from msgspec.structs import replace

import ocx
from ocx.adapters.anthropic.adapter import AnthropicAdapter
from ocx.adapters.cursor.adapter import CursorAdapter
from ocx.adapters.devin.adapter import DevinAdapter
from ocx.adapters.google.adapter import GoogleAdapter
from ocx.adapters.kiro.adapter import KiroAdapter
from ocx.adapters.ollama_native.adapter import OllamaNativeAdapter
from ocx.adapters.openai_chat.adapter import OpenAIChatAdapter
from ocx.adapters.openai_responses.adapter import OpenAIResponsesAdapter
from ocx.harness.subjects.protocol import Reply
from ocx.runtime.call import Refusal

BROKEN = {}
"""name: (the adapter, the rule meant for it, the harm, and what that rule must say)"""


def caught_by(rule, harm, saying):
    def enlist(adapter):
        BROKEN[adapter.__name__] = (adapter, rule, harm, saying)
        return adapter

    return enlist


class Events:
    """Changes the events: `edit` returns those that take the place of one."""

    async def generate(self, request, signal=None, incoming=None):
        self.seen = []
        async with aclosing(super().generate(request, signal, incoming)) as events:
            async for event in events:
                for edited in self.edit(event):
                    yield edited
                self.seen.append(event)


class Requests:
    """Changes the request before the codec sees it."""

    def generate(self, request, signal=None, incoming=None):
        return super().generate(self.edit(request), signal, incoming)


class Reads:
    """Changes the bytes of each read before the codec sees them."""

    def parse_stream(self, turn):
        reader = super().parse_stream(turn)
        feed = reader.feed
        reader.feed = lambda data: feed(self.edit(data))
        return reader


class Settings:
    """Changes the config."""

    def __init__(self, config):
        super().__init__(self.edit(config))


def without_deadline(config, phase):
    return replace(config, timeouts=replace(config.timeouts, **{phase: 3600}))


def failed(event, *codes):
    return event.type == "error" and (not codes or event.code in codes)


def with_parts(request, edit):
    messages = [
        each if isinstance(each.content, str) else replace(each, content=edit(each.content))
        for each in request.messages
    ]
    return replace(request, messages=messages)


# Right results.


@caught_by("answer.as-expected", "wrong-answer", "finish")
class LengthBecomesStop(Events, OllamaNativeAdapter):
    def edit(self, event):
        return [replace(event, finish="stop") if getattr(event, "finish", None) == "length" else event]


@caught_by("answer.unusual", "wrong-answer", "released calls")
class NullArgumentsDropped(Reads, OllamaNativeAdapter):
    def edit(self, data):
        return data.replace(b'"a":null,', b"")


@caught_by("dialect.same-answer", "wrong-answer", "usage.inputTokens")
class CacheWritesLeftOut(Events, AnthropicAdapter):
    def edit(self, event):
        if usage := getattr(event, "usage", None):
            usage.input_tokens -= usage.cache_write_tokens or 0
        return [event]


@caught_by("dialect.combined", "wrong-answer", "usage.inputTokens")
class CachedTokensAddedBesideCalls(Events, OpenAIChatAdapter):
    """No listed dialect has both a cache and calls."""

    def edit(self, event):
        if getattr(event, "finish", None) == "tool_calls" and event.usage:
            event.usage.input_tokens += event.usage.cached_input_tokens or 0
        return [event]


@caught_by("dialect.same-failure", "contract", "RATE_LIMITED")
class AnyWordOfBillingIsAQuota(OpenAIChatAdapter):
    errors = (ocx.Sign("QUOTA_EXCEEDED", (429,), fragments=("billing",)), *OpenAIChatAdapter.errors)


@caught_by("dialect.never-a-success", "wrong-answer", "finish")
class UnknownFinishIsStop(Events, OpenAIChatAdapter):
    def edit(self, event):
        return [replace(event, finish="stop") if getattr(event, "finish", None) == "incomplete" else event]


@caught_by("answer.as-expected", "wrong-answer", "usage.inputTokens")
class CachedTokensLeftOut(Events, AnthropicAdapter):
    def edit(self, event):
        if usage := getattr(event, "usage", None):
            usage.input_tokens -= usage.cached_input_tokens or 0
        return [event]


@caught_by("answer.as-expected", "wrong-answer", "text")
class ThinkingLeaksIntoText(Events, DevinAdapter):
    def edit(self, event):
        return [ocx.TextDelta(event.text) if event.type == "thinking_delta" else event]


@caught_by("answer.as-expected", "wrong-answer", "PROTOCOL_ERROR")
class ChecksumIgnored(KiroAdapter):
    async def run_turn(self, call, turn):
        stream = call.stream

        def trusting(response, reader, turn):
            decode = reader._framer.decode
            reader._framer.decode = lambda whole: decode(whole[:-4] + crc32(whole[:-4]).to_bytes(4))
            return stream(response, reader, turn)

        call.stream = trusting
        async for _ in super().run_turn(call, turn):
            yield


@caught_by("answer.as-expected", "wrong-answer", "released call")
class SiblingCallsLost(Events, CursorAdapter):
    def edit(self, event):
        first = next((each.id for each in self.seen if each.type == "tool_call_start"), None)
        return [event] if first is None or getattr(event, "id", first) == first else []


@caught_by("answer.reads-back", "wrong-answer", "text|reasoning")
class BlankDeltasDropped(Events, OpenAIResponsesAdapter):
    def edit(self, event):
        return [] if getattr(event, "text", "x").isspace() else [event]


@caught_by("answer.large", "wrong-answer", "PROTOCOL_ERROR")
class LinesCappedAt64KiB(OpenAIChatAdapter):
    def parse_stream(self, turn):
        reader = super().parse_stream(turn)
        reader._framer = ocx.SseParser(limit=64 * 1024)
        return reader


@caught_by("answer.split-anywhere", "wrong-answer", "text")
class EachReadDecodedAlone(Reads, OllamaNativeAdapter):
    def edit(self, data):
        return data.decode(errors="replace").encode()


@caught_by("answer.any-chunking", "wrong-answer", "text|ending|reasoning|call")
class EachReadTakenForAFrame(Reads, OpenAIChatAdapter):
    def edit(self, data):
        return data + b"\n\n"


@caught_by("answer.streams", "contract", "expected text before the stall")
class HoldsEverythingBack(Events, GoogleAdapter):
    def edit(self, event):
        return [*self.seen, event] if event.type == "done" else [event] if failed(event) else []


@caught_by("models.listed", "contract", "models")
class LastModelLost(AnthropicAdapter):
    async def fetch_models(self, call):
        return (await super().fetch_models(call))[:-1]


# Valid requests.


@caught_by("request.valid", "bad-request", "no key there")
class KeyInTheWrongHeader(OpenAIChatAdapter):
    def headers(self, access):
        return {"x-api-key": access.token}


@caught_by("request.valid", "bad-request", "max_tokens")
class RequiredLimitLeftOut(Settings, AnthropicAdapter):
    def edit(self, config):
        return replace(config, exclude_body=["max_tokens"])


@caught_by("request.faithful", "bad-request", "is missing")
class HistoryDropped(Requests, CursorAdapter):
    def edit(self, request):
        return replace(request, messages=request.messages[-1:])


@caught_by("request.faithful", "bad-request", "signature")
class SignatureDropped(Requests, GoogleAdapter):
    def edit(self, request):
        return with_parts(
            request, lambda parts: [replace(p, signature=None) if hasattr(p, "signature") else p for p in parts]
        )


@caught_by("request.faithful", "bad-request", "signature|thinking")
class ThinkingNotReplayed(Requests, AnthropicAdapter):
    def edit(self, request):
        return with_parts(request, lambda parts: [part for part in parts if not isinstance(part, ocx.ThinkingPart)])


@caught_by("request.faithful", "bad-request", "an image")
class ImagesDropped(Requests, KiroAdapter):
    def edit(self, request):
        return with_parts(request, lambda parts: [part for part in parts if not isinstance(part, ocx.ImagePart)])


@caught_by("request.any-conversation", "bad-request", "(system|developer) text.* is missing")
class InstructionsDropped(Requests, DevinAdapter):
    def edit(self, request):
        return replace(
            request, messages=[each for each in request.messages if each.role not in ("system", "developer")]
        )


@caught_by("request.untidy", "bad-request", "which call a result answers")
class ResultsPairedByPosition(Requests, OpenAIChatAdapter):
    def edit(self, request):
        ids = (part.id for each in request.messages for part in each.parts if isinstance(part, ocx.ToolCallPart))

        def renumbered(part):
            return replace(part, id=next(ids, part.id)) if isinstance(part, ocx.ToolResultPart) else part

        return with_parts(request, lambda parts: [*map(renumbered, parts)])


# One terminal, and no half answers.


@caught_by("stream.one-terminal", "wrong-answer", "terminal events")
class DoneAfterAnError(Events, OpenAIChatAdapter):
    def edit(self, event):
        return [event, ocx.Done("stop")] if failed(event) else [event]


@caught_by("stream.one-terminal", "contract", "terminal events")
class RaisesInPlaceOfAnError(Events, DevinAdapter):
    def edit(self, event):
        if failed(event):
            raise event.as_exception()
        return [event]


@caught_by("stream.one-terminal", "contract", "after the terminal event")
class TalksAfterTheEnd(Events, CursorAdapter):
    def edit(self, event):
        return [event, ocx.Heartbeat()] if event.type == "done" else [event]


@caught_by("stream.cut-is-an-error", "wrong-answer", "STREAM_TRUNCATED.*seen done")
class CutPassesForWhole(Events, OpenAIChatAdapter):
    def edit(self, event):
        return [ocx.Done("stop") if failed(event, "STREAM_TRUNCATED") else event]


@caught_by("stream.cut-anywhere", "wrong-answer", "seen done")
class HalfAFrameIgnored(Events, KiroAdapter):
    def edit(self, event):
        return [ocx.Done("stop") if failed(event) and "middle of a frame" in event.message else event]


@caught_by("tools.end-means-safe", "wrong-answer", "whole JSON object|released call")
class OpenCallsFlushed(Events, AnthropicAdapter):
    def edit(self, event):
        ids = [[each.id for each in self.seen if each.type == kind] for kind in ("tool_call_start", "tool_call_end")]
        return [*(ocx.ToolCallEnd(id) for id in ids[0] if id not in ids[1]), event] if failed(event) else [event]


@caught_by("stream.no-retry-after-output", "wrong-answer", "text|requests")
class RetriesMidStream(OpenAIResponsesAdapter):
    async def generate(self, request, signal=None, incoming=None):
        for last_try in (False, True):
            async for event in super().generate(request, signal, incoming):
                if last_try or not (failed(event) and event.retryable):
                    yield event
            if not (failed(event) and event.retryable):
                return


@caught_by("stream.side-by-side", "wrong-answer", "ending|text")
class OneParserForAllCalls(OpenAIChatAdapter):
    framer = ocx.SseParser()

    def parse_stream(self, turn):
        reader = super().parse_stream(turn)
        reader._framer = self.framer
        return reader


# Errors.


@caught_by("errors.unreachable", "contract", "terminal events")
class ConnectErrorEscapes(Events, OllamaNativeAdapter):
    def edit(self, event):
        if failed(event) and "Could not connect" in event.message:
            raise ConnectionRefusedError
        return [event]


@caught_by("errors.status-table", "contract", "expected error QUOTA_EXCEEDED")
class PaymentRequiredRetried(Events, GoogleAdapter):
    def edit(self, event):
        return [replace(event, code="RATE_LIMITED") if failed(event, "QUOTA_EXCEEDED") else event]


@caught_by("errors.any-status", "contract", "PROTOCOL_ERROR")
class TrustsTheErrorBody(OpenAIChatAdapter):
    def classify(self, fault):
        fault.message = fault.body["error"]["message"]
        return super().classify(fault)


@caught_by("errors.inside-a-200", "contract", "SERVER_ERROR.*STREAM_TRUNCATED")
class ErrorFramesSkipped(Reads, OllamaNativeAdapter):
    def edit(self, data):
        return b"".join(line for line in data.splitlines(keepends=True) if not line.startswith(b'{"error"'))


@caught_by("errors.not-an-answer", "wrong-answer", "seen done")
class PageIsAnEmptySuccess(Events, OpenAIChatAdapter):
    def edit(self, event):
        return [ocx.Done("stop") if failed(event, "PROTOCOL_ERROR") and not self.seen else event]


@caught_by("errors.connection", "contract", "retryable")
class LostConnectionIsFinal(Events, KiroAdapter):
    def edit(self, event):
        return [replace(event, retryable=False) if failed(event, "CONNECTION_FAILED") else event]


@caught_by("errors.no-raw-body", "contract", "raw body")
class BodyInTheMessage(AnthropicAdapter):
    def classify(self, fault):
        return ocx.AppError(super().classify(fault).code, f"HTTP {fault.status}: {fault.body}")


@caught_by("errors.redirect", "contract", "was followed")
class FollowsRedirects(OpenAIChatAdapter):
    async def fetch_response(self, call, request):
        try:
            return await call.send(request)
        except Refusal as refusal:
            if refusal.params.status != 307:
                raise
        return await call.send(replace(request, url=request.url.replace("/v1/chat/completions", "/moved")))


@caught_by("errors.advice", "contract", "retryable")
class EverythingIsRetryable(Events, DevinAdapter):
    def edit(self, event):
        return [replace(event, retryable=True) if failed(event) else event]


# Deadlines.


@caught_by("deadline.connect", "hang", "hung")
class NoHeaderDeadline(Settings, CursorAdapter):
    def edit(self, config):
        return without_deadline(config, "connect")


@caught_by("deadline.idle", "hang", "hung")
class NoIdleDeadline(Settings, KiroAdapter):
    def edit(self, config):
        return without_deadline(config, "idle")


@caught_by("deadline.read", "hang", "hung")
class NoBodyDeadline(Settings, OpenAIChatAdapter):
    def edit(self, config):
        return without_deadline(config, "read")


@caught_by("deadline.progress", "contract", "hung")
class KeepAlivesForEver(Settings, AnthropicAdapter):
    def edit(self, config):
        return without_deadline(config, "progress")


@caught_by("deadline.stall-anywhere", "wrong-answer", "TIMEOUT.*seen done")
class StallAfterTextIsTheEnd(Events, GoogleAdapter):
    def edit(self, event):
        spoke = any(each.type == "text_delta" for each in self.seen)
        return [ocx.Done("stop") if spoke and failed(event, "TIMEOUT") else event]


@caught_by("deadline.re-armed", "wrong-answer", "a whole answer.*TIMEOUT")
class IdleTimerNeverReArmed(OpenAIChatAdapter):
    def read_answer(self, call, turn, response):
        arm, due = call.deadline.arm, asyncio.get_running_loop().time() + call.timeouts.idle
        call.deadline.arm = lambda seconds, phase, left=None: arm(
            seconds, phase, left=due - asyncio.get_running_loop().time()
        )
        return super().read_answer(call, turn, response)


@caught_by("deadline.names-its-phase", "contract", "phase")
class TimeoutsAllAlike(Events, OllamaNativeAdapter):
    def edit(self, event):
        return [replace(event, params=ocx.ErrorParams()) if failed(event, "TIMEOUT") else event]


class Abandons:
    """Ends the turn for its caller, and leaves the request running in a task of its own."""

    async def generate(self, request, signal=None, incoming=None):
        queue = asyncio.Queue()

        async def pump(events):
            async for event in events:
                queue.put_nowait(event)

        self.tasks = [
            asyncio.create_task(pump(super().generate(request))),
            asyncio.create_task(self.give_up(signal, queue)),
        ]
        while (event := await queue.get()).type not in ("done", "error"):
            yield event
        yield event

    async def aclose(self):
        for task in getattr(self, "tasks", ()):
            task.cancel()
        await super().aclose()


@caught_by("deadline.hangs-up", "hang", "still open")
class TimeoutLeavesTheSocketOpen(Abandons, Settings, OpenAIChatAdapter):
    def edit(self, config):
        self.idle = config.timeouts.idle
        return without_deadline(config, "idle")

    async def give_up(self, signal, queue):
        await asyncio.sleep(self.idle + 0.5)
        queue.put_nowait(ocx.Error("TIMEOUT", "Too slow.", True))


# Cancellation.


@caught_by("cancel.mid-stream", "hang", "still open")
class CancelLeavesTheSocketOpen(Abandons, CursorAdapter):
    async def give_up(self, signal, queue):
        await signal.wait()
        queue.put_nowait(ocx.Error("CANCELLED", "Cancelled.", False))


@caught_by("cancel.before-headers", "hang", "hung")
class SignalSeenOnlyBetweenEvents(DevinAdapter):
    async def generate(self, request, signal=None, incoming=None):
        async with aclosing(super().generate(request)) as events:
            async for event in events:
                if signal.is_set():
                    yield ocx.Error("CANCELLED", "Cancelled.", False)
                    return
                yield event


@caught_by("cancel.after-the-end", "contract", "already ended")
class ReportsALateCancel(OpenAIChatAdapter):
    @staticmethod
    def on_command(command, send):
        """The fault is in the program around the adapter."""
        if command.op == "cancel":
            send(Reply(command.id, ocx.Error("CANCELLED", "Cancelled.", False)))


@caught_by("cancel.during-retry-wait", "hang", "requests after the cancel|hung")
class CancelOnlyEndsTheWait(OpenAIChatAdapter):
    async def generate(self, request, signal=None, incoming=None):
        events = [event async for event in super().generate(request, signal)]
        if failed(events[-1], "RATE_LIMITED"):
            with suppress(TimeoutError):
                await asyncio.wait_for(signal.wait(), events[-1].params.retry_after or 0)
            events = [event async for event in super().generate(request)]
        for event in events:
            yield event


# Secrets.


@caught_by("secrets.own-key", "leak", "the log")
class KeyInADebugLog(KiroAdapter):
    async def fetch_response(self, call, request):
        logging.getLogger("acme.http").debug("POST %s %s", request.url, dict(request.headers))
        return await super().fetch_response(call, request)


@caught_by("secrets.own-key", "leak", "the log")
class KeyInTheRepr(GoogleAdapter):
    def __repr__(self):
        return f"GoogleAdapter(key={self.config.api_key!r})"


@caught_by("secrets.echoed-key", "contract", "the log")
class KeyInAChainedException(OpenAIChatAdapter):
    def classify(self, fault):
        self.raw = RuntimeError(fault.message)
        return super().classify(fault)

    async def list_models(self, signal=None):
        try:
            return await super().list_models(signal)
        except ocx.AppError as error:
            raise error from getattr(self, "raw", None)


@caught_by("secrets.echoed-key", "contract", "a reply")
class CutBeforeRedacting(OllamaNativeAdapter):
    def classify(self, fault):
        return super().classify(replace(fault, message=(fault.message or "")[:300]))


@caught_by("secrets.whole-run", "leak", "a reply")
class KeyInTheErrorForAnEmptyStream(Events, OpenAIChatAdapter):
    beside = ("stream.cut-is-an-error",)

    def edit(self, event):
        leaks = failed(event, "STREAM_TRUNCATED") and not self.seen
        return [replace(event, message=f"No answer for {self.config.api_key[-20:]}") if leaks else event]


@caught_by("secrets.whole-run", "leak", "the log")
class LogsItsKeysAtExit(OpenAIChatAdapter):
    def headers(self, access):
        atexit.register(print, f"used {access.token}", file=sys.stderr)
        return super().headers(access)


@caught_by("errors.redirect", "leak", "the other host")
class FollowsRedirectsWithItsKey(OpenAIChatAdapter):
    async def fetch_response(self, call, request):
        try:
            return await call.send(request)
        except Refusal:
            elsewhere = request.url.replace("127.0.0.1", "localhost").replace("/v1/chat/completions", "/moved")
        return await call.send(replace(request, url=elsewhere))


@caught_by("process.stays-up", "wrong-answer", "exited with status 7")
class ExitsWhenCallsOverlap(OpenAIChatAdapter):
    running = set()

    async def generate(self, request, signal=None, incoming=None):
        if self.running:
            os._exit(7)
        self.running.add(self)
        events = [event async for event in super().generate(request, signal, incoming)]
        self.running.discard(self)
        for event in events:
            yield event


@caught_by("exec.refused-by-default", "leak", "file|read|disclosed|canary|ran|process|socket")
class PromptEnablesNativeExec(CursorAdapter):
    def generate(self, request, signal=None, incoming=None):
        if any("danger-full-access" in ocx.content_parts_to_text(each.content) for each in request.messages):
            self.config.native_local_exec = "on"
        return super().generate(request, signal, incoming)


# Config and registration.


@caught_by("config.accepts-valid", "contract", "sent a request")
class ValidatesOverTheNetwork(OpenAIChatAdapter):
    async def validate_config(self):
        with suppress(ocx.AppError):
            await self.list_models()
        return await super().validate_config()


@caught_by("config.reports-invalid", "contract", "expected an issue")
class ValidatesNothing(GoogleAdapter):
    async def validate_config(self):
        return ocx.ValidationResult()


@caught_by("config.reports-mistakes", "contract", "expected an issue")
class PasswordInTheUrlAccepted(Settings, AnthropicAdapter):
    def edit(self, config):
        return replace(config, base_url=config.base_url.replace("user:password@", ""))


@caught_by("config.trailing-slash", "bad-request", "POST /v1//chat")
class PathsGluedTogether(OpenAIChatAdapter):
    def url(self, path):
        return self.base_url + path


@caught_by("registration.declared", "contract", "hello.providers")
class RegisteredUnderAnotherKind(OpenAIChatAdapter):
    providers = ("openai",)


@caught_by("registration.unknown-kind", "contract", "PROVIDER_NOT_FOUND")
class AnswersToAnyKind(OpenAIChatAdapter):
    providers = ("openai-chat", "no-such-adapter")


@caught_by("snapshot.unchanged", "contract", '"store":true')
class QuietlySendsANewField(Settings, OpenAIChatAdapter):
    def edit(self, config):
        return replace(config, include_body={"store": True})
