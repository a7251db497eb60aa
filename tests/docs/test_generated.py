"""The generated pages are current, and the published schemas accept the files that we ship."""

import json

import msgspec
import pytest
from jsonschema import Draft202012Validator

from ocx.harness.cassette.storage import cassette_paths
from ocx.harness.cassette.yaml import load_yaml
from ocx.harness.suite.rules_page import as_markdown
from ocx.harness.tools.schemas import TYPES, schema_of


def test_the_rule_reference_is_current(root):
    assert (root / "docs/rules.md").read_text("utf-8") == as_markdown(), "Run: tox -e generate"


def shape_of(schema):
    """Without the indentation and order that differ from one release of msgspec or Python to the next."""
    if isinstance(schema, list):
        return [shape_of(each) for each in schema]
    if not isinstance(schema, dict):
        return " ".join(schema.split()) if isinstance(schema, str) else schema
    shaped = {key: shape_of(value) for key, value in schema.items()}
    return {key: sorted(value, key=repr) if key in ("anyOf", "enum") else value for key, value in shaped.items()}


@pytest.mark.parametrize("name", TYPES)
def test_the_schema_is_current(root, name):
    published = json.loads((root / f"docs/schemas/{name}.json").read_text("utf-8"))
    Draft202012Validator.check_schema(published)
    assert shape_of(published) == shape_of(json.loads(json.dumps(schema_of(name)))), "Run: tox -e generate"


def test_no_other_schema_is_published(root):
    assert {path.stem for path in (root / "docs/schemas").iterdir()} == set(TYPES)


def test_every_shipped_cassette_fits_the_schema(root):
    validator = Draft202012Validator(schema_of("cassette"))
    # To a schema, a `!!binary` scalar is its base64 text.
    paths = cassette_paths(root / "cassettes")
    documents = {path: msgspec.to_builtins(load_yaml(path.read_bytes())) for path in paths}
    errors = [(path, error) for path, document in documents.items() for error in validator.iter_errors(document)]
    assert [f"{path} {error.json_path}: {error.message[:200]}" for path, error in errors] == []
    assert not validator.is_valid(next(iter(documents.values())) | {"exchange": []})
