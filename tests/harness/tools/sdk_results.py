"""What a program gets from an answer through the vendor's SDK: by the usual loop, and by the stream helper."""

import json
import warnings
from functools import cache

import httpx
import httpx2

URL = "http://127.0.0.1:9"
ASK = [{"role": "user", "content": "Hi"}]
_answer = {}


def _client(library):
    def answer(request):
        return library.Response(200, headers={"content-type": _answer["type"]}, content=_answer["body"])

    return library.Client(transport=library.MockTransport(answer), trust_env=False)


@cache
def _openai():
    import openai

    return openai.OpenAI(base_url=URL, api_key="k", max_retries=0, http_client=_client(httpx2))


@cache
def _anthropic():
    import anthropic

    return anthropic.Anthropic(base_url=URL, api_key="k", max_retries=0, http_client=_client(httpx2))


@cache
def _google():
    from google import genai

    return genai.Client(api_key="k", vertexai=False, http_options={"base_url": URL, "httpx_client": _client(httpx)})


@cache
def _ollama():
    import ollama

    return ollama.Client(URL, transport=_client(httpx)._transport, trust_env=False)


def _chat_usage(usage):
    return usage and (usage.prompt_tokens, usage.completion_tokens, usage.total_tokens)


def _chat_reasoning(message):
    return getattr(message, "reasoning_content", None) or getattr(message, "reasoning", None) or ""


def _chat_result(answer):
    message = answer.choices[0].message
    calls = [(c.id, c.type, c.function.name, json.loads(c.function.arguments)) for c in message.tool_calls or ()]
    said = (message.role, message.content or "", _chat_reasoning(message), calls)
    return answer.id, answer.model, said, answer.choices[0].finish_reason, _chat_usage(answer.usage)


def chat_whole():
    return _chat_result(_openai().chat.completions.create(model="m", messages=ASK))


def chat_loop():
    text, reasoning, calls, finish, usage = "", "", {}, None, None
    for chunk in _openai().chat.completions.create(model="m", messages=ASK, stream=True):
        usage = _chat_usage(chunk.usage) or usage
        for choice in chunk.choices:
            text += choice.delta.content or ""
            reasoning += _chat_reasoning(choice.delta)
            finish = choice.finish_reason or finish
            for call in choice.delta.tool_calls or ():
                known = calls.setdefault(call.index, [call.id, call.function.name, ""])
                known[2] += call.function.arguments or ""
    return text, reasoning, [(*call[:2], json.loads(call[2])) for call in calls.values()], finish, usage


def chat_helper():
    with _openai().chat.completions.stream(model="m", messages=ASK) as stream:
        return _chat_result(stream.get_final_completion())


def _responses_result(answer):
    calls = [(i.call_id, i.name, json.loads(i.arguments)) for i in answer.output if i.type == "function_call"]
    thoughts = [([s.text for s in i.summary], i.encrypted_content) for i in answer.output if i.type == "reasoning"]
    usage = answer.usage and (answer.usage.input_tokens, answer.usage.output_tokens, answer.usage.total_tokens)
    return answer.id, answer.model, answer.output_text, calls, thoughts, answer.status, usage


def responses_whole():
    return _responses_result(_openai().responses.create(model="m", input="Hi"))


def responses_loop():
    text, items, final = {}, [], None
    for event in _openai().responses.create(model="m", input="Hi", stream=True):
        if event.type.endswith(("output_text.delta", "summary_text.delta", "function_call_arguments.delta")):
            text[event.output_index] = text.get(event.output_index, "") + event.delta
        elif event.type == "response.output_item.done":
            items.append((event.item.type, getattr(event.item, "call_id", None), getattr(event.item, "name", None)))
        elif event.type in ("response.completed", "response.incomplete"):
            final = _responses_result(event.response)
    return text, items, final


def responses_helper():
    with _openai().responses.stream(model="m", input="Hi") as stream:
        return _responses_result(stream.get_final_response())


def _anthropic_result(message):
    names = ("type", "text", "thinking", "signature", "id", "name", "input")
    blocks = [[getattr(block, name, None) for name in names] for block in message.content]
    usage = message.usage.input_tokens, message.usage.output_tokens
    return message.id, message.model, message.role, blocks, message.stop_reason, usage


def anthropic_whole():
    return _anthropic_result(_anthropic().messages.create(model="m", max_tokens=9, messages=ASK))


def anthropic_loop():
    text, end = "", None
    for event in _anthropic().messages.create(model="m", max_tokens=9, messages=ASK, stream=True):
        if event.type == "content_block_delta" and event.delta.type == "text_delta":
            text += event.delta.text
        elif event.type == "message_delta":
            end = event.delta.stop_reason, event.usage.output_tokens
    return text, end


def anthropic_helper():
    with _anthropic().messages.stream(model="m", max_tokens=9, messages=ASK) as stream:
        return _anthropic_result(stream.get_final_message())


def _google_result(chunks):
    text, reasoning, calls, signatures, finish, usage = "", "", [], [], None, None
    for chunk in chunks:
        text += chunk.text or ""
        calls += [(call.id, call.name, call.args) for call in chunk.function_calls or ()]
        for part in chunk.candidates[0].content.parts or ():
            reasoning += part.text if part.thought else ""
            signatures += filter(None, [part.thought_signature])
        finish, usage = chunk.candidates[0].finish_reason or finish, chunk.usage_metadata or usage
    counts = usage.prompt_token_count, usage.candidates_token_count, usage.thoughts_token_count, usage.total_token_count
    return text, reasoning, calls, signatures, finish, counts


def google_whole():
    return _google_result([_google().models.generate_content(model="m", contents="Hi")])


def google_loop():
    return _google_result(_google().models.generate_content_stream(model="m", contents="Hi"))


def _ollama_result(chunks):
    text, reasoning, calls, end = "", "", [], None
    for chunk in chunks:
        text += chunk.message.content
        reasoning += chunk.message.thinking or ""
        calls += [(call.function.name, call.function.arguments) for call in chunk.message.tool_calls or ()]
        if chunk.done:
            end = chunk.model, chunk.message.role, chunk.done_reason, chunk.prompt_eval_count, chunk.eval_count
    return text, reasoning, calls, end


def ollama_whole():
    return _ollama_result([_ollama().chat("m", ASK)])


def ollama_loop():
    return _ollama_result(_ollama().chat("m", ASK, stream=True))


READERS = {
    "openai-chat": ([chat_whole], [chat_loop, chat_helper]),
    "openai-responses": ([responses_whole], [responses_loop, responses_helper]),
    "anthropic": ([anthropic_whole], [anthropic_loop, anthropic_helper]),
    "google": ([google_whole], [google_loop]),
    "ollama-native": ([ollama_whole], [ollama_loop]),
}
RAISED = "raised"


def results(wire, body, content_type, *, stream):
    """The result of each way to read the body, or RAISED."""
    _answer.update(body=body, type=content_type)
    found = []
    for read in READERS[wire][stream]:
        try:
            with warnings.catch_warnings(action="ignore"):
                found.append(read())
        except Exception:
            found.append(RAISED)
    return found
