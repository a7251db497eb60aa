"""A seed alone decides a property's examples, so that a verdict repeats."""

import subprocess
import sys

import pytest
from hypothesis import strategies as st

from ocx.harness.suite.properties import draw

DRAW = """
import importlib, sys
from hypothesis import strategies as st
from ocx.harness.suite.properties import draw

importlib.import_module(sys.argv[1])
print(ascii(draw(st.tuples(st.integers(), st.text()), 300, int(sys.argv[2]))))
"""


def test_the_modules_that_happen_to_be_loaded_change_no_example(tmp_path):
    (tmp_path / "subject.py").write_text(f"LITERALS = {[(5000 + n, f'word{n}') for n in range(500)]}")

    def drawn(module, seed):
        command = [sys.executable, "-c", DRAW, module, str(seed)]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout

    assert drawn("subject", 0) == drawn("sys", 0) != drawn("sys", 1)


def test_the_patch_fails_loudly_if_hypothesis_moves_its_private_name(monkeypatch):
    monkeypatch.delattr("hypothesis.internal.conjecture.providers.is_local_module_file")
    with pytest.raises(AttributeError, match="is_local_module_file"):
        draw(st.integers(), 1, 0)
