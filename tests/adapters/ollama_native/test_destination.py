import httpx
import pytest

import ocx

SECRETS = {"apiKey": "key-1234567890", "headers": {"Authorization": "Basic abc", "X-Api-Key": "abc", "X-Team": "a"}}


@pytest.mark.parametrize(
    ("config", "origin"),
    [
        ({}, "http://localhost:11434"),
        ({"baseUrl": "http://[::1]:9/v1/chat/completions/"}, "http://[::1]:9"),
        ({"baseUrl": "http://127.0.0.1:9/api/"}, "http://127.0.0.1:9"),
        ({"preset": "ollama-cloud", "adapter": "openai-chat"}, "https://ollama.com"),
        ({"baseUrl": "https://Ollama.com.:443/api/chat"}, "https://ollama.com"),
        ({"baseUrl": "https://gpu.example:8443/api/chat"}, "https://gpu.example:8443"),
    ],
)
async def test_every_accepted_base_leads_to_api_chat(ollama, config, origin):
    server = ollama(apiKey="k", **config)
    await server.body()
    assert server.sent[0].url == f"{origin}/api/chat"


@pytest.mark.parametrize(
    ("config", "path", "cause"),
    [
        ({"baseUrl": "http://ollama.com"}, "baseUrl", "https://ollama.com"),
        ({"baseUrl": "https://ollama.com:8443"}, "baseUrl", "no port"),
        ({"baseUrl": "https://www.ollama.com"}, "baseUrl", "no www"),
        ({"baseUrl": "https://gpu.example/v1"}, "baseUrl", "openai-chat"),
        ({"baseUrl": "http://localhost:9/other"}, "baseUrl", "root"),
        ({"baseUrl": "http://localhost:9/?a=1"}, "baseUrl", "query"),
        ({"baseUrl": "http://me:pw@localhost:9"}, "baseUrl", "password"),
        ({"baseUrl": "http://gpu.example"}, "baseUrl", "https"),
        ({"baseUrl": "http://gpu.example", "apiKey": None}, "baseUrl", "authMode"),
        ({"baseUrl": "http://gpu.example", "apiKey": None, "headers": {"x-api-key": "a"}}, "baseUrl", "https"),
        ({"baseUrl": "https://gpu.example", "apiKey": None}, "apiKey", "missing"),
        ({"preset": "ollama-cloud", "apiKey": None, "keyOptional": True}, "apiKey", "OLLAMA_API_KEY"),
        ({"authMode": "forward"}, "authMode", "forward"),
    ],
)
async def test_a_doubtful_destination_is_refused_with_its_cause(ollama, config, path, cause):
    server = ollama(**{"apiKey": "k", **config})
    assert any(i.path == path and cause in i.message for i in (await server.adapter.validate_config()).issues)
    assert (await server.refusal()).code == "CONFIG_INVALID"


@pytest.mark.parametrize(
    "config",
    [
        {"baseUrl": "http://LOCALHOST.:9"},
        {"baseUrl": "https://127.0.0.1:9"},
        {"baseUrl": "http://127.0.0.1:9/v1", "preset": "ollama-cloud"},
        {"baseUrl": "http://gpu.example", "authMode": "local"},
    ],
)
async def test_a_local_server_gets_no_credential(ollama, config):
    server = ollama(lambda request: httpx.Response(200, json={"done": True, "models": []}), **SECRETS, **config)
    await server.body()
    await server.adapter.list_models()
    assert [{"authorization", "x-api-key", "x-team"} & set(sent.headers) for sent in server.sent] == [{"x-team"}] * 2


async def test_connect_to_keeps_the_clouds_identity(ollama):
    server = ollama(preset="ollama-cloud", apiKey="k", connectTo="127.0.0.1:9")
    await server.body()
    [sent] = server.sent
    assert sent.url == "http://127.0.0.1:9/api/chat"
    assert (sent.headers["host"], sent.headers["authorization"]) == ("ollama.com", "Bearer k")


async def test_a_configured_authorization_replaces_the_bearer(ollama):
    server = ollama(baseUrl="https://gpu.example", **SECRETS)
    await server.body()
    assert server.sent[0].headers.get_list("authorization") == ["Basic abc"]


async def test_the_clouds_key_variable_goes_to_the_cloud_alone(ollama, monkeypatch):
    monkeypatch.setenv("OLLAMA_API_KEY", "from-env")
    cloud, custom = ollama(preset="ollama-cloud"), ollama(baseUrl="https://gpu.example", keyOptional=True)
    await cloud.body(), await custom.body()
    assert [server.sent[0].headers.get("authorization") for server in (cloud, custom)] == ["Bearer from-env", None]


def test_the_plain_ollama_preset_stays_on_chat_completions():
    assert ocx.create({"preset": "ollama"}).kind == "openai-chat"
