import json
import re
import shlex
import sys
from importlib.util import find_spec
from zipfile import ZipFile

import pytest
from uv import find_uv_bin

from ocx.harness.wires import PROVIDERS, wire_for


def shipped_in(built):
    with ZipFile(next(built.glob("dist/*.whl"))) as wheel:
        return {name: wheel.read(name) for name in wheel.namelist() if ".dist-info/" not in name}


def state_of(folder):
    # An unrelated pytest run, as in the test below, caches its rewritten plugins.
    files = (path for path in folder.rglob("*") if path.is_file() and not re.search(r"-pytest-[\d.]+\.pyc", path.name))
    return {path: path.stat().st_mtime_ns for path in files}


def test_the_wheel_holds_the_package_the_rules_and_the_cassettes_and_nothing_else(built, source):
    inside = [name for name in source if name.startswith(("ocx/", "conformance/", "cassettes/"))]
    assert set(shipped_in(built)) == {"ocx/" + name.removeprefix("ocx/") for name in inside} >= {"ocx/py.typed"}


def test_a_git_url_installs_the_same_files(built, user, tmp_path):
    user(find_uv_bin(), "pip", "install", "--no-deps", "--target=site", f"git+{(built / 'repository').as_uri()}")
    files = (path for path in tmp_path.glob("site/ocx/**/*") if path.is_file())
    assert {path.relative_to(tmp_path / "site").as_posix(): path.read_bytes() for path in files} == shipped_in(built)


def test_a_plain_install_certifies_and_writes_nothing(built, user, tmp_path):
    before = state_of(built / "env")
    assert re.search(r"^ocx \S+: certified$", user("ocx", "certify", "--provider", "cursor"), re.MULTILINE)
    assert state_of(built / "env") == before and list(tmp_path.iterdir()) == []


def test_every_provider_runs_or_is_skipped_for_its_extra(user, tmp_path):
    user("ocx", "certify", "-k", "answer.as-expected or config. or registration.", "--report=r.json")
    cases = json.loads((tmp_path / "r.json").read_text())["cases"]
    outcomes = {name: {case["outcome"] for case in cases if case["provider"] == name} for name in PROVIDERS}
    assert outcomes == {name: {"skipped" if wire_for(name).extra else "passed"} for name in PROVIDERS}


@pytest.mark.parametrize("script", ["ocx", "ocx-conformance"])
def test_each_script_gives_the_version_and_calls_itself_by_its_own_name(built, user, script):
    version = next(built.glob("dist/*.whl")).name.split("-")[1]
    assert user(script, "--version") == f"ocx-conformance {version}\n"
    assert user(script, "--help").startswith(f"Usage: {script} [")
    assert user(script, "certify", "--help").startswith(f"usage: {script} certify ")


def test_a_failure_is_reproduced_with_the_script_that_ran_it_and_no_plugin_of_the_user_loads(user, tmp_path):
    (tmp_path / "plugin-1.dist-info").mkdir()
    (tmp_path / "plugin-1.dist-info/entry_points.txt").write_text("[pytest11]\nmine = plugin\n")
    (tmp_path / "plugin.py").write_text("open('loaded', 'w').close()")
    (tmp_path / "mine.py").write_text(
        "from ocx.adapters.openai_chat.adapter import OpenAIChatAdapter\n"
        "class Mute(OpenAIChatAdapter):\n"
        "    def parse_response(self, body, turn): turn.done('stop')\n"
    )
    case, path = "openai-chat/answer.as-expected/text-whole", {"PYTHONPATH": str(tmp_path)}
    said = user("ocx-conformance", "certify", "--adapter=mine.py:Mute", "--case", case, variables=path, status=1)
    assert f"Reproduce: ocx-conformance certify --case {case}" in said and not (tmp_path / "loaded").exists()
    user("pytest", variables=path, status=pytest.ExitCode.NO_TESTS_COLLECTED)
    assert (tmp_path / "loaded").exists()


def test_a_missing_extra_names_its_packages_since_ocx_is_in_no_index(user):
    said = user("python", "-c", "import ocx; ocx.create({'adapter': 'anthropic-sdk'})", status=1)
    pip, install, *packages = shlex.split(said.rpartition("Run: ")[2])
    assert [pip, install, *(name.partition(">=")[0] for name in packages)] == ["pip", "install", "anthropic", "httpx2"]


def test_an_unrelated_pytest_run_loads_one_small_module_and_keeps_its_own_options(user, tmp_path):
    (tmp_path / "conftest.py").write_text("def pytest_addoption(parser): parser.addoption('--provider')")
    (tmp_path / "test_a.py").write_text(
        "import sys\n"
        "def test_a():\n"
        "    loaded = {name for name in sys.modules if name.startswith(('ocx', 'httpx', 'msgspec', 'yaml'))}\n"
        "    assert loaded == {'ocx', 'ocx.harness', 'ocx.harness.pytest_plugin'}\n"
    )
    assert "1 passed in" in user("pytest", "--provider=mine", "--strict-markers", "-Werror")


@pytest.mark.skipif(not find_spec("mypy"), reason="needs mypy")
def test_a_users_strict_mypy_sees_the_namespace(built, user, tmp_path):
    (tmp_path / "mine.py").write_text(
        "import ocx\n"
        "async def first() -> int:\n"
        "    async for event in ocx.create({}).generate(ocx.Request('m', [ocx.Message('user', 'hi')])):\n"
        "        if isinstance(event, ocx.TextDelta):\n"
        "            return event.text\n"
        "    raise ocx.Missing\n"
    )
    python = f"--python-executable={built / 'env/bin/python'}"
    said = user(sys.executable, "-m", "mypy", "--strict", python, "mine.py", status=1)
    assert re.findall(r"(\w+\.py:\d+): error.*\[(.*)\]", said) == [
        ("mine.py:5", "return-value"),
        ("mine.py:6", "attr-defined"),
    ]
