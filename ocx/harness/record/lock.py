"""One writer at a time for each cassette, across threads and processes."""

import os
import tempfile
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from filelock import BaseFileLock


def cassette_lock(path: Path) -> "BaseFileLock":
    """The lock for a file, however its path is spelled. It lies in the temporary folder, not among the cassettes."""
    from filelock import FileLock  # A replay does not pay for it.

    name = sha256(os.fsencode(path.resolve())).hexdigest()[:32]
    return FileLock(Path(tempfile.gettempdir(), f"ocx-{name}.lock"), thread_local=False)
