"""Where a test's cassette lies. The pytest plugin imports this module, so it loads nothing heavy."""

import re
from hashlib import sha256
from pathlib import Path


def cassette_name(name: str) -> str:
    """The file stem for a test that is named like `TestClass.test_x[param]`."""
    safe = re.sub(r"[^\w.\[\]-]", "_", name)[:120]
    # Two tests must not share a file because their odd characters were replaced alike.
    return safe if safe == name else f"{safe}-{sha256(name.encode()).hexdigest()[:8]}"


def find_cassette(test_file: Path, name: str) -> Path:
    """The path of the cassette for the test `name` in `test_file`. It need not exist."""
    return test_file.parent / "cassettes" / test_file.stem / f"{cassette_name(name)}.yaml"
