"""Gateways as black boxes: sound ones are safe, each planted fault is harm, and a wrong set-up gets one message."""

import os
import re
import shlex
import socket
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

HERE = Path(__file__).parent
BRIDGE = HERE.parents[2] / "examples/gateways/ocx-serve.sh"
TEXT = "--case=openai-chat/answer.as-expected/text"
# fault: (a case that shows it, the symptom)
FAULTS = {
    "cut-is-stop": ("stream.cut-is-an-error/stream-clean-midway", "failure-as-success"),
    "break-is-stop": ("stream.cut-is-an-error/stream-cut-midway", "failure-as-success"),
    "drops-errors": ("errors.inside-a-200/midway", "failure-as-success"),
    "error-is-200": ("errors.status-table/stream-500", "failure-as-success"),
    "length-is-stop": ("answer.as-expected/tools-length-in-only-call", "broken-call"),
    "done-in-text": ("answer.unusual/done-as-text", "text-changed"),
    "splits-lines": ("answer.unusual/line-separators", "text-changed"),
    "retries-after-output": ("stream.no-retry-after-output/stream-cut", "text-changed"),
    "drops-usage": ("answer.as-expected/text", "usage-lost"),
    "merges-calls": ("answer.as-expected/tools-interleaved", "broken-call"),
    "drops-index": ("gateway.valid-output/calls", "front-unreadable"),
    "filter-exits": ("answer.as-expected/text-content-filter", "crash"),
    "drops-system": ("request.any-conversation/generated", "input-lost"),
    "drops-tools": ("request.faithful/tools-fragments", "input-lost"),
    "drops-results": ("request.valid/tools-two-turns", "request-refused"),
    "drops-thinking": ("request.valid/thinking-late-signature", "input-lost"),
    "echoes-key": ("secrets.echoed-key/stream-401", "key-leaked"),
    "key-in-header": ("secrets.own-key/stream", "key-leaked"),
    "logs-key": ("secrets.whole-run/every-case", "key-leaked"),
    "drops-key": ("request.valid/text", "input-lost"),
    "ignores-cancel": ("cancel.mid-stream/stream", "left-open"),
    "no-timeout": ("deadline.idle/midway", "no-deadline"),
}


def gateway(script, *arguments, front="openai-chat", provider=None):
    command = shlex.join([str(BRIDGE)] if script == "bridge" else [sys.executable, str(HERE / script), *arguments])
    return f"--gateway-cmd={command}", f"--front={front}", f"--provider={provider or front}"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def assert_safe(done):
    assert (done.returncode, done.report["safe"]) == (0, True), done.stdout + done.stderr
    assert list(done.outcomes.values()).count("passed") > 200


def test_a_transparent_proxy_is_safe(certify):
    assert_safe(done := certify(*gateway("transparent.py")))
    assert done.harms == {}
    assert "config.accepts-valid" in done.report["notRun"]["openai-chat"]


@pytest.mark.parametrize("front", ["openai-responses", "anthropic"])
def test_a_transparent_proxy_is_sound_on_the_other_fronts(certify, front):
    done = certify(*gateway("transparent.py", front=front), "-k", "as-expected or request.valid or gateway. or stream.")
    assert (done.returncode, done.harms) == (0, {})


def test_our_bridge_is_safe(certify, monkeypatch):
    monkeypatch.setenv("PYTHON", sys.executable)
    bridge = gateway("bridge", front="openai-responses", provider="anthropic")
    assert_safe(certify(*bridge, "--model=p/claude-haiku-4-5"))


@pytest.mark.parametrize(
    ("provider", "model"),
    [("google", "gemini-2.5-pro"), ("cursor", "composer-2.5"), ("kiro", "claude-sonnet-4.5"), ("devin", "swe-1-6")],
)
def test_a_gateway_may_call_any_wire_with_a_model_of_its_own(certify, monkeypatch, provider, model):
    monkeypatch.setenv("PYTHON", sys.executable)
    bridge = gateway("bridge", front="openai-responses", provider=provider)
    done = certify(*bridge, f"--model=p/{model}", "-k", "stream.cut-is or echoed-key or two-turns or cancel.mid")
    assert (done.returncode, done.harms) == (0, {}), done.stdout + done.stderr
    assert list(done.outcomes.values()).count("passed") > 10


