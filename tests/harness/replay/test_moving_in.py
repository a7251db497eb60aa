"""From vcrpy's files to a passing test."""

import errno
import gzip
import io
import json
import os
from urllib.request import urlopen

import httpx
import pytest
import yaml

from ocx.harness.cassette import storage
from ocx.harness.cassette.model import WireRequest
from ocx.harness.replay.matching.matcher import ExchangeMatcher, Miss
from ocx.harness.replay.session import use_cassette
from ocx.harness.tools.interop import imported
from ocx.harness.tools.interop.export import as_vcrpy
from ocx.harness.tools.interop.in_place import convert_in_place

URL = "https://api.one.test/v1/chat"


def interaction(uri=URL, body='{"a": 1}', headers=None):
    request = {"method": "POST", "uri": uri, "body": body, "headers": headers or {}}
    return {"request": request, "response": {"status": {"code": 200}, "headers": {}, "body": {"string": "Hi"}}}


def vcrpy(*interactions, dump=yaml.dump):
    return dump({"interactions": list(interactions), "version": 1})


def written(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def har(*urls):
    entries = [{"request": {"method": "GET", "url": url}, "response": {"status": 200}} for url in urls]
    return json.dumps({"log": {"entries": entries}})


SUITE = f"""
import pytest, urllib.request

@pytest.mark.ocx
class TestChat:
    @pytest.mark.parametrize("model", ["a/b", "c:d e", "f"])
    def test_it(self, model):
        assert urllib.request.urlopen("{URL}", model.encode()).read()
"""


def test_a_suite_passes_after_the_import_and_after_recording_afresh(run_ocx, project, internet, tmp_path):
    names = {"a/b": "TestChat.test_it[a/b].yaml", "c:d e": "test_app/TestChat.test_it[c-d e].yaml"}
    written(tmp_path / "cassettes", {name: vcrpy(interaction(body=model)) for model, name in names.items()})
    written(
        tmp_path / "cassettes", {"test_app/TestChat.test_it[f].json": vcrpy(interaction(body="f"), dump=json.dumps)}
    )
    assert run_ocx("import", "cassettes", "--in-place").returncode == 0
    assert (project(SUITE).summary, internet.bodies) == ("3 passed", [])
    assert project(SUITE, "--ocx-record=all").summary == "3 passed"
    assert (project(SUITE.replace(".read()", ".read() != b'Hi'")).summary, len(internet.bodies)) == ("3 passed", 3)


def test_only_what_is_converted_whole_is_replaced_and_a_second_run_changes_nothing(run_ocx, tmp_path):
    good = vcrpy(interaction())
    split = {"requests": [interaction()["request"]], "responses": [interaction()["response"]]}
    converted = {"a.yaml": good, "b.yml": good, "c": good, "d.yaml.gz": gzip.compress(yaml.dump(split).encode())}
    converted |= {"empty.yaml": vcrpy(), "twin.yaml": good}
    failed = {"cut.yaml": good[:-70] + '"', "half.yaml": vcrpy(interaction(), {"request": {}})}
    failed |= {"twin.json": vcrpy(interaction(body="other"), dump=json.dumps)}
    others = {"data.json": "[1]", "chart.yaml": "{{ .Values }}: [", "drugs.yaml": "name: a\ninteractions: []"}
    others |= {"pact.json": '{"consumer": {}, "interactions": [{"request": {"path": "/"}}]}', "notes.txt": good}
    partial = {"part.har": har(URL, "wss://one.test"), "part2.yaml": vcrpy(interaction(body=range(1)))}
    written(folder := tmp_path / "cassettes", converted | failed | others | partial)
    done = run_ocx("import", folder, "--in-place")
    assert done.stdout.endswith("8. Already converted: 0. Not cassettes: 4. Failed and left as they were: 3.\n")
    assert (done.returncode, [name for name in failed if name not in done.stderr]) == (2, [])
    after = contents(folder)
    kept = failed | others | {"part.har": partial["part.har"], "part2.yaml.orig": partial["part2.yaml"]}
    assert {name: after[name].decode() for name in kept} == kept
    made = {name: len(storage.load(folder / name).exchanges) for name in after.keys() - kept.keys()}
    assert made == {f"{stem}.yaml": int(stem != "empty") for stem in (*"abcd", "empty", "twin", "part", "part2")}
    assert "Converted: 0." in run_ocx("import", folder, "--in-place").stdout
    assert contents(folder) == after


@pytest.mark.parametrize("name", ["a.yaml", "a.yml"])
def test_a_full_disk_loses_no_original(tmp_path, monkeypatch, name):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    written(tmp_path, files := {name: vcrpy(interaction()).encode()})
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        convert_in_place(tmp_path / name)
    assert contents(tmp_path) == files


def test_the_command_says_what_to_do_when_it_cannot_help(run_ocx, tmp_path):
    assert "--out FOLDER or --in-place" in run_ocx("import", ".").stderr
    assert "no cassette was found" in run_ocx("import", ".", "--in-place").stderr
    written(tmp_path, {"tapes/a.yaml": vcrpy(interaction())})
    assert "does not look in tapes" in run_ocx("import", "tapes", "--in-place").stdout


FORM = {"Content-Type": ["application/x-www-form-urlencoded"]}


@pytest.mark.parametrize(
    ("stored", "url", "sent", "expected"),
    [
        (interaction(), URL, {"json": {"a": 1, "api_key": "removed"}}, True),
        (interaction(), URL.replace("one", "two"), {"json": {"a": 1}}, False),
        (interaction(URL.replace("test", "TEST:443")), f"{URL}?key=dummy", {"json": {"a": 1}}, True),
        (interaction(f"{URL}?account=SCRUBBED_ID&b=<NAME>"), f"{URL}?account=1&b=2", {"json": {"a": 1}}, True),
        (interaction(body='{"a": 1, "user": "[FILTERED]"}'), URL, {"json": {"a": 1, "user": "me"}}, True),
        (interaction(body='{"model": "dummy"}'), URL, {"json": {"model": "other"}}, False),
        (interaction(body="a=1&password=XXX", headers=FORM), URL, {"data": {"password": "p", "a": 1}}, True),
        (interaction(body={"a": "1"}, headers=FORM), URL, {"data": {"a": 1}}, True),
        (interaction(body=None), URL, {"json": {"a": 1}}, True),
        (interaction("**REDACTED**"), f"{URL}?b=1", {"json": {"a": 1}}, True),
        (interaction("**REDACTED**"), URL, {"json": {"a": 2}}, False),
        *(
            (interaction(body=body), URL, {"content": content}, content == b"ab")
            for body in (io.BytesIO(b"ab"), bytearray(b"ab"), iter([b"a", b"b"]))
            for content in (b"ab", b"ac")
        ),
    ],
)
def test_what_vcrpys_filters_and_stubs_leave_behind(tmp_path, stored, url, sent, expected):
    written(tmp_path, {"a.yaml": vcrpy(stored)})
    made = httpx.Request("POST", url, **sent)
    request = WireRequest(
        "POST", made.url.raw_path.decode(), dict(made.headers), None, made.read(), f"https://{made.url.host}"
    )
    matcher = ExchangeMatcher([("a", imported(tmp_path / "a.yaml"))], repeats=False)
    try:
        assert (matcher.find(request).response.body, expected) == (b"Hi", True)
    except Miss:
        assert not expected


def test_a_response_whose_headers_were_all_replaced_is_told_by_its_body(tmp_path):
    stored = interaction()
    stored["response"]["headers"] = dict.fromkeys(("Content-Type", "Content-Encoding"), "**REDACTED**")
    stored["response"]["body"]["string"] = gzip.compress(b"data: 1\n\ndata: 2\n\n")
    written(tmp_path, {"a.yaml": vcrpy(stored)})
    assert imported(tmp_path / "a.yaml").response.frame_ends() == [9, 18]


def test_a_client_gets_each_cookie_and_the_compression_that_vcrpy_gave_it(tmp_path):
    stored, cookies = interaction(), ["a=1; Expires=Wed, 01 Jan 2098 00:00:00 GMT", "b=2; Path=/"]
    stored["response"]["headers"] = {"Set-Cookie": cookies, "Content-Encoding": ["gzip"]}
    stored["response"]["body"]["string"] = gzip.compress(b"Hi")
    written(tmp_path, {"a.yaml": vcrpy(stored)})
    convert_in_place(tmp_path / "a.yaml")
    with use_cassette(tmp_path / "a.yaml") as served, urlopen(f"{served.url}/v1/chat", b'{"a": 1}') as response:
        assert [cookie[:2] for cookie in response.headers.get_all("set-cookie")] == ["a=", "b="]
        assert gzip.decompress(response.read()) == b"Hi"


def test_an_export_keeps_each_requests_origin(tmp_path):
    urls = ["http://one.test:8080/a", "https://two.test/b"]
    written(tmp_path, {"a.yaml": vcrpy(*map(interaction, urls))})
    exported = yaml.safe_load(as_vcrpy(imported(tmp_path / "a.yaml")))
    assert [each["request"]["uri"] for each in exported["interactions"]] == urls
