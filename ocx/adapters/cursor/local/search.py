"""The grep exec, as a program: a pattern that backtracks without end can be stopped only with its process.

It reads `[pattern, path, glob]` as JSON, and prints `{file: [[line number, line], ...]}`.
"""

import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatch
from itertools import islice
from pathlib import Path

_MOST_FILES = 500
_MOST_RESULTS = 200
_MOST_FILE_BYTES = 4 * 1024 * 1024
_MOST_LINE_CHARS = 500
_SKIPPED = (".git", "node_modules")


def _files(root: Path, glob: str) -> Iterator[Path]:
    if not root.is_dir():
        yield root.resolve(strict=True)
    for folder, folders, names in os.walk(root):
        folders[:] = sorted(name for name in folders if name not in _SKIPPED)
        for path in (Path(folder, name) for name in sorted(names)):
            if fnmatch(path.name, glob.removeprefix("**/")) or fnmatch(str(path.relative_to(root)), glob):
                yield path


def _matches(pattern: re.Pattern[str], root: Path, glob: str) -> Iterator[tuple[str, int, str]]:
    for path in islice(_files(root, glob), _MOST_FILES):
        with suppress(OSError, UnicodeError):
            if path.is_file() and path.stat().st_size <= _MOST_FILE_BYTES:
                lines = enumerate(path.read_text("utf-8").removesuffix("\n").split("\n"), 1)
                yield from ((str(path), at, line[:_MOST_LINE_CHARS]) for at, line in lines if pattern.search(line))


def main() -> None:
    pattern, root, glob = json.load(sys.stdin.buffer)
    found: dict[str, list[tuple[int, str]]] = {}
    try:
        for file, at, line in islice(_matches(re.compile(pattern), Path(root), glob or "*"), _MOST_RESULTS):
            found.setdefault(file, []).append((at, line))
    except (re.error, OSError) as error:
        sys.exit(str(error))
    json.dump(found, sys.stdout)


if __name__ == "__main__":
    main()
