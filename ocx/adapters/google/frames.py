"""The fields of Google's answers that are read. A streamed chunk and a whole body have the same shape."""

from typing import Any

import msgspec

from ocx.contract.events import Usage


class _Frame(msgspec.Struct, rename="camel", omit_defaults=True, gc=False):
    pass


class PartialArg(_Frame):
    json_path: str
    string_value: str | None = None
    number_value: int | float | None = None
    bool_value: bool | None = None
    null_value: Any = msgspec.UNSET
    will_continue: bool | None = None


class FunctionCall(_Frame):
    id: str | None = None
    name: str | None = None
    args: dict[str, Any] | None = None
    partial_args: list[PartialArg] | None = None
    will_continue: bool | None = None


class Blob(_Frame):
    mime_type: str = "image/png"
    data: str = ""


class Part(_Frame):
    text: str | None = None
    thought: bool | None = None
    thought_signature: str | None = None
    function_call: FunctionCall | None = None
    inline_data: Blob | None = None
    # Work that the server does itself.
    executable_code: Any = None
    code_execution_result: Any = None
    tool_call: Any = None
    tool_response: Any = None


class Content(_Frame):
    parts: list[Part] | None = None


class Candidate(_Frame):
    index: int | None = None
    content: Content | None = None
    finish_reason: str | int | None = None


class Counts(_Frame):
    prompt_token_count: int | None = None
    candidates_token_count: int | None = None
    thoughts_token_count: int | None = None
    cached_content_token_count: int | None = None

    def usage(self) -> Usage:
        thoughts = self.thoughts_token_count
        output = (self.candidates_token_count or 0) + (thoughts or 0)
        return Usage(self.prompt_token_count or 0, output, self.cached_content_token_count, None, thoughts)


class Feedback(_Frame):
    block_reason: str | int | None = None


class Chunk(_Frame):
    candidates: list[Candidate] | None = None
    usage_metadata: Counts | None = None
    prompt_feedback: Feedback | None = None
    error: Any = None
    response: "Chunk | None" = None
    """Cloud Code Assist wraps each chunk."""
