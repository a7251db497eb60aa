import os
import sys

import pytest
import typer
from typer.testing import CliRunner

from ocx.adapters.config_file import load_providers
from ocx.cli.login import login
from ocx.runtime.credentials import CredentialStore

KEY = "sk-made-up-0123456789"


def run(*arguments, stdin=""):
    app = typer.Typer()
    app.command()(login)
    result = CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)
    assert KEY not in result.output
    return result


def test_a_piped_key_is_stored_privately_listed_and_removed():
    store = CredentialStore()
    assert run("groq", stdin=f"\ufeff{KEY}\r\n").exit_code == 0
    assert (store.get("groq").token, store.get("groq").details) == (KEY, {"origin": "https://api.groq.com:443"})
    assert store.path.stat().st_mode & 0o077 == 0
    assert run("--list").stdout == "groq\n"
    assert [run("groq", "--remove").exit_code for _ in range(2)] == [0, 2]
    assert run("--list").stdout == ""


def test_a_key_serves_the_provider_of_the_config_until_its_host_changes(tmp_path):
    path, row = tmp_path / "ocx.toml", '[providers.work]\nadapter = "cursor"\nbaseUrl = "http://127.0.0.1:{}"\n'
    path.write_text(row.format(9))
    assert run("cursor", "--api-key", "--config", path, stdin=KEY).exit_code == 0
    assert load_providers(path)["work"].credential == "work"
    path.write_text(row.format(10))
    assert load_providers(path)["work"].credential is None


def test_devin_cli_routes_to_devin(tmp_path):
    path = tmp_path / "credentials.toml"
    path.write_text(f'windsurf_api_key = "{KEY}"\napi_server_url = "https://server.codeium.com"')
    assert run("devin-cli", "--from", path).exit_code == 0
    assert CredentialStore().names() == ["devin"]


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["groq"], " \n", "empty"),
        (["groq"], f"{KEY}\n{KEY}", "character"),
        (["groq"], "x" * 70_000, "longer"),
        (["groq", "--from", "key.txt"], KEY, "standard input"),
        (["groq", "--config", "gone.toml"], KEY, "gone.toml"),
        ([], "", "Name a provider"),
    ],
    ids=["empty", "two-lines", "long", "file", "no-config", "no-provider"],
)
def test_a_mistake_is_one_line_and_stores_nothing(arguments, stdin, cause):
    result = run(*arguments, stdin=stdin)
    assert result.exit_code == 2 and cause in result.stderr and not CredentialStore().names()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_typed_key_is_not_echoed():
    import subprocess

    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "ocx", "login", "groq"]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, start_new_session=True):
        os.close(theirs)
        screen = b""
        while b"API key: " not in screen:
            screen += os.read(ours, 1000)
        os.write(ours, f"{KEY}\n".encode())
        while b"Stored" not in screen:
            screen += os.read(ours, 1000)
    os.close(ours)
    assert KEY.encode() not in screen and CredentialStore().get("groq").token == KEY
