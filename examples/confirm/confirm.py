"""Repeats each harmful finding of a run without ocx: only its `server.py`, and the library or gateway.

It reads the JSON report and the folders of `ocx certify --repro`, and follows each folder's README. A gateway's answer
is read by the vendor's SDK. A finding that it cannot repeat, or cannot judge, is not confirmed.
"""

import argparse
import asyncio
import json
import os
import re
import shlex
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path

import clients
import yaml
from evidence import Evidence, shows

URL = "http://127.0.0.1:8765"
PATIENCE = 6
"""How long a call or a request may stay open, in seconds, when it should have ended."""


def fenced(readme):
    return [text for _, text in re.findall(r"^(`{3,})\w*\n(.*?)\n\1$", readme, re.DOTALL | re.MULTILINE)]


def curls(readme):
    """The path, headers and body of each call to a gateway."""
    for words in (shlex.split(text) for text in fenced(readme) if text.startswith("curl ")):
        headers = dict(each.split(": ", 1) for each in words[4:-2:2])
        yield words[2].removeprefix("$GATEWAY"), headers, json.loads(words[-1])


def key_in(readme):
    return re.search(r'(?:made-up key for it: `|"apiKey": ")([^`"]+)', readme)[1]


@contextmanager
def running(command, ready, **options):
    """Yields a function that gives the program's output so far."""
    with tempfile.NamedTemporaryFile("a") as log:
        process = subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True, **options)
        output = partial(Path(log.name).read_text, errors="replace")
        try:
            deadline = time.monotonic() + 120
            while not ready(output):
                if process.poll() is not None or time.monotonic() > deadline:
                    sys.exit(f"{command} did not start:\n{output()}")
                time.sleep(0.02)
            yield output
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def accepts(port, _):
    with socket.socket() as knock:
        return knock.connect_ex(("127.0.0.1", port)) == 0


def gateway(options, readme):
    _, headers, _ = next(curls(readme))
    variables = {
        "OCX_PORT": str(options.ports[1]),
        "OCX_UPSTREAM_URL": f"http://127.0.0.1:{options.ports[0]}",
        "OCX_UPSTREAM_KEY": key_in(readme),
        "OCX_UPSTREAM_WIRE": options.provider,
        "OCX_CLIENT_KEY": headers.get("x-api-key") or headers["authorization"].split()[-1],
    }
    return running(options.gateway_cmd, partial(accepts, options.ports[1]), shell=True, env=os.environ | variables)


def turns_of(options, readme, steps, symptom):
    """A function for each call of the finding."""
    if options.gateway_cmd:
        client = clients.raw_bytes if symptom == "key-leaked" else clients.through_gateway
        return [partial(client, options.ports[1], *call) for call in curls(readme)]
    config, history = json.loads(fenced(readme)[1]), []
    client = partial(clients.with_library, options.library, options.provider, config)
    return [partial(client, step, history) for step in steps]


async def repeat(turns, cancels, server_log):
    seen = []
    for turn in turns:
        task = asyncio.create_task(turn())
        for _ in range(3000):  # A library may be slow to load.
            if not (await asyncio.wait([task], timeout=0.02))[1] or "sent status" in server_log():
                break
        done, _ = await asyncio.wait([task], timeout=1 if cancels else PATIENCE)
        seen.append(task.result() if done else clients.Seen(hung=True))
        task.cancel()
    if cancels:
        await asyncio.sleep(PATIENCE)
    return seen


async def confirm(options, folder, finding, case, gateway_log):
    readme = (folder / "README.md").read_text().replace(URL, f"http://127.0.0.1:{options.ports[0]}")
    violation, server = finding["violation"], [sys.executable, "-S", folder / "server.py", f"--port={options.ports[0]}"]
    steps = yaml.safe_load((folder / "cassette.yaml").read_text())["steps"]
    turns = turns_of(options, readme, steps, violation["symptom"])
    with running(server, lambda output: "listening" in output()) as log:
        seen = await repeat(turns, "Cancel the call once" in readme, log)
        named = re.match(r"step (\d+)", violation["place"])
        step = int(named[1]) - 1 if named else len(seen) - 1
        requests = [moment["text"] for moment in case.get("timeline", ()) if moment["side"] == "request"]
        expect = steps[step].get("expect", {})
        evidence = Evidence(
            violation, expect, seen[step], key_in(readme), log(), bool(options.gateway_cmd), gateway_log(), requests
        )
    holds = shows(evidence)
    print(f"{'confirmed' if holds else 'NOT CONFIRMED'}: {folder.name}: {finding['summary']}\n  {seen[step]!s:.600}")
    return holds


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds report.json and findings/, and gets confirmed.json")
    parser.add_argument("--provider", required=True)
    parser.add_argument("--ports", nargs=2, type=int, default=[8765, 8766], help="of server.py and of a gateway")
    subject = parser.add_mutually_exclusive_group(required=True)
    subject.add_argument("--library", choices=clients.LIBRARIES)
    subject.add_argument("--gateway-cmd")
    options = parser.parse_args()
    report = json.loads((options.folder / "report.json").read_text())
    cases = {case["id"]: case for case in report["cases"]}
    harmful = {
        number: (next(options.folder.glob(f"findings/{number:02}-*")), finding, cases[finding["cases"][0]])
        for number, finding in enumerate(report["findings"], 1)
        if finding["harm"] != "contract" and finding["level"] == "required"
    }
    readmes = [(folder / "README.md").read_text() for folder, *_ in harmful.values()]
    with gateway(options, readmes[0]) if options.gateway_cmd and readmes else nullcontext(str) as log:
        confirmed = [number for number, each in harmful.items() if await confirm(options, *each, log)]
    (options.folder / "confirmed.json").write_text(json.dumps(confirmed))


if __name__ == "__main__":
    asyncio.run(main())
