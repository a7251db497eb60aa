"""The `ocx` mark, in a pytest of its own."""

import pytest

from ocx.harness.cassette import storage

HEAD = """
import os, sys, pytest, urllib.request

def ask(prompt="Hello", url="https://api.one.test/v1/chat/completions"):
    body = '{"model": "m", "messages": [{"role": "user", "content": "%s"}]}' % prompt
    request = urllib.request.Request(url, body.encode(), {"content-type": "application/json"})
    return urllib.request.urlopen(request).read()

def try_to_ask(*arguments):
    try:
        ask(*arguments)
    except OSError:
        pass
"""


def one_test(body):
    return f"{HEAD}@pytest.mark.ocx\ndef test_one():\n    {body}\n"


def prompts(path):
    return sorted(each.request.body.split(b'"')[-2].decode() for each in storage.load(path).exchanges)


async def key_has_expired(channel):
    channel.start(401, {})
    await channel.finish()


def test_a_run_without_the_mark_loads_nothing_more(project):
    done = project("import sys\ndef test_it(tmp_path):\n    assert 'ocx.harness.cassette' not in sys.modules")
    assert done.summary == "1 passed"


def test_the_mark_alone_records_and_replays(project, internet, tmp_path):
    source = one_test("assert ask().startswith(b'data:')")
    missing = project(source)
    assert (missing.summary, "--ocx-record=once" in missing.stdout, internet.bodies) == ("1 failed", True, [])
    assert project(source, "--ocx-record=once").summary == "1 passed"
    assert project(source).summary == "1 passed"
    assert (prompts(tmp_path / "cassettes/test_app/test_one.yaml"), len(internet.bodies)) == (["Hello"], 1)


def test_a_stray_request_fails_its_own_test_once_wherever_it_is_swallowed(project, internet):
    source = """
import unittest
pytestmark = pytest.mark.ocx

@pytest.fixture
def before():
    try_to_ask()

@pytest.fixture(scope="module")
def long_before():
    try_to_ask()

@pytest.fixture
def after():
    yield
    try_to_ask()

def test_swallowed(): try_to_ask(); try_to_ask()
def test_raised(): ask()
def test_skipped(): try_to_ask(); pytest.skip("no network")
def test_in_a_fixture(before): pass
def test_in_a_wide_fixture(long_before): pass
def test_in_a_teardown(after): pass
def test_twice(after): try_to_ask()
def test_innocent(long_before): pass

class Case(unittest.TestCase):
    def test_swallowed(self): try_to_ask()
"""
    done = project(HEAD + source, "-rE")
    assert (done.summary, internet.bodies) == ("7 failed, 2 passed, 1 error", [])
    assert "ERROR test_app.py::test_in_a_teardown" in done.stdout
    raised = done.stdout.partition("_ test_raised _")[2].partition("_ test_skipped _")[0]
    assert "no recorded request matches" in raised


@pytest.mark.parametrize("body", ["ask()", "try_to_ask()"])
def test_an_expired_key_replaces_no_good_exchange(project, internet, tmp_path, body):
    project(one_test(body), "--ocx-record=all")
    path = tmp_path / "cassettes/test_app/test_one.yaml"
    good, internet.handle = path.read_bytes(), key_has_expired
    assert (project(one_test(body), "--ocx-record=all").returncode, len(internet.bodies)) == (1, 2)
    assert path.read_bytes() == good


def test_only_a_test_that_passes_writes_its_cassette(project, internet, tmp_path):
    source = """
pytestmark = pytest.mark.ocx

@pytest.fixture
def breaks_at_the_end():
    yield
    raise RuntimeError

def test_passes(): ask()
def test_fails(): ask(); assert False
def test_skips(): ask(); pytest.skip("no key")
def test_breaks(breaks_at_the_end): ask()
"""
    project(HEAD + source, "--ocx-record=once")
    assert ([path.name for path in tmp_path.glob("cassettes/*/*")], len(internet.bodies)) == (["test_passes.yaml"], 4)


