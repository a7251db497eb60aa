"""An adapter's events as Responses items, one open at a time. A call that never ended never becomes a done item."""

from collections import deque

import msgspec

from ocx.bridge.envelope import Envelope, seal
from ocx.bridge.failures import failure_of
from ocx.bridge.frames import END, HEARTBEAT, Frames, new_response, usage_of
from ocx.bridge.items import CALL_ITEMS, CallItem, MessageItem, ReasoningItem
from ocx.contract import events as ev
from ocx.contract.request import Part, Phase, ProviderBlockPart, Request, TextPart, ThinkingPart
from ocx.contract.shape import Json
from ocx.translate.responses.tools import ClientTool, DeclaredTools

_CUT_SHORT = {"length": "max_output_tokens", "content_filter": "content_filter", "incomplete": "incomplete"}
_FILTERED = "The provider's content filter stopped the answer."


class _Call(msgspec.Struct):
    start: ev.ToolCallStart
    tool: ClientTool
    item: CallItem | None = None
    early: list[str] = []
    """Arguments that came while another call had the floor."""
    ended: bool = False


class Translation:
    def __init__(self, body: Json, request: Request, tools: DeclaredTools, issuer: str, *, codex: bool) -> None:
        self.ended = False
        self.error: ev.Error | None = None
        self._tools, self._issuer, self._codex = tools, issuer, codex
        self._offered = {tool.name for tool in request.tools}
        asked = request.reasoning
        self._shows_reasoning = bool(asked and asked.summary != "none" and (asked.summary or asked.effort))
        self._response = new_response(body)
        self._frames = Frames()
        self._count = 0
        self._open: MessageItem | ReasoningItem | None = None
        self._calls: dict[str, _Call] = {}
        self._waiting: deque[_Call | ev.Event] = deque()
        """An unfinished call, and all that has come since it started."""
        self._frames.write("created", response=self._response)
        self._frames.write("in_progress", response=self._response)

    def feed(self, event: ev.Event) -> bytes:
        item = self._open
        # Nearly every event only adds to the open item; a call that waits has closed it.
        if type(event) is ev.TextDelta:
            if type(item) is MessageItem and event.phase == item.phase and event.signature is None:
                item.pieces.append(event.text)
                return self._frames.delta(item.template, event.text)
        elif type(event) is ev.Heartbeat:
            return b""
        self._accept(event)
        return self._frames.take()

    def keep_alive(self) -> bytes:
        return self._frames.take() + HEARTBEAT

    def whole(self) -> bytes:
        return msgspec.json.encode(self._response)

    def _accept(self, event: ev.Event) -> None:
        match event:
            case ev.ToolCallDelta() if call := self._calls.get(event.id):
                (call.item.add if call.item else call.early.append)(event.arguments)
            case ev.ToolCallEnd() if call := self._calls.pop(event.id, None):
                call.ended = True
                self._advance()
            case ev.ToolCallStart():
                self._start(event)
            case ev.Done() | ev.Error():
                self._end(event)
            case _ if self._waiting:
                self._waiting.append(event)
            case _:
                self._content(event)

    def _start(self, start: ev.ToolCallStart) -> None:
        name = self._tools.flat_name(start.name, start.namespace)
        if name not in self._offered:
            message = f"The model called {name[:80]!r}, which is not one of the request's tools."
            return self._end(ev.Error("PROTOCOL_ERROR", message, retryable=True))
        self._calls[start.id] = call = _Call(start, self._tools.by_flat_name[name])
        self._waiting.append(call)
        return self._advance()

    def _advance(self, *, last: bool = False) -> None:
        """Write what waits, up to the first unfinished call. At the `last`, such calls are left behind."""
        while self._waiting:
            head = self._waiting[0]
            if not isinstance(head, _Call):
                self._content(head)
            elif head.ended:
                self._response["output"].append(self._item_of(head).close())
            elif not last:
                self._item_of(head)
                return
            self._waiting.popleft()

    def _item_of(self, call: _Call) -> CallItem:
        if call.item is None:
            self._close("commentary")
            # Ahead of its call, so that a stream which breaks between the two leaves no unsigned call behind.
            if call.start.signature:
                self._carry(Envelope(call_signatures={call.start.id: call.start.signature}))
            call.item = CALL_ITEMS[call.tool.kind](self._frames, self._next_index(), call.start.id, call.tool)
            for fragment in call.early:
                call.item.add(fragment)
        return call.item

    def _content(self, event: ev.Event) -> None:
        match event:
            case ev.TextDelta() if event.text or event.signature:
                self._text(event)
            case ev.ThinkingDelta():
                if not isinstance(self._open, ReasoningItem):
                    self._close("commentary")
                    self._open = ReasoningItem(self._frames, self._next_index(), shown=self._shows_reasoning)
                self._open.add(event.text)
            case ev.ThinkingSignature() if isinstance(self._open, ReasoningItem):
                self._close(signature=event.signature)
            case ev.ThinkingSignature():
                self._unseen(ThinkingPart(signature=event.signature))
            case ev.RedactedThinking():
                self._unseen(ThinkingPart(redacted=event.data))
            case ev.ProviderBlock():
                self._unseen(ProviderBlockPart(event.wire, event.data))

    def _text(self, event: ev.TextDelta) -> None:
        item = self._open
        if not (isinstance(item, MessageItem) and item.phase == event.phase):
            if not event.text:
                # A signature alone would make a blank message.
                self._unseen(TextPart("", event.phase, event.signature))
                return
            self._close("commentary")
            self._open = item = MessageItem(self._frames, self._next_index(), event.phase)
        item.add(event.text)
        if event.signature:
            item.marks.append((item.length, event.signature))

    def _unseen(self, part: Part) -> None:
        if isinstance(self._open, MessageItem):
            self._open.marks.append((self._open.length, part))
        else:
            self._close()
            self._carry(Envelope(parts=[part]))

    def _close(self, phase: Phase | None = None, status: str = "completed", signature: str | None = None) -> None:
        item, self._open = self._open, None
        if isinstance(item, MessageItem):
            self._response["output"].append(item.close(phase, status))
            if item.marks:
                self._carry(Envelope(marks=item.marks))
        elif item:
            self._carry(Envelope(parts=[ThinkingPart("".join(item.pieces), signature)]), item)

    def _carry(self, envelope: Envelope, item: ReasoningItem | None = None) -> None:
        envelope.issuer = self._issuer
        item = item or ReasoningItem(self._frames, self._next_index(), shown=False)
        self._response["output"].append(item.close(seal(envelope)))

    def _next_index(self) -> int:
        self._count += 1
        return self._count - 1

    def _end(self, terminal: ev.Done | ev.Error) -> None:
        self._advance(last=True)
        if isinstance(terminal, ev.Done) and terminal.finish == "content_filter" and self._codex:
            # Codex would ask five more times.
            terminal = ev.Error("INVALID_REQUEST", _FILTERED, retryable=False, usage=terminal.usage)
        elif isinstance(terminal, ev.Done) and self._calls and terminal.finish not in _CUT_SHORT:
            terminal = ev.Error("PROTOCOL_ERROR", "A tool call was cut off.", retryable=True, usage=terminal.usage)
        response = self._response
        if isinstance(terminal, ev.Error):
            self._close(status="incomplete")
            self.error = terminal
            response.update(status="failed", error=failure_of(terminal, codex=self._codex, streaming=True).error)
        elif reason := _CUT_SHORT.get(terminal.finish):
            self._close(status="incomplete")
            response.update(status="incomplete", incomplete_details={"reason": reason})
        else:
            self._close("commentary" if terminal.finish == "tool_calls" else "final_answer")
            response["status"] = "completed"
        if isinstance(terminal, ev.Done) and terminal.state:
            self._carry(Envelope(state=terminal.state))
        response["usage"] = usage_of(terminal.usage)
        self._frames.write(response["status"], response=response)
        self._frames.write_raw(END)
        self.ended = True
