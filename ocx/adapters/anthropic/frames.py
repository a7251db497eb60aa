"""The parts of a Messages answer that we read. Every stream event shares one shape; null means absent."""

from typing import Any

import msgspec

from ocx.contract.events import Usage


class _Frame(msgspec.Struct, gc=False):
    pass


class OutputDetails(_Frame):
    thinking_tokens: int | None = None


class Counts(_Frame):
    input_tokens: int | None = None
    output_tokens: int | None = None
    cache_read_input_tokens: int | None = None
    cache_creation_input_tokens: int | None = None
    output_tokens_details: OutputDetails | None = None

    def overlay(self, later: "Counts") -> None:
        """Counts are running totals, so a later one replaces, and a missing one changes nothing."""
        for name in self.__struct_fields__:
            if (value := getattr(later, name)) is not None:
                setattr(self, name, value)

    def usage(self) -> Usage | None:
        if self.input_tokens is None and self.output_tokens is None:
            return None
        read, written = self.cache_read_input_tokens, self.cache_creation_input_tokens
        thinking = self.output_tokens_details.thinking_tokens if self.output_tokens_details else None
        whole_input = (self.input_tokens or 0) + (read or 0) + (written or 0)
        return Usage(whole_input, self.output_tokens or 0, read, written, thinking)


class Delta(_Frame):
    type: str | None = None
    text: str | None = None
    thinking: str | None = None
    reasoning: str | None = None
    signature: str | None = None
    partial_json: str | None = None
    stop_reason: str | None = None
    # A compaction block's.
    content: Any = None
    encrypted_content: Any = None


class Answer(_Frame):
    """A whole body, or the `message` that opens a stream."""

    content: list[dict[str, Any]] | None = None
    stop_reason: str | None = None
    usage: Counts | None = None


class StreamEvent(_Frame):
    type: str | None = None
    index: int | None = None
    delta: Delta | None = None
    content_block: dict[str, Any] | None = None
    incomplete: bool | None = None
    message: Answer | None = None
    usage: Counts | None = None


class Support(_Frame):
    supported: bool | None = None


class ModelCapabilities(_Frame):
    image_input: Support | None = None


class Model(_Frame):
    id: str
    display_name: str | None = None
    max_input_tokens: int | None = None
    capabilities: ModelCapabilities | list[Any] | None = None


class ModelPage(_Frame):
    data: list[Model] | None
    has_more: bool | None = None
    last_id: str | None = None


class InputCount(_Frame):
    input_tokens: int
