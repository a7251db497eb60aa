"""Changes real answers at random, and holds the verdict of `ocx diff --breaking-only` against the vendors' SDKs.

`OCX_CORPUS=DIR python -m tests.harness.tools.drift_property --changes 1000 --seed 1` prints the counts. The old set is
the one unchanged answer. A change is made in one event, or in every event that has the same place.
"""

import argparse
import json
import logging
import os
import random
import re
from collections import Counter, defaultdict
from copy import deepcopy
from pathlib import Path

from ocx.harness.cassette.model import Exchange, WireRequest, WireResponse
from ocx.harness.tools.drift import compare
from ocx.harness.tools.drift.recorded import Recorded

from .sdk_results import RAISED, READERS, results

# The keys inside these are the model's, or the caller's.
WRITTEN = ("args", "arguments", "input", "parameters", "schema", "metadata")
# Whatever a program does with a valid answer, it must also do with one that lacks these: another run may.
OPTIONAL_TEXT = re.compile(
    r"(message\.(content|reasoning|reasoning_content|thinking)|parts\.\*\.(thought|thoughtSignature))$"
    r"|^:\.message\.tool_calls$"  # Ollama's finish reason is the same with and without calls.
)


def load(folder, wire):
    cases = [json.loads(line) for line in Path(folder, f"{wire}.jsonl").read_text().splitlines()]
    return [case for case in cases if case["kind"] == "generate"]


def exchange_of(case, body=None):
    asked, answer = case["request"], case["response"]
    sent = b"" if asked["body"] is None else json.dumps(asked["body"]).encode()
    request = WireRequest(asked["method"], asked["path"], body=sent)
    body = answer["body"].encode() if body is None else body
    response = WireResponse(status=answer["status"], headers=answer["headers"], body=body)
    return Recorded(case["id"], Exchange(request=request, response=response))


def breaking(old, new):
    return [change for change in compare(old, new).changes if change.breaking]


class Answer:
    """A real answer as a list of `[event name, data]`, read and written without ocx."""

    def __init__(self, case):
        self.case, body = case, case["response"]["body"]
        self.is_sse = bool(re.match(r"\s*(data:|event:|:)", body))
        self.is_stream = self.is_sse or (case["stream"] and case["wire"] == "ollama-native")
        self.content_type = "text/event-stream" if self.is_sse else "application/json"
        if self.is_sse:
            blocks = [
                dict(re.findall(r"(?m)^(event|data): ?(.*?)\r?$", block)) for block in re.split(r"\r?\n\r?\n", body)
            ]
            pairs = [(block.get("event"), block["data"]) for block in blocks if block.get("data")]
        else:
            pairs = [(None, line) for line in (body.splitlines() if self.is_stream else [body]) if line.strip()]
        self.events = [[name, data if data == "[DONE]" else json.loads(data)] for name, data in pairs]

    def body(self, events):
        texts = [(name, data if data == "[DONE]" else json.dumps(data)) for name, data in events]
        if not self.is_sse:
            return "".join(f"{text}\n" for _, text in texts).encode()
        return "".join((f"event: {name}\n" if name else "") + f"data: {text}\n\n" for name, text in texts).encode()

    def results(self, events):
        return results(self.case["wire"], self.body(events), self.content_type, stream=self.is_stream)

    def recorded(self, events):
        return [exchange_of(self.case, self.body(events))]


def kind_of(event):
    name, data = event
    return name or (data.get("type", "") if isinstance(data, dict) else data)


def fields(value, path, above=None):
    """Each field's path, its object, its key, and the object above that one."""
    if isinstance(value, list):
        for item in value:
            yield from fields(item, f"{path}.*", above)
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}", value, key, above
            if key not in WRITTEN:
                yield from fields(inner, f"{path}.{key}", value)


def retyped(value, rng):
    if isinstance(value, str):
        return rng.choice([7, {"value": value}, [value]])
    if isinstance(value, dict):
        return rng.choice([json.dumps(value), [value]])
    return rng.choice([json.dumps(value), {"value": value}])


def change_field(events, rng):
    places = defaultdict(list)
    for event in events:
        for path, *found in fields(event[1], f"{kind_of(event)}:"):
            places[path].append(found)
    path = rng.choice(sorted(places))
    chosen = places[path] if rng.random() < 0.5 else [rng.choice(places[path])]
    action, seed = rng.choice(["remove", "null", "retype", "rename", "move"]), rng.random()
    for holder, key, above in chosen:
        same = random.Random(seed)
        if action in ("null", "retype"):
            holder[key] = None if action == "null" or holder[key] is None else retyped(holder[key], same)
            continue
        value = holder.pop(key)
        if action == "rename":
            holder[same.choice([f"{key}_v2", f"new_{key}", key.upper(), "payload"])] = value
        elif action == "move":
            inner = [each for name, each in holder.items() if isinstance(each, dict) and name not in WRITTEN]
            homes = [each for each in (above, *inner) if each is not None and key not in each]
            (same.choice(homes) if homes and same.random() < 0.7 else holder.setdefault("details", {}))[key] = value
    return f"{action} field", path, len(chosen) == len(places[path])


