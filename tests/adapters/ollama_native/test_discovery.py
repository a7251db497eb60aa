import asyncio
import json

import httpx
import pytest

import ocx

CLOUD = {"preset": "ollama-cloud", "apiKey": "k"}
DETAILS = {"model_info": {"general.architecture": "a", "a.context_length": 8, "b.context_length": 9}}
pytestmark = pytest.mark.looptime


def cloud(ollama, ids, show):
    async def answer(request):
        if request.url.path == "/v1/models":
            return httpx.Response(200, json={"data": [{"id": str(each)} for each in ids]})
        return await show(json.loads(request.content)["model"])

    return ollama(answer, **CLOUD)


def slowly(seconds, running):
    async def show(model):
        running.append(running[-1] + 1)
        try:
            await asyncio.sleep(seconds)
        finally:
            running.append(running[-1] - 1)
        return httpx.Response(200, json=DETAILS)

    return show


@pytest.mark.parametrize(
    ("details", "limit", "vision"),
    [
        (DETAILS | {"capabilities": ["completion", "vision"]}, 8, True),
        ({"model_info": {"x.context_length": 7}, "capabilities": []}, 7, False),
        ({"model_info": {"x.context_length": 7, "y.context_length": 8}}, None, None),
        *(({"model_info": {"x.context_length": bad}}, None, None) for bad in (0, 2**24 + 1, True, "8")),
    ],
)
async def test_show_gives_the_window_and_vision(ollama, details, limit, vision):
    async def show(model):
        return httpx.Response(200, json=details)

    server = cloud(ollama, ["m"], show)
    assert await server.adapter.list_models() == [ocx.ModelInfo("m", None, limit, vision)]
    assert (server.sent[1].url, server.sent[1].headers["authorization"]) == ("https://ollama.com/api/show", "Bearer k")


async def test_a_failed_lookup_costs_only_its_own_details(ollama):
    answers = {
        "refused": httpx.Response(500),
        "moved": httpx.Response(307, headers={"location": "/elsewhere"}),
        "huge": httpx.Response(200, json=DETAILS | {"license": "x" * 256 * 1024}),
        "garbled": httpx.Response(200, text="{"),
        "stalled": None,
        "fine": httpx.Response(200, json=DETAILS),
    }

    async def show(model):
        return answers[model] or await asyncio.Event().wait()

    server, began = cloud(ollama, answers, show), asyncio.get_running_loop().time()
    assert [model.context_limit for model in await server.adapter.list_models()] == [None] * 5 + [8]
    assert asyncio.get_running_loop().time() - began == pytest.approx(8)
    assert len(server.sent) == 1 + len(answers)


@pytest.mark.parametrize(("seconds", "detailed", "elapsed"), [(0.5, 48, 6), (5, 8, 12)])
async def test_lookups_are_bounded_in_number_width_and_time(ollama, seconds, detailed, elapsed):
    running, began = [0], asyncio.get_running_loop().time()
    models = await cloud(ollama, range(60), slowly(seconds, running)).adapter.list_models()
    assert [model.context_limit for model in models] == [8] * detailed + [None] * (60 - detailed)
    assert asyncio.get_running_loop().time() - began == pytest.approx(elapsed)
    assert (max(running), running[-1]) == (4, 0)


async def test_cancelling_the_listing_ends_its_lookups(ollama):
    running, signal = [0], asyncio.Event()
    asyncio.get_running_loop().call_later(1, signal.set)
    with pytest.raises(ocx.AppError, match="CANCELLED"):
        await cloud(ollama, range(9), slowly(5, running)).adapter.list_models(signal)
    assert running == [0, 1, 2, 3, 4, 3, 2, 1, 0]


@pytest.mark.parametrize(("base", "path"), [("", "/api/tags"), ("/v1", "/v1/models")])
async def test_any_other_server_is_asked_for_its_list_alone(ollama, base, path):
    listing = {"models": [{"name": "a:1"}]}
    server = ollama(lambda request: httpx.Response(200, json=listing), baseUrl=f"http://127.0.0.1:9{base}")
    assert await server.adapter.list_models() == [ocx.ModelInfo("a:1")]
    assert [request.url.path for request in server.sent] == [path]


@pytest.mark.parametrize("body", [{"error": "no"}, {"data": [{"id": "m"}] * 2001}])
async def test_what_is_not_a_list_of_sane_length_is_an_error(ollama, body):
    with pytest.raises(ocx.AppError, match="PROTOCOL_ERROR"):
        await ollama(lambda request: httpx.Response(200, json=body)).adapter.list_models()
