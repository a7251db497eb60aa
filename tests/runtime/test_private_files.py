import os
import stat

import platformdirs
import pytest

from ocx.runtime.private_files import config_dir, write_atomically


def mode(path):
    return stat.S_IMODE(os.stat(path).st_mode)


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def test_the_variable_chooses_the_config_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("OCX_CONFIG_DIR", "~/mine")
    assert config_dir() == tmp_path / "mine"


def test_an_empty_variable_means_the_platform_folder(monkeypatch):
    monkeypatch.setenv("OCX_CONFIG_DIR", "")
    assert config_dir() == platformdirs.user_config_path("ocx", appauthor=False)


def test_a_private_file_is_private_before_it_has_its_name(monkeypatch, tmp_path):
    path = tmp_path / "new" / "deep" / "secret"
    seen = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: seen.append((mode(descriptor), path.exists())))
    write_atomically(path, b"key", private=True)
    assert seen == [(0o600, False), (0o700, True)]
    assert path.read_bytes() == b"key"


@pytest.mark.parametrize(
    ("before", "private", "after"),
    [(None, False, 0o644), (0o600, False, 0o600), (0o775, False, 0o775), (0o644, True, 0o600)],
)
def test_the_mode_after_a_write(tmp_path, before, private, after):
    path = tmp_path / "file"
    if before:
        path.touch()
        path.chmod(before)
    write_atomically(path, b"new", private=private)
    assert mode(path) == after


@pytest.mark.parametrize(("name", "after"), [("config", 0o700), ("project", 0o755)])
def test_only_our_own_folder_is_closed_to_others(monkeypatch, tmp_path, name, after):
    monkeypatch.setenv("OCX_CONFIG_DIR", str(tmp_path / "config"))
    (tmp_path / name).mkdir()
    write_atomically(tmp_path / name / "secret", b"key", private=True)
    assert mode(tmp_path / name) == after


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(monkeypatch, tmp_path, step):
    def fail(*_):
        raise OSError("disk full")

    path = tmp_path / "file"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, step, fail)
    with pytest.raises(OSError, match="disk full"):
        write_atomically(path, b"new", private=False)
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_link_stays_a_link(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_bytes(b"old")
    link.symlink_to(real)
    write_atomically(link, b"new", private=False)
    assert link.is_symlink()
    assert real.read_bytes() == b"new"
