"""`ocx certify` on subjects that misbehave as programs, and the options that make it adoptable."""

import json
import os
import shlex
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest

from ocx.harness.cassette import storage
from ocx.harness.cassette.storage import shipped
from ocx.harness.tools.schemas import schema_of

TEXT, WHOLE, CUT = (f"openai-chat/answer.as-expected/{name}" for name in ("text", "text-whole", "cut-tidy"))
ADVICE = "openai-chat/config.reports-mistakes/negative-timeout"
HOSTILE = "<script>alert(1)</script>\\x1b[2J```"
# It answers everything in the same way, which is right for the unstreamed case only.
SUBJECT = f"""
import json, os, subprocess, sys, time
def say(**reply): print(json.dumps(reply), flush=True)
for line in sys.stdin:
    command = json.loads(line)
    id = command["id"]
    if command["op"] == "hello":
        say(id=id, result=dict(protocol=1, name="canned", providers=["openai-chat"]))
    elif command["op"] == "validateConfig":
        say(id=id, result=dict(issues=[]))
    elif command["op"] == "generate":
        if command["request"].get("stream", True):
            print("{HOSTILE} last words", file=sys.stderr, flush=True)
            exec(sys.argv[1])
        say(id=id, event=dict(type="text_delta", text="Hello there."))
        say(id=id, event=dict(type="done", finish="stop", usage=dict(inputTokens=9, outputTokens=4)))
        say(id=id, end=True)
"""
HANG = "open('pids', 'w').write(f'{os.getpid()} {subprocess.Popen([\"sleep\", \"999\"]).pid}'); "
HANG += "import socket, urllib.parse as u; port = u.urlsplit(command['config']['baseUrl']).port; "
HANG += "s = socket.create_connection(('127.0.0.1', port)); "
HANG += "s.sendall(b'GET / HTTP/1.1\\r\\nhost: a\\r\\n\\r\\n'); time.sleep(999)"


@pytest.fixture
def canned(tmp_path):
    (tmp_path / "subject.py").write_text(SUBJECT)
    return lambda fault="": "--adapter-cmd=" + shlex.join([sys.executable, "subject.py", fault])


def cases(*ids):
    return [f"--case={each}" for each in ids]


def is_running(pid):
    stat = Path(f"/proc/{pid}/stat")
    return stat.exists() and stat.read_text().split()[2] != "Z"


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("os._exit(3)", "exited with status 3"),
        ("print('Loading...')", "not the protocol"),
        ("say(id=id, event=dict(type='finish'))", "Invalid value 'finish'"),
        (HANG, "hung"),
    ],
    ids=["crash", "babble", "unknown-event", "hang"],
)
def test_a_broken_program_fails_that_case_with_its_stderr_and_is_restarted(certify, canned, tmp_path, fault, said):
    done = certify(canned(fault), *cases(TEXT, WHOLE))
    assert (done.returncode, done.outcomes) == (1, {TEXT: "failed", WHOLE: "passed"})
    assert said in done.stdout
    assert "last words" in done.stdout
    if fault is HANG:
        assert not any(map(is_running, (tmp_path / "pids").read_text().split()))


def test_a_program_that_cannot_start_says_why_and_leaves_no_stale_verdict(certify, tmp_path):
    (tmp_path / "r.json").write_text('{"certified": true}')
    done = certify("--adapter-cmd", "no-such-program")
    assert (done.returncode, done.report["certified"]) == (4, False)
    assert "no-such-program: not found" in done.stderr


def test_an_unknown_provider_lists_the_known_ones(certify):
    assert "Known: openai-chat," in certify("--provider", "opneai").stderr


def test_a_partial_run_certifies_nothing_and_ignores_the_callers_pytest_setup(certify, tmp_path, monkeypatch):
    (tmp_path / "pytest.ini").write_text("[pytest]\naddopts = --no-such-option\n")
    (tmp_path / "conftest.py").write_text("raise RuntimeError")
    monkeypatch.setenv("PYTEST_ADDOPTS", "--no-such-option")
    done = certify("--provider", "openai-chat", "-k", "reads-back", "--repro", ".")
    assert (done.returncode, set(done.outcomes.values()), done.report["certified"]) == (0, {"passed"}, False)
    assert sorted(os.listdir(tmp_path)) == ["conftest.py", "pytest.ini", "r.json"]


def test_known_failures_keep_the_run_green_and_a_mended_one_is_flagged(certify, canned, tmp_path):
    assert certify(canned(), *cases(CUT, WHOLE), "--write-known-failures=known.txt").returncode == 1
    listed = (tmp_path / "known.txt").read_text() + "*/text-whole  # was flaky\n"
    (tmp_path / "known.txt").write_text(listed, "utf-8-sig", newline="\r\n")
    done = certify(canned(), *cases(CUT, WHOLE), "--known-failures=known.txt")
    assert (done.returncode, done.outcomes) == (0, {CUT: "known", WHOLE: "passed"})
    assert done.report["nowPassing"] == ["*/text-whole"]
    assert "now passes: */text-whole" in done.stdout


