"""Writes docs/rules.md and docs/schemas/ as `ocx rules` and `ocx schema` print them."""

import subprocess
import sys
from pathlib import Path

from ocx.harness.tools.schemas import TYPES

DOCS = Path(__file__).parents[2] / "docs"

for page, command in {"rules.md": ["rules"], **{f"schemas/{name}.json": ["schema", name] for name in TYPES}}.items():
    (DOCS / page).write_bytes(subprocess.check_output([sys.executable, "-X", "utf8", "-m", "ocx", *command]))
