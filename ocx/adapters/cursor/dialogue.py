"""The state machine of one run, with no I/O: frames go in; events, replies and permitted execs come out."""

from collections.abc import Callable, Container
from contextlib import suppress
from typing import Any

from google.protobuf.message import DecodeError

from ocx.adapters.cursor import replies
from ocx.adapters.cursor.calls import ClientCalls
from ocx.adapters.cursor.conversation import Conversation
from ocx.adapters.cursor.errors import RunFailure
from ocx.adapters.cursor.models import context_window
from ocx.adapters.cursor.request import Run, Setting
from ocx.contract.errors import AppError
from ocx.contract.events import Usage
from ocx.framing.connect import ConnectParser, Frame, RpcError, read_end
from ocx.protos.cursor import agent_pb2 as pb
from ocx.runtime.readers import FrameReader
from ocx.runtime.turn import Turn

SIBLING_SECONDS = 0.05
"""After a client call the server falls silent, so only a pause tells that no parallel call follows."""
CLOSING_SECONDS = 0.5
"""After `turn_ended`, the last checkpoint and the end frame follow, but the body may also just stay open."""

# About what a message takes in memory, beside its content.
_REPLY_CHARS = 1024
_CHECKPOINT_TAG = b"\x1a"
_parse = pb.AgentServerMessage.FromString


