"""The official `anthropic` SDK as a subject, through `messages.stream` and `messages.create`."""

import anthropic
from shim import call, done, present, serve, text, timeout

FINISHES = {"max_tokens": "length", "model_context_window_exceeded": "length", "refusal": "content_filter"}


def client(config):
    return anthropic.AsyncAnthropic(
        base_url=config["baseUrl"], api_key=config["apiKey"], timeout=timeout(config), max_retries=0
    )


async def messages(config, request):
    api = client(config).messages
    spoken = [message for message in request["messages"] if message["role"] in ("user", "assistant")]
    arguments = present(
        model=request["model"],
        messages=spoken,
        system="\n\n".join(message["content"] for message in request["messages"] if message not in spoken),
        max_tokens=request.get("maxTokens", 4096),
        extra_body=present(temperature=request.get("temperature")),
        tools=[
            present(name=tool["name"], description=tool.get("description"))
            | {"input_schema": tool.get("parameters") or {"type": "object"}}
            for tool in request["tools"]
        ],
    )
    if request["stream"]:
        async with api.stream(**arguments) as stream:
            async for piece in stream.text_stream:
                for event in text(piece):
                    yield event
            final = await stream.get_final_message()
    else:
        final = await api.create(**arguments)
        for event in text("".join(block.text for block in final.content if block.type == "text")):
            yield event
    calls = [block for block in final.content if block.type == "tool_use"]
    for block in calls:
        for event in call(block.id, block.name, block.input):
            yield event
    usage = final.usage
    read = usage.input_tokens + (usage.cache_read_input_tokens or 0) + (usage.cache_creation_input_tokens or 0)
    yield done(FINISHES.get(final.stop_reason), read, usage.output_tokens, calls=bool(calls))


serve("anthropic", {"anthropic": messages}, lambda config: client(config).models.list())
