"""The suite's own test: each broken adapter is caught by the rule meant for it, and each rule catches one."""

import json
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from ocx.harness.subjects.drive_command import hello_of
from ocx.harness.subjects.reference import ReferenceSubject
from ocx.harness.suite import properties
from ocx.harness.suite.rules_page import all_rules
from ocx.harness.trial import run as trials
from ocx.harness.wires import PROVIDERS

ADAPTERS = Path(__file__).with_name("adapters.py")
BROKEN = runpy.run_path(str(ADAPTERS))["BROKEN"]
# These need a baseline or a process of their own, or show that a child process hides nothing from the rules.
THROUGH_THE_COMMAND = {
    "QuietlySendsANewField": [
        f"--baseline={Path(__file__).parents[2] / 'conformance/__snapshots__'}",
        "--case=openai-chat/snapshot.unchanged/vision",
    ],
    "KeyInADebugLog": ["--case=kiro/secrets.own-key/stream"],
    "KeyInAChainedException": ["--case=openai-chat/secrets.echoed-key/listModels-401"],
    "LogsItsKeysAtExit": ["--case=openai-chat/secrets.whole-run/every-case"],
    "ExitsWhenCallsOverlap": ["-k", "stays-up or deadline.idle"],
}


def subject_of(adapter):
    subject = ReferenceSubject(hello_of(adapter.__name__, adapter, (), PROVIDERS), adapter)
    if hasattr(adapter, "on_command"):
        send = subject.send
        subject.send = lambda command: (adapter.on_command(command, subject.deliver), send(command))
    return subject


def assert_caught(name, failures):
    """`failures` are (rule, harm, message)."""
    _, rule, harm, saying = BROKEN[name]
    assert any(seen[:2] == (rule, harm) and re.search(saying, seen[2]) for seen in failures), failures
    if harm == "contract":
        assert {seen[1] for seen in failures} == {"contract"}, failures


@pytest.mark.parametrize("name", [name for name in BROKEN if name not in THROUGH_THE_COMMAND])
def test_a_broken_adapter_is_caught_by_its_rule_with_its_harm(name, judge, monkeypatch):
    adapter, rule, _, saying = BROKEN[name]
    monkeypatch.setattr(properties, "SHRINK_SECONDS", 0)
    if saying in ("hung", "still open"):
        # It hangs for ever, so less patience changes nothing but the test's time.
        monkeypatch.setattr(trials, "GRACE", 1)
    level = next(each.level for each in all_rules() if each.id == rule)
    results = judge(adapter.kind, *getattr(adapter, "beside", ()), rule, subject=subject_of(adapter))
    assert_caught(
        name, [(each.rule, each.harm, each.message) for each in results if each.fails and each.level == level]
    )


@pytest.mark.parametrize("name", THROUGH_THE_COMMAND)
def test_a_broken_adapter_is_caught_in_a_child_process(name, tmp_path):
    command = [sys.executable, "-m", "ocx", "certify", "--adapter", f"{ADAPTERS}:{name}", *THROUGH_THE_COMMAND[name]]
    done = subprocess.run([*command, "--report", tmp_path / "r.json"], capture_output=True, text=True, timeout=120)
    assert done.returncode == 1, done.stdout + done.stderr
    cases = json.loads((tmp_path / "r.json").read_text())["cases"]
    assert_caught(
        name, [(each["rule"], each["harm"], each["message"]) for each in cases if each["outcome"] == "failed"]
    )


def test_every_rule_catches_at_least_one():
    """The gateways' own rule catches one in tests/harness/gateway."""
    assert {rule for _, rule, _, _ in BROKEN.values()} == {
        rule.id for rule in all_rules() if rule.subjects != "gateways"
    }
