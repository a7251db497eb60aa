"""The Python drivers: on the real SDKs through the suite, and on local LangChain classes through the protocol."""

import ast
import json
import os
import subprocess
import sys
import threading
import venv
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from ocx.harness.subjects import libraries
from ocx.harness.subjects.libraries.drivers.answer import Answer, Reported

HERE = Path(__file__).parent


def certify(*arguments, cwd=HERE):
    command = [sys.executable, "-m", "ocx", "certify", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=300)


def results(tmp_path, library, cases, *more):
    report = tmp_path / "report.json"
    done = certify("--library", library, "--report", report, *(f"--case={case}" for case in cases), *more)
    assert done.returncode in (0, 1), done.stderr
    return done.returncode, {case["id"]: case for case in json.loads(report.read_text())["cases"]}


@pytest.fixture
def url():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["content-length"]))
            self.send_response(200 if self.path.partition("?")[0] == "/v1/chat/completions" else 404)
            self.end_headers()
            self.wfile.write(b'{"choices": [{"message": {"content": "Hello"}}]}')

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/v1"
        server.shutdown()


def start(name, *arguments, providers=(), **environment):
    command = libraries.driver_command(f"langchain:acme_chat:{name}", None, providers, arguments)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, shell=True, cwd=HERE, text=True, env=os.environ | environment, **pipes)


def turn(url, *arguments, **environment):
    """A class's hello, and the events of one turn."""
    config = {"adapter": "openai-chat", "baseUrl": url, "apiKey": "k"}
    request = {"model": "m", "messages": [{"role": "user", "content": "Hi"}]}
    with start(*arguments, **environment) as driver:
        for command in ({"id": 1, "op": "hello"}, {"id": 2, "op": "generate", "config": config, "request": request}):
            print(json.dumps(command), file=driver.stdin, flush=True)
        replies = []
        while not (replies and replies[-1].get("end")):
            replies.append(json.loads(driver.stdout.readline() or pytest.fail(driver.stderr.read())))
    return replies[0]["result"], [reply["event"] for reply in replies[1:-1]]


@pytest.mark.parametrize(
    ("library", "cases"),
    [
        (
            "openai",
            [
                "openai-chat/answer.as-expected/text",
                "openai-chat/answer.as-expected/media-speech",
                "openai-chat/request.valid/structured-output",
                "openai-responses/answer.as-expected/reasoning-two-turns",
                "openai-responses/request.faithful/reasoning-two-turns",
                "azure-openai/answer.as-expected/text",
            ],
        ),
        (
            "anthropic",
            [
                "anthropic/answer.as-expected/thinking-blocks-in-order",
                "anthropic/request.valid/thinking-blocks-in-order",
                "anthropic/request.valid/tools-required-one-at-a-time",
                "anthropic/answer.as-expected/count-tokens",
                "anthropic/cancel.mid-stream/calls",
                "anthropic/registration.unknown-kind/stream",
            ],
        ),
        (
            "pydantic-ai",
            [
                "anthropic/answer.as-expected/thinking-blocks-in-order",
                "anthropic/request.faithful/thinking-blocks-in-order",
            ],
        ),
    ],
)
def test_a_library_passes_what_it_does_right(tmp_path, library, cases):
    status, found = results(tmp_path, library, cases)
    assert {name: case.get("message") or case["outcome"] for name, case in found.items()} == dict.fromkeys(
        cases, "passed"
    )
    assert status == 0


