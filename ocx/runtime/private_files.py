"""Where ocx keeps the user's files, and the one way to write a file: a reader sees all of it, old or new."""

import os
import stat
from contextlib import suppress
from pathlib import Path


def config_dir() -> Path:
    """The folder for credentials and caches. It may not exist yet."""
    if chosen := os.environ.get("OCX_CONFIG_DIR"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_config_path("ocx", appauthor=False)


def write_atomically(path: str | os.PathLike[str], data: bytes, *, private: bool) -> None:
    """Replace the file, or the one that it links to, and make its folder if need be. This blocks.

    A private file is 0600 from its first byte. Its folder is 0700 if it is new or is `config_dir()`; any other
    folder is the user's own, and stays as it is. A file that is not private keeps the mode that it had.
    """
    target = Path(path).resolve()
    folder = target.parent
    folder.mkdir(0o700 if private else 0o777, parents=True, exist_ok=True)
    if private and folder == config_dir().resolve():
        with suppress(PermissionError):  # A mounted volume may be another user's; the file's own mode still holds.
            folder.chmod(0o700)
    kept = stat.S_IMODE(target.stat().st_mode) if not private and target.exists() else None
    mode = 0o600 if private or kept is not None else 0o666
    draft = folder / f".ocx-{os.urandom(8).hex()}.tmp"
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            if kept is not None:
                draft.chmod(kept)
            os.fsync(file.fileno())
        os.replace(draft, target)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
    _sync_folder(folder)


def _sync_folder(folder: Path) -> None:
    """Make the rename survive a power cut. Windows and some network file systems cannot."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
