"""The results as Markdown and as HTML. A harmful finding is named only if it was confirmed without ocx."""

import json
import re
from collections import defaultdict
from html import escape
from typing import NamedTuple

from subjects import SUBJECTS, Pair

START, END = "<!-- results -->\n", "<!-- end of results -->\n"
_HEADS = ["Subject", "Wires", "Verdict", "Harmful", "Not confirmed", "Recommended", "House style"]
_STYLE = (
    ":root{color-scheme:light dark}"
    "body{font:15px/1.5 system-ui,sans-serif;max-width:64em;margin:2em auto;padding:0 1em}"
    "table{border-collapse:collapse;margin-bottom:1em}th,td{text-align:left;padding:.2em .8em;"
    "border-bottom:1px solid #8884}summary{cursor:pointer}"
)


class Result(NamedTuple):
    pair: Pair
    safe: bool
    named: list[dict]
    """The harmful findings of required cases that were confirmed."""
    unconfirmed: int
    recommended: int
    house_style: int

    def cells(self):
        counts = (len(self.named), self.unconfirmed, self.recommended, self.house_style)
        return ["safe" if self.safe else "not safe", *(str(count or "") for count in counts)]


def result_of(pair, report, confirmed):
    harmful = {number: each for number, each in enumerate(report["findings"], 1) if each["harm"] != "contract"}
    required = [number for number, each in harmful.items() if each["level"] == "required"]
    named = [harmful[number] for number in required if number in confirmed]
    counts = len(required) - len(named), len(harmful) - len(required), len(report["findings"]) - len(harmful)
    return Result(pair, report["safe"], named, *counts)


def load(runs):
    """By subject, the result of each pair that has been run and confirmed."""
    results = defaultdict(list)
    for name, subject in SUBJECTS.items():
        for pair in subject.pairs:
            files = [runs / name / pair.name / file for file in ("report.json", "confirmed.json")]
            if all(file.exists() for file in files):
                results[name].append(result_of(pair, *(json.loads(file.read_text()) for file in files)))
    return results


def _named(results):
    """A line for each cause, with its wires. What is wrong with requests is listed in two lines."""
    found = defaultdict(lambda: ({}, {}))
    for result in results:
        for finding in result.named:
            violation, case = finding["violation"], finding["cases"][0].rpartition("/")[2]
            head, trigger = violation["summary"].removesuffix("."), violation.get("trigger")
            if listed := re.match(r"(The provider would refuse the request|The request loses or changes):? (.*)", head):
                head, detail = f"{listed[1]}, in some cases", listed[2]
            else:
                head, detail = (f"{head} when {trigger}", None) if trigger else (head, f"case `{case}`")
            details, pairs = found[head]
            details[detail] = pairs[result.pair.label] = None
    for head, (details, pairs) in found.items():
        said = "; ".join(filter(None, details))
        yield f"{head}{said and ': '}{said}.", "all wires" if len(pairs) == len(results) > 1 else ", ".join(pairs)


def _findings(results):
    """HTML, which Markdown takes as it is."""
    for name, each in results.items():
        if lines := [f"<li>{_inline(text)} <i>({escape(where)})</i></li>\n" for text, where in _named(each)]:
            yield f"<details><summary>{escape(SUBJECTS[name].title)}</summary><ul>\n{''.join(lines)}</ul></details>\n"


def _inline(text):
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(text, quote=False))


def _rows(results):
    for name, each in results.items():
        for result in each:
            yield name, result, [SUBJECTS[name].title if result is each[0] else "", result.pair.label, *result.cells()]


def update_manual(path, results):
    rows = [_HEADS, ["---"] * len(_HEADS), *(cells for *_, cells in _rows(results))]
    table = "".join(f"| {' | '.join(cells)} |\n" for cells in rows)
    text = path.read_text()
    made = f"\n{table}\n## The confirmed findings\n\n{''.join(_findings(results))}\n"
    path.write_text(f"{text.partition(START)[0]}{START}{made}{END}{text.partition(END)[2]}")


def as_html(results):
    rows = ["".join(f"<th>{head}" for head in _HEADS)]
    for name, result, cells in _rows(results):
        title, label, *rest = map(escape, cells)
        link = f'<a href="runs/{name}/{result.pair.name}/report.html">{label}</a>'
        rows.append("".join(f"<td>{cell}" for cell in (title, link, *rest)))
    table = "".join(f"<tr>{row}\n" for row in rows)
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>ocx scoreboard</title><style>{_STYLE}</style>
<h1>Scoreboard</h1>
<p>Each count is of findings. <b>Harmful</b> ones fail a required case, and were confirmed without ocx. Those that were
<b>not confirmed</b> are not named here. <b>Recommended</b> ones are harmful in cases that set no verdict.
<b>House style</b> differs only from ocx's own contract. Each row links to its full report.
<table>
{table}</table>
<h2>The confirmed findings</h2>
{"".join(_findings(results))}</html>
"""
