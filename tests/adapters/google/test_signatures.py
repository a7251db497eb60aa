import os

import pytest

import ocx
from ocx.adapters.google import signatures
from ocx.adapters.google.signatures import SignatureFile
from ocx.contract.request import ToolCallPart, ToolResultPart
from ocx.runtime.private_files import config_dir

SIGNATURE = "YW4gb3BhcXVlIHNpZ25hdHVyZS4u"
VERTEX = {"googleMode": "vertex", "apiKey": "test-key", "project": "p"}
THREAD = {"thread-id": "t1"}
HISTORY = (
    ocx.Message("assistant", [ToolCallPart("c1", "f", {"b": 2, "a": 1})]),
    ocx.Message("tool", [ToolResultPart("c1", "Done.")]),
)


def files():
    return list((config_dir() / "thought-signatures").iterdir())


@pytest.fixture
async def restores(google):
    """After one signed call: whether a new adapter, which shares only the disk, sends its signature."""
    google.parts = [{"functionCall": {"name": "f", "args": {"a": 1, "b": 2}}, "thoughtSignature": SIGNATURE}]
    await google.ask(google.create(**VERTEX), incoming=THREAD)
    google.parts = [{"text": "Fine."}]

    async def check(incoming=THREAD, **config):
        await google.ask(google.create(**VERTEX | config), *HISTORY, incoming=incoming, first="A summary.")
        return SIGNATURE.encode() in google.turns[-1].content

    return check


async def test_a_signature_outlives_the_adapter_in_a_private_file(restores):
    assert await restores()
    (file,) = files()
    assert (file.stat().st_mode & 0o777, file.parent.stat().st_mode & 0o777) == (0o600, 0o700)


async def test_it_reaches_no_other_thread_project_or_mode(restores):
    assert not await restores({"thread-id": "t2"})
    assert not await restores(project="other")
    assert not await restores(googleMode="cloud-code-assist")


@pytest.mark.parametrize("spoil", [lambda file: os.utime(file, (0, 0)), lambda file: file.write_bytes(b"[\xff")])
async def test_an_expired_or_damaged_file_is_ignored(restores, spoil):
    spoil(files()[0])
    assert not await restores()


async def test_a_refused_signature_is_forgotten(google, restores):
    google.refusals = [(400, "Corrupted thought signature.")]
    assert await restores()
    assert not await restores()


async def test_a_folder_that_cannot_be_written_fails_no_turn(google, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("OCX_CONFIG_DIR", str(tmp_path / "file"))
    google.parts = [{"functionCall": {"name": "f"}, "thoughtSignature": SIGNATURE}]
    assert (await google.ask(google.create(**VERTEX))).terminal.finish == "tool_calls"


def test_the_oldest_entries_and_files_give_way(monkeypatch):
    monkeypatch.setattr(signatures, "SESSIONS", 2)
    monkeypatch.setattr(signatures, "SESSION_BYTES", 2 * len(SIGNATURE))
    for session in "abc":
        for key in "123":
            SignatureFile(session).add({key: SIGNATURE})
    assert (len(files()), list(SignatureFile("c").load())) == (2, ["2", "3"])
