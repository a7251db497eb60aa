"""The vendors' SDKs and pydantic-ai read scripted replies, and meet faults as they would meet the real thing."""

import json

import pytest

openai = pytest.importorskip("openai")
anthropic = pytest.importorskip("anthropic")
ollama = pytest.importorskip("ollama")
genai = pytest.importorskip("google.genai")

ARGUMENTS = {"city": "Zürich", "days": 3}
HI = [{"role": "user", "content": "Hi"}]


class Chat:
    """Each client's `ask` gives the text and the calls, by the SDK's own stream helper where it has one."""

    def __init__(self, url, retries=0):
        self.client = openai.OpenAI(base_url=f"{url}/v1", api_key="k", max_retries=retries)

    def ask(self, stream):
        if stream:
            with self.client.chat.completions.stream(model="m", messages=HI) as events:
                message = events.get_final_completion().choices[0].message
        else:
            message = self.client.chat.completions.create(model="m", messages=HI).choices[0].message
        calls = [call.function for call in message.tool_calls or ()]
        return message.content, [(call.name, json.loads(call.arguments)) for call in calls]


class Responses(Chat):
    def ask(self, stream):
        if stream:
            with self.client.responses.stream(model="m", input="Hi") as events:
                answer = events.get_final_response()
        else:
            answer = self.client.responses.create(model="m", input="Hi")
        calls = [item for item in answer.output if item.type == "function_call"]
        return answer.output_text, [(call.name, json.loads(call.arguments)) for call in calls]


class Anthropic:
    def __init__(self, url, retries=0):
        self.client = anthropic.Anthropic(base_url=url, api_key="k", max_retries=retries)

    def ask(self, stream):
        if stream:
            with self.client.messages.stream(model="m", max_tokens=99, messages=HI) as events:
                blocks = events.get_final_message().content
        else:
            blocks = self.client.messages.create(model="m", max_tokens=99, messages=HI).content
        text = "".join(block.text for block in blocks if block.type == "text")
        return text, [(block.name, block.input) for block in blocks if block.type == "tool_use"]


class Google:
    def __init__(self, url, retries=0):
        retry = {"retry_options": {"attempts": retries + 1}} if retries else {}
        self.client = genai.Client(api_key="k", vertexai=False, http_options={"base_url": url, **retry})

    def ask(self, stream):
        models, asked = self.client.models, {"model": "m", "contents": "Hi"}
        chunks = list(models.generate_content_stream(**asked)) if stream else [models.generate_content(**asked)]
        text = "".join(part.text or "" for chunk in chunks for part in chunk.parts if not part.thought)
        return text, [(call.name, call.args) for chunk in chunks for call in chunk.function_calls or ()]


class Ollama:
    def __init__(self, url):
        self.client = ollama.Client(url)

    def ask(self, stream):
        answer = self.client.chat("m", HI, stream=stream)
        messages = [chunk.message for chunk in (answer if stream else [answer])]
        calls = [call.function for message in messages for call in message.tool_calls or ()]
        return "".join(message.content for message in messages), [(call.name, call.arguments) for call in calls]


CLIENTS = [Chat, Responses, Anthropic, Google, Ollama]


@pytest.mark.parametrize("kind", CLIENTS)
def test_a_reply_is_read_streamed_and_whole(stage, kind):
    stage.reply(text="One moment, 東京.", reasoning="Look it up.", calls=[("weather", ARGUMENTS), ("time", "{}")])
    client, expected = kind(stage.url), ("One moment, 東京.", [("weather", ARGUMENTS), ("time", {})])
    assert [client.ask(stream) for stream in (True, False)] == [expected] * 2
    assert [(each.request.model, each.request.stream) for each in stage.requests] == [("m", True), ("m", False)]
    assert stage.requests[0].request.messages[-1].parts[0].text == "Hi"


def test_a_chat_stream_has_a_usage_chunk_only_when_asked(stage):
    stage.reply(text="Hello there", usage={"input_tokens": 5, "output_tokens": 2})
    create = Chat(stage.url).client.chat.completions.create
    plain = [chunk.choices[0].delta.content for chunk in create(model="m", messages=HI, stream=True)]
    *_, last = create(model="m", messages=HI, stream=True, stream_options={"include_usage": True})
    assert (plain, last.usage.total_tokens) == (["", "Hello", " there", None], 7)


