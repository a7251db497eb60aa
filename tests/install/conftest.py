"""ocx as a user gets it: built, and installed with no extra into a new environment outside the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from uv import find_uv_bin

ROOT = Path(__file__).parents[2]
# What would let a command see the checkout, or hide what it writes.
_INHERITED = ("PYTHON", "PYTEST_", "VIRTUAL_ENV", "COV_")


def run(*command, cwd, status=0, variables=None):
    """What the command printed."""
    env = {name: value for name, value in os.environ.items() if not name.startswith(_INHERITED)}
    env |= variables or {}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=600)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.fixture(scope="session")
def source():
    """The names of the files in git, and of the new ones that it does not ignore."""
    if not (ROOT / ".git").exists():
        pytest.skip("needs a git checkout")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split("\0")
    return [name for name in listed if (ROOT / name).is_file()]


@pytest.fixture(scope="session")
def built(source, tmp_path_factory):
    """A folder with a repository, its sdist, the wheel made from that, and an environment that has the wheel."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "built"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "ready").exists():
            build(source, folder)
            (folder / "ready").touch()
    return folder


def build(source, folder):
    uv, repository = find_uv_bin(), folder / "repository"
    for name in source:
        (repository / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, repository / name)
    git = ("git", "-c", "user.name=ocx", "-c", "user.email=ocx@localhost", "-c", "commit.gpgsign=false")
    for words in (("init",), ("add", "."), ("commit", "--no-verify", "-m", "Build")):
        run(*git, *words, cwd=repository)
    # What a run of the suite leaves behind.
    for litter in ("conformance/.hypothesis/a", "conformance/__pycache__/a.pyc", "ocx/.mypy_cache/a", "ocx/.DS_Store"):
        (repository / litter).parent.mkdir(exist_ok=True)
        (repository / litter).touch()
    run(uv, "build", repository, "--out-dir", "dist", cwd=folder)
    run(uv, "venv", "--python", sys.executable, "env", cwd=folder)
    run(uv, "pip", "install", "--python", "env", "--compile-bytecode", *folder.glob("dist/*.whl"), cwd=folder)


@pytest.fixture
def user(built, tmp_path):
    """Runs a program of the new environment, or one given by its whole path, in an empty folder."""
    return lambda program, *arguments, **options: run(built / "env/bin" / program, *arguments, cwd=tmp_path, **options)
