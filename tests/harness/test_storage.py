import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from ocx.harness import storage
from ocx.harness.cassette import Cassette, Exchange, Provenance, WireRequest, WireResponse
from ocx.harness.suite.provider import shipped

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


def test_text_stays_text(tmp_path):
    storage.save(holding("data: \tgrüß \n\n".encode()), tmp_path / "c.yaml")
    assert "\n      data: \tgrüß \n" in (tmp_path / "c.yaml").read_text()


@pytest.mark.parametrize("resave", [lambda data: data.replace(b"\n", b"\r\n"), lambda data: b"\xef\xbb\xbf" + data])
def test_a_file_that_windows_saved_is_the_same_cassette(tmp_path, resave):
    (tmp_path / "c.yaml").write_bytes(resave(SAMPLE.read_bytes()))
    assert storage.load(tmp_path / "c.yaml") == storage.load(SAMPLE)


BOMB = "a: &a [x, x, x]\n" + "".join(
    f"{b}: &{b} [{f'*{a},' * 9}]\n" for a, b in zip("abcdefgh", "bcdefghi", strict=True)
)


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda text: text.replace("version: 1", "version: 2"), "format 2; upgrade ocx"),
        (lambda text: text.replace("expect:", "expected:"), r"steps\[0\]`; did you mean `expect`"),
        (lambda text: text.replace("Paris", "Rome"), r"chunks add up to .*exchanges\[0\].response"),
        (lambda text: text.replace("steps:", "steps: ["), r"line \d+"),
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
