import json
import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest

from ocx.adapters.config_file import default_config_path, load_providers
from ocx.adapters.devin import migration
from ocx.contract.credential import Credential
from ocx.contract.errors import AppError
from ocx.runtime.credentials import CredentialStore
from ocx.runtime.private_files import config_dir

SECRET = "hunter2-hunter2-hunter2"
LOCAL = {"adapter": "openai-chat", "baseUrl": "http://127.0.0.1:9/v1"}


@pytest.fixture
def written(tmp_path):
    def write(content, name=None):
        path = tmp_path / (name or ("ocx.json" if isinstance(content, dict) else "ocx.toml"))
        path.write_bytes((json.dumps({"providers": content}) if isinstance(content, dict) else content).encode())
        return path

    return write


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.toml", '[providers.local]\nadapter = "openai-chat"\nbaseUrl = "http://127.0.0.1:9/v1"\n'),
        ("a.json", json.dumps({"$schema": "config.json", "providers": {"local": LOCAL}}, indent=1)),
        ("no-ending", json.dumps({"providers": {"local": LOCAL}})),
    ],
)
def test_either_format_loads_with_a_bom_and_crlf(written, name, text):
    config = load_providers(written("\ufeff" + text.replace("\n", "\r\n"), name))["local"]
    assert (config.adapter, config.base_url, config.credential) == ("openai-chat", LOCAL["baseUrl"], None)


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ({"mine": {**LOCAL, "apikey": SECRET}}, ["'mine'", "`apikey`", "`apiKey`"]),
        ({"mine": {**LOCAL, "apiKey": [SECRET]}}, ["'mine'", "apiKey"]),
        ({"mine": {**LOCAL, "authMode": SECRET}}, ["'mine'", "authMode"]),
        ({"mine": {"adapter": SECRET}}, ["'mine'", "`adapter`", "openai-chat"]),
        ({"mine": {"apiKey": SECRET}}, ["'mine'", "`adapter`"]),
        ({"mine": SECRET}, ["'mine'", "object"]),
        ({"a/b": LOCAL}, ["'a/b'", "slash"]),
        (f"[providers.mine]\napiKey = {SECRET}", ["line 2"]),
        (f'{{"providers": {{\n"mine": {SECRET}', ["line 2"]),
        ('{"providers": {"a": {}, "a": {}}}', ["'a'", "twice"]),
        ("[provider.mine]", ["`providers`"]),
        ("", ["`providers`"]),
    ],
)
def test_an_error_names_its_place_and_no_secret(written, content, named):
    path = written(content)
    with pytest.raises(AppError) as caught:
        load_providers(path)
    assert caught.value.code == "CONFIG_INVALID" and caught.value.__context__ is None
    assert all(word in caught.value.message for word in [str(path), *named])
    assert SECRET not in caught.value.message


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(AppError, match=r"gone\.toml: cannot be read"):
        load_providers(tmp_path / "gone.toml")


def test_the_default_path_is_toml_unless_only_json_exists():
    assert default_config_path() == config_dir() / "config.toml"
    config_dir().mkdir(parents=True)
    (config_dir() / "config.json").touch()
    assert default_config_path().name == "config.json"


@pytest.mark.parametrize(
    ("slot", "origin", "row", "joined"),
    [
        ("mine", None, LOCAL, True),
        ("mine", "http://127.0.0.1:9", LOCAL, True),
        ("mine", "http://127.0.0.1:10", LOCAL, False),
        ("mine", None, {**LOCAL, "apiKey": "k"}, False),
        ("mine", None, {**LOCAL, "apiKeyEnv": "UNSET"}, False),
        ("mine", None, {**LOCAL, "headers": {"X-Api-Key": "k"}}, False),
        ("mine", None, {**LOCAL, "authMode": "forward"}, False),
        ("openai-chat", None, {"adapter": "openai-chat"}, True),
        ("openai-chat", None, LOCAL, False),
        ("openai-chat", None, {"adapter": "openai-chat", "preset": "groq"}, False),
        ("openai-chat", "https://api.openai.com:443", {"adapter": "openai-chat", "preset": "groq"}, False),
        ("openai-chat", "http://127.0.0.1:9", LOCAL, True),
        ("groq", "https://api.groq.com:443", {"preset": "groq"}, True),
    ],
)
def test_a_stored_login_goes_only_to_its_own_server(written, slot, origin, row, joined):
    CredentialStore().put(slot, Credential(SECRET, details={"origin": origin} if origin else {}))
    assert load_providers(written({"mine": row}))["mine"].credential == (slot if joined else None)