def test_the_profile_is_safety_and_a_failure_can_be_repeated(tmp_path):
    """The class cannot read an error inside a stream, and so fails with another code than the contract's."""
    case = "openai-chat/errors.inside-a-200/first"
    more = ("--library-arg", "project=p 1", "--python", sys.executable)
    status, found = results(tmp_path, "langchain:acme_chat:ChatNeedsProject", [case], *more)
    assert (status, found[case]["outcome"], found[case]["harm"]) == (0, "failed", "contract")
    for option in ("--library=langchain:acme_chat:ChatNeedsProject", "'--library-arg=project=p 1'", "--python="):
        assert option in found[case]["reproduce"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["ChatAddsV1"],
        ["ChatOwnPath"],
        ["ChatNested", 'client_options={"where": "{url}"}'],
        ["ChatFromEnvironment", "env:ACME_URL={url}"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_class_gets_the_base_url_in_the_form_that_it_wants(url, arguments):
    hello, events = turn(url, *arguments)
    assert (events[0].get("text"), events[-1].get("finish")) == ("Hello", "stop")
    assert (hello["providers"], hello["features"]) == (["openai-chat"], ["vision", "settings"])
    assert "timeouts.idle" in hello["lacks"]


def test_a_library_sees_neither_the_users_keys_nor_ocx(url):
    hello, events = turn(url, "ChatTellsEnvironment", OPENAI_API_KEY="sk-mine", LANGSMITH_TRACING="true")
    seen = json.loads(events[0]["text"])
    assert "OPENAI_API_KEY" not in seen["environment"]
    assert seen["environment"]["LANGSMITH_TRACING"] == "false"
    assert seen["environment"]["HOME"] != os.environ.get("HOME")
    assert seen["modules"] == []
    assert "tools" in hello["features"] and "toolChoice" not in hello["features"]
    assert "timeouts.idle" not in hello["lacks"]


@pytest.mark.parametrize(
    ("name", "providers", "advice"),
    [
        ("ChatMissing", [], "acme_chat has no ChatMissing. Its chat models: ChatAddsV1, "),
        ("Embeddings", [], "Embeddings is not a LangChain chat model"),
        ("ChatNeedsProject", [], "Give --library-arg project=VALUE"),
        ("ChatNested", [], "Its fields: model, client_options."),
        ("ChatIgnoresUrl", [], "it tried to reach api.acme.invalid, which ocx refused"),
        ("ChatPlain", ["anthropic"], "Give --provider openai-chat."),
    ],
)
def test_a_wrong_class_gets_one_message(name, providers, advice):
    with start(name, providers=providers) as driver:
        replies, log = driver.communicate(timeout=120)
    assert (driver.returncode, replies) == (1, "")
    assert advice in log and "Traceback" not in log


def test_a_missing_package_is_named_with_its_pip_command(tmp_path):
    venv.create(tmp_path, symlinks=True)
    done = certify("--library", "langchain:langchain_acme:ChatAcme", "--python", tmp_path / "bin/python")
    assert done.returncode == 4
    assert f"{tmp_path}/bin/python -m pip install langchain-acme`" in done.stderr and "--python" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (("langchain:only_a_module", None, [], []), "give one of openai, "),
        (("openai", "/no/such/python", [], []), "no such program"),
        (("openai", None, [], ["no-value"]), "write NAME=VALUE"),
        (("ai-sdk:a:b", sys.executable, [], []), "--python is for a Python library"),
    ],
)
def test_wrong_options_are_refused(arguments, advice):
    with pytest.raises(ValueError, match=advice):
        libraries.driver_command(*arguments)


def test_two_subjects_are_refused():
    done = certify("--library", "openai", "--adapter-cmd", "true")
    assert done.returncode == 4 and "--adapter-cmd or --library, not both" in done.stderr


def test_the_drivers_are_python_3_10_and_import_nothing_from_ocx():
    folder = Path(libraries.__file__).parent
    trees = [ast.parse(path.read_text(), feature_version=(3, 10)) for path in folder.glob("drivers/*.py")]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    names = {each.name for node in nodes if isinstance(node, ast.Import) for each in node.names}
    names |= {node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level}
    outside = {name.partition(".")[0] for name in names} - sys.stdlib_module_names
    assert outside == {"anthropic", "langchain_core", "litellm", "openai", "pydantic_ai"}


def told(deltas, final, word):
    events = []
    answer = Answer(events.append)
    answer.add({"type": "text", "text": text} for text in deltas)
    answer.end(final, word, None)
    return events


@pytest.mark.parametrize(
    ("word", "finish", "released"),
    [(None, "tool_calls", ["{}", "[]"]), ("MAX_TOKENS", "length", ["{}"]), ("a-new-word", "incomplete", [])],
)
def test_the_librarys_finish_decides_which_calls_run(word, finish, released):
    calls = [{"type": "tool_call", "id": text, "name": "f", "arguments": text} for text in ("{}", "[]")]
    events = told([], calls, word)
    assert [event["arguments"] for event in events if event["type"] == "tool_call_delta"] == released
    assert events[-1]["finish"] == finish


def test_arguments_that_a_caller_cannot_parse_are_not_run():
    with pytest.raises(ValueError, match="Expecting"):
        told([], [{"type": "tool_call", "id": "a", "name": "f", "arguments": "{"}], "tool_calls")


def test_a_finish_that_says_error_is_an_error():
    with pytest.raises(Reported):
        told([], [], "error")


@pytest.mark.parametrize(("final", "seen"), [("Hello", "Hello"), ("Hel", "Hel"), ("Goodbye", "Hel")])
def test_the_final_message_adds_only_what_the_deltas_left_out(final, seen):
    events = told(["He", "l"], [{"type": "text", "text": final}], "stop")
    assert "".join(event.get("text", "") for event in events) == seen
