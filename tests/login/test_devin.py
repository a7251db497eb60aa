import pytest

from ocx.contract.errors import AppError
from ocx.runtime.credentials import CredentialStore

KEY = "devin-session-token$eyJhbGciOiJub25lIn0.e30.made-up"
TOKEN = "ott$made+up/token-0123456789="
EU = "https://eu.windsurf.com/_route/api_server"
FILE = f'windsurf_api_key = "{KEY}"\r\napi_server_url = "{EU}"\r\nother = 1\r\n'


@pytest.fixture
def cli_file(world, tmp_path):
    world.configure(["signIn", "register"], adapter="devin", oauthClientId="my-client")
    world.secret, world.answers["/register"] = TOKEN, [{"api_key": "long-lived", "name": "Ada", "api_server_url": ""}]
    (tmp_path / "devin").mkdir()
    return tmp_path / "devin" / "credentials.toml"


async def test_the_clis_login_is_imported_and_then_used(world, cli_file):
    cli_file.write_text(FILE, "utf-8-sig")
    credential = await world.log_in()
    assert (credential.token, credential.details["apiServerUrl"], world.requests) == (KEY, EU, [])
    await world.turn("swe-1-6")
    assert world.asked("GetChatMessage")[0].headers["authorization"] == f"Basic {KEY}-{KEY}"


@pytest.mark.parametrize("value", ["", "  ", "relative"])
async def test_a_blank_or_relative_variable_counts_as_unset(world, cli_file, tmp_path, monkeypatch, value):
    monkeypatch.setenv("XDG_DATA_HOME", value)
    (usual := tmp_path / ".local/share/devin").mkdir(parents=True)
    (usual / "credentials.toml").write_text(FILE)
    assert (await world.log_in()).token == KEY


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FILE.splitlines()[0], "lacks"),
        (f"windsurf_api_key = {KEY}", "not TOML"),
        (FILE + "#" * 65536, "larger"),
        (FILE.replace(EU, "https://example.com"), "neither Cognition's"),
    ],
    ids=["incomplete", "damaged", "large", "other-host"],
)
async def test_a_bad_file_is_an_error_and_keeps_the_earlier_login(world, cli_file, text, cause):
    await world.log_in()
    cli_file.write_text(text)
    with pytest.raises(AppError, match=cause) as caught:
        await world.log_in()
    assert KEY not in str(caught.value) and CredentialStore().get("mine").token == "long-lived"


@pytest.mark.parametrize(
    "pasted", [TOKEN, f"https://a.test/#access_token={TOKEN}&state={{state}}", f"app://b?x=1&firebase_id_token={TOKEN}"]
)
async def test_a_pasted_token_is_traded_for_a_key(world, cli_file, pasted):
    cli_file.write_text(FILE)
    world.secret = lambda link: pasted.format(**link) if link["client_id"] == "my-client" else ""
    assert (await world.log_in(force=True)).token == "long-lived"
    assert world.requests[0].json == {"firebase_id_token": TOKEN}


@pytest.mark.parametrize("pasted", ["short", f"{TOKEN} more", f"https://a.test/#token={TOKEN}&state=other"])
async def test_a_bad_paste_is_sent_nowhere(world, cli_file, pasted):
    world.secret = pasted
    with pytest.raises(AppError):
        await world.log_in()
    assert not world.requests


@pytest.mark.parametrize("answer", [401, 307, {"api_key": ""}, {"apiKey": "k", "apiServerUrl": "https://example.com"}])
async def test_a_failed_registration_stores_and_echoes_nothing(world, cli_file, answer):
    world.answers["/register"] = [answer]
    with pytest.raises(AppError) as caught:
        await world.log_in()
    assert TOKEN not in f"{caught.value} {caught.value.params}" and not CredentialStore().names()
