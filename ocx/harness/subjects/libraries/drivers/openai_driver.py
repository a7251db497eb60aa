"""The `openai` SDK, through its stream helpers: `chat.completions.stream` and `responses.stream`."""

from typing import Any

import openai

from . import chat_shapes, media_shapes, responses_shapes
from .answer import Answer, Reported, dig
from .driver import FEATURES, LACKS, Call, Driver, Json

_DELTAS = {
    "response.output_text.delta": "text",
    "response.refusal.delta": "text",
    "response.reasoning_summary_text.delta": "thinking",
    "response.reasoning_text.delta": "thinking",
}


class OpenAIDriver(Driver):
    """Chat Completions and Responses, and Responses on Azure."""

    name = "openai"
    version = openai.__version__
    wires = ("openai-chat", "openai-responses", "azure-openai")
    features = (*FEATURES, *media_shapes.FEATURES, "textCompletion")
    lacks = LACKS

    async def generate(self, call: Call, answer: Answer) -> Any:
        if call.wire != "openai-chat":
            return await _respond(call, answer)
        return await (_complete if "prompt" in call.request else _chat)(call, answer)

    async def other(self, operation: str, call: Call, answer: Answer) -> Json | None:
        client = _client(call)
        if operation == "listModels":
            return {"models": [{"id": model.id} async for model in client.models.list()]}
        media = media_shapes.Media(
            client.audio.speech.create, client.images.generate, client.audio.transcriptions.create
        )
        return await media.run(operation, call, answer, model=call.request["model"])


def create(spec: Json) -> Driver:
    """The driver."""
    return OpenAIDriver()


def _client(call: Call) -> Any:
    own = {"base_url": call.url, "api_key": call.key, "timeout": call.timeout, "max_retries": 0}
    if call.wire == "azure-openai":
        return openai.AsyncAzureOpenAI(**call.arguments(**own, api_version="v1"))
    return openai.AsyncOpenAI(**call.arguments(**own))


async def _chat(call: Call, answer: Answer) -> Any:
    api = _client(call).chat.completions
    settings = call.settings({**chat_shapes.SETTINGS, "maxTokens": "max_completion_tokens"})
    arguments = {"model": call.request["model"], **chat_shapes.arguments(call), **settings}
    if call.streams:
        async with api.stream(**arguments) as stream:
            async for event in stream:
                if event.type == "chunk" and event.chunk.choices:
                    answer.add(chat_shapes.parts(event.chunk.choices[0].delta))
            final = await stream.get_final_completion()
    else:
        final = await api.create(**arguments)
    choice = final.choices[0]
    answer.end(chat_shapes.parts(choice.message), choice.finish_reason, chat_shapes.usage_of(final))
    return [choice.message]


async def _complete(call: Call, answer: Answer) -> None:
    settings = call.settings({**chat_shapes.SETTINGS, "maxTokens": "max_tokens", "prompt": "prompt"})
    options = chat_shapes.stream_options(call)
    result = await _client(call).completions.create(
        model=call.request["model"], stream=call.streams, **settings, **options
    )
    await chat_shapes.read_completion(result, call, answer)


async def _respond(call: Call, answer: Answer) -> Any:
    api, arguments = _client(call).responses, responses_shapes.arguments(call)
    if call.streams:
        async with api.stream(**arguments) as stream:
            final = await _follow(stream, answer) or await stream.get_final_response()
    else:
        final = await api.create(**arguments)
    if final.error:
        raise Reported(final.error)
    parts = [part for item in final.output for part in responses_shapes.parts(item)]
    answer.end(parts, dig(final, "incomplete_details", "reason") or final.status, responses_shapes.usage_of(final))
    return final.output


async def _follow(stream: Any, answer: Answer) -> Any:
    """Returns a response that ended early or failed, which the helper gives only in an event."""
    final = phase = None
    async for event in stream:
        if event.type in _DELTAS:
            answer.add([{"type": _DELTAS[event.type], "text": event.delta, "phase": phase}])
        elif event.type == "response.output_item.added":
            phase = dig(event.item, "phase")
        elif event.type == "response.output_item.done":
            answer.add([{"type": "thinking", "signature": dig(event.item, "encrypted_content")}])
        elif event.type in ("response.incomplete", "response.failed"):
            final = event.response
        elif event.type == "error":
            raise Reported(event)
    return final