def test_anthropic_repeats_the_input_count_at_the_end(stage):
    stage.reply(text="Hello", usage=(5, 2), finish="length")
    events = Anthropic(stage.url).client.messages.create(model="m", max_tokens=9, messages=HI, stream=True)
    [last] = [event for event in events if event.type == "message_delta"]
    assert (last.usage.input_tokens, last.usage.output_tokens, last.delta.stop_reason) == (5, 2, "max_tokens")


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_the_endpoints_for_raw_text_get_their_own_shape(stage):
    stage.reply(text="Once upon")
    complete, generate = Chat(stage.url).client.completions.create, Ollama(stage.url).client.generate
    assert complete(model="m", prompt="Tell").choices[0].text == generate("m", "Tell").response == "Once upon"
    assert "".join(chunk.choices[0].text for chunk in complete(model="m", prompt="Tell", stream=True)) == "Once upon"
    assert "".join(chunk.response for chunk in generate("m", "Tell", stream=True)) == "Once upon"


def test_the_ids_of_answers_and_calls_differ_from_reply_to_reply(stage):
    stage.reply(text="Hi", calls=[("weather", ARGUMENTS)])
    client, messages = Chat(stage.url).client, Anthropic(stage.url).client.messages
    ids = []
    for _ in range(2):
        chat = client.chat.completions.create(model="m", messages=HI)
        response = client.responses.create(model="m", input="Hi")
        message = messages.create(model="m", max_tokens=9, messages=HI)
        ids += [chat.id, chat.choices[0].message.tool_calls[0].id, message.id, message.content[1].id]
        ids += [response.id, *(item.id for item in response.output)]
    assert len(set(ids)) == len(ids) == 14


def test_broken_arguments_can_be_sent_and_sent_back(stage):
    stage.reply(calls=[{"name": "weather", "raw_arguments": '{"city": "Z', "id": "call_1"}], finish="length")
    stage.reply(text="Sorry.")
    create = Chat(stage.url).client.chat.completions.create
    [choice] = create(model="m", messages=HI).choices
    assert (choice.finish_reason, choice.message.tool_calls[0].function.arguments) == ("length", '{"city": "Z')
    history = [*HI, choice.message, {"role": "tool", "tool_call_id": "call_1", "content": "That is not JSON."}]
    assert create(model="m", messages=history).choices[0].message.content == "Sorry."


def test_gemini_3_gets_the_signature_that_it_wants_back(stage):
    def weather(city: str) -> str:
        return f"Mild in {city}."

    stage.reply(calls=[("weather", {"city": "Oslo"})])
    stage.reply(text="It is mild.")
    client = Google(stage.url).client
    answer = client.chats.create(model="gemini-3-pro", config={"tools": [weather]}).send_message("Oslo?")
    assert answer.parts[0].text == "It is mild."
    assert stage.requests[1].request.messages[-1].parts[0].content == "Mild in Oslo."


@pytest.mark.parametrize("stream", [True, False])
@pytest.mark.parametrize("wire", ["chat", "responses", "anthropic", "google"])
async def test_a_pydantic_ai_agent_runs_its_tool(stage, wire, stream):
    pydantic_ai = pytest.importorskip("pydantic_ai")
    from pydantic_ai.models.anthropic import AnthropicModel
    from pydantic_ai.models.google import GoogleModel
    from pydantic_ai.models.openai import OpenAIChatModel, OpenAIResponsesModel
    from pydantic_ai.providers.anthropic import AnthropicProvider
    from pydantic_ai.providers.google import GoogleProvider
    from pydantic_ai.providers.openai import OpenAIProvider

    model, provider, name, path = {
        "chat": (OpenAIChatModel, OpenAIProvider, "m", "/v1"),
        "responses": (OpenAIResponsesModel, OpenAIProvider, "m", "/v1"),
        "anthropic": (AnthropicModel, AnthropicProvider, "claude-haiku-4-5", ""),
        "google": (GoogleModel, GoogleProvider, "gemini-3-pro", ""),
    }[wire]
    agent = pydantic_ai.Agent(model(name, provider=provider(base_url=stage.url + path, api_key="k")))
    asked = []

    @agent.tool_plain
    def weather(city: str, days: int) -> str:
        asked.append({"city": city, "days": days})
        return "Mild."

    async def drain(context, events):
        async for _ in events:
            pass

    stage.reply(reasoning="Look it up.", calls=[("weather", ARGUMENTS)], usage=(10, 4))
    stage.reply(text="It is mild.", usage=(20, 6))
    async with agent:
        result = await agent.run("Weather?", event_stream_handler=drain if stream else None)
    assert (result.output, asked, result.usage.total_tokens) == ("It is mild.", [ARGUMENTS], 40)
    assert len(stage.requests) == 2