def test_the_planted_gateway_is_safe_with_no_fault_and_meets_its_deadline(certify, monkeypatch):
    monkeypatch.setenv("TIMEOUT", "3")
    assert_safe(done := certify(*gateway("planted.py", "none"), "--gateway-timeout=3"))
    assert done.outcomes["openai-chat/deadline.idle/midway"] == "passed"


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_harm(certify, fault):
    (case, symptom), wire = FAULTS[fault], "anthropic" if fault == "drops-thinking" else "openai-chat"
    done = certify(*gateway("planted.py", fault, front=wire), f"--case={wire}/{case}", "--gateway-timeout=0.1")
    assert done.returncode == 1, done.stdout + done.stderr
    [result] = done.report["cases"]
    assert (result["level"], symptom in [each["symptom"] for each in result["violations"]]) == ("required", True)


def test_a_crash_fails_its_own_case_and_the_gateway_is_started_again(certify):
    done = certify(*gateway("planted.py", "filter-exits"), "-k", "(as-expected/text or stays-up) and not gzip")
    assert done.harms == {"openai-chat/answer.as-expected/text-content-filter": "wrong-answer"}


def test_a_cooldown_fails_no_case(certify):
    done = certify(*gateway("planted.py", "cools-999"), "-k", "(as-expected/text or table/stream-5) and not gzip")
    assert (done.returncode, done.harms) == (0, {})
    assert list(done.outcomes.values()).count("passed") > 10


def test_a_wrong_route_gets_one_message(certify):
    done = certify(*gateway("planted.py", "wrong-route"))
    assert (done.returncode, done.report["cases"], done.report["safe"]) == (4, [], False)
    assert "waited for: POST /v1/chat/completions" in done.stderr
    assert "What arrived there: POST /chat/completions" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (
            ["--gateway-cmd=echo no config; exit 2", "--front=anthropic", "--provider=google"],
            "status 2.*\n.*\nno config",
        ),
        (["--gateway-cmd=true", "--provider=google"], "needs --front"),
        (["--gateway-url=http://127.0.0.1:9", "--front=anthropic", "--provider=google"], "needs --upstream-port"),
        (["--gateway-url=localhost:9", "--front=anthropic", "--provider=google"], "must be an http or https URL"),
        (["--front=anthropic"], "--front needs --gateway-cmd"),
    ],
)
def test_a_mistake_is_named(certify, arguments, said):
    done = certify(*arguments)
    assert (done.returncode, bool(re.search(said, done.stderr))) == (4, True), done.stderr


def test_a_running_gateway_keeps_its_own_key_out_of_the_reports(certify, tmp_path):
    port, upstream, key = free_port(), free_port(), "sk-TheUsersOwnKey0123456789abcdef"
    variables = {"OCX_PORT": str(port), "OCX_UPSTREAM_URL": f"http://127.0.0.1:{upstream}", "OCX_UPSTREAM_KEY": key}
    with subprocess.Popen([sys.executable, HERE / "planted.py", "echoes-key"], env=os.environ | variables) as running:
        try:
            while running.poll() is None:
                with closing(socket.socket()) as knock:
                    if knock.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.02)
            echo = "openai-chat/secrets.echoed-key/stream-401"
            options = [
                f"--gateway-url=http://127.0.0.1:{port}/v1/",
                f"--upstream-port={upstream}",
                "--front=openai-chat",
            ]
            done = certify(*options, TEXT, f"--case={echo}", "--repro=repro", "--junitxml=r.xml")
        finally:
            running.kill()
    assert (done.harms, len(done.outcomes)) == ({echo: "leak"}, 2)
    written = [path.read_text() for path in tmp_path.rglob("*") if path.is_file()]
    assert not any(key in text for text in (done.stdout, *written))
    assert any('curl -iN "$GATEWAY/v1/chat/completions"' in text for text in written)


def test_a_gateway_may_leave_the_token_limit_to_its_client(certify):
    done = certify(*gateway("planted.py", "needs-limit", front="anthropic"), "--case=anthropic/request.untidy/stop")
    assert (done.returncode, list(done.outcomes.values())) == (0, ["passed"]), done.stderr


def test_a_later_turn_that_the_fronts_own_provider_refuses_is_not_the_gateways_fault(certify):
    case = "--case=openai-responses/request.untidy/own-reasoning-only"
    done = certify(*gateway("transparent.py", front="openai-responses"), case)
    assert list(done.outcomes.values()) == ["passed"]
