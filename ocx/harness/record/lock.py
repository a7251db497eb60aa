"""One writer at a time for each cassette, across threads and processes."""

import os
import tempfile
from hashlib import sha256
from pathlib import Path

from filelock import BaseFileLock, FileLock


def cassette_lock(path: Path) -> BaseFileLock:
    """The lock for a file, however its path is spelled. It lies in the temporary folder, not among the cassettes."""
    name = sha256(os.fsencode(path.resolve())).hexdigest()[:32]
    return FileLock(Path(tempfile.gettempdir(), f"ocx-{name}.lock"), thread_local=False)
