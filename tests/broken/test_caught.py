"""The suite's own test: each broken adapter is caught by the rule meant for it, and each rule catches one."""

import re
import runpy
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from ocx.harness.subjects.drive_command import hello_of
from ocx.harness.subjects.driver import Driver
from ocx.harness.subjects.reference import ReferenceSubject
from ocx.harness.suite.cases import cases_of, check_property
from ocx.harness.suite.rule import Breach
from ocx.harness.suite.rules_page import all_rules
from ocx.harness.suite.runner import Runner
from ocx.harness.suite.samples import Provider
from ocx.harness.trial import run as trial
from ocx.harness.wires import wire_for, wire_names

ADAPTERS = Path(__file__).with_name("adapters.py")
BROKEN = runpy.run_path(str(ADAPTERS))["BROKEN"]
RULES = {rule.id: rule for rule in all_rules()}
# These need pytest's snapshot fixture, or show that a child process hides nothing from the rules.
THROUGH_THE_COMMAND = {
    "QuietlySendsANewField": [
        "--baseline",
        Path(__file__).parents[2] / "conformance/__snapshots__",
        "-k",
        "snapshot.unchanged/vision",
    ],
    "KeyInADebugLog": ["--case", "kiro/secrets.own-key/stream"],
    "KeyInAChainedException": ["--case", "openai-chat/secrets.echoed-key/listModels-401"],
    "TimeoutLeavesTheSocketOpen": ["--case", "openai-chat/deadline.hangs-up/midway"],
}


@cache
def provider_named(name):
    return Provider(wire_for(name))


def breaches(adapter, rule):
    subject = ReferenceSubject()
    subject.hello = hello_of(adapter.__name__, adapter, (), wire_names())
    subject._driver = Driver(subject.deliver, subject.hello, adapter)
    if hasattr(adapter, "on_command"):
        subject.send = lambda command: (adapter.on_command(command, subject.deliver), subject._driver.receive(command))
    examiner, provider = Runner(subject), provider_named(adapter.kind)
    examiner.start()
    examiner.wire = provider.wire
    try:
        for case in cases_of(rule, provider):
            try:
                if case.cassette is None:
                    check_property(case, frozenset(subject.hello.features), lambda each: rule.check(examiner, each), 0)
                elif case.level == rule.level:
                    rule.check(examiner, case.cassette)
            except Breach as breach:
                yield str(breach)
    finally:
        examiner.close()


@pytest.mark.parametrize("name", [name for name in BROKEN if name not in THROUGH_THE_COMMAND])
def test_a_broken_adapter_is_caught_by_its_rule(name, monkeypatch):
    adapter, rule, saying = BROKEN[name]
    monkeypatch.setattr("ocx.harness.suite.cases._SHRINK_SECONDS", 0)
    if saying == "hung":
        # It hangs for ever, so less patience changes nothing but the test's time.
        monkeypatch.setattr(trial, "GRACE", 0.5)
    said = []
    for breach in breaches(adapter, RULES[rule]):
        if re.search(saying, breach):
            return
        said.append(breach)
    pytest.fail(f"{rule} said only {said}")


@pytest.mark.parametrize("name", THROUGH_THE_COMMAND)
def test_a_broken_adapter_is_caught_in_a_child_process(name):
    command = [sys.executable, "-m", "ocx", "certify", "--adapter", f"{ADAPTERS}:{name}", *THROUGH_THE_COMMAND[name]]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    _, rule, saying = BROKEN[name]
    assert done.returncode == 1
    assert re.search(rf"(?s)cases?: {rule}.*{saying}", done.stdout), done.stdout


def test_every_rule_catches_at_least_one():
    assert {rule for _, rule, _ in BROKEN.values()} == set(RULES)