OLD_TOML = """\
# My providers.
[providers.devin-cli] # the old one
adapter = "devin-cli"  # was ACP
baseUrl = "https://cli.devin.ai"

[providers.devin-cli.timeouts]
idle = 5 # short

# A second account.
[providers.devin-acp]
adapter = "devin-cli"
credential = "devin-cli"
"""


def test_devin_cli_is_rewritten_once_with_its_login_comments_and_a_backup(written):
    store = CredentialStore()
    store.put("devin-cli", Credential(SECRET))
    path = written(OLD_TOML.replace("\n", "\r\n"))
    before, logins = path.read_bytes(), store.path.read_bytes()
    with ThreadPoolExecutor(3) as starters:
        first, *others = starters.map(load_providers, [path] * 3)
    assert list(first) == ["devin", "devin-acp"] and all(list(other) == list(first) for other in others)
    moved = first["devin"]
    assert (moved.adapter, moved.auth_mode, moved.base_url) == ("devin", "oauth", "https://server.codeium.com")
    assert (first["devin-acp"].adapter, first["devin-acp"].credential) == ("devin", "devin")
    assert store.names() == ["devin"] and store.get("devin").token == SECRET
    text = path.read_bytes().decode()
    assert all(f"# {note}" in text for note in ("My providers.", "the old one", "was ACP", "short", "A second"))
    assert "devin-cli" not in text and text.count("\n") == text.count("\r\n")
    (backup,) = path.parent.glob("*.bak")
    assert backup.read_bytes() == before and backup.stat().st_mode & 0o077 == 0
    assert store.path.with_name("credentials.json.bak").read_bytes() == logins


@pytest.mark.parametrize(
    "text",
    [
        '[providers]\n# note\n"devin-cli" = { adapter = "devin-cli" }\nb = { adapter = "devin" }\n',
        '# note\nproviders.devin-cli.adapter = "devin-cli"\nproviders.b.adapter = "devin"\n',
        '[providers.devin-cli]\n# note\n[providers.b]\nadapter = "devin"\n[providers.devin-cli.timeouts]\nidle = 5\n',
    ],
)
def test_other_toml_layouts_are_rewritten_too(written, text):
    path = written(text)
    assert set(load_providers(path)) == {"devin", "b"} == set(tomllib.loads(path.read_text())["providers"])
    assert "# note" in path.read_text()


@pytest.mark.parametrize("taken", ["row", "login"])
def test_nothing_moves_onto_an_existing_devin(written, caplog, taken):
    store = CredentialStore()
    store.put("devin-cli", Credential("old"))
    if taken == "login":
        store.put("devin", Credential("new"))
    path = written({"devin-cli": {"adapter": "devin-cli"}, **({"devin": LOCAL} if taken == "row" else {})})
    path.with_name("ocx.json.bak").write_text("earlier")
    kept = load_providers(path)["devin-cli"]
    assert (kept.adapter, kept.credential, store.get("devin-cli").token) == ("devin", "devin-cli", "old")
    assert "exists already" in caplog.text and path.with_name("ocx.json.bak").read_text() == "earlier"
    load_providers(path)
    assert len(list(path.parent.glob("*.bak"))) == 2


def test_a_file_that_cannot_be_written_still_loads_with_its_login(written, monkeypatch):
    def refuse(*args, **options):
        raise PermissionError

    monkeypatch.setattr(migration, "write_atomically", refuse)
    CredentialStore().put("devin-cli", Credential(SECRET))
    path = written(OLD_TOML)
    kept = load_providers(path)["devin-cli"]
    assert (kept.adapter, kept.credential, path.read_text()) == ("devin", "devin-cli", OLD_TOML)
