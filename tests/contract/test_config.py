import pytest
from rich.pretty import pretty_repr

import ocx

KEY = "a-secret-key-0123456789"


def refusal(config):
    with pytest.raises(ocx.AppError) as raised:
        ocx.create(config)
    return raised.value


@pytest.mark.parametrize(
    ("config", "nearest"),
    [({"baseURL": "x"}, "baseUrl"), ({"api_key": KEY}, "apiKey"), ({"retryOn429": {"attemps": 2}}, "attempts")],
)
def test_an_unknown_key_suggests_the_nearest(config, nearest):
    error = refusal({"adapter": "openai-chat", **config})
    assert error.code == "CONFIG_INVALID"
    assert f"did you mean `{nearest}`" in error.message
    assert KEY not in str(error)
    assert error.__context__ is None


@pytest.mark.parametrize("config", [{"retryOn429": {"attempts": 21}}, {"timeouts": {"idle": 0}}, {"apiKey": 7}])
def test_a_value_out_of_range_names_its_place(config):
    assert f"$.{next(iter(config))}" in refusal({"adapter": "openai-chat", **config}).message


def test_no_repr_shows_a_secret():
    config = ocx.ProviderConfig(
        adapter="openai-chat", api_key=KEY, headers={"x-token": KEY}, base_url=f"http://127.0.0.1/v1?key={KEY}"
    )
    adapter = ocx.create(config)
    assert KEY not in f"{config!r} {config} {pretty_repr(config)} {adapter!r} {adapter.config!r}"


def test_a_timeout_that_the_caller_gives_wins_even_if_it_equals_the_default():
    assert ocx.ProviderTimeouts() == ocx.ProviderTimeouts(connect=30, idle=60, read=30, progress=600)
    raised = ocx.create({"preset": "ollama"}).config.timeouts
    kept = ocx.create({"preset": "ollama", "timeouts": {"connect": 30.0}}).config.timeouts
    assert (raised.connect, kept.connect, kept.idle) == (600, 30, 600)


async def issues(**config):
    return {issue.path for issue in (await ocx.create({"adapter": "openai-chat", **config}).validate_config()).issues}


async def test_validation_lists_every_issue():
    found = await issues(baseUrl="ftp://host", apiKey="a\nb", connectTo="example.com:80", includeBody={"stream": False})
    assert found == {"baseUrl", "apiKey", "connectTo", "includeBody"}


async def test_a_key_is_needed_except_on_loopback_or_where_it_is_optional(monkeypatch):
    monkeypatch.delenv("GROQ_API_KEY", raising=False)
    assert await issues(preset="groq") == {"apiKey"}
    assert await issues(baseUrl="http://127.0.0.1:9/v1", apiKey=" ") == {"apiKey"}
    assert await issues(baseUrl="http://127.0.0.1:9/v1") == set()
    assert await issues(baseUrl="https://llm.example/v1", keyOptional=True) == set()
    assert await issues(preset="no-such") >= {"preset"}


def test_a_providers_key_variable_goes_to_its_own_host_only(monkeypatch):
    monkeypatch.setenv("GROQ_API_KEY", f"{KEY}\n")
    assert ocx.create({"preset": "groq"}).config.api_key == KEY
    assert ocx.create({"adapter": "openai-chat", "baseUrl": "https://api.groq.com/openai/v1/"}).config.api_key == KEY
    assert ocx.create({"preset": "groq", "credential": "work"}).config.api_key is None
    assert ocx.create({"preset": "groq", "baseUrl": "https://llm.example/v1"}).config.api_key is None
