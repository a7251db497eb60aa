"""History as blobs. The model reads the roots; the turns give the same history the structure that Cursor expects."""

from collections.abc import Iterable, Sequence
from uuid import uuid4

from ocx.adapters.cursor.blobs import Blobs
from ocx.adapters.cursor.calls import wire_id
from ocx.adapters.cursor.catalog import CLIENT
from ocx.adapters.cursor.images import sendable
from ocx.adapters.cursor.models import Model
from ocx.adapters.cursor.roots import Root
from ocx.adapters.cursor.values import to_args
from ocx.contract.content import content_parts_to_text
from ocx.contract.request import Message, Part, TextPart, ThinkingPart, ToolCallPart, ToolResultPart
from ocx.protos.cursor import agent_pb2 as pb
from ocx.translate.history import Entry, Round
from ocx.translate.names import ToolNames

_AGENT_MODE = 1


class Replay:
    def __init__(self, entries: Iterable[Entry], model: Model, names: ToolNames, blobs: Blobs) -> None:
        self.roots: list[list[Root]] = []
        """Grouped by turn."""
        self._turns: list[pb.AgentConversationTurn] = []
        self._model = model
        self._names = names
        self._blobs = blobs
        for entry in entries:
            if isinstance(entry, ToolResultPart):
                self._result(ToolCallPart(entry.id, entry.name or "unknown"), entry)
            elif isinstance(entry, Round):
                self._assistant(entry.parts)
                for call, result in entry.pairs:
                    self._result(call, result)
            elif entry.role == "assistant":
                self._assistant(entry.parts)
            else:
                self._user(entry)

    def turn_ids(self) -> list[bytes]:
        return [self._blobs.add(pb.ConversationTurnStructure(agent_conversation_turn=turn)) for turn in self._turns]

    def _user(self, message: Message) -> None:
        if text := content_parts_to_text(message.content):
            self._open_turn(text)
            self.roots[-1].append(Root("user", text))

    def _open_turn(self, text: str) -> None:
        self._turns.append(pb.AgentConversationTurn(user_message=self._blobs.add(user_message(text))))
        self.roots.append([])

    def _assistant(self, parts: list[Part]) -> None:
        texts = []
        for part in parts:
            if isinstance(part, TextPart) and part.text:
                self._step(pb.ConversationStep(assistant_message=pb.Text(text=part.text)))
                texts.append(part.text)
            elif isinstance(part, ThinkingPart) and part.text and self._model.native:
                self._step(pb.ConversationStep(thinking_message=pb.Text(text=part.text)))
                texts.append(part.text)
        if texts:
            self.roots[-1].append(Root("assistant", "\n".join(texts)))

    def _result(self, call: ToolCallPart, result: ToolResultPart) -> None:
        call_id, name, output = wire_id(call.id), self._names.wire(call), content_parts_to_text(result.content)
        marker = "[Tool Error]" if result.is_error else "[Tool Result]"
        if self._model.native:
            args = pb.McpArgs(
                name=name,
                tool_name=name,
                tool_call_id=call_id,
                provider_identifier=CLIENT,
                args=to_args(call.arguments),
            )
            content = [pb.McpContent(text=pb.Text(text=output))]
            content += [
                pb.McpContent(image=pb.McpContent.Image(**image._asdict())) for image in sendable(result.images)
            ]
            outcome = pb.McpToolResult(success=pb.McpSuccess(content=content, is_error=result.is_error))
            self._step(
                pb.ConversationStep(tool_call=pb.ToolCall(mcp_tool_call=pb.McpToolCall(args=args, result=outcome)))
            )
        else:
            self._step(pb.ConversationStep(assistant_message=pb.Text(text=f"{marker}\n{output}")))
        if self._model.reads_results_as_text:
            # In the user's role, a result would read as a new question.
            facts = f"call_id: {call_id}\nname: {name}\nis_error: {str(result.is_error).lower()}"
            self.roots[-1].append(Root("assistant", f"{marker}\n{facts}\noutput:\n{output}"))

    def _step(self, step: pb.ConversationStep) -> None:
        if not self._turns:
            self._open_turn("")
        self._turns[-1].steps.append(self._blobs.add(step))


def user_message(text: str, images: Sequence[pb.SelectedImage] = ()) -> pb.UserMessage:
    context = pb.SelectedContext(selected_images=images)
    return pb.UserMessage(text=text, message_id=str(uuid4()), mode=_AGENT_MODE, selected_context=context)