SHARED = (
    HEAD
    + """
@pytest.mark.ocx(cassette="shared.yaml", all_played=True)
@pytest.mark.parametrize("number", range(10, 22))
def test_shared(number):
    ask(f"{os.environ['PROMPT']}{number}")
    assert str(number) != os.environ.get("FAILS")
"""
)


@pytest.mark.parametrize("workers", [(), ("-pxdist", "-n2")])
def test_tests_that_share_a_cassette_keep_all_their_exchanges(project, internet, tmp_path, workers):
    path = tmp_path / "shared.yaml"
    assert project(SHARED, "--ocx-record=once", *workers, PROMPT="old").summary == "12 passed"
    assert prompts(path) == [f"old{number}" for number in range(10, 22)]
    assert project(SHARED, PROMPT="old").summary == "12 passed"
    again = project(SHARED, "--ocx-record=all", "-k", "not 11", *workers, PROMPT="new", FAILS="10")
    assert again.summary.startswith("1 failed, 10 passed")
    assert prompts(path) == [*(f"new{number}" for number in range(12, 22)), "old10", "old11"]


def test_a_cassette_that_cannot_be_written_is_an_error(project, internet, tmp_path):
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)); ask('long ' * 4000)"
    done = project(one_test(full), "--ocx-record=once", "-s")
    assert (done.returncode, "test_one.yaml was not saved" in done.stdout) == (1, True)
    assert list(tmp_path.glob("cassettes/*/*")) == []


MUST = """version: 1
provenance: {kind: authored}
exchanges:
- request: {method: POST, path: /v1/chat/completions}
  must: {json: {model: m}, contains: [Hello]}
  response: {body: "a short answer"}
"""
WRONG = {
    'fault="cut:99999"': "never fired",
    'fault="cut", fault_at=2': "never fired at request 2",
    'fault="cut", fault_times=[2]': "use fault_at=[2]",
    'fault="nothing"': "There is no fault",
    "fault_at=1": "no fault is given",
    "ignores=[]": "Did you mean ignore?",
    'filter_headers=["a"]': "always masked",
    'mask=["("]': "not a regular expression",
    'hosts=["a b"]': "hosts takes names",
    'record_mode="all", scrub_env="NO_SUCH_VARIABLE"': "which is not set",
    'fault="all", cassette="absent.yaml"': "found no recorded request",
    '"c.yaml"': "only named settings",
}


def test_a_setting_that_cannot_work_is_a_clear_failure(project, tmp_path):
    (tmp_path / "c.yaml").write_text(MUST)
    tests = [f"@pytest.mark.ocx({settings})\ndef test_{number}(): ask()" for number, settings in enumerate(WRONG)]
    tests += ["def test_must(): ask('Goodbye')", "def test_right(): ask()"]
    tests += ["@pytest.mark.ocx(all_played=True)\ndef test_unplayed(): pass"]
    done = project("\n".join([HEAD, "pytestmark = pytest.mark.ocx(cassette='c.yaml')", *tests]))
    assert [text for text in [*WRONG.values(), "`must`", "never asked for"] if text not in done.stdout] == []
    assert ("2 passed" in done.summary, "Traceback" in done.stdout) == (True, False)


def test_the_ini_file_sets_a_project_and_a_mark_adds_to_it(project, internet):
    source = HEAD + '@pytest.mark.ocx(mask=[r"run-\\d+"])\ndef test_one(): ask(os.environ["PROMPT"])'
    project(source, "--ocx-record=once", PROMPT="run-1 in /tmp/a")
    assert project(source, PROMPT="run-2 in /tmp/b").summary == "1 failed"
    assert project(source, ini="ocx_mask = /tmp/\\S+", PROMPT="run-2 in /tmp/b").summary == "1 passed"
    assert project(source, ini="ocx_match_on = method url", PROMPT="Anything").summary == "1 passed"


def test_a_test_with_a_fault_records_the_healthy_answer_and_sees_the_broken_one(project, internet):
    source = """
@pytest.mark.ocx(fault="status:503", fault_at=2)
def test_one():
    ask("first")
    with pytest.raises(OSError, match="503"):
        ask("second")
    assert ask("second").startswith(b"data:")
"""
    assert project(HEAD + source, "--ocx-record=once").summary == "1 passed"
    assert (project(HEAD + source).summary, len(internet.bodies)) == ("1 passed", 2)


