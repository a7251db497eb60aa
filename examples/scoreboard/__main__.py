"""Rebuilds the scoreboard: installs the pinned subjects, certifies each, confirms its findings and writes the pages.

Each subject runs in a network namespace with loopback only, an empty home folder and none of your variables.
It needs Linux, `unshare`, `ip`, `uv`, and Node.js 22 or later with npm.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import page
from subjects import NODE, OVERRIDES, PYTHON, RECIPES, SUBJECTS, certify_options

ROOT = Path(__file__).resolve().parents[2]
ISOLATED = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]


def install(out):
    for name, pins in PYTHON.items():
        subprocess.run(["uv", "venv", "-q", "--allow-existing", "--python", sys.executable, out / name], check=True)
        packages = [f"{package}=={version}" for package, version in pins.items()]
        subprocess.run(["uv", "pip", "install", "-q", "--python", out / name, *packages], check=True)
    (out / "package.json").write_text(json.dumps({"private": True, "dependencies": NODE, "overrides": OVERRIDES}))
    subprocess.run(["npm", "install", "--silent", "--ignore-scripts", "--no-audit", "--no-fund"], cwd=out, check=True)


def run(out, name, pair, confirm_only):
    """Whether the pair got a verdict, and its findings a second look."""
    here, python, began = out / "runs" / name / pair.name, out / "libraries/bin/python", time.monotonic()
    if not confirm_only:
        shutil.rmtree(here, ignore_errors=True)
    (here / "home").mkdir(parents=True, exist_ok=True)
    (here / "confirmed.json").unlink(missing_ok=True)
    path = os.pathsep.join([str(out / "proxy/bin"), str(out / "node_modules/.bin"), os.environ["PATH"]])
    variables = {"PATH": path, "HOME": here / "home", "TMPDIR": here / "home", "PYTHON": sys.executable}

    def isolated(log, *command):
        with (here / log).open("w") as output:
            return subprocess.call([*ISOLATED, *command], cwd=out, env=variables, stdout=output, stderr=output)

    gateway = ["--gateway-cmd", shlex.quote(str(RECIPES / SUBJECTS[name].command))] if pair.front else []
    certify = [sys.executable, "-m", "ocx", "certify", *gateway, *certify_options(name, pair, python)]
    certify += ["--report", here / "report.json", "--report", here / "report.html", "--repro", here / "findings"]
    confirm = [python, ROOT / "examples/confirm/confirm.py", here, *(gateway or ["--library", name])]
    wire = ["--provider", pair.provider]
    judged = confirm_only or isolated("certify.log", *certify, *wire) in (0, 1)
    done = judged and isolated("confirm.log", *confirm, *wire) == 0
    print(
        f"{name} {pair.name}: {time.monotonic() - began:.0f} s" + ("" if done else f", FAILED: see {here}"), flush=True
    )
    return done


def main():
    parser = argparse.ArgumentParser(prog="scoreboard", description=__doc__)
    parser.add_argument("only", nargs="*", metavar="SUBJECT[/PAIR]", help=f"run only these: {', '.join(SUBJECTS)}")
    parser.add_argument("--out", type=Path, required=True, help="the folder for environments, reports and index.html")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="runs at a time (default: one a core)")
    parser.add_argument("--confirm-only", action="store_true", help="keep the reports that --out has")
    options = parser.parse_args()
    runs = {f"{name}/{pair.name}": (name, pair) for name, subject in SUBJECTS.items() for pair in subject.pairs}
    if unknown := set(options.only) - {*runs, *SUBJECTS}:
        parser.error(f"there is no {min(unknown)}. There are: {', '.join(runs)}")
    if missing := [tool for tool in ("unshare", "ip", "uv", "node", "npm") if not shutil.which(tool)]:
        parser.error(f"{missing[0]} is not on the PATH")
    chosen = [each for key, each in runs.items() if not options.only or {key, each[0]} & set(options.only)]
    (out := options.out.resolve()).mkdir(parents=True, exist_ok=True)
    install(out)
    with ThreadPoolExecutor(options.jobs) as pool:
        done = list(pool.map(lambda each: run(out, *each, options.confirm_only), chosen))
    results = page.load(out / "runs")
    (out / "index.html").write_text(page.as_html(results))
    if sum(map(len, results.values())) == len(runs):
        page.update_manual(ROOT / "docs/scoreboard.md", results)
    else:
        print(f"docs/scoreboard.md is left as it was, since {out} does not have every run.")
    return 0 if all(done) else 1


if __name__ == "__main__":
    sys.exit(main())