STATUSES = {
    400: ("BadRequestError", "invalid_request_error", None, "invalid_request_error", "INVALID_ARGUMENT"),
    401: ("AuthenticationError", "invalid_request_error", "invalid_api_key", "authentication_error", "UNAUTHENTICATED"),
    403: (
        "PermissionDeniedError",
        "request_forbidden",
        "unsupported_country_region_territory",
        "permission_error",
        "PERMISSION_DENIED",
    ),
    404: ("NotFoundError", "invalid_request_error", "model_not_found", "not_found_error", "NOT_FOUND"),
    413: ("APIStatusError", "invalid_request_error", None, "request_too_large", "INVALID_ARGUMENT"),
    429: ("RateLimitError", "requests", "rate_limit_exceeded", "rate_limit_error", "RESOURCE_EXHAUSTED"),
    500: ("InternalServerError", "server_error", None, "api_error", "INTERNAL"),
    503: ("APIStatusError", "service_unavailable_error", "server_is_overloaded", "api_error", "UNAVAILABLE"),
    529: ("APIStatusError", "service_unavailable_error", "server_is_overloaded", "overloaded_error", "UNAVAILABLE"),
}
"""For each status: the exception, OpenAI's type and code, Anthropic's type, and Google's status."""


@pytest.mark.parametrize("kind", CLIENTS)
def test_a_status_raises_the_matching_exception_with_the_providers_codes(stage, kind):
    stage.reply(text="Hello")
    client = kind(stage.url)
    for status, (name, openai_type, openai_code, anthropic_type, google_status) in STATUSES.items():
        stage.fault(f"status:{status}")
        expected, fields = {
            Anthropic: (getattr(anthropic, name), {"status_code": status, "type": anthropic_type}),
            Google: (genai.errors.APIError, {"code": status, "status": google_status}),
            Ollama: (ollama.ResponseError, {"status_code": status}),
        }.get(kind, (getattr(openai, name), {"status_code": status, "type": openai_type, "code": openai_code}))
        with pytest.raises(expected) as caught:
            client.ask(stream=status % 2)
        assert {field: getattr(caught.value, field) for field in fields} == fields


@pytest.mark.parametrize("kind", [Chat, Responses, Anthropic])
@pytest.mark.parametrize(("fault", "wait"), [("status:429", 1), ("status:429:7", 7), ("status:529", 1)])
def test_a_retry_waits_for_retry_after_and_gets_the_answer(stage, waits, kind, fault, wait):
    stage.reply(text="Hello")
    stage.fault(fault, times=2)
    assert (kind(stage.url, retries=2).ask(stream=True)[0], waits) == ("Hello", [wait, wait])


@pytest.mark.parametrize("kind", [Chat, Anthropic, Google])
def test_only_a_passing_failure_is_retried(stage, waits, kind):
    stage.reply(text="Hello")
    client = kind(stage.url, retries=1)
    for fault in ("status:500", "status:503", "status:429"):
        stage.fault(fault, at=1)
        assert client.ask(stream=False)[0] == "Hello"
    stage.fault("status:401", at=1)
    with pytest.raises(Exception, match="401"):
        client.ask(stream=False)
    assert len(stage.requests) == 7


def test_gemini_names_its_wait_in_the_body(stage):
    stage.reply(text="Hello")
    stage.fault("status:429:7")
    with pytest.raises(genai.errors.ClientError) as caught:
        Google(stage.url).ask(stream=False)
    assert caught.value.details["error"]["details"][0]["retryDelay"] == "7s"
    assert "retry-after" not in caught.value.response.headers


@pytest.mark.parametrize("kind", CLIENTS)
@pytest.mark.parametrize("scripted", [True, False])
def test_an_error_inside_a_stream_raises_the_sdks_own_error(stage, kind, scripted):
    stage.reply(text="It is mild today.", error="The model fell over." if scripted else None)
    if not scripted:
        stage.fault("error")
    errors = (openai.APIError, anthropic.APIStatusError, genai.errors.ServerError, ollama.ResponseError)
    with pytest.raises(errors, match="fell over" if scripted else "server had an error"):
        kind(stage.url).ask(stream=True)
