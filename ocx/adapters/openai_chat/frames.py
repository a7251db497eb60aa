"""The parts of a Chat Completions answer that we read. A chunk and a whole body share one shape; null means absent."""

from typing import Any

import msgspec

from ocx.contract.events import Usage


class _Frame(msgspec.Struct, gc=False):
    pass


class Function(_Frame):
    name: str | None = None
    arguments: str | dict[str, Any] | None = None


class CallFragment(_Frame):
    index: int | None = None
    id: str | None = None
    function: Function | None = None
    extra_content: dict[str, Any] | None = None


class Delta(_Frame):
    content: str | list[Any] | None = None
    refusal: str | None = None
    reasoning_content: str | None = None
    reasoning: Any = None
    reasoning_text: str | None = None
    reasoning_details: list[Any] | None = None
    tool_calls: list[CallFragment] | None = None
    function_call: Function | None = None


class Choice(_Frame):
    index: int | None = None
    delta: Delta | None = None
    message: Delta | None = None
    text: str | None = None
    finish_reason: str | None = None
    error: Any = None


class Details(_Frame):
    cached_tokens: int | None = None
    cache_write_tokens: int | None = None
    reasoning_tokens: int | None = None


class Counts(_Frame):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    total_tokens: int | None = None
    prompt_tokens_details: Details | None = None
    completion_tokens_details: Details | None = None
    prompt_cache_hit_tokens: int | None = None

    def usage(self) -> Usage | None:
        if self.prompt_tokens is None and self.completion_tokens is None:
            return None
        prompt, completion = self.prompt_tokens or 0, self.completion_tokens or 0
        inputs, outputs = self.prompt_tokens_details or Details(), self.completion_tokens_details or Details()
        reasoning = outputs.reasoning_tokens
        # xAI counts reasoning beside the completion, not inside it, which its total shows.
        if reasoning and self.total_tokens == prompt + completion + reasoning:
            completion += reasoning
        cached = self.prompt_cache_hit_tokens if inputs.cached_tokens is None else inputs.cached_tokens
        return Usage(prompt, completion, cached, inputs.cache_write_tokens, reasoning)


class GroqExtras(_Frame):
    usage: Counts | None = None


class Chunk(_Frame):
    choices: list[Choice] | None = None
    usage: Counts | None = None
    x_groq: GroqExtras | None = None
    error: Any = None


class Body(Chunk):
    # ClinePass wraps a whole body in these two.
    success: bool | None = None
    data: Chunk | None = None
