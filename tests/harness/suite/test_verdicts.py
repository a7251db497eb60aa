"""The two verdicts, the findings, and the files that a team keeps between runs."""

import shutil
from pathlib import Path

import pytest

from ocx.harness.subjects.surrogates import ReplyDecoder

CUT, TEXT = (f"openai-chat/answer.as-expected/{name}" for name in ("cut-tidy", "text"))
VERSION_1 = Path(__file__).with_name("version-1")


def verdicts(done):
    return done.returncode, done.report["safe"], done.report["certified"]


def test_a_sound_adapter_with_its_own_style_is_safe_and_not_certified(certify, adapter):
    done = certify(adapter("HouseStyle"), "--profile=safety")
    assert verdicts(done) == (0, True, False)
    assert set(done.harms.values()) == {"contract"}
    assert done.harms["openai-chat/secrets.echoed-key/stream-401"] == "contract"
    assert done.outcomes["openai-chat/models.listed/models"] == "skipped"
    assert done.outcomes["openai-chat/answer.as-expected/text-whole"] == "skipped"
    assert "lacks: listModels, validateConfig, unstreamed" in done.stdout
    assert "Reproduce:" not in done.stdout
    assert done.stdout.index("(contract, ") < done.stdout.index("answer.as-expected")


@pytest.mark.parametrize(("name", "expected"), [("OnlyStreams", (0, True, True)), ("ListsNoModels", (1, True, False))])
def test_a_certified_subject_may_lack_only_unstreamed(certify, adapter, name, expected):
    done = certify(adapter(name))
    assert verdicts(done) == expected
    assert not [case for case in done.report["cases"] if case["outcome"] == "failed" and case["level"] == "required"]


def test_an_unknown_lack_is_refused(certify):
    hello = '{"id":1,"result":{"protocol":1,"name":"a","providers":["google"],"lacks":["timeouts"]}}'
    done = certify(f"--adapter-cmd=read line; echo '{hello}'; cat")
    assert (done.returncode, "unknown behaviour 'timeouts'" in done.stderr) == (4, True)


@pytest.mark.parametrize(
    ("name", "profile", "harm", "status"),
    [
        ("CutHasAnotherCode", "contract", "contract", 1),
        ("CutHasAnotherCode", "safety", "contract", 0),
        ("Cut", "safety", "wrong-answer", 1),
    ],
)
def test_what_was_seen_decides_the_harm_and_the_profile_the_status(certify, adapter, name, profile, harm, status):
    done = certify(adapter(name), "--case", CUT, "--profile", profile)
    assert (done.harms, done.returncode) == ({CUT: harm}, status)


def test_each_cause_is_one_finding_and_the_harmless_one_is_last(certify, adapter, tmp_path):
    done = certify(adapter("ThreeBugs"), "-k", "answer. or errors.", "--report=r.md", "--report=r.html")
    findings = [each for each in done.report["findings"] if each["level"] == "required"]
    assert [(each["harm"], each["violation"]["symptom"]) for each in findings] == [
        ("wrong-answer", "usage-lost"),
        ("wrong-answer", "text-changed"),
        ("contract", "wrong-error"),
    ]
    assert sorted(case for each in done.report["findings"] for case in each["cases"]) == sorted(done.harms)
    for text, matrix in (("r.md", "## Rules"), ("r.html", "<h2>Rules")):
        assert "Text is lost or changed." in (tmp_path / text).read_text().partition(matrix)[0]


def test_every_report_says_what_a_fake_was_checked_against(certify, tmp_path):
    cases = (f"--case={TEXT}", "--case=ollama-native/answer.as-expected/text")
    done = certify("--provider=openai-chat", "--provider=ollama-native", *cases, "--report=r.md", "--report=r.html")
    stated = done.report["checkedAgainst"]
    assert {name: each["reachedLive"] for name, each in stated.items()} == {"openai-chat": False, "ollama-native": True}
    assert "third-party recordings" in stated["openai-chat"]["sources"]
    for text in (done.stdout, (tmp_path / "r.md").read_text(), (tmp_path / "r.html").read_text()):
        assert "local Ollama and llama.cpp servers. The live service was not reached." in text
        assert "not Ollama Cloud. The live service was reached." in text


