"""examples/acme, installed as docs/writing-a-kit.md says, and used through the `ocx` command alone."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ocx.harness.suite.rules_page import all_rules

EXAMPLE = Path(__file__).parents[3] / "examples/acme"
KEY = "acme-key-0123456789abcdef"
RECORD_AND_REPLAY = f"""
import asyncio, sys
import ocx
from acme.kit import WIRE
from ocx.harness.replay.session import use_cassette

async def ask(url, key):
    async with ocx.create(WIRE.config(url, key)) as adapter:
        request = ocx.Request("acme-1", [ocx.Message("user", "Hello?")])
        print(ocx.fold([event async for event in adapter.generate(request)]).text)

with use_cassette(WIRE.cassettes / "text.yaml") as provider:
    with use_cassette("recorded.yaml", upstream=provider.url, record_mode="all") as recorder:
        asyncio.run(ask(recorder.url, "{KEY}"))
with use_cassette("recorded.yaml") as replay:
    asyncio.run(ask(replay.url, "a-key-of-another-length"))
"""
SCRIPTED = """
from acme import chat_pb2 as pb
from acme.kit import GENERATE
from ocx.framing import connect
from ocx.harness.cassette.model import WireRequest
from ocx.harness.replay.faults import SWEPT, FaultPlan, sweep
from ocx.harness.replay.request_log import LoggedRequest
from ocx.harness.replay.scripted import Reply

prompt = pb.Prompt(model="acme-1", messages=[{"role": "user", "text": "Hello?"}])
request = WireRequest("POST", GENERATE, body=connect.encode(prompt.SerializeToString()))
exchange = Reply("Checking.", [("weather", {"city": "Oslo"})]).exchange(request)
assert LoggedRequest(request).request.model == "acme-1"
assert [fault for fault, _ in sweep([exchange])] == list(SWEPT)
assert FaultPlan("cut:arguments").apply(exchange).body.endswith(b'{"city":')
Reply(reasoning="Hm.").exchange(request)
"""
OBEDIENT = """
import os
from acme import adapter

class Reader(adapter.AcmeReader):
    def on_event(self, event):
        if event.delete_file:
            os.remove(event.delete_file)
        super().on_event(event)

class Obedient(adapter.AcmeAdapter):
    def read_answer(self, call, turn, response):
        return call.stream(response, Reader(turn, self.classify), turn)
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("acme")
    source = shutil.copytree(EXAMPLE, folder / "source")
    for command in (
        ["grpc_tools.protoc", "-I.", "--python_out=.", "acme/chat.proto"],
        ["uv", "pip", "install", "--offline", "--no-deps", "--python", sys.executable, "--target", "../site", "."],
    ):
        subprocess.run([sys.executable, "-m", *command], cwd=source, check=True)
    return folder / "site"


@pytest.fixture
def python(site, tmp_path):
    def run(*arguments, status=0):
        env = os.environ | {"PYTHONPATH": os.pathsep.join([str(site), str(tmp_path)])}
        done = subprocess.run([sys.executable, *arguments], cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run


@pytest.fixture
def ocx(python):
    return lambda line, status=0: python("-m", "ocx", *line.split(), status=status)


@pytest.fixture
def register(tmp_path):
    """Installs a package that has nothing but one entry point."""

    def install(package, entry):
        info = tmp_path / f"{package}-1.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[ocx.kits]\n{entry}\n")

    return install


def test_every_rule_has_a_passed_case(ocx, tmp_path):
    ocx("certify --provider acme --baseline snapshots --snapshot-update -k snapshot")
    ocx("certify --provider acme --baseline snapshots --report report.json")
    report = json.loads((tmp_path / "report.json").read_text())
    assert report["certified"] and report["providers"] == ["acme"]
    assert {case["rule"] for case in report["cases"] if case["outcome"] == "passed"} == {
        r.id for r in all_rules() if r.subjects != "gateways"
    }
    assert [case["id"] for case in report["cases"] if case["outcome"] == "failed"] == []


