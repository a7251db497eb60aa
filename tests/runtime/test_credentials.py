import asyncio
import os
import stat
import subprocess
import sys
import threading
import time

import keyring.backend
import keyring.backends.fail
import keyring.backends.null
import keyring.core
import pytest

from ocx.contract.credential import Credential
from ocx.contract.errors import AppError
from ocx.runtime import credentials
from ocx.runtime.credentials import CredentialStore

EXPIRED = Credential("secret-old", "secret-refresh", expires_at=1.0, details={"region": "eu"})
RENEWED = Credential("secret-new", "secret-rotated", expires_at=4e9)
OTHER = Credential("secret-other")


class MemoryKeyring(keyring.backend.KeyringBackend):
    priority = 0
    viable = False  # Or keyring's own search would find this class.

    def __init__(self):
        super().__init__()
        self.slots = {}
        self.threads = []

    def get_password(self, service, username):
        self.threads.append(threading.current_thread())
        return self.slots.get(username)

    def set_password(self, service, username, password):
        self.threads.append(threading.current_thread())
        self.slots[username] = password

    def delete_password(self, service, username):
        del self.slots[username]


class Provider:
    """A token endpoint that answers when it is told to."""

    def __init__(self, answer=RENEWED, *, held=False):
        self.answer, self.seen = answer, []
        self.asked, self.go = asyncio.Event(), asyncio.Event()
        if not held:
            self.go.set()

    async def __call__(self, credential):
        self.seen.append(credential)
        self.asked.set()
        await self.go.wait()
        if isinstance(self.answer, Exception):
            raise self.answer
        return self.answer


@pytest.fixture(autouse=True)
def use_keyring(monkeypatch, tmp_path):
    def use(backend):
        monkeypatch.setattr(keyring.core, "_keyring_backend", backend)
        return backend

    monkeypatch.setenv("OCX_CONFIG_DIR", str(tmp_path / "ocx"))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    use(keyring.backends.fail.Keyring())
    return use


@pytest.fixture
def memory(use_keyring):
    return use_keyring(MemoryKeyring())


@pytest.fixture(params=["file", "keyring"])
def store(request, use_keyring):
    if request.param == "keyring":
        use_keyring(MemoryKeyring())
    return CredentialStore()


async def refreshing(store):
    store.put("a", EXPIRED)
    provider = Provider(held=True)
    task = asyncio.create_task(store.fresh("a", provider, margin=0))
    await provider.asked.wait()
    return provider, task


def test_put_get_rename_and_delete(store):
    store.put("b", OTHER)
    store.put("a", OTHER)
    store.put("a", EXPIRED)
    assert store.names() == ["a", "b"]
    assert store.rename("a", "c")
    assert store.delete("b")
    assert {name: CredentialStore().get(name) for name in "abc"} == {"a": None, "b": None, "c": EXPIRED}


def test_a_rename_never_replaces_a_credential(store):
    store.put("a", EXPIRED)
    store.put("b", OTHER)
    assert not store.rename("a", "b")
    assert (store.get("a"), store.get("b")) == (EXPIRED, OTHER)


async def test_an_empty_store_creates_nothing(store):
    assert await store.fresh("a", Provider(), margin=0) is None
    assert (store.names(), store.delete("a"), store.rename("a", "b")) == ([], False, False)
    assert not store.path.parent.exists()


@pytest.mark.parametrize("lack", ["backend", "memory", "package"])
def test_without_a_working_keyring_a_private_file_holds_it(lack, use_keyring, monkeypatch):
    if lack == "memory":
        use_keyring(keyring.backends.null.Keyring())
    if lack == "package":
        monkeypatch.setitem(sys.modules, "keyring", None)
    store = CredentialStore()
    store.put("a", EXPIRED)
    assert CredentialStore().get("a") == EXPIRED
    assert [stat.S_IMODE(path.stat().st_mode) for path in (store.path, store.path.parent)] == [0o600, 0o700]


def test_a_keyring_holds_only_current_secrets_and_the_file_none(memory):
    store = CredentialStore()
    store.put("a", EXPIRED)
    store.put("a", RENEWED)
    assert "secret" not in store.path.read_text()
    assert ["secret-new" in text for text in memory.slots.values()] == [True]
    store.delete("a")
    assert memory.slots == {}