def test_a_cut_expects_no_call_whose_arguments_were_not_sent(certify, adapter):
    case = "openai-chat/tools.end-means-safe/cut-after-frame-3"
    [result] = certify(adapter("ReleasesAnEmptyCall"), "--case", case).report["cases"]
    assert result["harm"] == "wrong-answer"
    assert result["violations"][0]["expected"] == "none but those that the provider sent whole"


def test_a_known_failure_that_gets_worse_fails_the_run(certify, adapter, tmp_path):
    certify(adapter("CutHasAnotherCode"), "--case", CUT, "--write-known-failures=mild.txt")
    assert f"{CUT} => wrong-error\n" in (tmp_path / "mild.txt").read_text()
    same = certify(adapter("CutHasAnotherCode"), "--case", CUT, "--known-failures=mild.txt")
    assert (same.returncode, same.outcomes) == (0, {CUT: "known"})
    worse = certify(adapter("Cut"), "--case", CUT, "--known-failures=mild.txt", "--write-known-failures=bad.txt")
    assert (worse.returncode, worse.outcomes) == (1, {CUT: "failed"})
    assert "known to fail with wrong-error, but now shows failure-as-success" in worse.stdout
    assert certify(adapter("CutHasAnotherCode"), "--case", CUT, "--known-failures=bad.txt").returncode == 0


def test_a_misspelt_symptom_is_refused(certify, tmp_path):
    (tmp_path / "known.txt").write_text(f"\n{CUT} => wrong-eror\n")
    done = certify("--known-failures=known.txt")
    assert (done.returncode, "line 2: there is no symptom 'wrong-eror'" in done.stderr) == (4, True)


def test_known_failures_of_version_1_still_apply(certify, adapter):
    done = certify(adapter("Cut"), "--case", CUT, "--known-failures", VERSION_1 / "known.txt")
    assert (done.returncode, done.outcomes) == (0, {CUT: "known"})


def test_a_report_of_version_1_opens_whole(run_ocx, tmp_path):
    assert run_ocx("report", VERSION_1 / "report.json", "--out", "r.html").returncode == 0
    page = (tmp_path / "r.html").read_text()
    assert all(text in page for text in (CUT, "STREAM_TRUNCATED", "safety was not judged", "On the wire"))


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_baseline_of_version_1_opens_and_later_cases_are_new(certify, tmp_path, newline):
    stored = shutil.copytree(VERSION_1 / "baseline", tmp_path / "base") / "openai-chat.ambr"
    original = stored.read_text()
    stored.write_text(original, "utf-8-sig", newline=newline)
    names = ("text", "tools-two-turns", "models", "vision")
    arguments = ["--baseline=base", *(f"--case=openai-chat/snapshot.unchanged/{name}" for name in names)]
    done = certify(*arguments)
    assert (done.returncode, sorted(done.outcomes.values())) == (0, ["new", "passed", "passed", "passed"])
    assert "1 case new since the baseline" in done.stdout
    assert certify(*arguments, "--snapshot-update").returncode == 0
    assert stored.read_text().startswith(original)
    assert set(certify(*arguments).outcomes.values()) == {"passed"}


def test_a_baseline_that_is_not_there_is_refused(certify):
    done = certify("--baseline=misspelt")
    assert (done.returncode, "holds no snapshots" in done.stderr) == (4, True)


def test_halves_of_a_surrogate_pair_are_joined_or_replaced():
    decode = ReplyDecoder().decode

    def text(call, spelled):
        return decode(b'{"id":%d,"event":{"type":"text_delta","text":"%b"}}' % (call, spelled)).event.text

    assert [text(1, rb"a\ud83d"), text(2, rb"\ude42b"), text(1, rb"\ude42c")] == ["a", "\ufffdb", "🙂c"]
    error = decode(rb'{"id":3,"error":{"code":"TIMEOUT","message":"cut \ud83d","retryable":true}}').error
    assert error.message == "cut \ufffd"
