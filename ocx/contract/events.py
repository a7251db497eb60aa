"""What an adapter tells its caller. Every stream ends in exactly one `Done` or `Error`."""

from typing import Any, Literal

import msgspec

from ocx.contract.errors import AppError, ErrorCode, ErrorParams
from ocx.contract.request import Phase
from ocx.contract.shape import Shape

Finish = Literal["stop", "tool_calls", "length", "content_filter", "incomplete"]


class Usage(Shape):
    """The tokens that a turn used."""

    input_tokens: int
    """Cached tokens included."""
    output_tokens: int
    """Reasoning tokens included."""
    cached_input_tokens: int | None = None
    cache_write_tokens: int | None = None
    reasoning_tokens: int | None = None
    estimated: bool = False


class _Event(Shape):
    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)


class TextDelta(_Event, tag="text_delta"):
    """A piece of the answer's text."""

    text: str
    phase: Phase | None = None
    signature: str | None = None
    """Closes the text part that it signs."""


class ThinkingDelta(_Event, tag="thinking_delta"):
    """A piece of the model's reasoning."""

    text: str


class ThinkingSignature(_Event, tag="thinking_signature"):
    """Closes its thinking block, which may be empty."""

    signature: str


class RedactedThinking(_Event, tag="redacted_thinking"):
    """Reasoning that the provider hides. It must return in the next turn."""

    data: str


class ProviderBlock(_Event, tag="provider_block"):
    """Opaque content that must return, unchanged, to the wire that made it."""

    wire: str
    data: Any


class ToolCallStart(_Event, tag="tool_call_start"):
    """A tool call begins. It is not safe to run before its `ToolCallEnd`."""

    id: str
    name: str
    signature: str | None = None
    namespace: str | None = None


class ToolCallDelta(_Event, tag="tool_call_delta"):
    """A piece of a call's arguments, as JSON text."""

    id: str
    arguments: str


class ToolCallEnd(_Event, tag="tool_call_end"):
    """The call is safe to run: its joined fragments are a whole JSON object."""

    id: str


class Heartbeat(_Event, tag="heartbeat"):
    """The provider is still there, and has sent nothing new."""


class AudioChunk(_Event, tag="audio"):
    """A piece of synthesised speech."""

    data: bytes = msgspec.field(name="dataBase64")
    mime: str


class GeneratedImage(_Event, tag="image"):
    """One image that a model made."""

    data: bytes = msgspec.field(name="dataBase64")
    mime: str
    url: str | None = None
    """Set, with no data, when the provider answers with a link. The link is never fetched."""


class Done(_Event, tag="done"):
    """The turn ended as the provider intended."""

    finish: Finish
    reason: str | None = None
    """The provider's own word."""
    usage: Usage | None = None
    state: dict[str, Any] | None = None


class Error(_Event, tag="error"):
    """The call failed. Output that came before it is partial."""

    code: ErrorCode
    message: str
    retryable: bool
    params: ErrorParams = msgspec.field(default_factory=ErrorParams)
    usage: Usage | None = None

    @classmethod
    def of(cls, error: AppError, usage: Usage | None = None) -> "Error":
        return cls(error.code, error.message, error.retryable, error.params, usage)

    def as_exception(self) -> AppError:
        return AppError(self.code, self.message, retryable=self.retryable, **msgspec.structs.asdict(self.params))


Event = (
    TextDelta
    | ThinkingDelta
    | ThinkingSignature
    | RedactedThinking
    | ProviderBlock
    | ToolCallStart
    | ToolCallDelta
    | ToolCallEnd
    | Heartbeat
    | AudioChunk
    | GeneratedImage
    | Done
    | Error
)
"""Anything that a call's stream may yield."""
