import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from msgspec.structs import replace

from ocx.harness.cassette import storage
from ocx.harness.cassette.model import Cassette, Exchange, Expect, Provenance, Step, WireRequest, WireResponse
from ocx.harness.cassette.storage import shipped
from ocx.harness.record.file import Recording

SAMPLE = shipped("cassettes") / "openai-chat" / "recorded-ollama-text.yaml"
AWKWARD = st.text(st.sampled_from(" \t\n\r\x00\x85\xa0\u2028\ufeffé🙂a#:-'\"\\|."))


def holding(body):
    response = WireResponse(body=body, chunks=[1] * len(body), gaps_ms=[0.5] * len(body))
    exchange = Exchange(request=WireRequest("POST", "/", body=body), response=response)
    return Cassette(version=1, provenance=Provenance("authored"), exchanges=[exchange])


@given(st.binary() | (AWKWARD | st.text()).map(str.encode))
@example(b"a\n\n\n")
@example(b"a \n \n")
@example(b"a\n...\n---\n")
def test_any_bytes_survive(tmp_path, body):
    storage.save(holding(body), tmp_path / "c.yaml")
    assert storage.load(tmp_path / "c.yaml") == holding(body)


@given(st.lists(AWKWARD, min_size=2, max_size=3))
@example(["data: a\n\n", "a\n...\n", "b\nc"])
async def test_a_cassette_that_grew_an_exchange_at_a_time_loads_whole(tmp_path, texts):
    request = WireRequest("POST", "/")
    exchanges = [Exchange(request=request, response=WireResponse(body=text.encode())) for text in texts]
    steps = [Step(expect=Expect(text=texts[0]))]
    onto = Cassette(version=1, provenance=Provenance("authored"), steps=steps, exchanges=exchanges[:1])
    storage.save(onto, tmp_path / "c.yaml")
    recording = Recording(tmp_path / "c.yaml", "http://127.0.0.1:9", append=True)
    for exchange in exchanges[1:]:
        await recording.add(exchange)
    recording.close()
    assert storage.load(recording.path) == replace(onto, version=2, exchanges=exchanges)


def test_half_a_surrogate_pair_leaves_the_file_readable(tmp_path):
    storage.save(replace(holding(b"a"), about="cut \ud83d"), tmp_path / "c.yaml")
    assert storage.load(tmp_path / "c.yaml").about == "cut \ufffd"


def test_text_stays_text(tmp_path):
    storage.save(holding("data: grüß\n\n".encode()), tmp_path / "c.yaml")
    assert "\n      data: grüß\n" in (tmp_path / "c.yaml").read_text()


@pytest.mark.parametrize("resave", [lambda data: data.replace(b"\n", b"\r\n"), lambda data: b"\xef\xbb\xbf" + data])
def test_a_file_that_windows_saved_is_the_same_cassette(tmp_path, resave):
    (tmp_path / "c.yaml").write_bytes(resave(SAMPLE.read_bytes()))
    assert storage.load(tmp_path / "c.yaml") == storage.load(SAMPLE)


EDITS = [
    lambda data: re.sub(rb"[ \t]+\n", b"\n", data),
    lambda data: data.rstrip(),
    lambda data: data + b"\n",
    lambda data: data.replace(b"\t", b"    "),
]


def assert_survives_an_editor(path, copy):
    saved, cassette = path.read_bytes(), storage.load(path)
    for edited in {edit(saved) for edit in EDITS} - {saved}:
        copy.write_bytes(edited)
        assert storage.load(copy) == cassette, path


@given(AWKWARD | st.text(st.sampled_from("a \t\n")))
def test_an_editor_cannot_change_a_body_that_ends_the_file(tmp_path, text):
    exchange = Exchange(request=WireRequest("POST", "/"), response=WireResponse(body=text.encode()))
    storage.save(Cassette(version=1, provenance=Provenance("authored"), exchanges=[exchange]), tmp_path / "c.yaml")
    assert_survives_an_editor(tmp_path / "c.yaml", tmp_path / "edited.yaml")