def change_event(events, rng):
    kind = rng.choice(sorted({kind_of(event) for event in events}))
    alike = [event for event in events if kind_of(event) == kind]
    chosen = alike if kind and rng.random() < 0.5 else [rng.choice(alike)]
    action = rng.choice(["remove", "move", "rename"] if kind not in ("", "[DONE]") else ["remove", "move"])
    if action == "rename":
        name = rng.choice([f"{kind}_v2", f"new.{kind}", "chunk"])
        for event in chosen:
            event[0], event[1]["type"] = event[0] and name, name
    else:
        events[:] = [event for event in events if not any(event is each for each in chosen)]
        if action == "move":
            at = rng.randrange(len(events) + 1)
            events[at:at] = chosen
    is_end = not kind and re.search(
        r'"(finish_reason|finishReason|done_reason)": "|"choices": \[\]', json.dumps(chosen)
    )
    return f"{action} event", "a last chunk" if is_end else kind, len(chosen) == len(alike)


def usable(cases):
    """The answers that succeeded, and that some way of the SDK's reads."""
    cases = [case for case in cases if case["response"]["status"] == 200 and case["expect"]]
    return [case for case in cases if case["expect"]["terminal"] == "done" and case["response"]["body"][0] != "["]


def trials(cases, count, seed):
    """For each change: what it was, whether the SDK then raised or differed, and whether the diff is breaking."""
    rng, cases, read = random.Random(seed), usable(cases), {}
    while count:
        case = rng.choice(cases)
        if case["id"] not in read:
            answer = Answer(case)
            read[case["id"]] = answer, answer.results(answer.events)
            is_read = any(result != RAISED for _, results in read.values() for result in results)
            assert is_read or len(read) < min(20, len(cases)), "The SDK reads none of the unchanged answers."
        answer, before = read[case["id"]]
        events = deepcopy(answer.events)
        try:
            what = (change_event if answer.is_stream and rng.random() < 0.25 else change_field)(events, rng)
        except TypeError:
            continue  # `details` is taken.
        if events == answer.events or set(map(repr, before)) == {repr(RAISED)}:
            continue
        count -= 1
        pairs = [(old, new) for old, new in zip(before, answer.results(events), strict=True) if old != RAISED]
        sdk = RAISED if any(new == RAISED for _, new in pairs) else "differed" if any(a != b for a, b in pairs) else ""
        drift = compare(answer.recorded(answer.events), answer.recorded(events))
        yield case, what, sdk, any(change.breaking for change in drift.changes)


def could_be_the_model(what, sdk):
    """Whether the changed answer is one that the same provider could send, had the model written something else."""
    action, place, _ = what
    if sdk == RAISED:
        return False
    if action in ("remove event", "move event"):
        return place in ("", "content_block_delta") or place.endswith(".delta")
    return action in ("remove field", "null field") and bool(OPTIONAL_TEXT.search(place))


def halves(cases, seed):
    """Each provider's answers, split in two at random."""
    rng, groups = random.Random(seed), defaultdict(list)
    for case in usable(cases):
        groups[case["host"], case["source"]["repo"], (case["request"]["body"] or {}).get("model")].append(case)
    for group in groups.values():
        if len(group) > 1:
            rng.shuffle(group)
            yield group[: len(group) // 2], group[len(group) // 2 :]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--changes", type=int, default=1000, help="for each wire")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    logging.disable()
    for wire in READERS:
        cases, counts = load(os.environ["OCX_CORPUS"], wire), Counter()
        for case, what, sdk, is_breaking in trials(cases, options.changes, options.seed):
            counts.update(["changes", *[sdk] * bool(sdk)])
            if sdk:
                verdict = "caught" if is_breaking else "like the model" if could_be_the_model(what, sdk) else "missed"
                counts[verdict] += 1
                if verdict == "missed":
                    print(f"  {verdict}: {case['id']}: {what}, SDK {sdk}")
        for old, new in halves(cases, options.seed):
            found = breaking(list(map(exchange_of, old)), list(map(exchange_of, new)))
            counts.update(["splits", *["splits with an alarm"] * bool(found)])
            for change in found:
                print(f"  alarm: {change.exchange}: {change.kind} {change.where} {change.old} -> {change.new}")
        print(f"{wire}: {dict(counts)}", flush=True)


if __name__ == "__main__":
    main()