class Dialogue(FrameReader[Frame]):
    def __init__(
        self, turn: Turn, setting: Setting, conversation: Conversation, run: Run, permitted: Container[str] = ()
    ) -> None:
        super().__init__(turn, ConnectParser())
        self.replies: replies.Replies = []
        """To send, in order."""
        self.execs: list[pb.ExecServerMessage] = []
        """To run and answer. Only cases that the config permits get here."""
        self.ended = False
        """Whether `turn_ended` has come. Nothing after it can fail the turn."""
        self.had_output = False
        self.had_side_effect = False
        self._setting = setting
        self._conversation = conversation
        self._run = run
        self._permitted = permitted
        self._calls = calls = ClientCalls(turn, setting.catalog)
        self._texts: list[str] = []
        self._checkpoint: pb.ConversationStateStructure | None = None
        self._last_total = conversation.last_total
        self._total = self._output = 0
        self._counts: pb.TurnEnded | None = None
        self._handlers: dict[str | None, Callable[[Any], None]] = {
            "exec_server_message": self._on_exec,
            "kv_server_message": self._on_blob,
            "interaction_query": self._on_query,
            "thinking_delta": self._on_thinking,
            "token_delta": self._on_tokens,
            "tool_call_started": calls.started,
            "partial_tool_call": calls.partial,
            "tool_call_completed": calls.completed,
            "turn_ended": self._on_turn_ended,
        }

    @property
    def pause(self) -> tuple[float, int] | None:
        """Set once the answer is whole: call `finish` if this stays the same for its first item's seconds."""
        if self.ended:
            return CLOSING_SECONDS, 0
        return (SIBLING_SECONDS, self._calls.activity) if self.is_complete() else None

    def is_complete(self) -> bool:
        return self.ended or (bool(self.turn.calls) and not self._calls.open)

    def feed(self, data: bytes) -> None:
        try:
            super().feed(data)
        except AppError:
            if not self.ended:
                raise
            self._checkpoint = None
            self.finish()
        finally:
            self._count()

    def close(self) -> None:
        if self.ended:
            self.finish()
        else:
            super().close()

    def on_end(self) -> None:
        if self.is_complete():
            self.finish()

    def finish(self) -> None:
        self._count()
        reusable = not (self.turn.calls or self.had_side_effect)
        checkpoint = self._checkpoint if reusable else None
        state = self._conversation.conclude(self._total, "".join(self._texts), checkpoint, self._run.blobs)
        self.turn.done("stop", state=state)

    def failure(self, error: RpcError) -> RunFailure:
        size = max(self._total, self._last_total or 0, self._run.estimated_tokens)
        return RunFailure(error, window_half_full=2 * size >= context_window(self._setting.model.family))

    def on_frame(self, frame: Frame) -> None:
        if frame.end:
            return self._on_end_frame(frame.payload)
        try:
            message: Any = _parse(frame.payload)
        except DecodeError:
            return self._on_unreadable(frame.payload)
        case = message.WhichOneof("message")
        if case == "interaction_update" and not self.ended:
            message = message.interaction_update
            case = message.WhichOneof("message")
        if case == "text_delta":
            self._on_text(message.text_delta.text)
        elif case == "heartbeat":
            self.turn.heartbeat()
        elif case == "conversation_checkpoint_update":
            self._on_checkpoint(message.conversation_checkpoint_update)
        else:
            # Cursor's own tools and steps yield no event, but they are work, not a stall.
            self.turn.progressed = True
            if handler := self._handlers.get(case):
                handler(getattr(message, case))
        return None

    def _on_text(self, text: str) -> None:
        if text:
            self.turn.text(text)
            self.turn.hold(len(text))
            self._texts.append(text)
            # A checkpoint from before this text does not hold the whole answer.
            self.had_output, self._checkpoint = True, None

    def _on_thinking(self, delta: pb.Text) -> None:
        self.turn.thinking(delta.text)
        self.had_output |= bool(delta.text)

    def _on_tokens(self, delta: pb.TokenDelta) -> None:
        self._output += max(0, delta.tokens)

    def _on_checkpoint(self, state: pb.ConversationStateStructure) -> None:
        self._checkpoint = state
        self._total = max(self._total, state.token_details.used_tokens)
        self.turn.heartbeat()

    def _on_unreadable(self, payload: bytes) -> None:
        """A sound frame whose checkpoint we cannot decode costs the checkpoint, not the answer."""
        with suppress(DecodeError):
            pb.Empty.FromString(payload)
            if payload.startswith(_CHECKPOINT_TAG):
                self._checkpoint = None
                return
        raise AppError("PROTOCOL_ERROR", "The provider sent a frame that is not a message of Cursor's protocol.")

    def _on_blob(self, request: pb.KvServerMessage) -> None:
        blobs, reply = self._run.blobs, dict[str, Any](id=request.id)
        if request.HasField("get_blob_args"):
            reply["get_blob_result"] = {"blob_data": blobs.serve(request.get_blob_args.blob_id)}
        elif request.HasField("set_blob_args"):
            stored = blobs.store(request.set_blob_args.blob_id, request.set_blob_args.blob_data)
            reply["set_blob_result"] = {} if stored else {"error": {"message": "The client's blob store is full."}}
        # Blobs have a limit of their own.
        self.turn.hold(_REPLY_CHARS)
        self.replies.append(replies.client_message(kv_client_message=reply))

    def _on_exec(self, request: pb.ExecServerMessage) -> None:
        case = request.WhichOneof("message")
        if case == "request_context":
            self._reply(replies.answer(request, {"success": {"request_context": self._run.context}}))
        elif self.ended:
            self._reply(replies.refuse(request, "The turn has ended."))
        elif case == "mcp" and self._calls.owns(request.mcp):
            self._calls.executed(request.exec_id, request.mcp)
        elif case in self._permitted:
            self.had_side_effect = True
            self.turn.hold(_REPLY_CHARS + request.ByteSize())
            self.execs.append(request)
        else:
            self._reply(replies.refuse(request))

    def _reply(self, messages: replies.Replies) -> None:
        """Replies pile up if the server asks faster than it reads."""
        self.turn.hold(sum(_REPLY_CHARS + message.ByteSize() for message in messages))
        self.replies += messages

    def _on_query(self, query: pb.InteractionQuery) -> None:
        self._reply([replies.answer_query(query)])
        plan = query.create_plan.args
        if text := "\n\n".join(filter(None, (plan.name, plan.overview, plan.plan))):
            self._on_text(f"\n\n{text}\n\n" if self._texts else f"{text}\n\n")

    def _on_turn_ended(self, counts: pb.TurnEnded) -> None:
        if self._calls.open:
            raise AppError("PROTOCOL_ERROR", "The turn ended in the middle of a tool call.")
        self.ended, self._counts = True, counts

    def _on_end_frame(self, payload: bytes) -> None:
        if error := read_end(payload):
            raise self.failure(error)
        if not self.is_complete():
            raise AppError("STREAM_TRUNCATED", "Cursor dropped the run before the turn had ended.")
        self.finish()

    def _count(self) -> None:
        """The counts of `turn_ended`, and an estimate for a total that it lacks."""
        told = {field.name: count for field, count in self._counts.ListFields() if count >= 0} if self._counts else {}
        output = told.get("output_tokens", self._output)
        # `used_tokens` is the whole context, output included.
        total = self._total or self._last_total
        # The input is known to include the cache counts. One that is below their sum cannot.
        given, cached = (
            told.get("input_tokens", 0),
            told.get("cache_read_tokens", 0) + told.get("cache_write_tokens", 0),
        )
        given += cached if given < cached else 0
        self.turn.usage = Usage(
            given or (max(0, total - output) if total else self._run.estimated_tokens),
            output,
            told.get("cache_read_tokens"),
            told.get("cache_write_tokens"),
            told.get("reasoning_tokens"),
            estimated=not (given and "output_tokens" in told),
        )