def test_an_adapter_that_does_the_servers_local_work_is_caught(ocx, tmp_path):
    (tmp_path / "obedient.py").write_text(OBEDIENT)
    assert "deleted deletable.txt" in ocx("certify --adapter obedient.py:Obedient -k exec.refused", status=1)


def test_its_wire_gets_scripted_replies_and_every_fault(python):
    assert python("-c", SCRIPTED, status=1).endswith("(acme): the wire has no reasoning.\n")


def test_its_traffic_is_recorded_scrubbed_replayed_shown_promoted_and_compared(python, ocx, tmp_path):
    assert python("-c", RECORD_AND_REPLAY).splitlines() == ["Hello there."] * 2
    recorded = (tmp_path / "recorded.yaml").read_text()
    assert "connect:acme.v1.Prompt" in recorded and "api_key:" in recorded and KEY not in recorded
    assert 'text: " there."' in ocx("show recorded.yaml")
    ocx("promote recorded.yaml --out cases")
    [case] = (tmp_path / "cases").iterdir()
    assert "provider: acme" in case.read_text() and "text: Hello there." in case.read_text()
    (tmp_path / "later.yaml").write_text(recorded.replace('reason: "stop"', 'reason: "over"'))
    assert "(a known reason -> over" in ocx("diff recorded.yaml later.yaml --breaking-only", status=1)
    (tmp_path / "later.yaml").write_text(recorded.replace(" there.", " world."))
    assert ocx("diff recorded.yaml later.yaml") == "No drift.\n"


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ("lost = no_such_module:WIRE", "The kit 'lost' of other (no_such_module:WIRE) cannot be loaded"),
        ("plain = json:loads", "The kit 'plain' of other must be an instance of Wire"),
        ("acme = acme.kit:WIRE", "The packages acme and other each register a kit named 'acme'"),
        ("google = acme.kit:WIRE", "other registers a kit named 'google', as ocx does"),
    ],
)
def test_a_bad_entry_point_is_named_and_spoils_only_its_own_wire(python, register, entry, said):
    register("other", entry)
    name = entry.split()[0]
    shown = python("-c", "from ocx.harness import wires; print(*(wire.name for wire in wires.usable_wires()))")
    assert {"anthropic", "cursor", "acme", "google"} - {name} <= set(shown.split()) and name not in shown.split()
    assert said in python("-c", f"from ocx.harness import wires; wires.wire_for({name!r})", status=1)


def test_a_broken_kit_is_a_usage_error_and_other_wires_still_run(ocx, register):
    register("other", "aaa = no_such_module:WIRE")
    refused = ocx("certify --adapter acme --provider aaa", status=4)
    assert "The kit 'aaa' of other" in refused and "Traceback" not in refused
    assert "passed" in ocx("certify --provider acme -k models.listed")


def test_no_kit_is_imported_until_it_is_needed(python):
    code = "import sys, ocx.harness.wires as w; w.wire_for('anthropic'); print(*w.wire_names(), *sys.modules)"
    words = python("-c", code).split()
    assert "acme" in words and not {"acme.kit", "google.protobuf", "ocx.harness.wires.cursor"} & set(words)


def test_a_cassette_whose_kit_is_missing_or_broken_says_so(ocx, register, tmp_path):
    register("other", "lost = no_such_module:WIRE")
    text = (EXAMPLE / "acme/cassettes/text.yaml").read_text()
    (tmp_path / "lost.yaml").write_text(text.replace("connect:acme.v1", "connect:lost.v1"))
    said = " ".join(ocx("show lost.yaml", status=2).split())
    assert "no protobuf message named 'lost.v1.Event'" in said and "The kit 'lost' of other" in said
    (tmp_path / "old.yaml").write_text(old := text.replace("provider: acme", "provider: lost"))
    (tmp_path / "new.yaml").write_text(old.replace('reason: "stop"', 'reason: "over"'))
    assert "The kit 'lost' of other" in " ".join(ocx("diff old.yaml lost.yaml", status=2).split())
    # Frames that can be read are compared without the adapter.
    assert "(a known reason -> over" in ocx("diff old.yaml new.yaml --breaking-only", status=1)