def test_a_sweep_makes_a_test_for_each_fault_and_each_request_of_each_parameter(project, internet):
    source = """
@pytest.mark.ocx(fault="all")
@pytest.mark.parametrize("turns", [1, 2])
def test_agent(turns):
    for turn in range(turns):
        try:
            ask(turn)
        except Exception:
            return try_to_ask("What went wrong?")
"""
    assert project(HEAD + source, "--ocx-record=once").summary == "2 passed"
    done = project(HEAD + source, "-rp")
    names = [line.partition("::test_agent")[2] for line in done.stdout.splitlines() if line.startswith("PASSED")]
    assert ([name for name in names if "-cut-" in name], done.returncode) == (
        ["[1-cut-1]", "[2-cut-1]", "[2-cut-2]"],
        0,
    )
    assert len(internet.bodies) == 3


WIDE = (
    HEAD
    + """
@pytest.fixture(scope="module")
def uploaded():
    yield ask("upload")
    ask("delete")

@pytest.mark.ocx
@pytest.mark.parametrize("name", [pytest.param("a", marks=pytest.mark.xfail), "b", "c"])
def test_it(uploaded, name):
    assert ask(name) and name != "a"
"""
)


def test_a_fixture_of_wider_scope_has_a_cassette_of_its_own(project, internet, tmp_path):
    assert project(WIDE, "--ocx-record=once").summary == "2 passed, 1 xfailed"
    assert prompts(tmp_path / "cassettes/test_app/fixture.uploaded.yaml") == ["delete", "upload"]
    assert (project(WIDE, "-k", "c]").summary, len(internet.bodies)) == ("1 passed, 2 deselected", 5)


def test_scripted_replies_work_from_a_fixture_of_any_scope(project):
    source = """
@pytest.fixture(scope="module")
def greeting(ocx_server):
    ocx_server.reply(text="Welcome")
    answer = ask()
    assert len(ocx_server.requests) == 1
    return answer

@pytest.fixture(scope="class")
def two_replies(ocx_server):
    for text in ("First", "Second", "Never asked for"):
        ocx_server.reply(text=text)

@pytest.fixture(scope="session")
def url(ocx_server):
    return ocx_server.url + "/v1/chat/completions"

def test_greeting(greeting, ocx_server):
    ocx_server.reply(text="Left over")
    assert (b"Welcome" in greeting, ocx_server.requests) == (True, [])

class TestQueue:
    def test_first(self, two_replies, url): assert b"First" in ask(url=url)
    def test_second(self, two_replies): assert b"Second" in ask()

def test_own(ocx_server, url):
    ocx_server.reply(text="Mine")
    assert b"Mine" in ask("Hi", url)
    assert [each.json["messages"][0]["content"] for each in ocx_server.requests] == ["Hi"]
"""
    assert project(HEAD + source).summary == "4 passed"


def test_tests_that_are_recorded_one_by_one_keep_each_others_exchanges(project, internet, tmp_path):
    for number, prompt in (("10", "old"), ("11", "old"), ("10", "new")):
        project(SHARED, f"test_app.py::test_shared[{number}]", "--ocx-record=all", PROMPT=prompt)
    assert prompts(tmp_path / "shared.yaml") == ["new10", "old11"]


def test_a_mark_that_a_fixture_adds_is_obeyed_and_one_that_comes_too_late_fails(project, internet, tmp_path):
    (tmp_path / "c.yaml").write_text(MUST)
    source = """
@pytest.fixture
def marks(request):
    request.applymarker(pytest.mark.ocx(cassette="c.yaml"))

def test_unmarked(marks): assert ask() == b"a short answer"

@pytest.mark.ocx
def test_marked(marks): assert ask() == b"a short answer"

def test_late(request): request.applymarker(pytest.mark.ocx)
"""
    done = project(HEAD + source)
    assert (done.summary, "added too late" in done.stdout, internet.bodies) == ("1 failed, 2 passed", True, [])
