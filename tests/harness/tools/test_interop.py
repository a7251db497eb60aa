import gzip
import json
import os
from pathlib import Path

import httpx
import pytest
import yaml

from ocx.harness.cassette.storage import CassetteError
from ocx.harness.tools.interop import imported
from ocx.harness.tools.interop.export import as_vcrpy
from ocx.harness.tools.show import timeline

KEY = "sk-a-made-up-secret-key"
URL = "http://127.0.0.1:9/v1/chat/completions"


def written(folder, body, **headers):
    request = {"method": "POST", "uri": URL, "body": "{}", "headers": {"Authorization": [f"Bearer {KEY}"]}}
    response = {"status": {"code": 200}, "headers": headers, "body": {"string": body}}
    (folder / "a.yaml").write_text(yaml.safe_dump({"interactions": [{"request": request, "response": response}]}))
    return folder / "a.yaml"


@pytest.mark.parametrize("pack", [gzip.compress, bytes.decode])
def test_a_body_is_unpacked_if_need_be_and_scrubbed(tmp_path, pack):
    cassette = imported(written(tmp_path, pack(f"echo {KEY}".encode()), **{"Content-Encoding": ["gzip"]}))
    assert cassette.response.body.startswith(b"echo REDACTED")
    assert KEY not in repr(cassette)


@pytest.mark.parametrize("text", ["", "[1", "interactions: [{}]", "!!python/object/apply:os.getcwd []", "log: 3"])
def test_a_bad_file_is_named(tmp_path, text):
    (tmp_path / "bad.yaml").write_text(text)
    with pytest.raises(CassetteError, match=r"bad\.yaml"):
        imported(tmp_path / "bad.yaml")


@pytest.mark.parametrize("status", [".inf", "20000"])
def test_an_impossible_status_is_named(tmp_path, status):
    path = written(tmp_path, "")
    path.write_text(path.read_text().replace("200", status))
    with pytest.raises(CassetteError, match=r"interaction 1 .* is not an HTTP status"):
        imported(path)


def test_every_sample_of_other_recorders_is_read(corpus):
    samples = list(Path(os.environ["OCX_CORPUS"], "foreign").iterdir())
    assert samples
    for path in samples:
        exchange = imported(path).answer
        assert json.loads(exchange.request.body), path
        assert exchange.response.frame_ends() or json.loads(exchange.response.body), path


@pytest.mark.parametrize("body", ["data: wörld\r\n\r\n".encode(), b"\xff\x00"])
def test_vcrpy_replays_an_export(tmp_path, body):
    vcr = pytest.importorskip("vcr")
    (tmp_path / "out.yaml").write_text(as_vcrpy(imported(written(tmp_path, body))))
    with vcr.use_cassette(str(tmp_path / "out.yaml"), record_mode="none", match_on=["method", "uri", "body"]):
        assert httpx.post(URL, content=b"{}", trust_env=False).content == body


@pytest.mark.parametrize("ending", ["cut", "reset", "goaway", "stall", "abandoned"])
def test_half_an_answer_is_not_exported_as_a_success(tmp_path, ending):
    cassette = imported(written(tmp_path, 'data: {"choices": []}\n\n'))
    cassette.response.ending = ending
    with pytest.raises(ValueError, match=f"has the ending `{ending}`"):
        as_vcrpy(cassette)


def test_an_answer_whose_client_left_at_the_last_event_is_exported(tmp_path):
    cassette = imported(written(tmp_path, "data: [DONE]\n\n"))
    cassette.response.ending = "abandoned"
    assert "[DONE]" in as_vcrpy(cassette)


def test_the_timeline_has_each_frames_time_and_no_control_codes(tmp_path):
    cassette = imported(written(tmp_path, "data: a\n\ndata: \x1b[2J\n\n", **{"content-type": "text/event-stream"}))
    cassette.response.gaps_ms = [5, 7]
    assert "12.0 ms  data: \\x1b[2J" in timeline(cassette)
