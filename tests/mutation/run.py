"""Try mutants of the reference adapters against the suite, and show the change in each that is not killed."""

import argparse
import difflib
import random
import socket
import sys
from collections import Counter

from judging import FATES, Judge
from mutants import ADAPTERS, MODULES, mutants_of


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--provider", action="append", choices=MODULES, help="try only this part of the sample")
    parser.add_argument("--sample", type=int, default=600, help="how many mutants to draw (default: 600)")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit(
            "A mutant may call a provider's real address. Run this with loopback alone, as `tox -e mutation` does."
        )

    mutants = [mutant for wire in MODULES for mutant in mutants_of(wire)]
    drawn = sorted(random.Random(options.seed).sample(range(len(mutants)), min(options.sample, len(mutants))))
    fates = Counter()
    for wire in options.provider or MODULES:
        judge = Judge(wire)
        for number in (number for number in drawn if mutants[number].wire == wire):
            mutant = mutants[number]
            fate, case = judge.fate(mutant)
            fates[fate] += 1
            place = f"{mutant.path.relative_to(ADAPTERS)}:{mutant.mutation.source_span.start_line}"
            print(f"#{number} {fate} {place} {case}", flush=True)
            if fate not in ("killed", "presets"):
                print(*changed_lines(mutant), sep="\n")
    print(f"\nOf {len(mutants)} mutants, {fates.total()} were tried:")
    print(*(f"{fates[fate]:6} {words}" for fate, words in FATES.items()), sep="\n")


def changed_lines(mutant):
    lines = difflib.unified_diff(mutant.module.code.splitlines(), mutant.source().splitlines(), n=0, lineterm="")
    return [f"  {line[0]} {line[1:].strip()}" for line in list(lines)[2:] if line[0] != "@"]


if __name__ == "__main__":
    main()