def test_a_recommended_failure_is_reported_and_does_not_fail_the_run(certify, canned):
    done = certify(canned(), *cases(ADVICE))
    assert (done.returncode, done.outcomes) == (0, {ADVICE: "failed"})


def test_a_failed_property_is_reproduced_by_its_command_and_by_its_shrunk_cassette(certify, canned, tmp_path):
    first = certify(canned(), "--case=openai-chat/answer.reads-back/generated", "--repro=repro", "--seed=3")
    [case] = first.report["cases"]
    assert case["message"].startswith(("finish", "usage", "text"))
    example = next((tmp_path / "repro").glob("01-*/cassette.yaml"))
    assert storage.load(example).expect.text == "So"
    arguments = shlex.split(case["reproduce"].partition("ocx certify ")[2])
    assert not any(tempfile.gettempdir() in each for each in arguments if "adapter-cmd" not in each)
    for again in (certify(*arguments), certify(*arguments, "--example", example)):
        assert [each["message"] for each in again.report["cases"]] == [case["message"]]


def test_every_format_is_written_and_a_subjects_text_stays_text(certify, canned, run_ocx, tmp_path):
    fault = f"say(id=id, event=dict(type='text_delta', text='{HOSTILE}')); os._exit(1)"
    done = certify(canned(fault), *cases(TEXT), "--report=r.md", "--report=out/r.html", "--junitxml=r.xml")
    jsonschema.validate(done.report, schema_of("report"))
    assert "Reproduce: python -m ocx certify" in ElementTree.parse(tmp_path / "r.xml").find(".//failure").text
    assert run_ocx("report", "r.json", "r.json", "--out", "both.html").returncode == 0
    page, both, summary = ((tmp_path / name).read_text() for name in ("out/r.html", "both.html", "r.md"))
    assert "&lt;script&gt;" in page
    assert "<script" not in page + both
    assert "\x1b" not in page + summary + done.stdout
    assert both.count("FAIL 1 of 1") == 2
    assert "| answer.as-expected | **FAIL 1 of 1** |" in summary


FACTORY = """
import ocx
class Acme:
    providers = ["acme"]
    def __new__(cls, config):
        print("a print is no reply")
        return ocx.registry.create("openai-chat", config)
"""


def test_a_factory_is_certified_on_its_own_providers_cassettes(certify, tmp_path):
    (tmp_path / "acme.py").write_text(FACTORY)
    for name in ("text", "text-whole", "models"):
        cassette = storage.load(shipped("cassettes") / "openai-chat" / f"{name}.yaml")
        cassette.provider, cassette.config = "acme", {"baseUrl": "{url}/v1"}
        storage.save(cassette, tmp_path / "own" / f"{name}.yaml")
    done = certify("--adapter", "acme:Acme", "--cassettes", "own")
    assert done.report["certified"], done.stdout
    behaviours = {case["rule"].partition(".")[0] for case in done.report["cases"] if case["outcome"] == "passed"}
    assert behaviours >= {"config", "models", "cancel", "stream", "errors", "deadline", "secrets", "registration"}
    ran = {case["rule"] for case in done.report["cases"] if case["outcome"] == "passed"}
    [line] = [line for line in done.stdout.splitlines() if line.startswith("rules that did not run on acme: ")]
    assert set(line.partition(": ")[2].split(", ")) == done.report["reasons"].keys() - ran >= {"request.faithful"}


def test_a_baseline_catches_a_changed_request(certify, tmp_path):
    factory = "import ocx, msgspec\nmake = lambda config: ocx.create(msgspec.structs.replace(config, include_body={}))"
    arguments = ("--adapter=own.py:make", "--baseline=base", "--case=openai-chat/snapshot.unchanged/text")
    (tmp_path / "own.py").write_text(factory)
    assert certify(*arguments, "--snapshot-update").returncode == certify(*arguments).returncode == 0
    (tmp_path / "own.py").write_text(factory.replace("{}", "{'user': 'ada'}"))
    done = certify(*arguments)
    assert done.returncode == 1
    assert '"user":"ada"' in done.stdout


def test_drive_answers_piped_commands(run_ocx):
    commands = [{"id": 1, "op": "hello"}, {"id": 2, "op": "generate", "config": {"adapter": "acme"}, "request": {}}]
    for command in commands:
        jsonschema.validate(command, schema_of("command"))
    done = run_ocx("drive", input="\n".join(map(json.dumps, commands)))
    hello, event, end = replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert "cursor" in hello["result"]["providers"]
    assert (event["event"]["code"], end) == ("PROVIDER_NOT_FOUND", {"id": 2, "end": True})
    for reply in replies:
        jsonschema.validate(reply, schema_of("reply"))
