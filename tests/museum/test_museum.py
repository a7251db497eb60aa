"""Each bug in the museum fails a case, which the same adapter passes without the bug."""

import runpy
from pathlib import Path

import pytest

from ocx.harness.suite import properties
from ocx.harness.trial import run as trials

HERE = Path(__file__).parent
CATALOG = runpy.run_path(str(HERE / "catalog.py"))
EXHIBITS = {each.name: each for each in (*CATALOG["EXHIBITS"], *CATALOG["PLANTED"])}
CAUGHT = {name: rest for name, *rest in map(str.split, (HERE / "caught.txt").read_text().splitlines()[1:])}
NEEDS_A_PROCESS = {"KeysLoggedAtExit"}


def test_each_reported_bug_has_a_link_of_its_own():
    links = {each.adapter.link for each in CATALOG["EXHIBITS"]}
    assert len(links) == len(CATALOG["EXHIBITS"]) >= 60
    assert CAUGHT.keys() == EXHIBITS.keys()


@pytest.mark.parametrize("name", sorted(EXHIBITS.keys() - NEEDS_A_PROCESS))
def test_the_bug_is_caught(name, judge, monkeypatch):
    adapter, (level, harm, *cases) = EXHIBITS[name].adapter, CAUGHT[name]
    assert not any(result.fails for result in judge(adapter.kind, *cases))
    monkeypatch.setattr(properties, "SHRINK_SECONDS", 0)
    if harm == "hang" or "progress" in cases[0]:
        monkeypatch.setattr(trials, "GRACE", 1)  # It hangs for ever, so less patience changes only the test's time.
    result = judge(adapter.kind, *cases, adapter=adapter)[0]
    assert (result.outcome, result.level, result.harm) == ("failed", level, harm), result.message


@pytest.mark.parametrize("name", sorted(NEEDS_A_PROCESS))
def test_the_bug_is_caught_in_a_child_process(name, certify):
    _, harm, case = CAUGHT[name]
    case = f"{EXHIBITS[name].adapter.kind}/{case}"
    assert certify("--adapter", EXHIBITS[name].target, "--case", case).harms == {case: harm}
