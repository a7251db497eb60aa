import json


def har(body):
    request = {"method": "GET", "url": "http://127.0.0.1:9/things"}
    response = {"status": 200, "content": {"mimeType": "application/json", "text": json.dumps(body)}}
    return json.dumps({"log": {"entries": [{"request": request, "response": response}]}})


def test_a_bad_file_loses_no_other_nothing_is_overwritten_and_drift_exits_with_1(run_ocx, tmp_path):
    for name, text in {"bad": "{", "a": har({"n": 1}), "b": har({"n": "1"})}.items():
        (tmp_path / f"{name}.har").write_text(text)
    done = run_ocx("import", "bad.har", "a.har", "b.har", "--out", "out")
    assert (done.returncode, "bad.har" in done.stderr) == (2, True)
    done = run_ocx("diff", "out/a.yaml", "out/b.yaml", "--format", "json")
    assert (done.returncode, json.loads(done.stdout)["changes"][0]["kind"]) == (1, "field retyped")
    (tmp_path / "out/a.yaml").write_text("mine")
    assert run_ocx("import", "a.har", "--out", "out").returncode == 2
    assert (tmp_path / "out/a.yaml").read_text() == "mine"
