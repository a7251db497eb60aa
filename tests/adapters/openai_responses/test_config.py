import pytest

import ocx

AZURE = {"adapter": "azure", "baseUrl": "https://example.openai.azure.com/openai"}


async def issues(config):
    return [issue.path for issue in (await ocx.create(config).validate_config()).issues]


@pytest.mark.parametrize("path", ["", "responses", "https://example.test/r", "/r?x=1", "/r#x", "/https://x"])
async def test_a_responses_path_must_be_a_plain_path(path):
    assert await issues({"adapter": "openai-responses", "apiKey": "k", "responsesPath": path}) == ["responsesPath"]


@pytest.mark.parametrize(
    ("config", "path"),
    [
        ({"apiKey": " "}, "apiKey"),
        ({"apiKey": "k", "authMode": "forward"}, "authMode"),
        ({"apiKey": "k", "baseUrl": "https://{resource}.openai.azure.com/openai"}, "baseUrl"),
        ({"apiKey": "k", "baseUrl": None}, "baseUrl"),
    ],
)
async def test_azure_refuses(config, path):
    assert await issues(AZURE | config) == [path]


@pytest.mark.parametrize("preset", [None, "azure"])
async def test_azures_key_variable_serves_azures_hosts_alone(monkeypatch, preset):
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", "from-the-environment")
    assert await issues(AZURE | {"preset": preset}) == []
    for base in ("https://example.test/openai", "http://example.openai.azure.com/openai"):
        assert await issues(AZURE | {"preset": preset, "baseUrl": base}) == ["apiKey"]


@pytest.mark.parametrize("kind", ["openai-responses", "azure-openai", "azure"])
def test_both_adapters_are_passthrough(kind):
    assert ocx.create({"adapter": kind}).passthrough is True


def test_arks_preset_has_its_own_path():
    adapter = ocx.create({"adapter": "openai-responses", "preset": "ark-agent-plan"})
    assert adapter.url("/responses") == "https://ark.cn-beijing.volces.com/api/plan/v3/responses"
