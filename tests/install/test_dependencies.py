"""pyproject.toml declares what the package imports, and no more."""

import ast
import re
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
EXTRAS = [
    each
    for name, group in PROJECT["optional-dependencies"].items()
    if name not in ("test", "benchmarks", "lint")
    for each in group
]
DISTRIBUTIONS = {"yaml": "pyyaml", "google.protobuf": "protobuf", "google.oauth2": "google-auth"}
USED_WITHOUT_IMPORT = {"pytest-xdist", "sniffio"}


def imported_in(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_the_imports_are_the_declared_dependencies():
    paths = [*ROOT.glob("ocx/**/*.py"), *ROOT.glob("conformance/*.py")]
    paths = [path for path in paths if path.parent.name != "drivers"]  # These import the library that the user names.
    tops = {re.match(r"(google\.)?\w+", module)[0] for path in paths for module in imported_in(path)}
    needed = {DISTRIBUTIONS.get(top, re.sub("[._]", "-", top)) for top in tops - sys.stdlib_module_names - {"ocx"}}
    declared = {re.match(r"[\w-]+", each)[0] for each in [*PROJECT["dependencies"], *EXTRAS]}
    assert needed | USED_WITHOUT_IMPORT == declared


def test_each_has_a_lower_bound():
    assert [each for each in [*PROJECT["dependencies"], *EXTRAS] if ">=" not in each] == []
