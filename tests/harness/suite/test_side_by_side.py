"""Cases share one subject, and each hang or crash is still blamed on its own case."""

import json
import os
import pty
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

FILTER = "openai-chat/answer.as-expected/text-content-filter"
CERTIFY = [sys.executable, "-m", "ocx", "certify"]


def is_running(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    return False


def eventually(holds):
    deadline = time.monotonic() + 60
    while not holds() and time.monotonic() < deadline:
        time.sleep(0.02)
    return holds()


@pytest.mark.parametrize(
    ("name", "harm"),
    [("ExitsAtAFilter", "wrong-answer"), ("ExitsJustAfterAFilter", "wrong-answer"), ("BlocksAtAFilter", "hang")],
)
def test_a_crash_or_a_freeze_fails_only_the_case_that_caused_it(certify, adapter, name, harm):
    done = certify(adapter(name), "-k", "as-expected/text or as-expected/sse or deadline.idle or stays-up")
    assert done.harms == {FILTER: harm}
    assert list(done.outcomes.values()).count("passed") > 15


def test_an_event_that_is_not_the_protocol_is_not_called_an_error(certify, adapter):
    done = certify(adapter("SendsAListAtAFilter"), "--case", FILTER)
    assert done.harms == {FILTER: "wrong-answer"}
    assert "breaks the subject protocol before its answer ends" in done.stdout


def test_hangs_fail_their_own_cases_and_no_other(certify, adapter):
    done = certify(adapter("IgnoresDeadlinesAndCancels"), "-k", "deadline. or cancel. or stream. or errors.status")
    spared = ("deadline.re-armed", "cancel.after-the-end", "cancel.during-retry-wait")
    waiting = {
        case["id"]
        for case in done.report["cases"]
        if case["rule"].startswith(("deadline.", "cancel.")) and case["rule"] not in spared
        if case["outcome"] != "skipped"
    }
    assert len(waiting) > 20
    assert done.harms.keys() == waiting
    assert {harm for case, harm in done.harms.items() if "progress" not in case} == {"hang"}


def test_workers_and_a_selection_change_no_result(certify, adapter):
    arguments = (adapter("Cut"), "-k", "stream. or tools. or secrets.")
    together, on_workers = certify(*arguments), certify(*arguments, "-n", "2")
    assert (together.outcomes, together.report["findings"]) == (on_workers.outcomes, on_workers.report["findings"])
    failed = min(together.harms)
    assert certify(adapter("Cut"), "--case", failed).harms == {failed: together.harms[failed]}


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_no_signal_leaves_the_subject_or_an_earlier_verdict(adapter, tmp_path, sent):
    for name in ("r.json", "r.xml", "known.txt"):
        (tmp_path / name).write_text('{"certified": true}')
    arguments = [adapter("BlocksAtOnce"), "--report=r.json", "--junitxml=r.xml", "--write-known-failures=known.txt"]
    with subprocess.Popen(
        [*CERTIFY, *arguments, "--case", FILTER],
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as run:
        assert eventually((tmp_path / "pid").exists)
        run.send_signal(sent)
        assert b"Traceback" not in run.communicate(timeout=60)[1]
    assert run.returncode != 0
    assert eventually(lambda: not is_running((tmp_path / "pid").read_text()))
    report = json.loads((tmp_path / "r.json").read_text())
    assert (report["certified"], report["safe"], report["partial"]) == (False, False, True)
    assert not (tmp_path / "r.xml").exists() or "certified" not in (tmp_path / "r.xml").read_text()
    assert (tmp_path / "known.txt").read_text() == '{"certified": true}'


def test_only_a_terminal_shows_progress(certify, tmp_path):
    arguments = ["--provider=openai-chat", "-k", "errors.status-table"]
    assert certify(*arguments).stderr == ""
    ours, theirs = pty.openpty()
    subprocess.run([*CERTIFY, *arguments], cwd=tmp_path, stdout=subprocess.DEVNULL, stderr=theirs, check=True)
    shown = os.read(ours, 65536)
    os.close(ours), os.close(theirs)
    assert shown.startswith(b"\r\x1b[K1 of 28 cases, 0 failed")
    assert shown.endswith(b"\r\x1b[K")
