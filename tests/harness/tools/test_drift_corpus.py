"""The verdict on real answers. `drift_property.py` runs the same on many more changes."""

import os
from itertools import permutations

import pytest

from . import drift_property as real
from .sdk_results import READERS


@pytest.fixture
def cases(corpus, wire):
    return real.load(os.environ["OCX_CORPUS"], wire)


@pytest.mark.parametrize("wire", READERS)
def test_a_change_that_the_vendors_sdk_notices_is_breaking(cases):
    short = [case for case in cases if len(case["response"].get("body", "")) < 6000]
    noticed = [trial for trial in real.trials(short, 60, seed=1) if trial[2]]
    missed = [
        (case["id"], what) for case, what, sdk, caught in noticed if not (caught or real.could_be_the_model(what, sdk))
    ]
    assert (missed, len(noticed) > 10) == ([], True)


@pytest.mark.parametrize("wire", READERS)
def test_real_answers_show_no_drift_from_themselves_in_another_order(cases):
    old, new = (
        [real.exchange_of(case) for case in some if "body" in case["response"]] for some in (cases, cases[::-1])
    )
    drift = real.compare(old, new)
    assert (drift.changes, drift.trouble, drift.compared) == ([], [], len(new))


@pytest.mark.parametrize(
    ("wire", "host"),
    [("ollama-native", "ollama.local"), ("openai-chat", "api.deepseek.com"), ("openai-responses", "chatgpt.com")],
)
def test_one_servers_real_answers_to_other_prompts_break_nothing(cases, host):
    same = [case for case in real.usable(cases) if case["host"] == host and case["fidelity"] == "json"]
    answers = [real.exchange_of(case) for case in same if len(case["response"]["body"]) < 20000][:8]
    assert len(answers) > 3
    assert [change for old, new in permutations(answers, 2) for change in real.breaking([old], [new])] == []
