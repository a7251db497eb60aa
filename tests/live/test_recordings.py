"""Every shipped recording, made again. `OCX_LIVE_OUT=cassettes` keeps the new ones in place of the old."""

import os
from pathlib import Path

import pytest

from ocx.harness.cassette import storage
from ocx.harness.cassette.storage import shipped
from ocx.harness.subjects.reference import ReferenceSubject
from ocx.harness.tools.record_live import record_case
from ocx.harness.trial.check_answer import result_violations
from ocx.harness.trial.run import run_trial
from ocx.harness.wires import wire_for

RECORDED = {
    name: cassette
    for name, cassette in storage.load_folder(shipped("cassettes")).items()
    if cassette.provenance.kind == "recorded"
}


@pytest.mark.parametrize("name", RECORDED)
async def test_a_new_recording_ends_as_the_old_one_did_and_replays(name, request, tmp_path):
    old = RECORDED[name]
    server = request.getfixturevalue("ollama" if old.provenance.source.startswith("Ollama") else "llama_cpp")
    key = "a-key-that-is-wrong" if old.expect.error == "UNAUTHORIZED" else server.key or "ollama"
    wire = wire_for(old.provider)
    new = await record_case(wire, old.steps, upstream=server.url, key=key, source=server.source, about=old.about)
    new.level, new.features = old.level, old.features
    assert new.expect.error == old.expect.error
    assert bool(new.expect.text or new.expect.calls) == bool(old.expect.text or old.expect.calls)

    path = Path(os.environ.get("OCX_LIVE_OUT") or tmp_path, f"{name}.yaml")
    storage.save(new, path)
    assert len(key) < 12 or key not in path.read_text()
    subject = ReferenceSubject()
    trial = await run_trial(subject, wire, storage.load(path))
    await subject.stop()
    assert list(result_violations(trial)) == []
