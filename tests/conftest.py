import asyncio
import base64
import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import httpx
import pytest
from hypothesis import HealthCheck, settings

import ocx
from ocx.harness.subjects.drive_command import hello_of
from ocx.harness.subjects.reference import ReferenceSubject
from ocx.harness.suite.batch import Batch, Settings
from ocx.harness.suite.cases import cases_of
from ocx.harness.suite.properties import examples_by_seed_alone
from ocx.harness.suite.rules_page import all_rules
from ocx.harness.suite.samples import Samples
from ocx.harness.wires import PROVIDERS, wire_for

settings.register_profile(
    "ocx", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("ocx")


@pytest.fixture(scope="session", autouse=True)
def same_examples_on_every_run():
    with examples_by_seed_alone():
        yield


@pytest.fixture(autouse=True)
def private_config_dir(tmp_path_factory, monkeypatch, request):
    """No test reads or writes the user's own credentials and caches."""
    folder = tmp_path_factory.getbasetemp() / "config" / str(abs(hash(request.node.nodeid)))
    monkeypatch.setenv("OCX_CONFIG_DIR", str(folder))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")


@pytest.fixture(scope="session")
def corpus():
    """`corpus(name)` gives the cases of one file of third-party recordings."""
    folder = os.environ.get("OCX_CORPUS")
    if not folder:
        pytest.skip("OCX_CORPUS is not set")
    return lambda name: [json.loads(line) for line in Path(folder, f"{name}.jsonl").read_text().splitlines()]


@pytest.fixture(scope="session")
def capture(corpus):
    """`capture(name)` gives the bytes of a response that a third party captured from a live service."""
    return lambda name: Path(os.environ["OCX_CORPUS"], "captures", name).read_bytes()


@pytest.fixture(scope="session")
def answering():
    """`answering(config, response)` gives an adapter whose every request gets this corpus-shaped response."""

    def create(config, response):
        body = base64.b64decode(response["body_base64"]) if "body_base64" in response else response["body"].encode()

        def answer(request):
            return httpx.Response(response.get("status", 200), headers=response.get("headers"), content=body)

        client = httpx.AsyncClient(transport=httpx.MockTransport(answer))
        return ocx.create({"baseUrl": "http://127.0.0.1:9/v1", "apiKey": "test-key", **config}, client=client)

    return create


@pytest.fixture(scope="session")
def judge():
    """`judge(wire, *selections, adapter=...)` runs cases of the suite in this process, and gives their results.

    A selection is a rule's id, the start of some, or `rule/name`. With none, every case runs.
    """
    rules, samples_of = all_rules(), cache(lambda wire: Samples(wire_for(wire)))
    cases_for = cache(lambda wire, rule: list(cases_of(rule, samples_of(wire))))

    def selected(wire, selection):
        start, _, name = selection.partition("/")
        cases = (case for rule in rules if rule.id.startswith(start) for case in cases_for(wire, rule))
        return [case for case in cases if name in ("", case.name)] or pytest.fail(f"{wire} has no case {selection}")

    async def results(subject, cases, settings):
        batch = Batch(subject, cases, settings)
        try:
            return [(await verdict).result for verdict in batch.verdicts.values()]
        finally:
            await batch.finished

    def run(wire, *selections, adapter=None, subject=None, **settings):
        if adapter:
            subject = ReferenceSubject(hello_of(adapter.__name__, adapter, (), PROVIDERS), adapter)
        cases = [case for selection in selections or [""] for case in selected(wire, selection)]
        return asyncio.run(results(subject or ReferenceSubject(), cases, Settings(**settings)))

    return run


@pytest.fixture
def run_ocx(tmp_path):
    """Runs the command in an empty folder, as a user would."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "ocx", *map(str, arguments)]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300, **options)

    return run


@pytest.fixture
def certify(run_ocx, tmp_path):
    """The finished process, with its JSON report as `.report`, each case's outcome as `.outcomes`, and `.harms`."""

    def run(*arguments):
        done = run_ocx("certify", "--report", "r.json", *arguments)
        done.report = json.loads((tmp_path / "r.json").read_text())
        done.outcomes = {case["id"]: case["outcome"] for case in done.report["cases"]}
        done.harms = {case["id"]: case["harm"] for case in done.report["cases"] if "harm" in case}
        return done

    return run
