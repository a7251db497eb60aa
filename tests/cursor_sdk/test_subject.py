"""Cursor's own SDK as the referee of our fake: it must pass every required case that it can run, on both transports.

A failure here is first of all a fault of the fake or of a cassette, since this client works against the live service.
"""

import json
import shlex
import sys
from pathlib import Path

import pytest

from ocx.harness.suite.samples import Samples
from ocx.harness.wires.cursor import WIRE
from ocx.harness.wires.cursor.protocol import server_frames

# The other rules judge what the subject adds around a client: deadlines, error codes, redaction and config.
# `exec.refused-by-default` must never run, since the SDK does the shell and file work that a server asks for.
RULES = ("answer.", "request.", "stream.", "tools.", "cancel.")
# Each case that fails, by its id, and each kind of case that is skipped, by the suite's words for it.
EXCEPTIONS = {
    "needs the undeclared feature settings": "It takes no sampling settings, and its tools have no namespaces.",
    "needs the undeclared feature toolChoice": "It cannot force a call or forbid one.",
    "needs the undeclared feature structuredOutput": "It takes no response format.",
    "needs the undeclared feature assistantPrefill": "It takes no prefill.",
    "the subject lacks listModels": "It lists models through Cursor's REST API, which is no part of this wire.",
    "the subject lacks timeouts.idle": "It has no deadline to set, and waits for ever on a body that stays open.",
}


def certify(isolated, folder, *options):
    report = folder / "report.json"
    done = isolated(sys.executable, "-m", "ocx", "certify", "--provider", "cursor", "--report", str(report), *options)
    assert report.exists(), done.stdout + done.stderr
    return json.loads(report.read_text())["cases"]


def asks_for_local_work(cassette):
    messages = (frame.message for each in cassette.exchanges for frame in server_frames(each.response.body))
    execs = (each.exec_server_message for each in messages if each.HasField("exec_server_message"))
    return any(each.WhichOneof("message") not in ("request_context", "mcp") for each in execs)


@pytest.fixture(scope="module")
def required(isolated, tmp_path_factory):
    """The ids of the cases, from a run of the reference adapter. Those with `@http1` are the same again."""
    cases = certify(isolated, tmp_path_factory.mktemp("reference"), "-k", "not http1")
    chosen = [case for case in cases if case["level"] == "required" and case["rule"].startswith(RULES)]
    unsafe = {name for name, cassette in Samples(WIRE).cassettes.items() if asks_for_local_work(cassette)}
    return [case["id"] for case in chosen if case.get("cassette") not in unsafe]


@pytest.mark.parametrize("http_version", ["1.1", "2"])
def test_the_sdk_passes_every_required_case_but_the_listed_exceptions(isolated, required, http_version, tmp_path):
    subject = shlex.join(["node", "--no-warnings", str(Path(__file__).with_name("subject.mjs")), http_version])
    cases = certify(isolated, tmp_path, "--adapter-cmd", subject, *(f"--case={each}" for each in required))
    assert sorted(case["id"] for case in cases) == sorted(required)
    others = [case for case in cases if case["outcome"] != "passed"]
    found = {case["message" if case["outcome"] == "skipped" else "id"]: case["message"] for case in others}
    assert {name: message for name, message in found.items() if name not in EXCEPTIONS} == {}
    assert [name for name in EXCEPTIONS if name not in found] == []
    print(f"HTTP/{http_version}: {len(cases) - len(others)} of {len(cases)} required cases passed")
