"""The official `openai` SDK as a subject, on Chat Completions and Responses."""

import chat_shapes
import openai
from shim import APIError, call, done, present, serve, text, timeout

INCOMPLETE = {"max_output_tokens": "length", "content_filter": "content_filter"}


def client(config):
    return openai.AsyncOpenAI(
        base_url=config["baseUrl"], api_key=config["apiKey"], timeout=timeout(config), max_retries=0
    )


async def chat(config, request):
    answer = await client(config).chat.completions.create(model=request["model"], **chat_shapes.arguments(request))
    if request["stream"]:
        async with answer:
            async for event in chat_shapes.events(answer, "delta"):
                yield event
    else:
        async for event in chat_shapes.events(chat_shapes.once(answer), "message"):
            yield event


async def responses(config, request):
    api = client(config).responses
    arguments = present(
        model=request["model"],
        input=request["messages"],
        max_output_tokens=request.get("maxTokens"),
        temperature=request.get("temperature"),
        tools=[{"type": "function", **tool} for tool in request["tools"]],
    )
    if request["stream"]:
        final, items = None, []
        async with await api.create(stream=True, **arguments) as stream:
            async for part in stream:
                if part.type in ("response.output_text.delta", "response.refusal.delta"):
                    for event in text(part.delta):
                        yield event
                elif part.type == "response.output_item.done":
                    items.append(part.item)
                elif part.type == "error":
                    raise APIError(part.code, part.message)
                elif part.type in ("response.completed", "response.incomplete", "response.failed"):
                    final = part.response
    else:
        final = await api.create(**arguments)
        items = final.output
        for event in text(final.output_text):
            yield event
    if final and final.error:
        raise APIError(final.error.code, final.error.message)
    finish = (
        INCOMPLETE.get(final.incomplete_details.reason, "incomplete") if final and final.incomplete_details else None
    )
    calls = [item for item in items if item.type == "function_call" and item.status != "incomplete"]
    for item in calls:
        for event in call(item.call_id, item.name, item.arguments, finish):
            yield event
    counts = (final.usage.input_tokens, final.usage.output_tokens) if final and final.usage else ()
    yield done(finish, *counts, calls=bool(calls))


serve("openai", {"openai-chat": chat, "openai-responses": responses}, lambda config: client(config).models.list())