BOMB = "a: &a [x, x, x]\n" + "".join(
    f"{b}: &{b} [{f'*{a},' * 9}]\n" for a, b in zip("abcdefgh", "bcdefghi", strict=True)
)


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda text: text.replace("version: 1", "version: 99"), "format 99; upgrade ocx"),
        (lambda text: text.replace("expect:", "expected:"), r"steps\[0\]`; did you mean `expect`"),
        (lambda text: text.replace("Paris", "Rome"), r"chunks add up to .*exchanges\[0\].response"),
        (lambda text: text.replace("steps:", "steps: ["), r"line \d+"),
        (lambda text: text.replace("\n  kind", "\n\tkind"), r"line \d+, column 1: .*not tabs"),
        (lambda text: "interactions: []", "not an ocx cassette"),
        (lambda text: "!!python/object/apply:os.getcwd []", "constructor"),
        (lambda text: BOMB, r"line \d+: aliases expand too far"),
        (lambda text: "[" * 100_000, "nesting"),
    ],
)
def test_a_damaged_file_is_refused_with_its_name_and_the_place(tmp_path, damage, said):
    (tmp_path / "c.yaml").write_text(damage(SAMPLE.read_text()))
    with pytest.raises(storage.CassetteError, match=rf"(?s)c\.yaml: .*{said}"):
        storage.load(tmp_path / "c.yaml")


WRITTEN = """version: 2
provenance: {kind: authored}
steps: [{expect: {calls: [{name: f, arguments: {}}]}}]
exchanges:
- request: {method: GET, path: /}
  response: {waits: [{at: 0, message: empty}]}
"""


@pytest.mark.parametrize(
    ("left_out", "said"),
    [
        ("version: 2\n", "lacks `version` at its top level; add `version: 2`"),
        ("provenance: {kind: authored}\n", "lacks `provenance` at its top level; add `provenance: {kind: authored}`"),
        ("version: 2\nprovenance: {kind: authored}\n", "lacks `version` and `provenance` at its top level"),
        ("kind: authored", "lacks the key `kind` - at `$.provenance`"),
        ("name: f, ", "lacks the key `name` - at `$.steps[0].expect.calls[0]`"),
        ("method: GET, ", "lacks the key `method` - at `$.exchanges[0].request`"),
        (", path: /", "lacks the key `path` - at `$.exchanges[0].request`"),
        ("request: {method: GET, path: /}", "lacks the key `request` - at `$.exchanges[0]`"),
        ("response: {waits: [{at: 0, message: empty}]}", "lacks the key `response` - at `$.exchanges[0]`"),
    ],
)
def test_a_file_that_lacks_a_key_is_told_which_and_where(tmp_path, left_out, said):
    (tmp_path / "c.yaml").write_text(WRITTEN.replace(left_out, ""))
    with pytest.raises(storage.CassetteError, match=re.escape(said)):
        storage.load(tmp_path / "c.yaml")


@pytest.mark.parametrize(
    "text", ["interactions: []\nversion: 1", "http_interactions: []", '{"log": {}}', "when: {}\n---\nwhen: {}"]
)
def test_another_tools_file_is_sent_to_import(tmp_path, text):
    (tmp_path / "c.yaml").write_text(text)
    with pytest.raises(storage.CassetteError, match="`ocx import`"):
        storage.load(tmp_path / "c.yaml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(("text", "said"), [(BOMB, "aliases"), ("a: &a [*a]", "aliases"), ("- " * 300, "nesting")])
def test_the_limits_hold_in_any_encoding(tmp_path, text, said, encoding):
    (tmp_path / "c.yaml").write_text(text, encoding)
    with pytest.raises(storage.CassetteError, match=said):
        storage.load(tmp_path / "c.yaml")


def test_a_nul_before_the_last_exchange_is_damage_and_not_an_unfinished_write(tmp_path):
    entry = WRITTEN.partition("exchanges:\n")[2]
    (tmp_path / "c.yaml").write_text(f"{WRITTEN}\0{entry[1:]}{entry}")
    with pytest.raises(storage.CassetteError, match="control characters"):
        storage.load(tmp_path / "c.yaml")


def test_an_alias_repeats_an_exchange(tmp_path):
    (path := tmp_path / "c.yaml").write_text(
        "version: 1\nprovenance: {kind: authored}\nexchanges:\n"
        "- &one {request: {method: GET, path: /}, response: {body: Hello}}\n- *one\n"
    )
    assert [each.response.body for each in storage.load(path).exchanges] == [b"Hello"] * 2
