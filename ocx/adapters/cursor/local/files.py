"""Cursor's file execs. A relative path starts at the process's working directory."""

import asyncio
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ocx.adapters.cursor.local import search
from ocx.adapters.cursor.local.handler import ExecFailure, Handler
from ocx.adapters.cursor.local.processes import running
from ocx.adapters.cursor.replies import Result
from ocx.contract.limits import MIB
from ocx.protos.cursor import agent_pb2 as pb

_MOST_READ_BYTES = 4 * MIB
_MOST_ENTRIES = 200
_GREP_SECONDS = 30


def _read(args: pb.PathArgs) -> Result:
    path = Path(args.path)
    # A part of a file, passed off as the whole, could be written back in its place.
    if path.stat().st_size > _MOST_READ_BYTES or not path.is_file():
        raise ExecFailure(f"Only a regular file of at most {_MOST_READ_BYTES // MIB} MiB can be read.")
    data = path.read_bytes()
    content = data.decode(errors="replace")
    return {"success": {"path": args.path, "content": content, "total_lines": _lines(data), "file_size": len(data)}}


def _ls(args: pb.PathArgs) -> Result:
    root = Path(args.path).absolute()
    entries = sorted(root.iterdir())[:_MOST_ENTRIES]
    tree = {
        "abs_path": str(root),
        "children_dirs": [{"abs_path": str(entry)} for entry in entries if entry.is_dir()],
        "children_files": [{"name": entry.name} for entry in entries if not entry.is_dir()],
    }
    return {"success": {"directory_tree_root": tree}}


def _write(args: pb.WriteArgs) -> Result:
    path, data = Path(args.path), args.file_bytes or args.file_text.encode()
    if path.exists() and not path.is_file():
        raise ExecFailure("Only a regular file can be written.")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return {"success": {"path": args.path, "lines_created": _lines(data), "file_size": len(data)}}


def _delete(args: pb.PathArgs) -> Result:
    Path(args.path).unlink()
    return {"success": {"path": args.path}}


async def _grep(args: pb.GrepArgs) -> Result:
    root = str(Path(args.path).absolute())
    async with running([sys.executable, "-I", search.__file__]) as process:
        process.write(json.dumps([args.pattern, root, args.glob]).encode(), last=True)
        if not await process.exits_within(_GREP_SECONDS):
            raise TimeoutError
    if process.exit_code:
        raise ExecFailure(process.stderr.strip())
    files = [
        {"file": file, "matches": [{"line_number": at, "content": line} for at, line in lines]}
        for file, lines in json.loads(process.stdout).items()
    ]
    # The other output modes' messages are not known, and this one says all that they do.
    found = {root: pb.GrepResult.Workspace(content={"matches": files})}
    return {"success": {"pattern": args.pattern, "path": root, "output_mode": "content", "workspace_results": found}}


def _lines(data: bytes) -> int:
    return len(data.splitlines())


def _in_thread(work: Callable[[Any], Result]) -> Handler:
    return lambda args: asyncio.to_thread(work, args)


READERS: dict[str, Handler] = {"read": _in_thread(_read), "ls": _in_thread(_ls), "grep": _grep}
WRITERS: dict[str, Handler] = {"write": _in_thread(_write), "delete": _in_thread(_delete)}
