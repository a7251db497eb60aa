"""No shipped cassette depends on white space that an editor strips, adds or converts on saving."""

import re

from ocx.harness.cassette.storage import cassette_paths, shipped
from ocx.harness.cassette.yaml import load_yaml


def is_fragile(saved):
    stripped = re.sub(rb"[ \t]+$", b"", saved, flags=re.MULTILINE).replace(b"\t", b"    ").rstrip()
    return not load_yaml(stripped) == load_yaml(saved) == load_yaml(saved + b"\n")


def test_an_editor_changes_no_shipped_body():
    assert is_fragile(b"body: |\n  a\n")
    fragile = [str(path) for path in cassette_paths(shipped("cassettes")) if is_fragile(path.read_bytes())]
    assert fragile == [], "Load and save each with ocx.harness.cassette.storage."
