"""What a caller asks of a model, in no provider's dialect."""

from typing import Any, Literal, get_args

from ocx.contract.errors import AppError
from ocx.contract.shape import StrictShape

Role = Literal["system", "developer", "user", "assistant", "tool"]
_ROLES = get_args(Role)
Phase = Literal["commentary", "final_answer"]


class TextPart(StrictShape, tag="text"):
    """Text in a message."""

    text: str
    phase: Phase | None = None
    signature: str | None = None


class ImagePart(StrictShape, tag="image"):
    """An image in a message or a tool's result."""

    url: str
    """A data URL or a remote one."""
    detail: str | None = None


class ThinkingPart(StrictShape, tag="thinking"):
    """The model's reasoning in an earlier turn."""

    text: str = ""
    signature: str | None = None
    redacted: str | None = None
    """The opaque data of a `redacted_thinking` event."""


class ToolCallPart(StrictShape, tag="tool_call"):
    """A call that the model made in an earlier turn."""

    id: str
    name: str
    arguments: dict[str, Any] = {}
    namespace: str | None = None
    signature: str | None = None


class ToolResultPart(StrictShape, tag="tool_result"):
    """What a tool gave."""

    id: str
    """The id of the call that this answers."""
    content: str | list[TextPart | ImagePart]
    is_error: bool = False
    name: str | None = None

    @property
    def images(self) -> list[ImagePart]:
        return [] if isinstance(self.content, str) else [p for p in self.content if isinstance(p, ImagePart)]


class ProviderBlockPart(StrictShape, tag="provider_block"):
    """Opaque content that returns to the wire that made it, and to no other."""

    wire: str
    data: Any


Part = TextPart | ImagePart | ThinkingPart | ToolCallPart | ToolResultPart | ProviderBlockPart
"""One piece of a message's content."""


class Message(StrictShape):
    """One message of a conversation: a role, and text or parts."""

    role: Role
    content: str | list[Part]
    name: str | None = None

    @property
    def parts(self) -> list[Part]:
        return [TextPart(self.content)] if isinstance(self.content, str) else self.content


class Tool(StrictShape):
    """A function that the model may call. `parameters` is a JSON Schema."""

    name: str
    description: str = ""
    parameters: dict[str, Any] = {}
    namespace: str | None = None
    strict: bool | None = None


class NamedTool(StrictShape):
    """As a `tool_choice`: the model must call this tool."""

    name: str
    namespace: str | None = None


ToolChoice = Literal["auto", "none", "required"] | NamedTool


class Reasoning(StrictShape):
    """How much a model should reason, and how much of that it should show."""

    effort: str | None = None
    """none, minimal, low, medium, high, xhigh or max; each wire adjusts it to the model's ladder."""
    summary: Literal["auto", "none", "concise", "detailed"] | None = None


class ResponseFormat(StrictShape):
    """Asks for the answer as JSON, optionally by a schema."""

    type: Literal["json_object", "json_schema"]
    schema: dict[str, Any] | None = None
    name: str | None = None
    strict: bool | None = None


class Request(StrictShape):
    """What a caller asks of a model in one turn."""

    model: str
    messages: list[Message] = []
    stream: bool = True
    max_tokens: int | None = None
    temperature: float | None = None
    top_p: float | None = None
    top_k: int | None = None
    presence_penalty: float | None = None
    frequency_penalty: float | None = None
    seed: int | None = None
    stop: list[str] | None = None
    tools: list[Tool] = []
    tool_choice: ToolChoice | None = None
    parallel_tool_calls: bool | None = None
    reasoning: Reasoning | None = None
    response_format: ResponseFormat | None = None
    assistant_prefill: str | None = None
    """Text that the answer continues. The events do not repeat it."""
    prompt: str | None = None
    """Raw text to complete, in place of messages."""
    prompt_cache_key: str | None = None
    service_tier: str | None = None
    purpose: Literal["compaction", "helper", "shadow"] | None = None
    """Marks a side turn, which must neither use nor change the conversation's state at the provider."""
    state: dict[str, Any] | None = None
    """The last turn's `done.state`."""

    def check(self) -> None:
        """Python's constructors check no types, and a codec would skip a part that it does not know."""
        if (self.prompt is not None) == bool(self.messages):
            raise AppError("INVALID_REQUEST", "A request needs either messages or a prompt.")
        for index, message in enumerate(self.messages):
            if not isinstance(message, Message) or message.role not in _ROLES:
                problem = f"must be an ocx.Message with one of the roles {', '.join(_ROLES)}"
            elif isinstance(content := message.content, str) or (
                isinstance(content, list | tuple) and all(isinstance(part, Part) for part in content)
            ):
                continue
            else:
                problem = "must hold text, or a list of parts such as ocx.TextPart"
            raise AppError("INVALID_REQUEST", f"messages[{index}] {problem}.")
        if not all(isinstance(tool, Tool) for tool in self.tools):
            raise AppError("INVALID_REQUEST", "Each of tools must be an ocx.Tool.")

    @property
    def effort(self) -> str | None:
        return self.reasoning.effort if self.reasoning else None
