from pathlib import Path

import pytest


@pytest.fixture
def adapter():
    """The option that selects a subject of `subjects.py`."""
    return lambda name: f"--adapter={Path(__file__).with_name('subjects.py')}:{name}"
