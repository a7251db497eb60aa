from hashlib import md5

import pytest

from ocx.harness.cassette import storage
from ocx.harness.cassette.model import Cassette, Provenance
from ocx.harness.replay.naming import cassette_name, find_cassette, own_cassette

ODD = "test_a[openai/gpt: a b]"
LONG = f"test_a[{'b' * 300}]"


@pytest.fixture
def test_file(tmp_path):
    (tmp_path / "pyproject.toml").touch()
    (tmp_path / "tests/unit").mkdir(parents=True)
    (tmp_path / "tests/unit/test_app.py").write_text("def test_a(self): ...\ndef test_b(): ...\ndef test_b(self): ...")
    return tmp_path / "tests/unit/test_app.py"


def stored(test_file, relative, kind="imported"):
    storage.save(Cassette(version=2, provenance=Provenance(kind)), path := test_file.parent / f"{relative}.yaml")
    return path.resolve()


def test_the_names_of_the_first_release_are_kept():
    assert cassette_name("TestA.test_b[c-1.5]") == "TestA.test_b[c-1.5]"
    assert cassette_name("test_a[b/c]") == "test_a[b_c]-4389331d"


@pytest.mark.parametrize(
    ("name", "relative"),
    [
        (ODD, "cassettes/test_app/test_a[openai-gpt- a b]"),  # pytest-recording
        (LONG, f"cassettes/test_app/{LONG[:215]}...{md5(LONG.encode()).hexdigest()}"),
        ("TestOuter.TestInner.test_a[1.5]", "cassettes/test_app/TestInner.test_a[1.5]"),
        (ODD, "cassettes/test_a[openai/gpt: a b]"),  # pytest-vcr
        ("TestA.test_a[https://a.test/b]", "cassettes/TestA.test_a[https:/a.test/b]"),
        (ODD, "cassettes/test_app/test_a[openai_gpt_ a b]"),  # A project's own rules.
        (ODD, "cassettes/test_app/test_a_openai_gpt__a_b"),
        (LONG, f"cassettes/test_app/{LONG[:240]}"),
        ("TestA.test_a", "cassettes/test_app/test_a"),
        ("test_a", "_vcr/test_app/test_a"),
        ("test_a", "../cassettes/unit/test_app/test_a"),
        ("test_a", "../fixtures/vcr_cassettes/test_a"),
    ],
    ids=lambda text: text[:50],
)
def test_an_imported_file_is_found_until_the_test_has_its_own(test_file, name, relative):
    path = stored(test_file, relative)
    assert find_cassette(test_file, name).resolve() == path
    own_cassette(test_file, name).parent.mkdir(parents=True, exist_ok=True)
    own_cassette(test_file, name).touch()
    assert find_cassette(test_file, name) == own_cassette(test_file, name)


@pytest.mark.parametrize(
    ("name", "relative", "kind"),
    [
        ("test_a[b/c]", "cassettes/test_app/test_a[b-c]", "recorded"),
        ("test_a[1.5]", "cassettes/test_app/test_a[15]", "imported"),
        ("test_a[b_c]", "cassettes/test_app/test_a[b-c]", "imported"),
        ("test_a[b]", "cassettes/test_app/test_a", "imported"),
        ("test_a", "cassettes/test_other/test_a", "imported"),
        ("TestA.test_b", "cassettes/test_app/test_b", "imported"),
    ],
)
def test_another_tests_file_is_not_taken(test_file, name, relative, kind):
    stored(test_file, relative, kind)
    assert find_cassette(test_file, name) == own_cassette(test_file, name)