def test_a_keyring_that_comes_and_goes(use_keyring):
    store = CredentialStore()
    store.put("early", OTHER)
    memory = use_keyring(MemoryKeyring())
    store.put("late", EXPIRED)
    assert store.get("early") == OTHER

    use_keyring(keyring.backends.fail.Keyring())
    with pytest.raises(AppError, match=r"CONFIG_INVALID.*'late' is in the OS keyring"):
        store.get("late")
    store.put("late", RENEWED)

    use_keyring(memory)
    assert store.get("late") == RENEWED
    store.delete("early")
    assert memory.slots == {}


def test_a_secret_removed_from_the_keyring_is_a_logout(memory):
    CredentialStore().put("a", OTHER)
    memory.slots.clear()
    assert CredentialStore().get("a") is None


def test_a_reader_follows_a_writer_that_empties_its_slot(memory, monkeypatch):
    def after_a_new_login(*slot):
        monkeypatch.delattr(memory, "get_password")
        CredentialStore().put("a", RENEWED)
        return memory.get_password(*slot)

    CredentialStore().put("a", EXPIRED)
    memory.get_password = after_a_new_login
    assert CredentialStore().get("a") == RENEWED


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "damaged"),
        (b"{}", "damaged"),
        (b'{"version":1,"entries":{"a":{"login":1,"held":{"token":"secret', "damaged"),
        (b'{"version":1,"entries":{"a":{"login":1,"held":{"token":"secret\xff"}}}}', "damaged"),
        (b'{"version":1,"entries":{},"secret":1}', "damaged"),
        (b'{"version":2,"vault":"secret"}', "newer ocx"),
    ],
)
def test_an_unusable_file_is_named_and_left_alone(memory, content, cause):
    store = CredentialStore()
    store.path.parent.mkdir()
    store.path.write_bytes(content)
    for use in (store.names, lambda: store.get("a"), lambda: store.put("a", OTHER), lambda: store.delete("a")):
        with pytest.raises(AppError, match=f"CONFIG_INVALID.*credentials.json.*{cause}") as caught:
            use()
        assert "secret" not in caught.value.message.replace(str(store.path), "")
        assert caught.value.__context__ is None
    assert (store.path.read_bytes(), memory.slots) == (content, {})


def test_a_file_saved_by_a_windows_editor_works(store):
    store.put("a", OTHER)
    store.path.write_bytes(b"\xef\xbb\xbf" + store.path.read_bytes().replace(b"\n", b"\r\n"))
    assert store.get("a") == OTHER


def test_a_malformed_credential_cannot_damage_the_file(store):
    store.put("a", OTHER)
    with pytest.raises(Exception, match="Expected `str`"):
        store.put("b", Credential("token", details={"port": 1}))
    assert store.names() == ["a"]


