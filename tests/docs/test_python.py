"""The manual's Python runs, against shipped cassettes on loopback."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from ocx.harness.cassette import storage
from ocx.harness.cassette.model import Cassette, Provenance
from ocx.harness.replay.session import use_cassette

SERVED = ("*/text.yaml", "*/models.yaml", "openai-chat/media-speech.yaml", "openai-chat/media-image.yaml")
SERVED += ("openai-chat/media-transcription.yaml",)


@pytest.fixture(scope="module")
def healthy(root, tmp_path_factory):
    """A cassette with one good answer at each address."""
    paths = [path for pattern in SERVED for path in sorted(root.glob(f"cassettes/{pattern}"))]
    answers = {each.request.path: replace(each, must=None) for path in paths for each in storage.load(path).exchanges}
    path = tmp_path_factory.mktemp("manual") / "healthy.yaml"
    storage.save(Cassette(version=1, provenance=Provenance("authored"), exchanges=list(answers.values())), path)
    return path


@pytest.fixture
def run_blocks(healthy, tmp_path):
    def run(name, blocks):
        with use_cassette(healthy, allow_repeats=True) as served:
            done = subprocess.run(
                [sys.executable, Path(__file__).with_name("run_blocks.py"), name],
                input=json.dumps(blocks),
                env=os.environ | {"BASE_URL": f"{served.url}/v1", "API_KEY": "example-key"},
                cwd=tmp_path,
                capture_output=True,
                text=True,
                timeout=120,
            )
        assert done.returncode == 0 and not served.problems, "\n".join([done.stderr, *served.problems])
        return done.stdout

    return run


def run_as_tests(text, healthy, folder):
    (folder / "test_page.py").write_text(text, "utf-8")
    (folder / "cassettes/test_page").mkdir(parents=True, exist_ok=True)
    for test in re.findall(r"def (test_\w+)", text):
        (folder / f"cassettes/test_page/{test}.yaml").write_bytes(healthy.read_bytes())
    command = [sys.executable, "-m", "pytest", "-p", "ocx", "--ocx-record=none", "test_page.py"]
    env = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.blocks("python", "py")
def test_python_runs(page, root, run_blocks, healthy, tmp_path):
    # The examples have tests of their own, so an exact excerpt of one need not stand alone.
    examples = [words_of(path.read_text("utf-8")) for path in root.glob("examples/**/*.py")]
    blocks = page.blocks("python", "py")
    own = {line: text for line, text in blocks.items() if not any(words_of(text) in each for each in examples)}
    for line in [line for line, text in own.items() if "def test_" in text]:
        run_as_tests(own.pop(line), healthy, tmp_path)
    if own:
        run_blocks(page.path, own)


def words_of(code):
    return " ".join(code.split())


def test_an_example_really_reaches_the_server(run_blocks):
    assert (
        run_blocks("page", {1: "print(ocx.fold([e async for e in adapter.generate(request)]).text)"})
        == "Hello there.\n"
    )


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("ocx.Requst", "no attribute"),
        (
            "[e async for e in ocx.create({'adapter': 'openai-chat', 'baseUrl': url + '/x'}).generate(request)]",
            "no recorded",
        ),
    ],
)
def test_a_wrong_example_is_caught(run_blocks, code, said):
    with pytest.raises(AssertionError, match=said):
        run_blocks("page", {1: code})
