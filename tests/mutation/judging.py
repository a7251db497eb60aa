"""The suite as the only test of a mutant.

A wire's cases are loaded once, and run once under coverage. Each mutant then gets a forked process, which runs only
the cases that reach its lines and stops at the first that fails.
"""

import asyncio
import gc
import multiprocessing
import os
import resource
import sys
import tempfile
from collections import defaultdict
from dataclasses import replace
from functools import partial
from importlib import import_module
from importlib.machinery import SourceFileLoader
from pathlib import Path
from unittest import mock

import msgspec
from coverage import Coverage
from mutants import paths_of

from ocx.harness.subjects import features
from ocx.harness.subjects.reference import ReferenceSubject
from ocx.harness.suite import properties
from ocx.harness.suite.batch import Batch, Settings
from ocx.harness.suite.cases import cases_of
from ocx.harness.suite.rules_page import all_rules
from ocx.harness.suite.samples import Samples
from ocx.harness.suite.snapshots import Baseline
from ocx.harness.wires import wire_for

SNAPSHOTS = Path(__file__).parents[2] / "conformance" / "__snapshots__"
# These rules judge the turn loop, the config or the process, and most of them wait.
LEFT_OUT = ("deadline.", "cancel.", "config.", "registration.", "hello.", "gateway.", "process.")
FATES = {
    "killed": "killed by a case that any adapter can run",
    "presets": "killed only by a case that needs the feature `presets`",
    "snapshot": "not killed, though a snapshot changed",
    "survived": "not killed",
    "unreached": "not reached by any case",
}
CPU_SECONDS = 20
MEMORY_BYTES = 4 << 30


class Judge:
    def __init__(self, wire):
        self._package = f"ocx.adapters.{wire.replace('-', '_')}"
        import_module(f"{self._package}.adapter")  # For what it imports, which each fork then has already.
        self._groups = _groups(wire)
        self._baseline = Baseline(SNAPSHOTS, updating=False, complete=False)
        gc.freeze()
        self._reach = _in_a_fork(self._trace, paths_of(wire))
        if not isinstance(self._reach, dict):
            sys.exit(f"{wire} fails with no mutant: {self._reach}")

    def fate(self, mutant):
        """One of `FATES`, and the case that failed."""
        contexts = {context for line in mutant.lines() for context in self._reach[mutant.path].get(line, ())}
        reached = range(len(self._groups)) if "import" in contexts else sorted(map(int, contexts))
        if not reached:
            return "unreached", ""
        return _in_a_fork(self._try, mutant, reached) or ("killed", "it used up its CPU time")

    def _trace(self, answer, paths):
        coverage = Coverage(data_file=None, include=list(map(str, paths)), config_file=False)
        coverage.start()
        coverage.switch_context("import")
        self._import_again()
        for index, cases in enumerate(self._groups):
            coverage.switch_context(str(index))
            self._run(cases, lambda result: answer(result.id))
        coverage.stop()
        answer({path: coverage.get_data().contexts_by_lineno(str(path)) for path in paths})

    def _try(self, answer, mutant, reached):
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
        code, get_code, changed = compile(mutant.source(), mutant.path, "exec"), SourceFileLoader.get_code, []

        def mutated(loader, name):
            return code if Path(loader.path) == mutant.path else get_code(loader, name)

        def failed(fate, result):
            if result.rule.startswith("snapshot."):
                changed.append(result.id)
            else:
                answer((fate, result.id))

        try:
            with mock.patch.object(SourceFileLoader, "get_code", mutated):
                self._import_again()
        except Exception as error:
            answer(("killed", f"it cannot be imported: {error!r}"))
        groups = [self._groups[index] for index in reached]
        ours = [cases for cases in groups if "presets" in features.needed_by(cases[0].cassette)]
        common = [cases for cases in groups if cases not in ours]
        # Most mutants die in their first case, so a few cases from all over the list go first.
        first = common[:: len(common) // 4 + 1]
        rest = [cases for cases in common if cases not in first]
        for fate, batch in (("killed", first), ("killed", rest), ("presets", ours)):
            self._run([case for cases in batch for case in cases], partial(failed, fate))
        answer(("snapshot", changed[0]) if changed else ("survived", ""))

    def _import_again(self):
        for name in [name for name in sys.modules if f"{name}.".startswith(f"{self._package}.")]:
            del sys.modules[name]
        import_module(f"{self._package}.adapter")

    def _run(self, cases, on_failure):
        async def run():
            settings = Settings(baseline=self._baseline, on_result=lambda it: it.outcome == "failed" and on_failure(it))
            batch = Batch(ReferenceSubject(), cases, settings)
            await asyncio.gather(batch.finished, *batch.verdicts.values())

        if cases:
            asyncio.run(run())


def _groups(wire):
    """The cases on the wire's default transport, grouped by cassette, since those share a trial. Short ones lead."""
    samples, offered = Samples(wire_for(wire)), features.offered_by(ReferenceSubject().hello)
    groups = defaultdict(list)
    for rule in (rule for rule in all_rules() if not rule.id.startswith(LEFT_OUT)):
        for case in (case for case in cases_of(rule, samples) if not case.variant):
            strategy = rule.examples and rule.examples(samples, offered)
            # Each example becomes a case of its own, so that nothing is drawn or shrunk again.
            cassettes = [case.cassette] if strategy is None else properties.draw(strategy, rule.max_examples, 0)
            for cassette in filter(None, cassettes):
                groups[msgspec.json.encode(cassette)].append(replace(case, cassette=cassette))
    return [groups[key] for key in sorted(groups, key=len)]


def _in_a_fork(work, *arguments):
    """What `work` passes to its first argument, which ends the fork at once. None if a signal ends it first."""
    ours, theirs = multiprocessing.Pipe(duplex=False)

    def answer(value):
        theirs.send(value)
        os._exit(0)

    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, OCX_CONFIG_DIR=folder):
        process = multiprocessing.get_context("fork").Process(target=work, args=(answer, *arguments))
        process.start()
        theirs.close()
        try:
            return ours.recv()
        except EOFError:
            process.join()
            if process.exitcode >= 0:
                sys.exit("The runner itself has failed, which says nothing about the mutant.")
            return None
        finally:
            process.join()
