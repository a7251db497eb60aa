"""Certify the five libraries side by side, and write their table. No library is charged with what its shim decided."""

import argparse
import json
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

LIBRARIES = Path(__file__).resolve().parent / "libraries"
# name: (the option that names its interpreter, its shim, whether the library lists models)
SUBJECTS = {
    "openai": ("python", "openai_shim.py", True),
    "anthropic": ("python", "anthropic_shim.py", True),
    "litellm": ("python", "litellm_shim.py", False),
    "pydantic-ai": ("python", "pydantic_ai_shim.py", False),
    "vercel-ai": ("node", "vercel/shim.mjs", False),
}
SHIM_RULES = ("config.accepts-valid", "config.reports-", "registration.", "cancel.after-the-end")
OCX = [sys.executable, "-m", "ocx"]


def certify(name, options):
    interpreter, shim, lists_models = SUBJECTS[name]
    path, log = options.out / f"{name}.json", options.out / f"{name}.log"
    command = shlex.join([getattr(options, interpreter), str(LIBRARIES / shim)])
    with log.open("w") as output:
        run = subprocess.run(
            [*OCX, "certify", "--adapter-cmd", command, "--report", path], stdout=output, stderr=output
        )
    if run.returncode not in (0, 1):
        sys.exit(f"{name} did not run: see {log}")
    report = json.loads(path.read_text())
    skip_shim_verdicts(report["cases"], lists_models)
    path.write_text(json.dumps(report))


def skip_shim_verdicts(cases, lists_models):
    listings = {(case["provider"], case["id"].split("/", 2)[2]) for case in cases if case["rule"] == "models.listed"}
    for case in cases:
        name = "/".join(case["id"].split("/")[2:])
        is_listing = "listModels" in name or (case["provider"], name) in listings
        if case["rule"].startswith(SHIM_RULES) or (is_listing and not lists_models):
            case.update(outcome="skipped", message="the shim decides this, not the library", timeline=[], log=None)


def table(reports):
    """Required cases passed, of those judged: by wire, and by group of rules."""
    judged = [
        [case for case in report["cases"] if case["level"] == "required" and case["outcome"] != "skipped"]
        for report in reports
    ]
    rows = [["Required cases passed", *(f"{each['subject']['name']} {each['subject']['version']}" for each in reports)]]
    rows.append(["---"] * len(rows[0]))
    for label in (lambda case: case["provider"], lambda case: f"`{case['rule'].partition('.')[0]}.*`"):
        for name in sorted({label(case) for cases in judged for case in cases}):
            cells = [[case["outcome"] for case in cases if label(case) == name] for cases in judged]
            rows.append([name, *(f"{cell.count('passed')}/{len(cell)}" if cell else "" for cell in cells)])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", required=True, help="a Python with libraries/requirements.txt installed")
    parser.add_argument("--node", default="node", help="Node.js 22 or later")
    parser.add_argument("--out", type=Path, required=True, help="the folder for the reports")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(SUBJECTS)) as pool:
        list(pool.map(lambda name: certify(name, options), SUBJECTS))
    paths = [options.out / f"{name}.json" for name in SUBJECTS]
    subprocess.run([*OCX, "report", *paths, "--out", options.out / "scoreboard.html"], check=True)
    markdown = table([json.loads(path.read_text()) for path in paths])
    (options.out / "scoreboard.md").write_text(markdown)
    print(markdown, end="")


if __name__ == "__main__":
    main()
