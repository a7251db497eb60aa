"""The scoreboard names only what its script confirms, and that script can say no."""

import json
import shlex
import socket
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
CASES = {
    "cut-is-stop": "stream.cut-is-an-error/stream-clean-midway",
    "done-in-text": "answer.unusual/done-as-text",
    "drops-tools": "request.faithful/tools-fragments",
    "echoes-key": "secrets.echoed-key/stream-401",
}


def planted(fault):
    return "--gateway-cmd=" + shlex.join([sys.executable, str(ROOT / "tests/harness/gateway/planted.py"), fault])


def confirmed(folder, fault):
    with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
        ports = [str(each.getsockname()[1]) for each in (one, other)]
    script = ROOT / "examples/confirm/confirm.py"
    subprocess.run(
        [sys.executable, script, folder, "--provider=openai-chat", planted(fault), "--ports", *ports], check=True
    )
    return json.loads((folder / "confirmed.json").read_text())


def test_a_finding_is_confirmed_with_the_faulty_gateway_and_not_with_a_sound_one(tmp_path):
    certify = [
        sys.executable,
        "-m",
        "ocx",
        "certify",
        "--front=openai-chat",
        "--report=report.json",
        "--repro=findings",
    ]
    cases = [f"--case=openai-chat/{case}" for case in CASES.values()]
    subprocess.run([*certify, planted(",".join(CASES)), *cases], cwd=tmp_path, check=False)
    assert confirmed(tmp_path, ",".join(CASES)) == [1, 2, 3, 4]
    assert confirmed(tmp_path, "none") == []


def test_the_page_counts_what_it_does_not_name(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples/scoreboard")
    import page

    kinds = [("leak", "required"), ("hang", "required"), ("hang", "recommended"), ("contract", "required")]
    findings = [
        {"harm": harm, "level": level, "cases": ["a/b/c"], "violation": {"summary": f"<Finding {number}>."}}
        for number, (harm, level) in enumerate(kinds, 1)
    ]
    (here := tmp_path / "openai/openai-chat").mkdir(parents=True)
    (here / "report.json").write_text(json.dumps({"safe": False, "findings": findings}))
    (here / "confirmed.json").write_text("[1]")
    (manual := tmp_path / "page.md").write_text(f"Before\n{page.START}old{page.END}After\n")
    page.update_manual(manual, results := page.load(tmp_path))
    assert "| Chat | not safe | 1 | 1 | 1 | 1 |" in manual.read_text()
    for text in (manual.read_text(), page.as_html(results)):
        assert (text.count("Finding"), "&lt;Finding 1&gt;" in text) == (1, True)
