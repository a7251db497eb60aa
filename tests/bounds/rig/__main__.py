"""Checks the bounds that docs/limits.md states, and prints its figures. Exits with 1 if one does not hold."""

import argparse
import gc
import json
import os
import sys
import tempfile
from importlib import import_module

import stage

CHECKS = ("floods", "sizes", "recordings", "crowds", "churn")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="append", choices=CHECKS)
    parser.add_argument("--wire", action="append", default=[], help="such as anthropic or cursor/http1")
    parser.add_argument("--small", action="store_true", help="a tenth of the size, and no verdict on CPU")
    options = parser.parse_args()
    routes, cases = stage.routes(options.wire), {}
    gc.freeze()
    for check in options.check or CHECKS:
        for case, wire, found in import_module(check).check(routes, options.small):
            print(json.dumps({"case": case, "wire": wire, **found}), file=sys.stderr, flush=True)
            cases.setdefault(case, {})[wire] = found
    print("| Case | Held on | Most CPU, s | Most memory, MiB | Most CPU growth |\n|---|---|---|---|---|")
    for case, by_wire in cases.items():
        held = sum("fault" not in found for found in by_wire.values())
        figures = " | ".join(_most(by_wire, figure) for figure in ("cpu", "mib", "growth"))
        print(f"| {case} | {held} of {len(by_wire)} | {figures} |")
    return any("fault" in found for by_wire in cases.values() for found in by_wire.values())


def _most(by_wire, figure):
    measured = [(found[figure], wire) for wire, found in by_wire.items() if figure in found]
    return "{} ({})".format(*max(measured)).removesuffix(" (any)") if measured else ""


with tempfile.TemporaryDirectory() as os.environ["OCX_CONFIG_DIR"]:
    sys.exit(main())