def test_a_failed_write_keeps_the_old_credential(store, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    store.put("a", EXPIRED)
    monkeypatch.setattr(os, "replace", full)
    with pytest.raises(AppError, match=r"CONFIG_INVALID.*No space left"):
        store.put("a", RENEWED)
    assert CredentialStore().get("a") == EXPIRED


@pytest.mark.parametrize(
    ("refresh_token", "seconds_left", "rejected", "due"),
    [
        ("r", 9000, None, False),
        ("r", None, None, False),
        ("r", 9000, "an earlier token", False),
        (None, -1, "t", False),
        ("r", 200, None, True),
        ("r", -1, None, True),
        ("r", None, "t", True),
    ],
)
async def test_when_a_refresh_is_due(store, refresh_token, seconds_left, rejected, due):
    stored = Credential("t", refresh_token, seconds_left and time.time() + seconds_left)
    store.put("a", stored)
    result = await store.fresh("a", Provider(), margin=300, rejected=rejected)
    assert result == CredentialStore().get("a") == (RENEWED if due else stored)


async def test_a_refresh_token_that_does_not_rotate_is_kept(store):
    store.put("a", EXPIRED)
    await store.fresh("a", Provider(OTHER), margin=0)
    assert store.get("a") == Credential(OTHER.token, EXPIRED.refresh_token)


async def test_tasks_share_one_refresh_even_of_a_short_lived_token(store):
    store.put("a", EXPIRED)
    await store.fresh("a", Provider(), margin=-1e10)  # Read the keyring now, so that all tasks see the old token.
    provider = Provider()
    results = await asyncio.gather(*(store.fresh("a", provider, margin=1e10) for _ in range(10)))
    assert (results, provider.seen) == ([RENEWED] * 10, [EXPIRED])


async def test_a_failed_refresh_keeps_the_login_and_frees_the_lock(store):
    store.put("a", EXPIRED)
    with pytest.raises(AppError, match="SERVER_ERROR"):
        await store.fresh("a", Provider(AppError("SERVER_ERROR")), margin=0)
    assert store.get("a") == EXPIRED
    assert await store.fresh("a", Provider(), margin=0) == RENEWED


@pytest.mark.parametrize(
    ("change", "after"),
    [
        (lambda store: store.put("a", OTHER), {"a": OTHER}),
        (lambda store: store.delete("a"), {}),
        (lambda store: store.rename("a", "b"), {"b": RENEWED}),
    ],
    ids=["login", "logout", "rename"],
)
async def test_a_refresh_does_not_undo_what_the_user_did_meanwhile(store, change, after):
    provider, task = await refreshing(store)
    change(CredentialStore())
    provider.go.set()
    assert await task == next(iter(after.values()), None)
    assert {name: store.get(name) for name in store.names()} == after


async def test_a_cancelled_caller_does_not_lose_the_rotated_token(store):
    provider, task = await refreshing(store)
    waiter = asyncio.create_task(store.fresh("a", provider, margin=0))
    await asyncio.sleep(0.05)
    for caller in (waiter, task):
        caller.cancel()
        with pytest.raises(asyncio.CancelledError):
            await caller
    provider.go.set()
    assert await store.fresh("a", provider, margin=0) == RENEWED
    assert provider.seen == [EXPIRED]


async def test_an_abandoned_refresh_that_hangs_gives_up_the_lock(store, monkeypatch):
    monkeypatch.setattr(credentials, "_GRACE_SECONDS", 0)
    _, task = await refreshing(store)
    task.cancel()
    assert await store.fresh("a", Provider(), margin=0) == RENEWED


async def test_turns_read_the_keyring_once_off_the_loop_and_notice_a_new_login(memory):
    store = CredentialStore()
    store.put("a", EXPIRED)
    memory.threads.clear()
    for _ in range(2):
        await store.fresh("a", Provider(), margin=0)
    assert memory.threads
    assert threading.current_thread() not in memory.threads
    memory.threads.clear()
    assert await CredentialStore().fresh("a", Provider(), margin=0) == RENEWED
    assert memory.threads == []
    CredentialStore().put("a", OTHER)
    assert await store.fresh("a", Provider(), margin=0) == OTHER


PRELUDE = """
import asyncio, os, sys
from ocx.contract.credential import Credential
from ocx.runtime.credentials import CredentialStore
store = CredentialStore()
print(flush=True)
me = input()
"""


def run_together(script, count):
    command = [sys.executable, "-c", PRELUDE + script]
    children = [
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) for _ in range(count)
    ]
    for child in children:
        child.stdout.readline()
    for number, child in enumerate(children):
        child.stdin.write(b"%d\n" % number)
    return [(child.communicate(timeout=120)[0].decode().split(), child.returncode) for child in children]


def test_two_processes_that_write_at_once_lose_nothing():
    script = "for n in range(40): store.put(f'{me}-{n}', Credential(f'{me}-{n}'))"
    assert run_together(script, 2) == [([], 0)] * 2
    store = CredentialStore()
    assert {store.get(name).token for name in store.names()} == {f"{me}-{n}" for me in "01" for n in range(40)}


def test_two_processes_share_one_refresh():
    CredentialStore().put("a", EXPIRED)
    script = """
async def refresh(old):
    print("refreshed")
    await asyncio.sleep(0.3)
    return Credential("new", "rotated")
print(asyncio.run(store.fresh("a", refresh, margin=0)).token)
"""
    assert sorted(run_together(script, 2)) == [(["new"], 0), (["refreshed", "new"], 0)]


def test_a_process_that_dies_in_a_write_loses_nothing_and_holds_no_lock():
    store = CredentialStore()
    store.put("a", EXPIRED)
    assert run_together("os.replace = lambda *_: os._exit(9)\nstore.put('a', Credential('new'))", 1) == [([], 9)]
    store.put("b", OTHER)
    assert (store.get("a"), store.get("b")) == (EXPIRED, OTHER)
