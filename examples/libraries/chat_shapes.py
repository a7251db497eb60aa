"""The Chat Completions arguments and objects, which the `openai` SDK and LiteLLM have in common."""

from shim import call, done, present, text


def arguments(request):
    return present(
        messages=request["messages"],
        stream=request["stream"],
        stream_options={"include_usage": True} if request["stream"] else None,
        max_tokens=request.get("maxTokens"),
        temperature=request.get("temperature"),
        tools=[{"type": "function", "function": tool} for tool in request["tools"]],
    )


async def once(completion):
    yield completion


async def events(chunks, field):
    """`field` is `delta` for a stream's chunks, and `message` for a whole completion."""
    calls, finish, counts = {}, None, ()
    async for chunk in chunks:
        if usage := getattr(chunk, "usage", None):
            counts = (usage.prompt_tokens, usage.completion_tokens)
        for choice in chunk.choices:
            finish = choice.finish_reason or finish
            said = getattr(choice, field, None)
            for event in text(getattr(said, "content", None) or getattr(said, "refusal", None)):
                yield event
            for position, piece in enumerate(getattr(said, "tool_calls", None) or ()):
                index = piece.index if field == "delta" else position
                calls.setdefault(index, [piece.id, piece.function.name, ""])[2] += piece.function.arguments or ""
    # Fragments become calls at the finish reason.
    for each in calls.values() if finish else ():
        for event in call(*each, finish):
            yield event
    yield done(finish, *counts, calls=bool(calls))
